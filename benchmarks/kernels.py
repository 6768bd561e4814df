"""The fast engine against packed C, against OpenSpiel's C++, and against itself.

python benchmarks/kernels.py [PROGRAM]

PROGRAM is a compiled yardstick that plays the same random games. Called as
`PROGRAM window|rush PLAYERS GAMES`, it prints JSON with "games_per_s" and, under "stats", each
measure's mean and standard deviation. Without one, the comparisons with C are left out.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from functools import partial
from math import sqrt
from typing import Any

import pyspiel
from pairs import games_a_second, show

from cardlib import BathroomWindow, RushHour, simulate

FOUR = BathroomWindow(4), RushHour(4)
MILLION = 1_000_000


def by_c(program: str, game: Any, games: int) -> Any:
    return json.loads(
        subprocess.check_output([program, game.short_name, str(game.players), str(games)])
    )


def window_decisions(seed: int) -> float:
    began = time.perf_counter()
    turns = simulate(FOUR[0], games=MILLION // 2, seed=seed).turns.sum()
    return 2 * turns / (time.perf_counter() - began)  # a knock, and its response


def open_spiel_decisions(seed: int) -> float:
    """Only the call that plays a whole game in C++ is timed."""
    game, decisions, seconds = pyspiel.load_game("crazy_eights", {"players": 4}), 0, 0.0
    bots = [pyspiel.make_uniform_random_bot(seat, 4 * seed + seat) for seat in range(4)]
    for number in range(1_500):
        state, began = game.new_initial_state(), time.perf_counter()
        pyspiel.evaluate_bots(state, bots, number)
        seconds += time.perf_counter() - began
        decisions += sum(step.player >= 0 for step in state.full_history())
    return decisions / seconds


def print_agreement(program: str, game: Any) -> None:
    ours = simulate(game, games=MILLION)
    ours["tie"] = ours.filter(like="win_").sum(axis=1) > 1
    ours["points"] = ours.filter(like="score_").sum(axis=1)
    for ending in ("deadlock", "stalled"):
        ours[ending] = ours.ending == ending
    gaps = {
        name: abs(ours[name].mean() - mean) / (deviation * sqrt(2 / MILLION))
        for name, (mean, deviation) in by_c(program, game, MILLION)["stats"].items()
        if name in ours and deviation
    }
    print(f"  {game!r}: {len(gaps)} measures, within {max(gaps.values()):.1f} standard errors")


def compile_seconds() -> float:
    code = "import cardlib; cardlib.simulate(cardlib.RushHour(), games=1, engine='fast')"
    with tempfile.TemporaryDirectory() as empty:
        began, variables = time.perf_counter(), os.environ | {"NUMBA_CACHE_DIR": empty}
        subprocess.run([sys.executable, "-c", code], env=variables, check=True)
        return time.perf_counter() - began


def peak_bytes(games: int, seed: int) -> float:
    tracemalloc.start()
    simulate(FOUR[0], games=games, seed=seed)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def main(program: str | None = None) -> None:
    print(f"A first run, with imports and compiling (under 15 s): {compile_seconds():.1f}")
    simulate(FOUR[0], games=1, engine="fast")
    if program:
        print("Random games a second, against C (at least 0.5, aiming at 1)")
        for game in FOUR:
            theirs = partial(lambda game, _: by_c(program, game, MILLION // 2)["games_per_s"], game)
            show(game.title, games_a_second(game, MILLION // 2), theirs)
        print("Agreement with C, on a million games each")
        for game in (*map(BathroomWindow, (2, 4, 8)), *map(RushHour, (2, 4))):
            print_agreement(program, game)
    print("Decisions a second, against crazy_eights in C++ (at least 10, aiming at 25)")
    show(FOUR[0].title, window_decisions, open_spiel_decisions)
    print("Games a second, counter against random (at least 0.1, aiming at 0.25)")
    for game in FOUR:
        counters = games_a_second(game, 50_000, bots="counter")
        show(game.title, counters, games_a_second(game, 200_000))
    print("Games a second, two cores against one (at least 1.7, aiming at 1.9)")
    for game in FOUR:
        show(game.title, games_a_second(game, MILLION, n_jobs=2), games_a_second(game, MILLION))
    print("Ten million games against one million")
    rates = (games_a_second(FOUR[0], games) for games in (10 * MILLION, MILLION))
    show("games a second", *rates, repeats=1)
    show("peak bytes", partial(peak_bytes, 10 * MILLION), partial(peak_bytes, MILLION), repeats=1)


if __name__ == "__main__":
    main(*sys.argv[1:])
