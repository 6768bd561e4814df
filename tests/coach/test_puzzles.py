import pytest

from cardlib import Escape, Knock, Surrender, solve
from cardlib.chance import Chance
from cardlib.coach import puzzle
from cardlib.coach.endgames import all_puzzles
from cardlib.errors import BadInput
from cardlib.paths import shipped
from cardlib.solver import perfect
from tests.test_solver import brute_force


def test_six_puzzles_are_graded_by_depth_and_say_how_they_were_made():
    depths = [each.turns for each in all_puzzles()]
    assert depths == [2, 3, 4, 5, 7, 9]
    names = sorted(path.stem for path in (shipped("data") / "puzzles").glob("*.json"))
    assert names == [f"{number}-win-in-{depth}" for number, depth in enumerate(depths, 1)]
    assert all("find.py" in each.made for each in all_puzzles())


@pytest.mark.parametrize("number", range(1, 7))
def test_a_brute_force_confirms_the_depth_and_the_only_first_move(number):
    state, turns, _ = puzzle(number)
    seen, left = {}, turns - bool(state.knock)
    assert not brute_force(state, 0, turns - 1, seen)
    moves = [
        move for move in state.legal_actions() if brute_force(state.apply(move), 0, left, seen)
    ]
    assert (state.to_move, tuple(moves)) == (0, solve(state).best_moves)
    assert len(moves) == 1 < len(state.legal_actions())


@pytest.mark.parametrize("number", range(1, 7))
def test_the_best_moves_stay_on_track_to_the_end(number):
    chosen = puzzle(number)
    state = chosen.state
    assert chosen.verdict(state.previous or state)[0] == "playing"
    while not state.is_over:
        assert chosen.verdict(state)[0] == "playing"
        state = state.apply(perfect(state.view(state.to_move), Chance(number)))
    assert chosen.verdict(state) == ("solved", f"Solved! You won in {chosen.turns} turns.")


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ([Knock("7", 1)], "slipped away"),
        ([Knock("5", 1), Escape("5")], "You lost"),
        ([Knock("9", 1), Surrender(), Knock("5", 0), Surrender()], "no longer"),
    ],
)
def test_a_miss_is_told_at_once(moves, words):
    first = puzzle(1)
    state = first.state
    for move in moves:
        state = state.apply(move)
    assert first.verdict(state)[0] == "missed"
    assert words in first.verdict(state)[1]


def test_a_slow_win_is_not_a_solution():
    hurried = puzzle(1)._replace(turns=1)
    state = hurried.state.apply(Knock("9", 1))
    assert hurried.verdict(state)[1].startswith("You can still win, but no longer in 1 turn")
    for move in (Surrender(), Knock("5", 0), Escape("9 8 7 6 5")):
        state = state.apply(move)
    assert hurried.verdict(state) == ("missed", "You won in 2 turns, but it can be done in 1.")


def test_there_is_no_seventh_puzzle():
    with pytest.raises(BadInput, match="from 1 to 6"):
        puzzle(7)
