"""A bot that counts cards. Its scores are whole numbers, so the fast engine can match it."""

from collections import Counter
from collections.abc import Sequence

from cardlib.bots.simple import forgetful, one_suit_each
from cardlib.chance import Chance
from cardlib.games.actions import Action, Escape, Knock, Pass, Surrender
from cardlib.games.rush import RushView
from cardlib.games.view import View
from cardlib.games.window import WindowView

LAST_RESORT = -1000
UNFAMILIAR = 0  # a house rule's own move: better than a risky one, worse than a good one


@forgetful
def counter(view: View, rng: Chance) -> Action:
    """Count cards to choose the safest knock, or the best route to the driver.

    `view` is what the seat can see, and `rng` is its luck. It returns one of the legal moves.

    >>> from cardlib import BathroomWindow
    >>> state = BathroomWindow(2).position(["5♠ 9♠", "5 7"])
    >>> counter(state.view(0), state.bot_chance(0))
    Knock("9♠", target=1)
    """
    scores = counter_scores(view)
    if isinstance(view, WindowView) and view.knock:  # the first longest escape, as greedy takes
        return view.legal_actions()[scores.index(max(scores))]
    return best(view, scores, rng)


def best(view: View, scores: Sequence[int], rng: Chance) -> Action:
    """The action with the top score; ties are settled by luck."""
    top, actions = max(scores), view.legal_actions()
    tied = [action for action, score in zip(actions, scores, strict=True) if score == top]
    return rng.choice(one_suit_each(view, tied))


def unseen_copies(view: View) -> Counter[int]:
    """How many cards of each rank this seat cannot place."""
    return Counter([card.rank for card in view.unseen])


def counter_scores(view: View) -> list[int]:
    """How much the counter likes each legal move."""
    scores = rush_scores(view) if isinstance(view, RushView) else window_scores(view)  # type: ignore[arg-type]
    return view.game.adjusted_scores(view, scores)


def window_scores(view: WindowView) -> list[int]:
    """Escape as far as possible. Knock the rank least likely to be held, on the shortest hand."""
    unseen = Counter[int]() if view.knock else unseen_copies(view)
    known = [{card.rank for card in cards} for cards in view.known]

    def score(action: Action) -> int:
        if isinstance(action, Knock):
            rank, target = action.card.rank, action.target
            risk = 8 if rank in known[target] else unseen[rank]  # 7 is the most ever unseen
            return 120 * (1 - risk) - view.hand_sizes[target]
        if isinstance(action, Escape):
            return len(action.cards)
        return LAST_RESORT if isinstance(action, Surrender | Pass) else UNFAMILIAR

    return [score(action) for action in view.legal_actions()]


def rush_scores(view: RushView) -> list[int]:
    """Bring an exit nearer the driver, with a rank that is unlikely to be anyone else's."""
    unseen = unseen_copies(view)
    near = nearness(view, unseen)

    def laying(rank: int, on: int) -> int:
        return near[rank] - near[on] - 2 * unseen[rank]

    def score(action: Action) -> int:
        card, exit = getattr(action, "card", None), getattr(action, "exit", None)
        if card is None:
            return LAST_RESORT if isinstance(action, Pass) else UNFAMILIAR
        if exit is not None:
            return laying(card.rank, view.exits[exit].rank)
        # A card chosen now and laid later, as under signal_first.
        fits = [top for top in view.exits if card.rank in view.game.neighbours(top.rank)]
        return max([laying(card.rank, top.rank) for top in fits], default=LAST_RESORT + 1)

    return [score(action) for action in view.legal_actions()]


def nearness(view: RushView, unseen: Counter[int]) -> list[int]:
    """Score each rank as an exit, by how easily this seat could get from it to its driver."""
    worth = [0] * 14
    if view.driver:
        goal, held = view.driver.rank, {card.rank for card in view.hand}
        one_away = 16 if goal in held else 2 * unseen[goal]
        for step in view.game.neighbours(goal):
            worth[step] = one_away
            if step in held:
                for further in view.game.neighbours(step):
                    worth[further] = max(worth[further], one_away // 2)
        worth[goal] = 100
    return worth
