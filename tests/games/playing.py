"""Whole games, for the tests of the rules."""

from cardlib import BathroomWindow, RushHour, house_rules
from cardlib.bots import find_bot

NAMED = [(game, name) for game in (BathroomWindow, RushHour) for name in house_rules(game)]


def states(state, bot="random"):
    """This state and every later one, with one bot in each seat."""
    yield state
    while not state.is_over:
        seat = state.to_move
        state = state.apply(find_bot(bot)(state.view(seat), state.bot_chance(seat)))
        yield state


def finished(game, seed, bot="random", number=0):
    *_, last = states(game.deal(seed, number), bot)
    return last
