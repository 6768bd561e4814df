"""Gridlock under cards, and the words for a game that is stuck."""

from pathlib import Path

import pytest

from cardlib import (
    BathroomWindow,
    Escape,
    Knock,
    Lay,
    Pass,
    RuleCard,
    RushHour,
    Surrender,
    load,
    share_code,
)
from cardlib.games import Choose, Discard, Give, times_in_effect
from tests.games.playing import finished
from tests.rule_cards.test_in_rush import at, play, sizes

FORMATS = Path(__file__).parents[1] / "formats"
STUCK = {"hands": ["9 9 A", "9 A"], "drivers": "J 10", "exits": "3 6"}
DEADLOCK = ["2 3 4", "6 7"]


def window(*rules, hands=DEADLOCK, aside="9 9 9", **options):
    game = BathroomWindow(players=len(hands), **options).with_rules(*rules)
    return game.position(hands, set_aside=aside)


@pytest.mark.parametrize("then", ["draw", "new_driver", "new_exits"])
def test_a_turn_that_brings_new_cards_starts_the_count_of_passes_again(then):
    state = play(at(RuleCard("stuck", then=then), **STUCK, pile="K K Q Q"), Pass(), Pass())
    assert (state.is_over, state.passes) == (False, 0)
    assert play(at(RuleCard("stuck", then=then), **STUCK, pile=""), Pass(), Pass()).is_over


def test_a_swap_starts_the_count_again_only_if_somebody_can_lay_and_once_between_lays():
    swap = RuleCard("pass", who="next", then="swap_hands")
    assert play(at(swap, **STUCK), Pass(), Pass()).ending == "gridlock"
    state = at(swap, **STUCK | {"hands": ["4 5 9", "9 A"]}).apply(Pass())
    assert state.passes == 0
    assert play(state, Pass(), Pass()).ending == "gridlock"
    assert play(state, Lay("4", 0), Pass()).passes == 0


def test_a_gift_that_nobody_can_use_is_a_pass():
    state = at(RuleCard("choice", then="give"), **STUCK)
    assert play(state, Pass(), Choose(0), Give("9")).ending == "gridlock"


def test_a_jam_card_that_moves_cards_frees_the_round():
    state = play(at(RuleCard("jam", then="new_exits"), **STUCK, pile="8 J K"), Pass(), Pass())
    assert [top.rank for top in state.exits] == [8, 11]
    assert (state.to_move, state.passes, state.scores) == (0, 0, (1, 0))
    state = play(at(RuleCard("jam", who="everyone", then="discard"), **STUCK), Pass(), Pass())
    state = play(state, Discard("9"), Discard("A"))
    assert (sizes(state), state.to_move, state.is_over) == ([2, 1], 0, False)


def test_points_and_wins_at_a_jam_leave_it_a_gridlock():
    bonus, leftovers = RuleCard("jam", who="most", then="points"), RuleCard("round_end", then="win")
    end = play(at(bonus, **STUCK), Pass(), Pass())
    assert (end.ending, end.scores, times_in_effect(end)) == ("gridlock", (1, 0), (1,))
    end = play(at(leftovers, RuleCard("jam", who="fewest", then="win"), **STUCK), Pass(), Pass())
    assert (end.ending, end.winners, end.round_endings) == ("rule_card", (1,), ("gridlock",))


def test_a_jam_card_acts_at_a_deadlock_and_w15_stays_on():
    end = window(RuleCard("jam", who="fewest", then="win"))
    assert (end.ending, end.winners, end.game.stops_at_deadlock) == ("rule_card", (1,), True)
    state = window(RuleCard("jam", who="everyone", then="draw"))
    assert (sizes(state), state.to_move) == ([4, 3], 0)
    assert window(RuleCard("jam", then="draw"), aside="", ranks=5, hands=["2 3", "4"]).turns == 0
    assert window(RuleCard("jam", then="skip")).to_move == 1
    assert window(RuleCard("jam", then="again")).ending == "deadlock"


def test_a_jam_card_acts_at_a_stall_and_the_surrenders_are_counted_afresh():
    state = window(RuleCard("jam", then="draw"), hands=["2 3", "4 5", "6 7"], stall_limit=1)
    state = play(state, Knock("2", 1), Surrender())
    assert (sizes(state), state.to_move, state.surrenders) == ([1, 4, 2], 1, 0)


