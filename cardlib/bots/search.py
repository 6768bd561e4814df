"""The strongest bot: it tries each move against many guesses at the hidden cards."""

from dataclasses import dataclass
from math import ceil, log2, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardlib.bots import engines
from cardlib.bots.counter import rush_scores, window_scores
from cardlib.bots.hidden import hidden_from
from cardlib.bots.playouts import MOST_PLAYOUTS, Results, play_out
from cardlib.chance import Chance
from cardlib.errors import BadInput, whole_number
from cardlib.games.actions import Action
from cardlib.games.base import Game
from cardlib.games.rush import RushHour, RushView
from cardlib.games.view import View
from cardlib.games.window import WindowView

# Playouts a move, by game and by whether the fast engine has its rules.
USUAL_BUDGET = {("window", True): 60_000, ("rush", True): 120_000, ("window", False): 40, ("rush", False): 120}
FEWEST_TRIES = 8  # a move tried less often than this is judged mostly by luck
TRUST = 0.25
SOFT = 0.25


@dataclass(frozen=True)
class Searcher:
    budget: int | None = None

    @property
    def __name__(self) -> str:
        return "search" if self.budget is None else f"search_{self.budget}"

    def __call__(self, view: View, rng: Chance) -> Action:
        actions = view.legal_actions()
        if not actions:
            raise BadInput("There is no move to search for: the game is over, or it is another's turn.")
        if len(actions) == 1:
            return actions[0]
        fast = engines.why_not_fast(view.game, ["counter"]) is None
        budget = self.budget or USUAL_BUDGET[view.game._key, fast]
        hunches = rush_scores(view) if isinstance(view, RushView) else window_scores(view)  # type: ignore[arg-type]
        order = rng.sample(range(len(actions)), len(actions))
        order.sort(key=hunches.__getitem__, reverse=True)
        width = 1
        while width < len(actions) and FEWEST_TRIES * (width + 1) * ceil(log2(width + 1)) <= budget:
            width += 1
        alive = np.array(order[:width])
        favoured = np.array(hunches) == max(hunches)
        game, hidden = _to_horizon(view), hidden_from(view)
        totals, tries = np.zeros(len(actions)), 0
        for stages_left in range(ceil(log2(width)), 0, -1):
            count = budget // stages_left // len(alive)
            results = play_out(game, hidden, [actions[each] for each in alive], count, rng)
            totals[alive] += _worth(view, results).sum(axis=1)
            budget, tries = budget - count * len(alive), tries + count
            merit = totals[alive] + TRUST * sqrt(tries) * favoured[alive]
            alive = alive[np.argsort(-merit, kind="stable")[: ceil(len(alive) / 2)]]
        return actions[alive[0]]


search = Searcher()


def searcher(budget: int) -> Searcher:
    """The bot `search`, with this many playouts a move."""
    return Searcher(whole_number("The budget of playouts", budget, 1, MOST_PLAYOUTS))


def _goes_by_points(view: View) -> bool:
    return isinstance(view, RushView) and type(view.game).winners is RushHour.winners


def _to_horizon(view: Any) -> Any:
    if isinstance(view, WindowView) and view.game.stall_limit > view.surrenders + 100:
        return view.game._with_options(stall_limit=view.surrenders + 100)
    if _goes_by_points(view):
        return view.game._with_options(rounds=view.round + 1)
    return view.game


def _worth(view: Any, results: Results) -> NDArray[np.float64]:
    if not _goes_by_points(view):
        return results.wins[..., view.seat]
    spread = sqrt(SOFT + 1.7 * (view.game.rounds - view.round - 1))
    behind = (results.scores - results.scores[..., view.seat, None]) / spread
    return 1 / np.exp(np.minimum(behind, 50)).sum(axis=-1)
