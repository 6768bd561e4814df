"""A study lists the runs that a question needs, and sums them up at any time."""

from collections.abc import Iterable, Iterator, Sequence
from reprlib import repr as brief
from time import perf_counter
from typing import Any, Self, TypeVar

import numpy as np
import pandas as pd

from cardlib.bots import Bot, engines
from cardlib.errors import BadInput
from cardlib.games.base import Game
from cardlib.lab.measures import Measure, ending_measure, measures_of, winners
from cardlib.lab.rows import turn_by_turn
from cardlib.lab.runs import Bots, Run, check_memory, how_many, named, who_played
from cardlib.lab.workers import fill
from cardlib.running import Progress, Steps, finish

Names = str | Sequence[str] | None

SAMPLE = 200  # games replayed turn by turn, at the least; a long run replays one in a hundred
FIRST_CHART_SECONDS = 0.2


class Study:
    runs: list[Run]

    def table(self) -> pd.DataFrame:
        """What the games finished so far show."""
        raise NotImplementedError

    def steps(self, n_jobs: int = 1) -> Steps[Self]:
        """Play all its games, as long work."""
        check_memory(sum(run.games for run in self.runs), sum(run.bytes for run in self.runs))
        for _ in self._fill(n_jobs):
            yield self.progress()
        return self

    def live(self) -> Iterator[Progress | Self]:
        """For a widget: progress, and the study itself whenever it is worth drawing again.

        That is soon, then ever less often as a chart settles, and last when it is complete.
        """
        if any(run.recipe.fast for run in self.runs):
            yield from engines.compiling()
        due, gap = perf_counter() + FIRST_CHART_SECONDS, 0.4
        for progress in self.steps():
            yield progress
            if (now := perf_counter()) > due and progress.fraction < 1 and self.has_results():
                yield self
                drawing = perf_counter() - now  # slow on an old laptop, and in a browser
                due, gap = perf_counter() + max(gap, 4 * drawing), min(1.5 * gap, 2)
        yield self

    def has_results(self) -> bool:
        return all(run.done for run in self.runs)

    def progress(self) -> Progress:
        done, games = sum(run.done for run in self.runs), sum(run.games for run in self.runs)
        return Progress(done / games, f"{done:,} of {games:,} games")

    def job(self) -> str:
        """What tells this work from any other."""
        return f"{type(self).__name__} of {self.runs}"

    def warnings(self) -> list[str]:
        return list(dict.fromkeys(warning for run in self.runs for warning in run.warnings()))

    def _fill(self, n_jobs: int) -> Iterator[None]:
        return fill(self.runs, n_jobs)

    def _labelled(self, table: pd.DataFrame, **facts: Any) -> pd.DataFrame:
        partial = any(run.done < run.games for run in self.runs)
        table.attrs = {"seed": self.runs[0].recipe.seed, "partial": partial}
        table.attrs |= {"warnings": self.warnings(), **facts}
        return table


AnyStudy = TypeVar("AnyStudy", bound=Study)


def answer(study: AnyStudy, n_jobs: int = 1) -> AnyStudy:
    """Play a study's games from a cell or a script. An interrupt keeps those that are finished."""
    try:
        return finish(study.steps(n_jobs), study.job())
    except KeyboardInterrupt:
        if not study.has_results():
            raise
        print(f"Stopped after {study.progress().words}: these results are partial.")
        return study


class Simulation(Study):
    """The table of `simulate`."""

    def __init__(self, game: Game[Any], bots: Bots, games: int, seed: int, engine: str) -> None:
        self.runs = [Run(game, bots, games, seed, engine)]

    def table(self) -> pd.DataFrame:
        return self.runs[0].table()


class Challenge(Study):
    """One bot alone among rivals. It plays every deal from every seat."""

    def __init__(
        self, game: Game[Any], bot: str | Bot, rival: str | Bot, games: int, seed: int, engine: str
    ) -> None:
        seats, deals = range(game.players), -(-how_many(games) // game.players)
        seatings = [[bot if seat == own else rival for seat in seats] for own in seats]
        self.runs = [Run(game, bots, deals, seed, engine) for bots in seatings]

    def table(self) -> pd.DataFrame:
        """A row a deal: the games that had a winner, and the bot's wins, with ties split."""
        deals = min(run.done for run in self.runs)
        won, decided = np.zeros(deals), np.zeros(deals)
        for seat, run in enumerate(self.runs if deals else ()):
            games = run.table()[:deals]
            sharing = winners(games)
            won += games[f"win_{seat}"].to_numpy() / np.maximum(sharing, 1)
            decided += sharing > 0
        return pd.DataFrame({"won": won, "decided": decided})


class ReportCard(Study):
    """Every measure of one rule set, or those named."""

    def __init__(
        self,
        game: Game[Any],
        bots: Bots,
        games: int,
        seed: int,
        engine: str,
        names: Names = None,
        every_ending: bool = False,
    ) -> None:
        self.results = Run(game, bots, games, seed, engine)
        self.game, self._every_ending = game, every_ending or names is None
        self.bots = who_played(self.results.recipe.bots)
        self._measures = measures_of(game, names)
        needed, games = {each.source for each in self._measures.values()}, self.results.games
        self.sample: Run | None = None
        self._skill: Challenge | None = None
        self.runs = [self.results] if "results" in needed else []
        if "sample" in needed:
            size = min(games, max(SAMPLE, games // 100)) if self.runs else games
            if self.runs and size == games and not self.results.recipe.fast:
                self.sample = self.results  # the very same games
                self.sample.also_describe(turn_by_turn)
            else:
                self.sample = Run(game, bots, size, seed, engine, turn_by_turn)
                self.runs.append(self.sample)
        if "skill" in needed:
            either = "python" if engine == "python" else "auto"
            self._skill = Challenge(game, "counter", "random", games, seed, either)
            self.runs += self._skill.runs

    def evidence(self) -> dict[str, pd.DataFrame]:
        sources = {"results": self.results, "sample": self.sample, "skill": self._skill}
        return {name: source.table() for name, source in sources.items() if source}

    def measures(self, also: Iterable[str] = ()) -> dict[str, Measure]:
        """Those asked for. A full card also counts the endings that a house rule brings."""
        endings = [*self.results.endings, *also] if self._every_ending else []
        return {ending: ending_measure(ending) for ending in endings} | self._measures

    def who(self, measure: Measure) -> str:
        return "counter among random" if measure.source == "skill" else self.bots

    def table(self) -> pd.DataFrame:
        evidence = self.evidence()
        rows = {
            name: measure.estimate(evidence[measure.source])._asdict()
            | {"unit": measure.unit, "bots": self.who(measure), "meaning": measure.meaning}
            for name, measure in self.measures().items()
        }
        facts = {"game": repr(self.game), "in_words": named(self.game), "bots": self.bots}
        return self._labelled(by_measure(rows), **facts)


def by_measure(rows: dict[str, dict[str, Any]]) -> pd.DataFrame:
    return pd.DataFrame(list(rows.values()), index=pd.Index(list(rows), name="measure"))


def listed(name: str, values: Any, most: int) -> list[Any]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise BadInput(f"{name} must be a list, in square brackets, not {brief(values)}.")
    found = [value for value, _ in zip(values, range(most + 1), strict=False)]
    if not 0 < len(found) <= most:
        raise BadInput(f"{name} must list at least one thing, and at most {most}.")
    return found
