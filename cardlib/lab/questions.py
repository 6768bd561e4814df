"""The lab as functions that return tables. `seed`, `n_jobs` and `engine` are as in `simulate`."""

from collections.abc import Iterable, Mapping, Sequence
from reprlib import repr as brief
from typing import Any

import pandas as pd

from cardlib.bots import Bot
from cardlib.errors import BadInput
from cardlib.games.base import Game
from cardlib.games.state import State
from cardlib.lab.comparisons import Comparison
from cardlib.lab.round_robins import RoundRobin
from cardlib.lab.rows import result
from cardlib.lab.rule_sets import RuleSets
from cardlib.lab.runs import Bots, Label
from cardlib.lab.searches import RuleSearch
from cardlib.lab.studies import Names, ReportCard, Simulation, answer
from cardlib.lab.sweeps import Sweep
from cardlib.lab.verdicts import Verdict
from cardlib.running import finish
from cardlib.running.referee import play_games


def simulate(
    game: Game[Any],
    bots: Bots = "random",
    games: int = 10_000,
    seed: int = 0,
    n_jobs: int = 1,
    engine: str = "auto",
) -> pd.DataFrame:
    """A table with a row a game. Row n begins with `game.deal(seed, number=n)`.

    `bots` is one name or function, or a list with one a seat. One seed gives one table, whatever
    `n_jobs` (cores) and `engine` ("auto", "python" or "fast"). An interrupt returns the games
    finished so far, with `attrs["partial"]` set.

    >>> from cardlib import BathroomWindow
    >>> simulate(BathroomWindow(players=2), games=3, seed=7).columns.tolist()
    ['turns', 'ending', 'win_0', 'win_1', 'windows', 'longest_escape']
    """
    return answer(Simulation(game, bots, games, seed, engine), n_jobs).table()


def replay(results: pd.DataFrame, row: int) -> State:
    """The end of one of `simulate`'s games, with every move: `play(replay(results, 17))`."""
    label = getattr(results, "attrs", {}).get("game")
    if not isinstance(label, Label) or not isinstance(results, pd.DataFrame):
        raise BadInput(
            "replay needs a table from one call of simulate, made since the kernel last started."
        )
    if isinstance(row, bool) or not pd.api.types.is_integer(row) or row not in results.index:
        raise BadInput(f"This table has no game {brief(row)}: use a number from its left edge.")
    game, bots, seed, *_ = label.recipe
    (end,) = finish(play_games(game, bots, seed, 1, first=int(row)), f"Game {row} of {label}")
    listed = results.loc[[row]].iloc[0]
    if any(listed.get(name, value) != value for name, value in result(end).items()):
        raise BadInput(
            f"Game {row} played out differently this time: either the table was renumbered or "
            "edited, or a bot or rule remembers earlier games or uses luck other than its own."
        )
    return end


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
    comparison = Comparison(*cards)
    comparison.ask_a_second_bot()
    return answer(comparison, n_jobs).table()


def verdict(
    before: Game[Any],
    after: Game[Any],
    bots: Bots = "greedy",
    games: int | None = None,
    seed: int = 0,
    n_jobs: int = 1,
) -> Verdict:
    """Did a change work? It shows as plain sentences, and its `table()` is as from `compare`.

    `summary().call` is "breaks", "hurts", "mixed", "fixes", "safe", "unused" or "unsure". Without
    `games`, it stops as soon as the call is plain.

    >>> from cardlib import BathroomWindow
    >>> game = BathroomWindow(players=2)
    >>> summary = verdict(game, game.with_rules("duel"), games=30).summary()
    >>> summary.call, summary.changed[:23]
    ('fixes', 'More games finish: 100%')
    """
    return answer(Verdict(before, after, bots, games, seed), n_jobs)


def compare_many(
    rule_sets: Mapping[str, Game[Any]],
    bots: Bots = "greedy",
    games: int | None = None,
    seed: int = 0,
    n_jobs: int = 1,
) -> pd.DataFrame:
    """A verdict on each of some games by name, against itself with no house rules.

    There is a row for each name and measure, and the column `call` has the verdict's word.
    """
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
