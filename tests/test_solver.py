import pytest

from cardlib import BathroomWindow, Escape, Knock, RushHour, Surrender, solve, solver
from cardlib.chance import Chance
from cardlib.errors import BadInput
from cardlib.solver import perfect

TWO = BathroomWindow(players=2)
HORIZON = 10  # turns; longer than any win in the positions below


def brute_force(state, seat, turns, seen):
    """Can the seat force a sole win within so many turns? It knows only the readable rules."""
    if state.is_over or turns == 0:
        return state.winners == (seat,)
    ranks = tuple(tuple(card.rank for card in hand) for hand in state.hands)
    key = ranks, state.to_move, state.knock and state.knock.rank, seat, turns
    if key not in seen:
        left = turns - bool(state.knock)
        wins = (brute_force(state.apply(move), seat, left, seen) for move in state.legal_actions())
        seen[key] = any(wins) if state.to_move == seat else all(wins)
    return seen[key]


def brute_outcome(state, seen):
    for seat in (0, 1):
        if brute_force(state, seat, HORIZON, seen):
            turns = next(n for n in range(HORIZON + 1) if brute_force(state, seat, n, seen))
            return (seat,), turns
    return (), None


def endgames(game, count, most=7):
    """Small positions, at a knock and at a response, from the ranks round the ace."""
    rng = Chance(count)
    near_the_ace = [card for card in game.deck() if not 2 < card.rank < game.ranks - 1]
    while count:
        held = rng.sample(near_the_ace, 4 + rng.below(most - 3))
        cut = len(held) // 2 + rng.below(2)
        state = game.position([held[:cut], held[cut:]], to_move=rng.below(2))
        if not state.is_over:
            count -= 1
            yield state.apply(rng.choice(state.legal_actions())) if count % 2 else state


@pytest.mark.parametrize(
    "game",
    [
        BathroomWindow(players=2, ranks=4),
        BathroomWindow(players=2, aces="high"),
        BathroomWindow(players=2, aces="both", min_straight=2),
        BathroomWindow(players=2, aces="wrap"),
        BathroomWindow(players=2, aces="wrap", ranks=3),
        BathroomWindow(players=2, ranks=4, min_straight=4),
        BathroomWindow(players=2, ranks=2, decks=2, min_straight=2),
        ("middle_answer",),
        ("target_leads",),
        ("reverse",),
    ],
    ids=repr,
)
@pytest.mark.slow
def test_every_move_agrees_with_a_brute_force(game):
    if isinstance(game, tuple):
        game = BathroomWindow(players=2, ranks=4).with_rules(*game)
    seen, verdicts = {}, set()
    for state in endgames(game, 14):
        solution = solve(state)
        assert (solution.winners, solution.distance) == brute_outcome(state, seen), state
        for move, outcome in solution.outcomes.items():
            winners, turns = brute_outcome(state.apply(move), seen)
            assert outcome == (winners, turns + bool(state.knock) if winners else None), state
            verdicts.add(winners)
    assert verdicts == {(), (0,), (1,)}


def long_wins(game, count):
    """Long wins are rare among random hands, so sift for them."""
    rng = Chance(count)
    while count:
        held = rng.sample(game.deck(), 8)
        state = game.position([held[:5], held[5:]], to_move=rng.below(2))
        if not state.is_over and 4 <= (solve(state).distance or 0) <= HORIZON:
            count -= 1
            yield state


@pytest.mark.parametrize("options", [{}, {"aces": "both"}, {"min_straight": 2}], ids=repr)
@pytest.mark.slow
def test_long_wins_agree_with_a_brute_force(options):
    seen = {}
    for state in long_wins(BathroomWindow(players=2, ranks=5, **options), 4):
        assert (solve(state).winners, solve(state).distance) == brute_outcome(state, seen), state


def test_knocking_with_your_last_card_wins_in_one():
    solution = solve(TWO.position(["3", "4 5"]))
    assert (solution.winners, solution.distance) == ((0,), 1)
    assert repr(solution) == "A wins in 1 turn. Best for A: Knock 3♦ on B."


def test_a_tie_is_a_win_for_nobody():
    state = TWO.position(["3", "3 4 5"])
    assert solve(state).winners == ()
    assert solve(state.apply(Knock("3", 1))).best_moves == (Escape("5 4 3"),)


def test_endless_play_is_a_win_for_nobody():
    solution = solve(TWO.position(["3 9 K", "3 4 5 6 Q"]))
    assert (solution.winners, solution.distance) == ((), None)
    assert solution.outcomes[Knock("3", 1)].winners == (1,)
    assert Knock("3", 1) not in solution.best_moves


def test_a_position_keeps_its_answer_whatever_was_solved_before():
    states = list(endgames(BathroomWindow(players=2, ranks=4), 20, most=10))
    solve(BathroomWindow(players=2, ranks=4).deal(1))
    from_the_big_table = [solve(state) for state in states]
    for state, expected in zip(states, from_the_big_table, strict=True):
        solver._recent.clear()
        assert solve(state) == expected


def test_the_stall_limit_and_cards_set_aside_change_nothing():
    hasty = BathroomWindow(players=2, stall_limit=1)
    plain = solve(TWO.position(["3 9", "3 4"]))
    assert solve(hasty.position(["3 9", "3 4"], set_aside="3 5 K")) == plain


@pytest.mark.slow
def test_perfect_play_lasts_exactly_the_distance():
    for start in long_wins(BathroomWindow(players=2, ranks=5), 5):
        state = start
        while not state.is_over:
            state = state.apply(perfect(state.view(state.to_move), Chance(state.turns)))
        assert (state.winners, state.turns) == (solve(start).winners, solve(start).distance)


def test_the_perfect_bot_never_guesses_at_a_hidden_hand():
    state = TWO.position(["3 9", "3 4"], set_aside="K")
    with pytest.raises(BadInput, match="set aside"):
        perfect(state.view(0), Chance(0))
    with pytest.raises(BadInput, match="seat to move"):
        perfect(TWO.position(["3 9", "3 4"]).view(1), Chance(0))


def test_the_largest_positions_are_solved_and_one_more_card_is_refused():
    hands = ["A A 2 2 3 3 4 4", "A A 2 2 3 3 4 4"]
    assert solve(TWO.position(hands)).best_moves
    assert solve(BathroomWindow(players=2, ranks=5).deal(0)).best_moves
    too_many = TWO.position([hands[0] + " K", hands[1]])
    for state in (too_many, too_many.apply(Knock("K", 1))):
        with pytest.raises(BadInput, match=r"17 cards.*limit is 16"):
            solve(state)


class NoSurrender:
    def responses(self, table, knock):
        return [*self.escapes(table.hands[table.to_move], knock)] or [Surrender()]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: TWO.deal(1), "52 cards"),
        (lambda: BathroomWindow(players=3).position(["3", "4", "5"]), "two players.*has 3"),
        (lambda: RushHour(players=2).deal(1), "not Rush Hour"),
        (lambda: TWO.position(["3", ""]), "is over"),
        (lambda: TWO.with_rules(NoSurrender).position(["3 4", "3 5"]), "NoSurrender"),
        (lambda: TWO.with_rules("suited_straights").position(["3 4", "3 5"]), "Suited straights"),
        (lambda: TWO.with_rules("duel").position(["3 4", "3 5"]), "Duel"),
        (lambda: TWO, "Give solve a state"),
    ],
)
def test_what_cannot_be_solved_is_refused_with_the_cause(make, cause):
    asked = make()
    with pytest.raises(BadInput, match=cause):
        solve(asked)
