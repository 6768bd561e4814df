"""Two measurements taken by turns, so that a busy moment slows both alike."""

import time
from collections.abc import Callable
from statistics import median
from typing import Any

from cardlib import simulate


def paired(
    first: Callable[[int], float], second: Callable[[int], float], repeats: int = 75
) -> tuple[float, float, float]:
    """The median of each measurement, and of their ratio."""
    pairs = [(first(repeat), second(repeat)) for repeat in range(repeats)]
    firsts, seconds = zip(*pairs, strict=True)
    return median(firsts), median(seconds), median(a / b for a, b in pairs)


def show(label: str, *measurements: Callable[[int], float], repeats: int = 7) -> None:
    first, second, ratio = paired(*measurements, repeats)
    print(f"  {label:24} {first:12,.0f} / {second:12,.0f} = {ratio:.2f}", flush=True)


def games_a_second(game: Any, games: int, **options: Any) -> Callable[[int], float]:
    """Of `simulate`, by the wall clock, table and all."""

    def measure(seed: int) -> float:
        began = time.perf_counter()
        simulate(game, games=games, seed=seed, **options)
        return games / (time.perf_counter() - began)

    return measure
