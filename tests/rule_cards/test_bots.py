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
    bots,
    rule_cards,
)
from cardlib.chance import Chance
from cardlib.games import Choose, Discard, Give
from tests.games.playing import finished

pytestmark = pytest.mark.parametrize("bot", ["greedy", "counter", "spoiler"])


def picks(bot, state):
    """Every move that the bot makes here, whatever its luck."""
    view = state.view(state.to_move)
    return {bots.find_bot(bot)(view, Chance(seed)) for seed in range(25)}


def window(card, *hands):
    return BathroomWindow(players=len(hands)).with_rules(card).position(hands, set_aside="A A A")


def rush(card, hand, pile="9 9 9", exits="3 6 Q"):
    game = RushHour(players=2, exits=3).with_rules(card)
    return game.position([hand, "10 10"], drivers="7 A", exits=exits, pile=pile)


def test_a_rewarded_knock_is_sought_and_a_punished_one_shunned(bot):
    for then, ranks in ("discard", {12}), ("draw", {2}):
        state = window(RuleCard("knock", "Q", then=then, amount=2), "2 Q", "5 6")
        assert {move.card.rank for move in picks(bot, state)} == ranks


def test_a_knock_is_priced_by_its_colour_and_by_what_the_response_sets_off(bot):
    state = window(RuleCard("knock", "red", then="draw"), "7H 7S", "5 6")
    assert [move.card.suit for move in picks(bot, state)] == ["♠"]
    state = window(RuleCard("surrender", "Q", then="draw", amount=2), "2 Q", "5 6")
    assert picks(bot, state) == {Knock("Q", 1)}


def test_a_hand_is_swapped_only_for_a_smaller_one(bot):
    card = RuleCard("knock", "J", who="other", then="swap_hands")
    assert picks(bot, window(card, "2 3 4 5 J", "9")) == {Knock("J", 1)}
    assert picks(bot, window(card, "2 J", "5 6 7 8 9")) == {Knock("2", 1)}


def test_an_escape_that_costs_more_than_it_sheds_is_passed_over(bot):
    for when, best in ("window", Escape("3")), ("escape", Surrender()):
        state = window(RuleCard(when, then="draw", amount=5), "3 K", "3 4 5 9")
        assert picks(bot, state.apply(Knock("3", 1))) == {best}


def test_a_win_is_taken_and_never_handed_over(bot):
    assert picks(bot, rush(RuleCard("lay", "K", then="win"), "7 K")) == {Lay("K", 2)}
    assert picks(bot, rush(RuleCard("lay", "7", who="next", then="win"), "7 9")) == {Pass()}


def test_points_decide_between_lays_and_passing(bot):
    assert picks(bot, rush(RuleCard("lay", "K", then="points"), "2 K")) == {Lay("K", 2)}
    losing = RuleCard("lay", "K", then="points", amount=-1)
    assert picks(bot, rush(losing, "2 K")) == {Lay("2", 0)}
    assert picks(bot, rush(losing, "9 K")) == {Pass()}
    assert picks(bot, rush(RuleCard("lay", "7", then="points", amount=-2), "2 7")) == {Lay("2", 0)}


def test_the_colour_that_earns_a_bonus_is_laid(bot):
    game = RushHour(players=2, exits=1).with_rules(rule_cards(RushHour)["Colour bonus"])
    state = game.position(["7S 7H", "2"], drivers="7C A", exits="6")
    assert [str(move.card) for move in picks(bot, state)] == ["7♠"]


def test_a_choice_is_taken_only_when_it_pays(bot):
    hands = "2 3 4 5", "8 9 10"
    assert picks(bot, window(RuleCard("choice", then="discard", amount=3), *hands)) == {Choose(0)}
    for then in "draw", "skip", "reverse":
        assert Choose(0) not in picks(bot, window(RuleCard("choice", then=then), *hands))
    last_card = window(RuleCard("choice", who="next", then="draw", amount=3), "2", "8 9")
    assert picks(bot, last_card) == {Knock("2", 1)}


