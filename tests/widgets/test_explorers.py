import json

import pytest

from cardlib.charts.theme import CONFIG, drawn
from cardlib.errors import BadInput
from cardlib.widgets import RushExplorer, WindowExplorer

each_explorer = pytest.mark.parametrize("kind", [WindowExplorer, RushExplorer])


@pytest.mark.slow
@each_explorer
def test_every_chart_is_exact_small_and_offers_no_cloud(kind):
    explorer = kind()
    form = explorer.form
    for page in form.controls["show"].words():
        for players in form.controls["players"].words():
            form.show(show=page)
            form.enter("players", players)
            sent = json.dumps(drawn(explorer.chart.figure))
            assert explorer.notice.value == ""
            assert "Exact" in explorer.chart.figure.caption
            assert "NaN" not in sent and len(sent) < 100_000
    assert CONFIG["showSendToCloud"] is False


@each_explorer
@pytest.mark.parametrize(
    ("typed", "cause"), [("7 7 7 7 7", "cards of rank 7"), ("7 banana", "banana")]
)
def test_bad_cards_take_the_last_figure_down_until_they_are_mended(kind, typed, cause):
    explorer = kind()
    good, finding = explorer.cards.values["hand"], explorer.chart.figure.finding
    explorer.working.switch.value = True
    explorer.cards.enter("hand", typed)
    assert cause in explorer.notice.value
    assert explorer.chart.figure is None and explorer.working.chart.figure is None
    explorer.cards.enter("hand", good)
    assert explorer.notice.value == "" and explorer.chart.figure.finding == finding


def test_retyping_a_hand_leaves_the_knock_alone_and_the_finding_names_it():
    explorer = WindowExplorer(knock="9")
    assert "Knocked with the 9" in explorer.chart.figure.finding
    explorer.cards.enter("hand", "2")
    assert "Your hand has no 9" in explorer.notice.value and explorer.chart.figure is None
    explorer.cards.enter("hand", "2 9")
    assert "Knocked with the 9" in explorer.chart.figure.finding


def test_with_no_knock_given_it_opens_on_a_card_in_the_hand():
    assert "Knocked with the 3" in WindowExplorer("3 4").chart.figure.finding


def test_more_players_deal_the_target_fewer_cards_unless_a_size_was_chosen():
    form = WindowExplorer().form
    form.enter("players", 3)
    assert form.values["size"] == 17
    form.enter("size", 5)
    form.enter("players", 2)
    assert form.values["size"] == 5


def test_each_box_shows_how_it_was_read():
    explorer = WindowExplorer()
    explorer.cards.enter("seen", "2 7s")
    assert explorer.cards.values["read seen"] == ["2", "7♠"]
    explorer.cards.enter("hand", "banana")
    explorer.cards.enter("seen", "king")
    assert (explorer.cards.values["read hand"], explorer.cards.values["read seen"]) == ([], ["K"])


def test_cards_can_be_clicked_in():
    explorer = WindowExplorer(hand="7")
    for key in ("7", "7", "K", "Undo", "7"):
        explorer.cards.enter(key)
    assert explorer.cards.values["hand"] == "7 7 7 7"
    assert "cannot have an answer" in explorer.chart.figure.finding


@each_explorer
def test_a_figure_opens_into_its_count_beside_a_simulation(kind):
    working = kind().working
    working.switch.value = True
    assert "C(" in working.count.value or "×" in working.count.value
    assert "Simulated" in working.chart.figure.caption


@each_explorer
def test_a_link_reopens_the_same_figure_and_is_checked(kind):
    explorer = kind()
    explorer.cards.enter("hand", "7 8 Q")
    explorer.form.enter("players", 2)
    assert kind.at(explorer.place).chart.figure.finding == explorer.chart.figure.finding
    with pytest.raises(BadInput, match="Players"):
        kind.at({"players": "99"})
