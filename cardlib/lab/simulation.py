"""Play many games, and open any one of them again."""

from reprlib import repr as brief
from typing import Any

import pandas as pd

from cardlib.errors import BadInput
from cardlib.games.base import Game
from cardlib.games.state import State
from cardlib.lab.rows import result
from cardlib.lab.runs import Bots, Label
from cardlib.lab.studies import Simulation, answer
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
