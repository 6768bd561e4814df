"""The cards that a search tries, and the games in which it tries each one."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import inf, nan
from statistics import fmean
from typing import Any

import pandas as pd

from cardlib.bots import Bot, counter, greedy, random
from cardlib.games import Choose
from cardlib.games.base import Game
from cardlib.games.house.rule_cards import RuleCard, menus
from cardlib.games.state import State
from cardlib.intervals import Interval
from cardlib.lab.measures import measures_of
from cardlib.lab.rows import Row, leads, result
from cardlib.running.referee import checked_deal, played

# One condition of each kind stands for the rest. Those on suits are slow, and act much as "face".
_CONDITIONS = (None, "face", "hand_at_most 3", "hand_at_least 10")
_AMOUNTS = (1, 2, -1)


def cards_to_try(game: Game[Any]) -> Iterator[RuleCard]:
    """The simple cards that the menus offer: one condition at most, and small amounts."""
    for when, only_if in product(menus(game)["when"], _CONDITIONS):
        chosen = {"when": when, "only_if": only_if}
        offered = menus(game, **chosen)
        for then in offered["then"] if only_if in offered["only_if"] else ():
            parts = menus(game, **chosen, then=then)
            # With two players, all the ways to name the other player come to much the same.
            whos = list(parts["who"] or ["player"])[: 2 if game.players == 2 else 3]
            amounts = [each for each in _AMOUNTS if each in parts["amount"]] or [1]
            for who, amount in product(whos, amounts[:1] if only_if else amounts):
                card = RuleCard(when, only_if, who, then, amount)
                if not card.warning(game) and card not in game.rule_cards:
                    yield card


class Audition:
    """Games of one rule set. One that goes past `most_turns` is given up, and counted as such."""

    def __init__(self, game: Game[Any], seed: int, most_turns: float = inf) -> None:
        self.game, self._seed, self._most_turns = game, seed, most_turns
        self.rows: list[Row] = []
        self._table = pd.DataFrame()
        self.contests: list[float | None] = []  # a skilled player's share of each win, if any

    def play(self, games: int, contests: int = 0) -> Iterator[None]:
        """Play on until there are this many of each, pausing after every game."""
        seats = range(self.game.players)
        for number in range(len(self.rows), games):
            end = self._end([greedy for _ in seats], number)
            given_up = sum(isinstance(move, Choose) for move in end.history)
            extras: Row = {"ending": end.ending or "stalled", "given_up": given_up}
            self.rows.append(result(end) | leads(end.line()) | extras)
            yield
        for number in range(len(self.contests), contests):
            deal, own = divmod(number, len(seats))
            won = self._end([counter if seat == own else random for seat in seats], deal).winners
            self.contests.append((own in won) / len(won) if won else None)
            yield

    def column(self, name: str) -> list[Any]:
        return [row[name] for row in self.rows]

    def table(self) -> pd.DataFrame:
        if len(self._table) < len(self.rows):
            self._table = pd.DataFrame(self.rows)
        return self._table

    def estimate(self, measure: str) -> Interval:
        return measures_of(self.game, measure)[measure].estimate(self.table())

    def average(self, measure: str) -> float:
        """Much quicker than `estimate`, as it finds no interval."""
        tops, bottoms = measures_of(self.game, measure)[measure].counts(self.table())
        return float(tops.sum() / bottoms.sum()) if bottoms.any() else nan

    def unfinished(self) -> float:
        return fmean(end in self.game.unfinished_endings for end in self.column("ending"))

    def top_seat(self) -> float:
        """The share of all the wins that goes to the seat with the most."""
        wins = [sum(self.column(f"win_{seat}")) for seat in range(self.game.players)]
        return float(max(wins) / max(sum(wins), 1))

    def skill(self) -> float:
        """What one card counter takes from random players, in the games that somebody wins."""
        return fmean([share for share in self.contests if share is not None] or [0])

    def _end(self, bots: Sequence[Bot], number: int) -> State:
        for state in played(checked_deal(self.game, self._seed, number), bots, [random]):
            if state.turns >= self._most_turns:
                break
        return state
