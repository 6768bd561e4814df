"""The lab as functions that return tables. `seed`, `n_jobs` and `engine` are as in `simulate`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

from cardlib.bots import Bot
from cardlib.games.base import Game
from cardlib.lab.runs import Bots
from cardlib.lab.studies import Comparison, Names, ReportCard, RoundRobin, Sweep, answer


def report_card(
    game: Game[Any],
    bots: Bots = "greedy",
    games: int = 1_000,
    seed: int = 0,
    n_jobs: int = 1,
    engine: str = "auto",
    measures: Names = None,
) -> pd.DataFrame:
    """A row a measure: its value, 95% interval, who played and what it means."""
    return answer(ReportCard(game, bots, games, seed, engine, measures), n_jobs).table()


def compare(
    before: Game[Any],
    after: Game[Any],
    bots: Bots = "greedy",
    games: int = 1_000,
    seed: int = 0,
    n_jobs: int = 1,
    engine: str = "auto",
    measures: Names = None,
) -> pd.DataFrame:
    """Two rule sets on the same deals. A row a measure: the difference, and a verdict."""
    cards = [ReportCard(game, bots, games, seed, engine, measures) for game in (before, after)]
    return answer(Comparison(*cards), n_jobs).table()


def sweep(
    game: Game[Any],
    measure: str,
    bots: Bots = "greedy",
    games: int = 500,
    seed: int = 0,
    n_jobs: int = 1,
    engine: str = "auto",
    **options: Iterable[Any],
) -> pd.DataFrame:
    """One measure as one or two options vary: `sweep(game, "ties", players=[2, 3, 4])`.

    Besides the game's own options, `rules=[None, "duel", MyRule]` varies the house rules and
    `bot=["random", "counter"]` the players.
    """
    return answer(Sweep(game, measure, bots, games, seed, engine, options), n_jobs).table()


def round_robin(
    game: Game[Any],
    bots: Sequence[str | Bot] | Mapping[str, str | Bot] = ("random", "greedy", "counter"),
    games: int = 300,
    seed: int = 0,
    n_jobs: int = 1,
    engine: str = "auto",
) -> pd.DataFrame:
    """Each bot alone against a table of each rival, playing every deal from every seat."""
    return answer(RoundRobin(game, bots, games, seed, engine), n_jobs).table()
