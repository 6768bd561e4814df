import json

import pytest

from cardlib.charts.theme import PLOTLY_TYPE
from cardlib.coach import puzzle
from cardlib.solver import solve
from cardlib.widgets.explorers import RushExplorer, WindowExplorer
from cardlib.widgets.puzzles import Puzzles

each_explorer = pytest.mark.parametrize("kind", [WindowExplorer, RushExplorer])


@each_explorer
def test_every_chart_is_exact_small_and_offers_no_cloud(kind):
    explorer = kind()
    for page in explorer.show.options:
        for players in explorer.players.options:
            explorer.show.value, explorer.players.value = page, players
            (output,) = explorer.chart._plot.outputs
            assert explorer.notice.value == ""
            assert "Exact" in explorer.chart.figure._caption
            assert "NaN" not in json.dumps(output)
            assert len(json.dumps(output)) < 100_000
            assert output["data"][PLOTLY_TYPE]["config"]["showSendToCloud"] is False


@each_explorer
@pytest.mark.parametrize(
    ("typed", "cause"), [("7 7 7 7 7", "cards of rank 7"), ("7 banana", "banana")]
)
def test_bad_cards_get_a_sentence_and_the_last_chart_stays(kind, typed, cause):
    explorer = kind()
    before = explorer.chart.figure
    explorer.hand.value = typed
    assert cause in explorer.notice.value
    assert explorer.chart.figure is before


def test_cards_can_be_clicked_in():
    explorer = WindowExplorer(hand="7")
    for key in ("7", "7", "K", "Undo", "7"):
        explorer.buttons[key].click()
    assert explorer.hand.value == "7 7 7 7"
    assert explorer.chart.figure._table.chance.max() == 1  # nobody else has a 7


@each_explorer
def test_a_figure_opens_into_its_count_beside_a_simulation(kind):
    working = kind().working
    working.switch.value = True
    assert "C(" in working.count.value or "×" in working.count.value
    assert "Simulated" in working.chart.figure._caption


@pytest.mark.parametrize("right", [True, False])
def test_a_puzzle_says_when_it_is_solved_or_missed(right):
    box = Puzzles()
    table = box.table
    assert table.state == puzzle(1).state
    while not table.state.is_over and table.state.turns < 2:
        state = table.state
        best = solve(state).best_moves
        spoil = not right and not state.history
        table._go_to(state.apply(next(m for m in state.legal_actions() if (m in best) != spoil)))
        table._felt.receive({"id": "rested"})
    assert ("✔" if right else "✘") in box.status.value
    box.again.click()
    assert box.table.state == puzzle(1).state
