"""Fills runs a batch at a time, on one core or many, and shows how far they have got."""

import sys
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from pickle import PicklingError
from time import perf_counter
from typing import Any
from warnings import catch_warnings

import joblib

from cardlib.errors import BadInput, whole_number
from cardlib.lab.runs import Run, check_memory
from cardlib.running.watchdog import called_off

BATCH_SECONDS, SHARED_BATCH_SECONDS = 0.05, 0.25  # the most that Stop throws away
QUIET_SECONDS = 0.5  # between progress lines


def fill(runs: Sequence[Run], n_jobs: int = 1) -> Generator[None, None, None]:
    """Play the runs side by side, pausing after each batch."""
    check_memory(sum(run.games for run in runs), sum(run.bytes for run in runs))
    if not whole_number("n_jobs", n_jobs, -1, 256):
        raise BadInput("n_jobs is the number of cores to use, or -1 for all of them, so not 0.")
    workers = joblib.effective_n_jobs(n_jobs)
    if workers == 1:
        for run, numbers in _batches(runs, BATCH_SECONDS, 1):
            run.add(run.recipe.play(numbers))
            yield
        return
    for run in runs:  # one game here times a batch, and compiles before the workers would
        if not run.done:
            run.add(run.recipe.play(range(1)))
            yield
    for fast in (True, False):
        if alike := [run for run in runs if run.recipe.fast == fast and run.done < run.games]:
            yield from _share_out(alike, n_jobs, workers)


def finish(runs: Sequence[Run], n_jobs: int = 1) -> None:
    """Fill the runs from a cell or a script. An interrupt keeps the games that are finished."""
    line, start, stop = ProgressLine(), perf_counter(), called_off.get()
    next_line, games = start + QUIET_SECONDS, sum(run.games for run in runs)
    try:
        with closing(fill(runs, n_jobs)) as batches:
            for _ in batches:
                if stop and stop.is_set():
                    raise KeyboardInterrupt
                if (now := perf_counter()) > next_line:
                    done, next_line = sum(run.done for run in runs), now + QUIET_SECONDS
                    left = _duration((now - start) * (games - done) / done)
                    line.show(
                        f"{done:,} of {games:,} games, about {left} to go. Interrupt to stop."
                    )
    except KeyboardInterrupt:
        if stop or not all(run.done for run in runs):
            raise
        done = sum(run.done for run in runs)
        print(f"Stopped after {done:,} of {games:,} games: these results are partial.")
    finally:
        line.show("")


def _batches(runs: Sequence[Run], seconds: float, workers: int) -> Iterator[tuple[Run, range]]:
    """Always the next games of the run that is furthest behind."""
    handed_out = {run: run.done for run in runs}
    while True:
        run = min(runs, key=lambda run: handed_out[run] / run.games)
        first = handed_out[run]
        if first == run.games:
            return
        in_time = int(seconds / run.seconds_a_game) if run.seconds_a_game else 1
        fair_part = -((first - run.games) // workers)  # so that no worker is left a long tail
        handed_out[run] += max(1, min(in_time, fair_part, 8 * first + 8, 100_000))
        yield run, range(first, handed_out[run])


def _share_out(runs: Sequence[Run], n_jobs: int, workers: int) -> Iterator[None]:
    waiting: deque[Run] = deque()

    def tasks() -> Iterator[Any]:
        for run, numbers in _batches(runs, SHARED_BATCH_SECONDS, workers):
            waiting.append(run)
            yield joblib.delayed(run.recipe.play)(numbers)

    prefer = "threads" if runs[0].recipe.fast else None  # the kernels release the GIL
    parallel = joblib.Parallel(n_jobs, return_as="generator", batch_size=1, prefer=prefer)
    batches = parallel(tasks())
    try:
        for batch in batches:
            waiting.popleft().add(batch)
            yield
    except PicklingError:
        raise BadInput(
            "A bot or rule uses something that cannot be sent to another process, such as an "
            "open file or a widget: use n_jobs=1."
        ) from None
    finally:
        with catch_warnings(action="ignore"):  # joblib warns of the batches that Stop drops
            batches.close()


def _duration(seconds: float) -> str:
    for unit, length in (("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:.0f} {unit}"
    return f"{max(seconds, 1):.0f} s"


class ProgressLine:
    """One line that is rewritten in place, in a notebook or a terminal."""

    _handle: Any = None
    _width = 0

    def show(self, words: str) -> None:
        if called_off.get():  # a widget's work: the line would land under some other cell
            return
        ipython = sys.modules.get("IPython")
        if ipython and hasattr(ipython.get_ipython(), "kernel"):
            options = {"raw": True, "metadata": {"progress": True}}
            if self._handle:
                self._handle.update({"text/plain": words} if words else {}, **options)
            elif words:
                self._handle = ipython.display.display(
                    {"text/plain": words}, display_id=True, **options
                )
        elif (words or self._width) and sys.stderr.isatty():
            print(words.ljust(self._width), end="\r", file=sys.stderr, flush=True)
            self._width = len(words)
