"""The lab as functions that return tables. `seed`, `n_jobs` and `engine` are as in `simulate`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

from cardlib.bots import Bot
from cardlib.games.base import Game
from cardlib.lab.comparisons import Comparison
from cardlib.lab.round_robins import RoundRobin
from cardlib.lab.rule_sets import RuleSets
from cardlib.lab.runs import Bots
from cardlib.lab.searches import RuleSearch
from cardlib.lab.studies import Names, ReportCard, answer
from cardlib.lab.sweeps import Sweep
from cardlib.lab.verdicts import Verdict


def report_card(
    game: Game[Any],
    bots: Bots = "greedy",
    games: int = 1_000,
    seed: int = 0,
    n_jobs: int = 1,
    engine: str = "auto",
    measures: Names = None,
) -> pd.DataFrame:
    """A row a measure: its value, 95% interval, who played and what it means.

    >>> from cardlib import RushHour
    >>> report_card(RushHour(), games=20, measures=["turns", "ties"]).unit.tolist()
    ['turns', 'share of games']
    """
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
    """Two rule sets on the same deals. A row a measure: the difference, and a verdict.

    >>> from cardlib import RushHour
    >>> table = compare(RushHour(), RushHour().with_rules("double_faces"), games=20)
    >>> table.verdict[["points", "turns"]].tolist()
    ['higher', 'no difference']
    """
    cards = [ReportCard(game, bots, games, seed, engine, measures) for game in (before, after)]
    return answer(Comparison(*cards), n_jobs).table()


def verdict(
    before: Game[Any],
    after: Game[Any],
    bots: Bots = "greedy",
    games: int | None = None,
    seed: int = 0,
    n_jobs: int = 1,
) -> Verdict:
    """Did a change work? It shows as plain sentences, and its `table()` is as from `compare`.

    >>> from cardlib import BathroomWindow
    >>> game = BathroomWindow(players=2)
    >>> verdict(game, game.with_rules("duel"), games=30).summary().changed[:23]
    'More games finish: 100%'
    """
    return answer(Verdict(before, after, bots, games, seed), n_jobs)


def compare_many(
    rule_sets: Mapping[str, Game[Any]],
    bots: Bots = "greedy",
    games: int | None = None,
    seed: int = 0,
    n_jobs: int = 1,
) -> pd.DataFrame:
    """Games by name, each against itself with no house rules. A row for each name and measure."""
    return answer(RuleSets(rule_sets, bots, games, seed), n_jobs).table()


def find_rules(game: Game[Any], aim: str, seed: int = 0) -> RuleSearch:
    """Search the rule cards for up to three that meet an aim and leave the game sound.

    `aim` is one of `aims(game)`: "finish", "gridlock", "shorter" or "comebacks". The result shows
    what was found, and `finds()` gives each card with its game.

    >>> from cardlib import BathroomWindow
    >>> find_rules(BathroomWindow(players=4), "finish")
    There is little to fix. Games that finish: 100% already.
    """
    return answer(RuleSearch(game, aim, seed))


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
