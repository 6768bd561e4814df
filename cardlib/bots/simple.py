"""Two bots that remember nothing."""

from collections.abc import Sequence

from cardlib.bots.card_sense import move_values, one_suit_each
from cardlib.chance import Chance
from cardlib.games.actions import Action, Escape, Knock, Lay, Pass
from cardlib.games.rush import RushView
from cardlib.games.view import View
from cardlib.running.referee import forgetful


def random(view: View, rng: Chance) -> Action:
    """Any legal move, each as likely as the others."""
    return rng.choice(view.legal_actions())


@forgetful
def greedy(view: View, rng: Chance) -> Action:
    """Take the longest escape, or score if possible. Otherwise play at random, passing last.

    With rule cards, it does so among the moves that pay best.
    """
    actions: Sequence[Action] = view.legal_actions()
    if values := move_values(view):
        top = max(values)
        actions = [action for action, value in zip(actions, values, strict=True) if value == top]
    actions = one_suit_each(view, actions)
    if len(actions) == 1:
        return actions[0]
    if set(map(type, actions)) == {Knock}:
        return rng.choice(actions)
    if escapes := [action for action in actions if isinstance(action, Escape)]:
        return max(escapes, key=lambda escape: len(escape.cards))
    if isinstance(view, RushView) and view.driver:
        for action in actions:
            if isinstance(action, Lay) and action.card.rank == view.driver.rank:
                return action
    return rng.choice([action for action in actions if not isinstance(action, Pass)] or actions)
