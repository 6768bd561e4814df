"""`simulate` on the readable engine: its overhead, a second core, and the size of a row."""

import random
import time
from functools import partial
from typing import Any

from pairs import games_a_second, show

from cardlib import BathroomWindow, RushHour, simulate

FOUR = BathroomWindow(4), RushHour(4)


def bare_games_a_second(game: Any, games: int, seed: int) -> float:
    choose, began = random.Random(seed).choice, time.perf_counter()
    for number in range(games):
        state = game.deal(seed, number)
        while not state.is_over:
            state = state.apply(choose(state.legal_actions()))
    return games / (time.perf_counter() - began)


def main() -> None:
    readable = partial(games_a_second, engine="python")
    print("Games a second, against a bare loop over the engine (at least 0.6)")
    for game in FOUR:
        show(game.title, readable(game, 400), partial(bare_games_a_second, game, 400))
    print("Games a second, two cores against one (at least 1.7)")
    simulate(FOUR[0], games=100, n_jobs=2, engine="python")  # starts the workers
    for game in FOUR:
        show(game.title, readable(game, 4_000, n_jobs=2), readable(game, 4_000), repeats=3)
    print("Games a second in a run of 4,000, against one of 1,000 (1 is linear)")
    show(FOUR[0].title, readable(FOUR[0], 4_000), readable(FOUR[0], 1_000), repeats=3)
    print("Bytes a row (under 50)")
    for game in (*FOUR, BathroomWindow(8)):
        print(f"  {game!r}: {simulate(game).memory_usage(deep=True).sum() / 10_000:.1f}")


if __name__ == "__main__":
    main()
