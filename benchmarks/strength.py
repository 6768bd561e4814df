"""How often each bot beats the one below it, alone at its table, from every seat in turn.

python benchmarks/strength.py                              # counter, and search on a small budget
python benchmarks/strength.py --budget 0 --games 240       # search on its default budget: slow

A share is of the games that had a winner, with ties split.
"""

import argparse
import time
from typing import Any

from cardlib import BathroomWindow, RushHour
from cardlib.bots import Bot, counter, greedy, search, searcher
from cardlib.lab.measures import measures_of
from cardlib.lab.studies import Challenge, answer
from cardlib.running.referee import bot_name


def match(game: Any, bot: Bot, rival: Bot, games: int, n_jobs: int) -> None:
    challenge, began = Challenge(game, bot, rival, games, 0, "auto"), time.perf_counter()
    deals = answer(challenge, n_jobs)
    wins, played = measures_of(game)["skill"].estimate(deals), len(deals) * game.players
    print(
        f"{bot_name(bot)} against {bot_name(rival)}, {game.title}, {game.players} players:",
        f"{wins.text('.1%')}, {wins.value * game.players:.2f} times a fair share;",
        f"{deals.decided.sum():,.0f} of {played:,} games had a winner;",
        f"{time.perf_counter() - began:.0f} s",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--budget", type=int, default=10_000, help="0 for the default")
    parser.add_argument("--games", type=int, default=720, help="of Rush Hour; a fifth for Window")
    parser.add_argument("--n-jobs", type=int, default=1)
    options = parser.parse_args()
    for kind in (BathroomWindow, RushHour):
        for players in (2, 3, 4):
            match(kind(players), counter, greedy, 24_000, options.n_jobs)
    bot = searcher(options.budget) if options.budget else search
    for kind, games in ((RushHour, options.games), (BathroomWindow, options.games // 5)):
        for players in (3, 4):
            match(kind(players), bot, counter, games, options.n_jobs)


if __name__ == "__main__":
    main()
