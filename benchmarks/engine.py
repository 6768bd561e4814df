"""The readable engine: decisions a second, a mix-in's cost, import time, and long histories.

Each pair is measured in turns, several times over, and the median ratio is printed. A decision is
`legal_actions` and `apply` in a random four-player game; dealing counts as part of its time. The
yardstick is OpenSpiel's crazy_eights with four players, driven from Python by the same loop, its
chance moves (the deal and the draws) likewise timed but not counted. Times are CPU times.
"""

import random
import subprocess
import sys
import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path
from typing import Any

import pyspiel
from pairs import paired

from cardlib import (
    BathroomWindow,
    Knock,
    RushHour,
    Surrender,
    house_rules,
    load,
    save,
    share_code,
    simulate,
)

DECISIONS = 5_000  # in one turn of a measurement


def our_rate(game: Any, repeat: int) -> float:
    choose, decisions, number = random.Random(repeat).choice, 0, 0
    began = time.process_time()
    while decisions < DECISIONS:
        state, number = game.deal(repeat, number), number + 1
        while not state.is_over:
            state = state.apply(choose(state.legal_actions()))
            decisions += 1
    return decisions / (time.process_time() - began)


def open_spiel_rate(game: Any, repeat: int) -> float:
    choose, decisions = random.Random(repeat).choice, 0
    began = time.process_time()
    while decisions < DECISIONS:
        state = game.new_initial_state()
        while not state.is_terminal():
            decisions += not state.is_chance_node()
            state.apply_action(choose(state.legal_actions()))
    return decisions / (time.process_time() - began)


def import_seconds(module: str, repeat: int) -> float:
    code = f"from time import process_time as t; a = t(); import {module}; print(t() - a)"
    root = Path(__file__).resolve().parents[1]
    return float(subprocess.check_output([sys.executable, "-c", code], cwd=root))


def use_a_history(turns: int) -> None:
    """Play, save, load, compare and print a game in which one card is passed to and fro."""
    state = BathroomWindow(players=2, stall_limit=10_000).deal(seed=1)
    card = state.hands[0][0]
    for turn in range(turns):
        state = state.apply(Knock.of(card, 1 - turn % 2)).apply(Surrender.of())
    with tempfile.TemporaryDirectory() as folder:
        save(state, Path(folder) / "long.json")
        again = load(Path(folder) / "long.json")
    assert again == state == load(share_code(state))
    assert again.view(0) == state.view(0)
    assert str(state) == str(again)


def history_seconds(turns: int, repeat: int) -> float:
    began = time.process_time()
    use_a_history(turns)
    return time.process_time() - began


def history_megabytes(turns: int, repeat: int) -> float:
    tracemalloc.start()
    use_a_history(turns)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    games = BathroomWindow(players=4), RushHour(players=4)
    eights = partial(open_spiel_rate, pyspiel.load_game("crazy_eights", {"players": 4}))
    print("Decisions a second, against crazy_eights (at least 0.3, aiming at 0.5)")
    for game in games:
        ours, theirs, ratio = paired(partial(our_rate, game), eights)
        print(f"  {game.title:24} {ours:8,.0f} / {theirs:8,.0f} = {ratio:.2f}")

    print("Extra time a decision with a house rule (under 20%)")
    for game in games:
        for name in house_rules(game):
            *_, ratio = paired(partial(our_rate, game), partial(our_rate, game.with_rules(name)))
            # A shorter game spends more of its time on the deal, and on full hands.
            length = simulate(game.with_rules(name), games=200).turns.mean()
            print(f"  {name:24} {ratio - 1:+4.0%}, in games of {length:.0f} turns")

    light, heavy = partial(import_seconds, "cardlib"), partial(import_seconds, "pandas")
    ours, theirs, ratio = paired(light, heavy, repeats=5)
    print(f"import cardlib / import pandas (under 0.33): {ours:.3f} / {theirs:.3f} s = {ratio:.2f}")

    print("A history of 10,000 turns against one of 2,500 (4 is linear)")
    use_a_history(1)  # so that loading the drawing code is in neither figure
    for unit, measure, repeats in (("s", history_seconds, 3), ("MB", history_megabytes, 1)):
        long, short, ratio = paired(partial(measure, 10_000), partial(measure, 2_500), repeats)
        print(f"  {long:.2f} / {short:.2f} {unit} = {ratio:.1f}")


if __name__ == "__main__":
    main()
