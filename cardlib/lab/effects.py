"""How often each house rule takes effect. One that never does explains "no difference"."""

from typing import Any, NamedTuple

import pandas as pd

from cardlib.errors import counted
from cardlib.games.base import Game
from cardlib.intervals import Interval, share


class Effect(NamedTuple):
    """The share of games in which a rule took effect and, for a card, how many times a game."""

    label: str
    games: Interval
    times: float | None

    @property
    def never(self) -> bool:
        return self.games.value == 0

    def __str__(self) -> str:
        name, games = f"“{self.label}”", counted(self.games.n, "game")
        if self.never:
            return f"{name} NEVER took effect in {games}, so these results say nothing about it."
        words = f"{name} took effect in {round(self.games.value * self.games.n):,} of {games}"
        if self.times is None:
            return f"{words}."
        if self.times == 1:
            return f"{words}, once in each."
        return f"{words}, about {self.times:,.{1 if self.times < 10 else 0}f} times in each."


def effects_in(game: Game[Any], games: pd.DataFrame) -> list[Effect]:
    effects = []
    for place, rule in enumerate(game.all_rules if len(games) else ()):
        counts = games[f"effect_{place}"]
        acted = int((counts > 0).sum())
        times = float(counts.sum() / acted) if rule.is_card and acted else None
        effects.append(Effect(rule.label.rstrip("."), share(acted, len(games)), times))
    return effects
