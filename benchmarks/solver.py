"""The solver's slowest endgames, against its promise of 2 s for any of up to 12 cards.

The work depends on how many copies there are of each rank, on how the cards are split between
the hands, and on how many straights the rules allow. So for the stock rules, and for the rules
with the most straights, this tries every way to make up the cards from copies of neighbouring
ranks (the fullest ranks in the middle, where they join most straights). It does so at every split
for 12 cards, and at an even split with two or three copies a rank at most for the size limit.
Each solve starts with nothing remembered, and is timed in CPU seconds.
"""

import time
from collections.abc import Iterator

from cardlib import BathroomWindow, solve, solver
from cardlib.games.state import State

PROMISE = 2.0
LOOSEST = {"players": 2, "decks": 2, "aces": "wrap", "min_straight": 2}


def copies(cards: int, most: int) -> Iterator[list[int]]:
    """Every way to write a number as a falling sum."""
    if cards == 0:
        yield []
    for first in range(min(cards, most), 0, -1):
        yield from ([first, *rest] for rest in copies(cards - first, first))


def endgames(game: BathroomWindow, cards: int, most: int, splits: range) -> Iterator[State]:
    for counts in copies(cards, most):
        if len(counts) <= 13:
            counts = counts[1::2][::-1] + counts[::2]
            held = [rank for rank, count in enumerate(counts, 1) for _ in range(count)]
            held = held[::2] + held[1::2]
            short = game.replace(ranks=max(2, len(counts)))  # so that "wrap" closes the ring
            states = (short.position([held[:split], held[split:]]) for split in splits)
            yield from (state for state in states if not state.is_over)


def seconds(state: State) -> float:
    solver._recent.clear()
    began = time.process_time()
    solve(state)
    return time.process_time() - began


def report(name: str, states: Iterator[State]) -> None:
    timed = [(seconds(state), len(solver._recent[0].positions), repr(state)) for state in states]
    worst, positions, state = max(timed)
    print(f"{name}: slowest of {len(timed)} is {worst:.3f} s, {worst / PROMISE:.3f}x the 2 s")
    print(f"    {positions:,} positions from {state}")


if __name__ == "__main__":
    stock = BathroomWindow(players=2)
    loosest = BathroomWindow(**LOOSEST).with_rules("middle_answer")
    report("12 cards, stock rules", endgames(stock, 12, 4, range(1, 12)))
    report("12 cards, most straights", endgames(loosest, 12, 8, range(1, 12)))
    report("16 cards, stock rules", endgames(stock, 16, 3, range(8, 9)))
    report("16 cards, most straights", endgames(loosest, 16, 2, range(8, 9)))
    for name, game in (("stock rules", stock), ("most straights", loosest)):
        deck = game.replace(ranks=5, decks=1)
        report(f"20 cards of five ranks, {name}", iter([deck.deal(0)]))