def test_a_game_that_is_freed_in_vain_still_ends():
    end = finished(BathroomWindow(2, ranks=5).with_rules(RuleCard("jam", then="skip", amount=2)), 1)
    assert end.is_over and end.turns <= 1_000


def test_a_streak_starts_again_after_its_effect_or_an_escape():
    card = RuleCard("surrender", "streak_at_least 2", then="draw")
    state = window(card, hands=["2 3 4 K", "5 6 7 K"])
    turns = [(Knock(rank, 1 - at % 2), Surrender()) for at, rank in enumerate("2536")]
    counts = []
    for turn in turns:
        counts += times_in_effect(state := play(state, *turn))
    assert counts == [0, 1, 1, 2]
    state = play(state.line()[0], *turns[0], Knock("K", 0), Escape("K"), *turns[2])
    assert times_in_effect(state) == (0,)


def test_a_lay_ends_a_streak_of_passes():
    state = at(RuleCard("pass", "streak_at_least 2", then="points"))
    assert play(state, Pass(), Pass()).scores == (0, 1, 0)
    assert play(state, Pass(), Lay("4", 0), Pass()).scores == (0, 0, 0)


def test_a_choice_for_the_stuck_is_offered_only_to_them():
    card = RuleCard("choice", "stuck", then="discard")
    assert Choose(0) in at(card, **STUCK).legal_actions()
    assert Choose(0) not in at(card).legal_actions()
    assert Choose(0) in at(card, RuleCard("lay", then="forbid")).legal_actions()
    assert not card.fits(BathroomWindow)


def test_own_card_leaves_out_gifts_and_chains():
    card = RuleCard("score", "own_card", then="points", amount=10)
    assert at(card, pile="Q 8").apply(Lay("7", 1)).scores == (12, 0, 0)
    assert at(card, drivers="A 7 10").apply(Lay("7", 1)).scores == (0, 1, 0)


def test_a_card_for_a_group_acts_once_a_round_and_on_ties():
    end = play(at(RuleCard("round_end", who="fewest", then="points")), Pass(), Pass(), Pass())
    assert end.scores == (0, 1, 1)
    with pytest.raises(ValueError, match="who must be"):
        RuleCard("jam", who="fewest", then="give")


@pytest.mark.parametrize(
    ("aces", "answers"), [("low", "2 3"), ("high", "Q K"), ("both", "2 3 Q K"), ("wrap", "2 3 Q K")]
)
def test_a_near_answer_follows_the_aces(aces, answers):
    card = RuleCard("escape", then="near", amount=2)
    state = window(card, hands=["A 9", "2 3 4 J Q K"], aces=aces).apply(Knock("A", 1))
    assert set(state.legal_actions()) == {Surrender(), *map(Escape, answers.split())}


def test_a_near_lay_adds_moves_but_not_the_same_rank():
    state = at(
        RuleCard("lay", then="near", amount=2),
        hands=["3 4 5 6 7 8 9", "K"],
        drivers="J A",
        exits="6",
    )
    assert {move.card.rank for move in state.legal_actions()[:-1]} == {4, 5, 7, 8}
    with pytest.raises(ValueError, match="from 2 to 3"):
        RuleCard("lay", then="near")


def test_the_sentence_says_who_gets_the_card_when_you_score_with_your_own():
    card = RuleCard("score", then="give")
    assert sizes(play(at(card), Lay("7", 1), Give("K"))) == [1, 3, 2]
    assert "next player" in str(card)


def test_a_game_saved_under_the_old_ruling_keeps_it_and_the_next_deal_does_not():
    old = load(FORMATS / "save-2" / "old-gridlock.code")
    assert old.ending == "gridlock" and load(share_code(old)) == old
    assert old == load(FORMATS / "save-3" / "old-gridlock.json")
    today = old.game.deal(old.seed, old.number)
    assert not play(today, *old.history).is_over


@pytest.mark.parametrize("ending", [".json", ".code"])
def test_version_3_holds_the_words_for_a_stuck_game(ending):
    end = load(FORMATS / "save-3" / f"stuck{ending}")
    assert end.is_over and all(times_in_effect(end))
    assert isinstance(end.game, RushHour)


def test_the_new_conditions_read_as_plain_sentences():
    every_time = RuleCard("pass", "streak_at_least 1", then="draw")
    assert str(every_time) == str(RuleCard("pass", then="draw"))
    own = str(RuleCard("score", ("own_card", "face"), then="points"))
    assert own.index("face card") < own.index("themselves")  # the driver is the face card
