"""How the bot `search` chooses."""

from collections import Counter
from math import ceil, log2, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardlib.bots import engines
from cardlib.bots.counting import counter_scores
from cardlib.bots.hidden import hidden_from
from cardlib.bots.playouts import Outcomes, play_out
from cardlib.chance import Chance
from cardlib.games.actions import Action
from cardlib.games.changes import Change
from cardlib.games.rush import RushView
from cardlib.games.view import View
from cardlib.games.window import WindowView

# Playouts that take about 0.3 s on a slow core: on the fast engine, and on the readable one.
USUAL_BUDGET = {"window": (120_000, 150), "rush": (60_000, 200)}
FEWEST_TRIES = 8  # a move tried less often is judged mostly by luck
TRUST = 0.5  # in standard errors: the lead that a move needs over counter's choice
STALL_HORIZON = 25  # a playout with this many more surrenders in a row counts as stalled
_HAND_CHANGE = {"knock": -1, "straight": -1, "answer": -1, "surrender": 1}


def best_move(view: View, rng: Chance, budget: int | None) -> Action:
    """Try every move, drop the worse half, and repeat, with an equal budget for each stage."""
    actions = view.legal_actions()
    readable = engines.why_not_fast(view.game, ["counter"]) is not None
    budget = budget or USUAL_BUDGET[view.game.short_name][readable]
    hunch = np.array(counter_scores(view))
    shuffled = np.array(rng.sample(range(len(actions)), len(actions)))
    alive = shuffled[np.argsort(-hunch[shuffled], kind="stable")]
    while FEWEST_TRIES * len(alive) * ceil(log2(len(alive))) > budget:
        alive = alive[:-1]
    game, hidden, bots = _cut_short(view), hidden_from(view), likely_bots(view)
    totals, tries = np.zeros(len(actions)), 0
    for stages_left in range(ceil(log2(len(alive))), 0, -1):
        count = budget // stages_left // len(alive)
        results = play_out(game, hidden, [actions[each] for each in alive], count, rng, bots)
        worth = _worth(view, results)
        totals[alive] += worth.sum(axis=1)
        budget, tries = budget - worth.size, tries + count
        if (worth == worth[0]).all():  # the moves that are left make no difference
            break
        noise = sqrt(2 * tries * worth.var(axis=0, ddof=1).mean())
        merit = totals[alive] + TRUST * noise * (hunch[alive] == hunch.max())
        alive = alive[np.argsort(-merit, kind="stable")[: ceil(len(alive) / 2)]]
    return actions[int(alive[0])]


def likely_bots(view: View) -> list[str]:
    """Who plays each seat in a playout: counter, unless its knocks say that it is not counting.

    At Window it matters: counters can stop each other for ever, and others cannot.
    """
    seats = range(view.game.players)
    if not isinstance(view, WindowView):
        return ["counter" for _ in seats]
    moves: list[Any] = [event for event in view.log if event.kind in _HAND_CHANGE]
    sizes, known = list(view.hand_sizes), Counter[tuple[int, int]]()
    for move in moves:  # back to the start
        sizes[move.seat] -= _HAND_CHANGE[move.kind]
    careful, careless = Counter[int](), set()
    for kind, seat, card, target, *_ in moves:
        if kind == "knock":
            risks = {to: (known[to, card.rank] > 0, sizes[to]) for to in seats if to != seat}
            careful[seat] += 1
            if risks[target] > min(risks.values()) or (risks[target][0] and len(seats) == 2):
                careless.add(seat)
        sizes[seat] += _HAND_CHANGE[kind]
        known[seat, card.rank] = max(0, known[seat, card.rank] + _HAND_CHANGE[kind])
    counting = {seat for seat in seats if careful[seat] >= 3} - careless | {view.seat}
    return ["counter" if seat in counting else "greedy" for seat in seats]


def _goes_by_points(view: View) -> bool:
    return isinstance(view, RushView) and Change.WINNERS not in view.game.changes


def _cut_short(view: Any) -> Any:
    """A version of the game that stops sooner, since distant turns say little about this move."""
    if isinstance(view, WindowView):
        limit = min(view.game.stall_limit, view.surrenders + STALL_HORIZON)
        return view.game.replace(stall_limit=limit)
    return view.game.replace(rounds=view.round + 1) if _goes_by_points(view) else view.game


def _worth(view: Any, results: Outcomes) -> NDArray[np.float64]:
    """How good each playout was for this seat. The constants were tuned against counter."""
    if _goes_by_points(view):
        # Roughly the chance to win from these scores: a lead counts for less with rounds to come.
        spread = sqrt(0.25 + 1.7 * (view.game.rounds - view.round - 1))
        behind = (results.scores - results.scores[..., view.seat, None]) / spread
        return np.asarray(1 / np.exp(np.minimum(behind, 50)).sum(axis=-1))
    won, decided = results.wins[..., view.seat], results.wins.any(axis=-1)
    # Counters can be beaten only once few cards are left, so such a stall is a step forward.
    left = np.maximum(results.scores.sum(axis=-1) / (view.game.players + 1), 1)
    return np.asarray(np.select([won, decided], [1.0, -0.7], 0.2 / left**2))
