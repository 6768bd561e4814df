"""Does each rule get its call on ten seeds, and how much time does stopping early save?

python benchmarks/verdicts.py            the calls, at the usual size and at a browser's
python benchmarks/verdicts.py --speed    processor time, against a verdict that plays every game
"""

import sys
import time
from collections import Counter
from functools import partial

from pairs import paired
from verdict_cases import CASES

from cardlib import BathroomWindow, RuleCard, RushHour
from cardlib.games import Game
from cardlib.lab import verdict, verdicts

SEEDS, AT_LEAST = 10, 9
TIMED = (
    BathroomWindow(2).with_rules("duel"),
    BathroomWindow(4).with_rules(RuleCard("knock", "Q", then="reverse")),
    BathroomWindow(4).with_rules(RuleCard("knock", "hand_at_least 52", then="draw")),
    RushHour(2, 1).with_rules("detour"),
    RushHour(2, 1).with_rules(RuleCard("lay", then="same_rank")),
    RushHour(2, 1).with_rules(RuleCard("lay", "K", then="wild")),
    RushHour(3).with_rules(RuleCard("score", "face", then="points")),
)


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


def seconds(game: Game, games: int | None, seed: int) -> float:
    began = time.process_time()
    verdict(game.without_rules(), game, games=games, seed=seed).summary()
    return time.process_time() - began


def check_speed() -> None:
    print(f"Seconds of processor time, by default and with {verdicts.GAMES} games")
    for game in TIMED:
        sides = [partial(seconds, game, games) for games in (None, verdicts.GAMES)]
        default, full, ratio = paired(sides[0], sides[1], 3)
        print(f"  {default:5.2f} / {full:5.2f} = {ratio:.2f}  {game.in_words()}", flush=True)


if __name__ == "__main__":
    if "--speed" in sys.argv:
        check_speed()
    else:
        sys.exit(not check_calls())
