import pytest

from cardlib import solve
from cardlib.coach import puzzle
from cardlib.lessons.script import script
from cardlib.widgets import GuidedGame, Puzzles
from tests.widgets.clicking import choices, click, rest, words_in

IDEAS = {
    "window": ["knocks on", "surrenders", "escapes", "Out the window!", "A wins!"],
    "rush": [
        "lays the 8♠ on exit 1",
        "Exit! A's driver, the 7",
        "Exit! A's driver, the 2",
        "A wins!",
    ],
}


@pytest.mark.parametrize("name", IDEAS)
def test_clicking_whatever_is_offered_meets_every_idea_and_wins(name):
    guided, told, steps, clicks = GuidedGame(name), "", [], 0
    while choices(now := guided.board.repaint):
        assert guided.board.notice.value == ""
        told += now["narration"]
        steps.append(guided.place["step"])
        clicks += not now["wait"]
        assert clicks < 10
        click(guided, "tick" if now["wait"] else max(choices(now)))  # a target before its card
    assert all(idea in told + now["narration"] for idea in IDEAS[name])
    assert steps == sorted(steps)
    guided.play_button.click()
    assert guided.children[0].state.game.short_name == name
    assert GuidedGame.at(guided.place).children[0].state == guided.children[0].state


@pytest.mark.parametrize("number", [5, 7])
def test_a_lessons_practice_game_does_not_lead_off_into_another(number):
    steps = [step for part in script(number).parts for step in part.steps]
    guided = next(step for step in steps if step.kind == "live").make()
    assert guided.play_button.layout.display == "none" != GuidedGame().play_button.layout.display


def test_a_click_off_the_path_plays_nothing_and_a_reload_keeps_the_step():
    guided = GuidedGame()
    assert choices(rest(guided)) == ["card-5"]
    click(guided, "card-0", "seat-1", "card-5", "seat-1")
    rest(guided)
    assert "Step 2 of 6" in words_in(guided)
    assert rest(GuidedGame.at(guided.place))["text"] == guided.board.repaint["text"]


@pytest.mark.parametrize("place", [{"game": "chess"}, {"step": "99"}, {"step": "one; two"}])
def test_a_bad_link_says_why(place):
    with pytest.raises(ValueError, match=r"no game|The step"):
        GuidedGame.at(place)


def test_a_puzzle_keeps_its_place_and_its_tries():
    puzzles = Puzzles.at({"number": "1"})
    rest(puzzles.table)
    click(puzzles.table, "card-0", "seat-1")
    rest(puzzles.table)
    place, state = puzzles.place, puzzles.table.state
    assert Puzzles.at(place).table.state == state
    puzzles.menu.enter("number", 3)
    assert puzzles.place == {"number": "3"}
    puzzles.menu.enter("number", 1)
    assert puzzles.table.state == state
    with pytest.raises(ValueError, match="not a try at puzzle 2"):
        Puzzles.at(place | {"number": "2"})


@pytest.mark.parametrize("right", [True, False])
def test_a_puzzle_says_when_it_is_solved_or_missed(right):
    box = Puzzles()
    table = box.table
    assert table.state == puzzle(1).state
    while not table.state.is_over and table.state.turns < 2:
        state = table.state
        best = solve(state).best_moves
        spoil = not right and not state.history
        table.pause_at(state.apply(next(m for m in state.legal_actions() if (m in best) != spoil)))
        click(table, "rested")
    assert ("✔" if right else "✘") in box.status.value
    box.again.click()
    assert box.table.state == puzzle(1).state