def test_a_driver_is_changed_unless_that_gives_up_a_point(bot):
    card = RuleCard("choice", then="new_driver")
    assert picks(bot, rush(card, "8 8")) == {Choose(0)}
    assert picks(bot, rush(card, "8 8", pile="")) == {Pass()}
    assert picks(bot, rush(card, "7 8")) == {Lay("7", 1)}
    assert picks(bot, rush(card, "2 8")) == {Choose(0)}


def test_a_choice_that_would_end_the_round_is_left_for_a_lay(bot):
    card = RuleCard("choice", who="next", then="skip", amount=3)
    assert picks(bot, rush(card, "2 8")) == {Choose(0)}
    assert picks(bot, rush(card, "2 8", exits="3 6 J").apply(Pass())) == {Lay("10", 2)}


def test_a_stuck_bot_takes_a_choice_that_moves_cards(bot):
    for then in ("discard", "draw", "new_exits"):
        assert picks(bot, rush(RuleCard("choice", "stuck", then=then), "8 8")) == {Choose(0)}


def test_a_streak_is_priced_on_the_move_that_completes_it(bot):
    card = RuleCard("surrender", "streak_at_least 2", then="win")
    state = window(card, "3 5 7 9", "3 5 8 J").apply(Knock("7", 1)).apply(Surrender())
    assert picks(bot, state.previous.previous.apply(Knock("3", 1))) == {Escape("3")}
    assert picks(bot, state.apply(Knock("5", 0))) == {Surrender()}


@pytest.mark.parametrize(
    ("game", "card"),
    [
        (RushHour(2, 1), RuleCard("lay", ("red", "score_at_least 100"), then="draw")),
        (RushHour(3, 1), RuleCard("lay", ("spades", "hand_at_least 40"), then="wild")),
        (BathroomWindow(), RuleCard("knock", ("hearts", "hand_at_least 52"), then="discard")),
        (BathroomWindow(3), RuleCard("escape", ("same_colour", "hand_at_least 52"), then="draw")),
    ],
    ids=repr,
)
def test_a_card_about_suits_that_never_takes_effect_changes_no_game(bot, game, card):
    for seed in range(4):
        assert (
            finished(game.with_rules(card), seed, bot).history == finished(game, seed, bot).history
        )


def test_a_card_about_the_response_does_not_change_whom_a_bot_knocks_on(bot):
    hands = "2 5 9", "3 4 K", "6 7 Q", "8 10 J"
    usual = picks(bot, BathroomWindow().position(hands, set_aside="A A A"))
    for card in RuleCard("escape", then="again"), RuleCard("surrender", who="next", then="draw"):
        assert picks(bot, window(card, *hands)) == usual


def test_the_least_useful_card_is_given_up(bot):
    state = window(RuleCard("knock", then="discard"), "3 4 5 9 K", "7 8")
    assert picks(bot, state.apply(Knock("9", 1)).apply(Surrender())) == {Discard("K")}
    state = rush(RuleCard("lay", then="give"), "2 7 8 10")
    assert picks(bot, state.apply(Lay("2", 0))) == {Give("10")}


def test_a_wild_card_is_kept_for_when_it_is_needed(bot):
    state = window(RuleCard("escape", "2", then="wild"), "2 9", "5 6")
    assert picks(bot, state) == {Knock("9", 1)}


@pytest.mark.parametrize("game", [BathroomWindow(), RushHour(rounds=1)], ids=repr)
def test_a_card_that_never_comes_up_changes_no_move(bot, game):
    when = "knock" if game.short_name == "window" else "lay"
    carded = game.with_rules(RuleCard(when, "hand_at_least 50", then="win"))
    for seed in range(3):
        assert finished(carded, seed, bot).history == finished(game, seed, bot).history
