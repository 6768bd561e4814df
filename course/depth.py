"""Play the games that take too long for a class, and write depth.json and rounds.json.

python course/depth.py    # some minutes, which is why a class does not wait for it
"""

import json
from collections import Counter
from pathlib import Path

from cardlib import BathroomWindow, RushHour, simulate
from cardlib.bots import counter, greedy
from cardlib.bots.searching import searcher
from cardlib.games.state import State
from cardlib.intervals import mean, share
from cardlib.running.referee import play_game

RESULTS = Path(__file__).with_suffix(".json")
ROUNDS = RESULTS.with_stem("rounds")
BUDGETS = 1, 100, 1_000, 10_000
# Against counters, hardly any game of Window ends.
MATCHES = {
    "Window, against three greedy bots": (BathroomWindow(players=4), greedy, 600),
    "Rush Hour, one round against two counters": (RushHour(players=3, rounds=1), counter, 1_200),
}
SAMPLE = 3


def played(match: str, budget: int, number: int) -> tuple[State, int]:
    """The end of one game, and the seat that `search` had. Every budget gets the same deals."""
    game, rival, _ = MATCHES[match]
    own = number % game.players
    bots = [searcher(budget) if seat == own else rival for seat in range(game.players)]
    return play_game(game, bots, 0, number), own


def sample(match: str, budget: int) -> list[str]:
    """How the first games end. A test plays them again, to catch results gone stale."""
    return [repr(played(match, budget, number)[0]) for number in range(SAMPLE)]


def measured(match: str, budget: int) -> dict[str, object]:
    games = (played(match, budget, number) for number in range(MATCHES[match][2]))
    shares = Counter(len(end.winners) if own in end.winners else 0 for end, own in games)
    # Games by how many shared the win with it: 0 is a loss, 1 a win alone, 2 a tie of two.
    return {"winners": dict(sorted(shares.items())), "sample": sample(match, budget)}


def more_rounds() -> dict[str, dict[str, list[float]]]:
    """How often a counter beats two greedy bots in longer games of Rush Hour, and the ties."""
    found = {}
    for rounds in (1, 3, 9):
        seats = ["greedy", "greedy", "counter"]
        games = simulate(RushHour(players=3, rounds=rounds), seats, 4_000, engine="fast")
        winners = games.filter(like="win_").sum(axis=1)
        figures = {"wins": mean(games.win_2 / winners), "ties": share((winners > 1).sum(), 4_000)}
        found[str(rounds)] = {name: [round(x, 4) for x in each] for name, each in figures.items()}
    return found


if __name__ == "__main__":
    ROUNDS.write_text(json.dumps(more_rounds(), indent=1) + "\n", encoding="utf-8")
    results = {match: {budget: measured(match, budget) for budget in BUDGETS} for match in MATCHES}
    RESULTS.write_text(json.dumps(results, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
