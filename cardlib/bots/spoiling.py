"""A bot that plays against whoever leads."""

from collections import Counter

from cardlib.bots.counting import best, rush_scores, unseen_copies, window_scores
from cardlib.chance import Chance
from cardlib.games.actions import Action, Knock, Lay
from cardlib.games.rush import RushView
from cardlib.games.view import View
from cardlib.games.window import WindowView


def spoiler(view: View, rng: Chance) -> Action:
    """Knock only on the leading rival, or keep the exits away from that rival's driver.

    `view` is what the seat can see, and `rng` is its luck. It returns one of the legal moves.

    >>> from cardlib import BathroomWindow
    >>> state = BathroomWindow(3).position(["5 9", "2 3 4", "7"])
    >>> spoiler(state.view(0), state.bot_chance(0)).target
    2
    """
    scores = blocking(view) if isinstance(view, RushView) else ganging_up(view)  # type: ignore[arg-type]
    return best(view, view.game.adjusted_scores(view, scores), rng)


def ganging_up(view: WindowView) -> list[int]:
    """The counter's scores, with each card that a target holds counting more than any risk."""
    fewest = min(size for seat, size in enumerate(view.hand_sizes) if seat != view.seat)
    return [
        score - 1000 * (view.hand_sizes[action.target] - fewest if isinstance(action, Knock) else 0)
        for action, score in zip(view.legal_actions(), window_scores(view), strict=True)
    ]


def blocking(view: RushView) -> list[int]:
    """Score if possible. Otherwise cover the exit most likely to be next to the leader's driver."""
    rivals = [seat for seat in range(view.game.players) if seat != view.seat]
    suspects = possible_drivers(view, max(rivals, key=view.scores.__getitem__))

    def threat(rank: int) -> int:
        return 4 * suspects[rank] + sum(suspects[near] for near in view.game.neighbours(rank))

    def score(action: Action, usual: int) -> int:
        if not isinstance(action, Lay):
            return usual
        if view.driver and action.card.rank == view.driver.rank:
            return 100
        return threat(view.exits[action.exit].rank) - threat(action.card.rank)

    return list(map(score, view.legal_actions(), rush_scores(view)))


def possible_drivers(view: RushView, seat: int) -> Counter[int]:
    """The unseen cards, less each rank that has shown on an exit without that seat declaring."""
    suspects = unseen_copies(view) if view.has_driver[seat] else Counter()
    for top in view.exits:
        del suspects[top.rank]
    for event in reversed(view.log):
        if event.kind == "driver" and event.seat == seat:
            break
        if event.kind in ("lay", "exit") and event.card:
            del suspects[event.card.rank]
    return suspects
