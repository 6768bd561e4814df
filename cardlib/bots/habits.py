"""Bots with one fixed habit. A verdict uses them to ask whether mindless play beats good play."""

from collections.abc import Callable

from cardlib.bots.simple import forgetful, greedy
from cardlib.chance import Chance
from cardlib.deck import RANK_NAMES
from cardlib.games.actions import STOCK_MOVES, Action, Escape, Knock, Lay, Pass, Surrender
from cardlib.games.view import View


@forgetful
def keen(view: View, rng: Chance) -> Action:
    """Play as `greedy` does, but always play a card if there is one to play."""
    return _greedy_among(view, rng, lambda move: isinstance(move, Knock | Escape | Lay))


@forgetful
def always_gives_in(view: View, rng: Chance) -> Action:
    """Pass or surrender whenever that is allowed."""
    return _greedy_among(view, rng, lambda move: isinstance(move, Pass | Surrender))


@forgetful
def always_chooses(view: View, rng: Chance) -> Action:
    """Make a house rule's own move whenever there is one."""
    return _greedy_among(view, rng, lambda move: type(move) not in STOCK_MOVES)


def always_plays(rank: int) -> Callable[[View, Chance], Action]:
    """A bot that knocks with this rank, or lays it, whenever it can."""

    def bot(view: View, rng: Chance) -> Action:
        return _greedy_among(
            view, rng, lambda m: isinstance(m, Knock | Lay) and m.card.rank == rank
        )

    bot.__name__ = f"always_{RANK_NAMES[rank]}"
    return bot


def _greedy_among(view: View, rng: Chance, wanted: Callable[[Action], bool]) -> Action:
    """Greedy's choice among the wanted moves or, if there are none, among all."""
    moves = tuple(filter(wanted, view.legal_actions()))
    return greedy(type(view)(vars(view) | {"_actions": moves}) if moves else view, rng)
