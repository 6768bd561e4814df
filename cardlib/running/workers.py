"""Fills runs a step at a time, on one core or many."""

from collections import deque
from collections.abc import Generator, Iterator, Sequence
from importlib.util import find_spec
from pickle import PicklingError
from typing import Any
from warnings import catch_warnings

from cardlib.errors import BadInput, whole_number
from cardlib.running.budgets import in_browser

Run = Any  # the lab's: some games to play, of which `done` are played

SHARED_BATCH_SECONDS = 0.25  # the most that Stop throws away


def fill(runs: Sequence[Run], n_jobs: int = 1) -> Generator[None, None, None]:
    """Play the runs side by side, pausing after each short step."""
    if not whole_number("n_jobs", n_jobs, -1, 256):
        raise BadInput("n_jobs is the number of cores to use, or -1 for all of them, so not 0.")
    if n_jobs == 1 or in_browser or not find_spec("joblib"):
        while waiting := [run for run in runs if run.done < run.games]:
            min(waiting, key=lambda run: run.done / run.games).advance()
            yield
        return
    for run in runs:  # one game here times a batch, and compiles before the workers would
        if not run.done:
            run.add(run.recipe.play(range(1)))
            yield
    for fast in (True, False):
        if alike := [run for run in runs if run.recipe.fast == fast and run.done < run.games]:
            yield from _share_out(alike, n_jobs)


def _batches(runs: Sequence[Run], workers: int) -> Iterator[tuple[Run, range]]:
    """Always the next games of the run that is furthest behind."""
    handed_out = {run: run.done for run in runs}
    while True:
        run = min(runs, key=lambda run: handed_out[run] / run.games)
        first = handed_out[run]
        if first == run.games:
            return
        fair_part = -((first - run.games) // workers)  # so that no worker is left a long tail
        handed_out[run] += min(run.games_in(SHARED_BATCH_SECONDS), fair_part)
        yield run, range(first, handed_out[run])


def _share_out(runs: Sequence[Run], n_jobs: int) -> Iterator[None]:
    import joblib  # a browser has none

    waiting: deque[Run] = deque()

    def tasks() -> Iterator[Any]:
        for run, numbers in _batches(runs, workers):
            waiting.append(run)
            yield joblib.delayed(run.recipe.play)(numbers)

    workers = joblib.effective_n_jobs(n_jobs)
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
