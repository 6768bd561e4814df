"""Exact odds against icepool on the same questions, and the time that a heat map takes.

Each question is a knock on a target in a freshly dealt game, so no two are alike. Both sides start
from the same list of unseen ranks, must give the same fractions, and take turns; times are CPU
time. "Cold" empties our caches before every question, and gives icepool a new evaluator.

The heat map is every rank in the hand on each of seven opponents, from positions through
eight-player games: first the table alone, then with its chart, drawn into a ChartBox.
"""

import gc
import time
from collections import Counter
from collections.abc import Callable
from statistics import median, quantiles
from typing import Any

import icepool

from cardlib import BathroomWindow, odds
from cardlib.bots.simple import greedy
from cardlib.chance import Chance
from cardlib.charts.odds import knock_chart
from cardlib.odds import tables, window
from cardlib.widgets.parts.chart_box import ChartBox


class LongestRun(icepool.MultisetEvaluator):
    """Keeps only the run through the knock, which is the least state that icepool can be given."""

    def __init__(self, knock: int) -> None:
        self.knock = knock

    def extra_outcomes(self, outcomes: Any) -> range:
        return range(1, 14)  # a rank with no unseen card still breaks a run

    def initial_state(self, order: Any, outcomes: Any, size: int) -> tuple[int, int, bool]:
        return 0, 0, False

    def next_state(self, state: Any, order: Any, rank: int, count: int) -> tuple[int, int, bool]:
        before, after, unbroken = state
        if (rank - self.knock) * order <= 0:
            answer = rank == self.knock and count > 0
            return before + 1 if count else 0, int(answer), answer
        return before, after + (unbroken and count > 0), unbroken and count > 0

    def final_outcome(self, state: Any, order: Any, outcomes: Any, size: int) -> int:
        longest = max(state[:2]) if state[1] else 0
        return 1 if longest == 2 else longest


def timed(work: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    gc.disable()  # as timeit does, or one side pays for collecting the other's garbage
    start = time.process_time()
    result, seconds = work(*arguments), time.process_time() - start
    gc.enable()
    return result, seconds


def by_icepool(evaluator: LongestRun, size: int, unseen: list[int]) -> dict[int, Any]:
    die = evaluator.evaluate(icepool.Deck(Counter(unseen)).deal(size))
    return {length: die.probability(length) for length in die if die[length]}


def single_queries(game: BathroomWindow, cold: bool, questions: int = 100) -> None:
    ours = theirs = 0.0
    evaluators = {rank: LongestRun(rank) for rank in range(1, 14)}
    for seed in range(questions):
        view = game.deal(seed).view(0)
        knock, unseen = Chance(seed).choice(view.hand).rank, [card.rank for card in view.unseen]
        if cold:
            evaluators[knock] = LongestRun(knock)
            for cached in [each for each in vars(window).values() if hasattr(each, "cache_clear")]:
                cached.cache_clear()
        found, our_time = timed(odds.longest_escape, knock, game.hand_size, unseen, "", game)
        expected, their_time = timed(by_icepool, evaluators[knock], game.hand_size, unseen)
        assert found == expected
        ours, theirs = ours + our_time, theirs + their_time
    print(
        f"{game.players} players, {'cold' if cold else 'warm'}: {ours / questions * 1e3:.2f} ms a "
        f"query, icepool {theirs / questions * 1e3:.2f} ms: {theirs / ours:.1f} times as fast"
    )


def heat_maps() -> None:
    box, alone, drawn = ChartBox(), [], []
    for seed in range(10):
        state = BathroomWindow(8).deal(seed)
        while state.to_move is not None and state.turns < 40:
            view = state.view(state.to_move)
            if not view.knock and state.turns % 4 == 0:
                table, counting = timed(tables.knock_risks, view)
                _, drawing = timed(lambda table: box.show(knock_chart(table)), table)
                alone.append(counting * 1e3)
                drawn.append((counting + drawing) * 1e3)
            state = state.apply(greedy(view, Chance(seed, state.turns)))
    for name, times in (("table", alone), ("table and chart", drawn)):
        slow = quantiles(times, n=20)[-1]
        print(f"Heat map, 8 players, {name}: median {median(times):.1f} ms, p95 {slow:.1f} ms")


if __name__ == "__main__":
    for players in (4, 8):
        for cold in (False, True):
            single_queries(BathroomWindow(players), cold)
    heat_maps()
