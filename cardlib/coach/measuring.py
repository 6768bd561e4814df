"""How the coach measures: playouts in small batches, and what counts as a real difference."""

from collections.abc import Generator, Sequence
from contextlib import nullcontext
from time import perf_counter
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from cardlib.bots import Bot, engines, find_bot
from cardlib.bots.playouts import playouts
from cardlib.chance import LARGEST_SEED, Chance
from cardlib.errors import whole_number
from cardlib.games.actions import Action
from cardlib.games.base import Game
from cardlib.games.rush import RushHour
from cardlib.games.state import State
from cardlib.games.view import View
from cardlib.intervals import Interval, Z, paired_shares, share
from cardlib.lab.workers import QUIET_SECONDS, ProgressLine
from cardlib.running.referee import bot_name
from cardlib.running.watchdog import Watchdog

Result = TypeVar("Result")
Wins = NDArray[np.bool_]
# Long work yields the share that it has done, so that it can be watched and stopped.
Steps = Generator[float, None, Result]

MOST_PLAYOUTS = 1_000_000
# Playouts in a moment's work, on the fast engine and on the readable one.
_FAST_BATCH, _READABLE_BATCH = 6_000, 50
# The coach makes many comparisons, so it wants three standard errors where an interval has two.
_CAUTION = 3 / Z


class Trials:
    """A budget of playouts, in which one bot plays every seat."""

    def __init__(
        self, game: Game[Any], bot: str | Bot | None, budget: int | None, batches: int, seed: int
    ) -> None:
        self.bot = find_bot(usual_bot(game) if bot is None else bot)
        self.bot_name = bot_name(self.bot)
        self.is_fast = engines.why_not_fast(game, [self.bot]) is None
        self._batch = _FAST_BATCH if self.is_fast else _READABLE_BATCH
        self._batch = max(self._batch // (game.rounds if isinstance(game, RushHour) else 1), 1)
        budget = batches * self._batch if budget is None else budget
        self.budget = whole_number("The budget of playouts", budget, 1, MOST_PLAYOUTS)
        self._rng = Chance(whole_number("seed", seed, 0, LARGEST_SEED))
        self._spent = 0

    def run(self, start: View | State, moves: Sequence[Action | None], count: int) -> Steps[Wins]:
        """Who won, by move, playout and seat. Each move meets the same hidden cards and luck."""
        parts, batch, count = [], max(self._batch // len(moves), 1), max(count, 1)
        for done in range(0, count, batch):
            with nullcontext() if self.is_fast else Watchdog():  # lets Stop end a student's loop
                parts.append(playouts(start, moves, min(batch, count - done), self._rng, self.bot))
            self._spent += len(moves) * parts[-1].shape[1]
            yield min(self._spent / self.budget, 1.0)
        return np.concatenate(parts, axis=1)


def usual_bot(game: Game[Any]) -> str:
    """Card counters hardly ever finish a game of Window, so every chance there would be 0."""
    return "counter" if isinstance(game, RushHour) else "greedy"


def chance_of(wins: Wins) -> Interval:
    return share(int(wins.sum()), len(wins))


def lead_of(wins: Wins, others: Wins) -> Interval:
    """How much more often one move won than another, on the same hidden cards."""
    return paired_shares(int((others & ~wins).sum()), int((wins & ~others).sum()), len(wins))


def is_clear(lead: Interval) -> bool:
    """Is this lead too large to be sampling noise?"""
    return lead.value > _CAUTION * (lead.value - lead.low) and lead.low > 0


def finish(steps: Steps[Result]) -> Result:
    """Do all the work from a cell or a script, with a line of progress if it takes a while."""
    line, next_line = ProgressLine(), perf_counter() + QUIET_SECONDS
    try:
        while True:
            done = next(steps)
            if perf_counter() > next_line:
                line.show(f"{done:.0%} done. Interrupt to stop.")
                next_line = perf_counter() + QUIET_SECONDS
    except StopIteration as end:
        return end.value  # type: ignore[no-any-return]
    finally:
        line.show("")
