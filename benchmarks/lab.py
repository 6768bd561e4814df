"""The lab on the readable engine: `simulate`'s overhead, a second core, and the first chart.

The first chart is timed from making the game to having the verdict's sentences and its chart ready
to send, as the widgets do it. Each card is one that the run has not used before, and it is set
against a named rule that does much the same.
"""

import random
import time
from functools import partial
from typing import Any

from pairs import games_a_second, paired, show

from cardlib import BathroomWindow, RuleCard, RushHour, simulate
from cardlib.charts import verdict_chart
from cardlib.charts.theme import drawn
from cardlib.lab import Verdict

FOUR = BathroomWindow(4), RushHour(4)
ALIKE = (
    (BathroomWindow(2), {"when": "surrender", "who": "other", "then": "again"}, "duel"),
    (BathroomWindow(4), {"when": "window", "then": "reverse"}, "reverse"),
    (RushHour(3), {"when": "score", "only_if": "face", "then": "points"}, "double_faces"),
    (RushHour(2), {"when": "lay", "only_if": "red", "then": "same_rank"}, "detour"),
)


class Tens:
    def points(self, driver: Any) -> int:
        return 10


def bare_games_a_second(game: Any, games: int, seed: int) -> float:
    choose, began = random.Random(seed).choice, time.perf_counter()
    for number in range(games):
        state = game.deal(seed, number)
        while not state.is_over:
            state = state.apply(choose(state.legal_actions()))
    return games / (time.perf_counter() - began)


def first_chart_seconds(game: Any, rule: Any, seed: int) -> float:
    began = time.perf_counter()
    rule = rule if isinstance(rule, str) else RuleCard(**rule, name=f"Card {seed}")
    study = Verdict(game, game.with_rules(rule), seed=seed)
    next(step for step in study.live() if step is study)
    assert study.summary().changed and drawn(verdict_chart(study.table()))
    return time.perf_counter() - began


def main() -> None:
    print("Seconds to the first chart, with a card against a named rule (at most 1.2, aiming at 1)")
    first_chart_seconds(FOUR[0], "duel", 0)  # loads pandas and plotly
    for game, card, name in ALIKE:
        ours, named, ratio = paired(
            *[partial(first_chart_seconds, game, r) for r in (card, name)], 15
        )
        print(f"  {name:24} {ours:12.3f} / {named:12.3f} = {ratio:.2f}", flush=True)
    readable = partial(games_a_second, engine="python")
    print("Games a second, against a bare loop over the engine")
    for game in FOUR:
        show(game.title, readable(game, 400), partial(bare_games_a_second, game, 400))
    own = FOUR[1].with_rules(Tens)
    show("with a guarded class", readable(own, 200), partial(bare_games_a_second, own, 200))
    print("Games a second, two cores against one (at least 1.7)")
    simulate(FOUR[0], games=100, n_jobs=2, engine="python")  # starts the workers
    for game in FOUR:
        show(game.title, readable(game, 4_000, n_jobs=2), readable(game, 4_000), repeats=3)
    print("Games a second in a run of 4,000, against one of 1,000 (1 is linear)")
    show(FOUR[0].title, readable(FOUR[0], 4_000), readable(FOUR[0], 1_000), repeats=3)
    print("Bytes a row (under 50)")
    for game in (*FOUR, BathroomWindow(8)):
        print(f"  {game!r}: {simulate(game).memory_usage(deep=True).sum() / 10_000:.1f}")


if __name__ == "__main__":
    main()
