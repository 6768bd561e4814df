"""`greedy` turns a second with one rule card, against the stock game of the first release.

    git worktree add ../first-release f4baa43
    python benchmarks/rule_cards.py ../first-release

Each cardlib runs in a process of its own, and the two take turns. Both time all of `simulate` on
the readable engine, by processor time.
"""

import subprocess
import sys
from pathlib import Path
from statistics import median

from pairs import paired

from cardlib import BathroomWindow, RuleCard, RushHour, rule_cards

GAMES, REPEATS = 60, 5
WORKER = """
import sys, time
sys.path.insert(0, sys.argv[1])
from cardlib import *
for line in sys.stdin:
    game, games, seed = eval(line)
    began = time.process_time()
    turns = simulate(game, "greedy", games, seed, engine="python").turns.sum()
    print(turns / (time.process_time() - began), flush=True)
"""
COLOURED = [
    RuleCard("knock", "red", who="other", then="draw"),
    RuleCard("knock", "red", then="forbid"),
    RuleCard("escape", "same_colour", then="again"),
    RuleCard("lay", "red", then="points"),
    RuleCard("lay", "same_colour", then="forbid"),
]


def worker(checkout: Path) -> subprocess.Popen[str]:
    command = [sys.executable, "-P", "-c", WORKER, str(checkout)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def turns_a_second(process: subprocess.Popen[str], game: object, seed: int) -> float:
    print(f"{game!r}, {GAMES}, {seed}", file=process.stdin, flush=True)
    return float(process.stdout.readline())


def main(release: Path) -> None:
    ratios = []
    with worker(Path(__file__).parents[1]) as ours, worker(release) as theirs:
        print("Turns a second, against the release's stock game (at least 1, and 1.5 is the aim)")
        for stock in BathroomWindow(), RushHour():
            for process in ours, theirs:  # the first run pays for the imports
                turns_a_second(process, stock, 0)
            cards = [*rule_cards(stock).values(), *(card for card in COLOURED if card.fits(stock))]
            for card in None, *cards:
                game = stock.with_rules(card) if card else stock
                mine, released, ratio = paired(
                    lambda seed, game=game: turns_a_second(ours, game, seed),
                    lambda seed, stock=stock: turns_a_second(theirs, stock, seed),
                    REPEATS,
                )
                ratios += [ratio] if card else []
                label = card.title if card else f"{stock.title}, with no card"
                print(
                    f"  {label[:70]:70} {mine:8,.0f} / {released:8,.0f} = {ratio:.2f}", flush=True
                )
    print(f"With one card: median {median(ratios):.2f}, slowest {min(ratios):.2f}")


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1], "cardlib").is_dir():
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
