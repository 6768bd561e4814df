"""Does each rule get its call on ten seeds, and how long does a verdict take beside another copy?

python benchmarks/verdicts.py            the calls, at the usual size and at a browser's
python benchmarks/verdicts.py FOLDER     processor time, against the checkout in FOLDER
"""

import subprocess
import sys
from collections import Counter
from functools import partial
from pathlib import Path

from pairs import paired
from verdict_cases import CASES

from cardlib.lab import verdict, verdicts

SEEDS, AT_LEAST = 10, 9
# Rules under which both copies play the same games.
TIMED = (
    ("BathroomWindow(2)", "'duel'"),
    ("BathroomWindow(4)", "RuleCard('knock', 'Q', then='reverse')"),
    ("BathroomWindow(4)", "RuleCard('knock', 'hand_at_least 52', then='draw')"),
    ("RushHour(2, 1)", "'detour'"),
    ("RushHour(2, 1)", "RuleCard('lay', then='same_rank')"),
    ("RushHour(2, 1)", "RuleCard('lay', 'K', then='wild')"),
    ("RushHour(3)", "RuleCard('score', 'face', then='points')"),
)
_TIME_ONE = """
import time
from cardlib import *
from cardlib.lab import verdict
game, began = {game}, time.process_time()
verdict(game, game.with_rules({rule}), seed={seed}).summary()
print(time.process_time() - began)
"""


def check_calls() -> bool:
    sizes, passed = (verdicts.GAMES, verdicts.GAMES_IN_A_BROWSER), True
    print(f"Right calls in {SEEDS} seeds (at least {AT_LEAST}), at up to {sizes} games")
    for game, rule, right in CASES:
        scores, seen = [], Counter[str]()
        for size in sizes:
            verdicts.GAMES = size
            answers = (verdict(game, game.with_rules(rule), seed=seed) for seed in range(SEEDS))
            calls = [each.summary().call for each in answers]
            scores.append(sum(call in right.split() for call in calls))
            seen.update(calls)
        passed &= min(scores) >= AT_LEAST
        print(f"  {scores} {dict(seen)} {game.with_rules(rule).in_words()}", flush=True)
    return passed


def seconds(folder: Path, game: str, rule: str, seed: int) -> float:
    code = _TIME_ONE.format(game=game, rule=rule, seed=seed)
    return float(subprocess.check_output([sys.executable, "-c", code], cwd=folder))


def check_speed(other: Path) -> None:
    print(f"Seconds of processor time, here against {other.name} (at most 1.5, aiming at 1)")
    for game, rule in TIMED:
        sides = [partial(seconds, each, game, rule) for each in (Path(__file__).parents[1], other)]
        ours, theirs, ratio = paired(sides[0], sides[1], 5)
        print(f"  {ours:5.2f} / {theirs:5.2f} = {ratio:.2f}  {game}, {rule}", flush=True)


if __name__ == "__main__":
    if sys.argv[1:]:
        check_speed(Path(sys.argv[1]))
    else:
        sys.exit(not check_calls())
