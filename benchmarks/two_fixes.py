"""How well `duel` and `detour` meet their targets, in two-player games from seed 0.

With --sweep it instead tries each limit on a duel's first escape, which takes some minutes,
and writes the counts to data/design/duel-limits.csv for notebooks/06-two-fixes.ipynb.
"""

import sys
from typing import Any

import pandas as pd

from cardlib import BathroomWindow, RushHour, house_rules, simulate
from cardlib.intervals import mean, share
from cardlib.paths import shipped

BOTS = ("random", "greedy", "counter")
DUELS = 20_000
ORIGIN = "Simulated two-player duels, seed 0, by python benchmarks/two_fixes.py --sweep"
CHECKED = 40  # the sweep also counts the first few games alone, for a test to play again


def counts(results: pd.DataFrame) -> dict[str, int]:
    return {
        "games": len(results),
        "out": (results.ending == "out").sum(),
        "wins_a": results.win_0.sum(),
        "wins_b": results.win_1.sum(),
        "ties": (results.win_0 & results.win_1).sum(),
    }


def sweep() -> None:
    rows = []
    for limit in (4, 5, 6, 7, 13):
        rule = type("Duel", (house_rules(BathroomWindow)["duel"],), {"longest_first_escape": limit})
        for bot in BOTS:
            results = simulate(BathroomWindow(players=2).with_rules(rule), bot, DUELS)
            for games in (CHECKED, DUELS):
                rows.append({"limit": limit, "bot": bot} | counts(results[:games]))
            print(rows[-1], flush=True)
    table = pd.DataFrame(rows).to_csv(index=False, lineterminator="\n")
    (shipped("data") / "design" / "duel-limits.csv").write_text(f"# {ORIGIN}\n{table}")


def print_skill(game: Any, games: int) -> None:
    for rival in ("random", "greedy"):
        first = simulate(game, ["counter", rival], games, seed=0, n_jobs=2)
        second = simulate(game, [rival, "counter"], games, seed=1, n_jobs=2)
        won = (first.win_0 & ~first.win_1).sum() + (second.win_1 & ~second.win_0).sum()
        decided = (first.win_0 ^ first.win_1).sum() + (second.win_0 ^ second.win_1).sum()
        print(f"  counter against {rival}: {share(won, decided).text('.1%')} of decided games")


def main() -> None:
    duel = BathroomWindow(players=2).with_rules("duel")
    print(duel)
    for bot in BOTS:
        results = simulate(duel, bot, DUELS, n_jobs=2)
        edge = mean((results.win_0.astype(int) - results.win_1).tolist())
        print(
            f"  {bot}: out {(results.ending == 'out').mean():.2%}, A less B {edge.text('+.1%')},",
            f"ties {(results.win_0 & results.win_1).mean():.2%}, turns {results.turns.mean():.1f},",
            f"longest escape {results.longest_escape.mean():.1f}",
        )
    print_skill(duel, 500)
    for game in (RushHour(players=2), RushHour(players=2).with_rules("detour")):
        print(game)
        for bot in BOTS[1:]:
            gridlocks = simulate(game, bot, 1_000, n_jobs=2).gridlocks / game.rounds
            print(f"  {bot}: rounds in gridlock {mean(gridlocks.tolist()).text('.1%')}")
        print_skill(game, 1_000)


if __name__ == "__main__":
    sweep() if "--sweep" in sys.argv else main()
