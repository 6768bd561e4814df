"""How often each house rule takes effect. One that never does explains "no difference"."""

from typing import Any, NamedTuple

import pandas as pd

from cardlib.errors import counted
from cardlib.games import times_in_effect
from cardlib.games.base import Game
from cardlib.games.rule import Rule
from cardlib.games.state import State
from cardlib.intervals import Interval, share
from cardlib.running.guard import guarded


def times_each_rule_acted(end: State) -> dict[str, float | str]:
    """A card counts its own effects. Any other rule gets a 1 if it mattered in this game."""
    game = end.game
    counts = iter(times_in_effect(end) if game.rule_cards else ())
    return {
        f"effect_{place}": next(counts) if rule.is_card else _differs(end, _without(game, rule))
        for place, rule in enumerate(game.all_rules)
    }


def _without(game: Game[Any], rule: Rule) -> Game[Any]:
    if rule in game.rules:
        return game.without_rules().with_rules(*[each for each in game.rules if each != rule])
    options = {option.name: getattr(game, option.name) for option in game.declared_options}
    return game.stock_class(**options).with_rules(*game.rules)


def _differs(end: State, other: Game[Any]) -> bool:
    """Played again under the other rules, do these moves ever lead somewhere else?

    A rule that only turns W15 off, or has each suit listed, has changed nothing by that.
    """

    if getattr(other, "stops_at_deadlock", False) and not end.game.stops_at_deadlock:  # type: ignore[attr-defined]
        other = other.playing_on  # type: ignore[attr-defined]

    def replayed() -> bool:
        twin = other.deal(end.seed, end.number)
        for state in end.line():
            twin = twin.apply(state.action) if state.action else twin
            if _outlook(twin) != _outlook(state):
                return True
        return False

    try:
        return guarded(replayed) if other.has_own_code else replayed()
    except Exception:  # the other rules cannot do without this one
        return True


def _outlook(state: State) -> tuple[object, ...]:
    rush = [getattr(state, name, None) for name in ("exits", "drivers", "scores")]
    return state.to_move, state.hands, state.ending, state.winners, {*state.legal_actions()}, rush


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
