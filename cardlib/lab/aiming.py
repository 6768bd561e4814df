"""What a search for rules may aim at, the cards that it tries, and how it ranks them."""

from collections.abc import Iterator, Mapping
from itertools import product
from math import isnan, log
from typing import Any, NamedTuple

from cardlib.games.base import Game
from cardlib.games.house.rule_cards import RuleCard, menus

# One condition of each kind stands for the rest. Those on suits are slow, and act much as "face".
_CONDITIONS = (
    None,
    "face",
    "hand_at_most 3",
    "hand_at_least 10",
    "streak_at_least 3",
    "stuck",
    "own_card",
)
_USUAL_IDEA = "jam", "fewest"  # it is tried first, and so wins a tie
_AMOUNTS = (1, 2, -1)

Figures = Mapping[str, float]  # by measure


class Aim(NamedTuple):
    """A measure to move: far enough is `goal`, plus `of_usual` times what it was."""

    label: str
    measure: str
    goal: float
    of_usual: float = 0
    games: tuple[str, ...] = ("window", "rush")
    early_sign: str = ""  # a measure that rises with it, and shows in fewer games
    calls: tuple[str, ...] = ("fixes", "mixed", "safe")  # one of which a find must get

    def distance(self, usual: float) -> float:
        return self.goal + self.of_usual * usual - usual


_MENDS = ("fixes", "mixed")
AIMS = {
    "finish": Aim("Games finish", "finished", 1, games=("window",), calls=_MENDS),
    "gridlock": Aim("Less gridlock", "gridlocks", 0, games=("rush",), calls=_MENDS),
    "shorter": Aim("Shorter games", "turns", 0, of_usual=0.65),
    "comebacks": Aim("More comebacks", "comebacks", 0.25, of_usual=1, early_sign="lead_changes"),
}


def aims(game: Game[Any]) -> dict[str, str]:
    """What `find_rules` can aim at in this game: each aim's name, and its words.

    >>> from cardlib import RushHour
    >>> list(aims(RushHour()))
    ['gridlock', 'shorter', 'comebacks']
    """
    return {name: aim.label for name, aim in AIMS.items() if game.short_name in aim.games}


def cards_to_try(game: Game[Any]) -> Iterator[RuleCard]:
    """The simple cards that the menus offer: one condition at most, and small amounts."""
    for when, only_if in product(menus(game)["when"], _CONDITIONS):
        chosen = {"when": when, "only_if": only_if}
        offered = menus(game, **chosen)
        for then in offered["then"] if only_if in offered["only_if"] else ():
            parts = menus(game, **chosen, then=then)
            whos = sorted(parts["who"] or ["player"], key=lambda who: (when, who) != _USUAL_IDEA)
            if (when, only_if) != ("jam", None):  # elsewhere, one rival stands for the rest
                whos = whos[: 1 if only_if and then.startswith("points") else 2]
            amounts = [each for each in _AMOUNTS if each in parts["amount"]] or [1]
            for who, amount in product(whos, amounts[:1] if only_if else amounts):
                card = RuleCard(when, only_if, who, then, amount)
                if not card.warning(game) and card not in game.rule_cards:
                    yield card


def merit(was: Figures, now: Figures, aim: Aim, trust: float) -> float:
    """How much of the way to the aim a card gets, less a little for all else that it changes.

    `trust`, from 0 to 1, is how far there are enough games to go by the aim's own measure.
    """
    usual, tried = was[aim.measure], now[aim.measure]
    gain = 0 if isnan(tried) else min((tried - usual) / aim.distance(usual), 1)
    if aim.early_sign:
        sign = log((now[aim.early_sign] + 0.5) / (was[aim.early_sign] + 0.5))
        gain = trust * gain + (1 - trust) * min(sign, 1)
    feel = {"turns", "windows", "drivers"} & now.keys() - {aim.measure}
    return gain - 0.12 * sum(min(abs(log((now[n] + 0.1) / (was[n] + 0.1))), 1) for n in feel)
