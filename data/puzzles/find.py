"""How the puzzles were made. `python data/puzzles/find.py` writes the same six files again."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, product
from pathlib import Path
from statistics import fmean

from cardlib import BathroomWindow, cards, save, solve
from cardlib.bots.simple import greedy
from cardlib.chance import Chance
from cardlib.errors import counted
from cardlib.games.state import State

GAME = BathroomWindow(players=2)
# Turns to the win, the move that it opens with, and the cards to build it from.
WANTED = [
    (2, "knock", "5 5 6 7 8 9 9"),
    (3, "response", "9 9 10 10 10 J J Q Q K"),
    (4, "response", "2 2 3 3 4 4 5 6 6"),
    (5, "knock", "7 7 8 8 8 9 10 J J"),
    (7, "knock", "4 5 5 6 7 8 8 9 9 9"),
    (9, "knock", "A A A A 2 2 3 3 4 4"),
]


def positions(pool: str, opening: str) -> Iterator[State]:
    """Any two hands from the pool, with A to knock, or with A to answer each knock by B."""
    shares = [
        [([rank] * a, [rank] * b) for a in range(count + 1) for b in range(count + 1 - a)]
        for rank, count in Counter(card.rank for card in cards(pool)).items()
    ]
    for share in product(*shares):
        hands = [list(chain(*hand)) for hand in zip(*share, strict=True)]
        if opening == "knock":
            yield GAME.position(hands)
        else:
            before = GAME.position(hands, to_move=1)
            yield from map(before.apply, before.legal_actions())


def is_puzzle(state: State) -> bool:
    """One first move wins, there are others, and it is not just the longest escape."""
    winning = [move for move, outcome in solve(state).outcomes.items() if outcome.winners == (0,)]
    obvious = state.knock and greedy(state.view(0), Chance(0)) in winning
    return len(winning) == 1 and len(state.legal_actions()) > 1 and not obvious


def fluke(state: State) -> float:
    """The chance that random moves find the fastest win, against the best defence."""
    if state.is_over:
        return 1.0
    chances = [fluke(state.apply(move)) for move in solve(state).best_moves]
    return sum(chances) / len(state.legal_actions()) if state.to_move == 0 else fmean(chances)


if __name__ == "__main__":
    for number, (depth, opening, pool) in enumerate(WANTED, 1):
        playing = (state for state in positions(pool, opening) if not state.is_over)
        found = [state for state in playing if solve(state).distance == depth and is_puzzle(state)]
        hardest = min(found, key=fluke)
        note = (
            f"A search (find.py) solved every pair of hands made from {pool}, and found "
            f"{counted(len(found), 'win')} in {depth} where only one first {opening} works. "
            f"It kept the hardest to solve by luck: about 1 try in {1 / fluke(hardest):,.0f}."
        )
        save(hardest, Path(__file__).with_name(f"{number}-win-in-{depth}.json"), note)
        print(repr(hardest), note, sep="\n")
