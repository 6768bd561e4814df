"""The strongest bot. Its work is in `looking_ahead.py`, which needs NumPy and so loads late."""

from dataclasses import dataclass

from cardlib.chance import Chance
from cardlib.errors import BadInput, whole_number
from cardlib.games.actions import Action
from cardlib.games.view import View
from cardlib.running.budgets import MOST_PLAYOUTS


@dataclass(frozen=True)
class Searcher:
    """Play each move out many times, against guesses at the hidden cards, and take the best.

    `search` is one of these with the usual `budget` of playouts. Like any bot, it is called with a
    seat's `view` and its luck, `rng`, and returns one of the legal moves.

    >>> from cardlib import BathroomWindow
    >>> state = BathroomWindow(2).position(["5♠", "7 8"])
    >>> search(state.view(0), state.bot_chance(0))
    Knock("5♠", target=1)
    """

    budget: int | None = None

    @property
    def __name__(self) -> str:
        return "search" if self.budget is None else f"search_{self.budget}"

    def __call__(self, view: View, rng: Chance) -> Action:
        from cardlib.bots.looking_ahead import best_move

        actions = view.legal_actions()
        if not actions:
            raise BadInput("There is nothing to search for: this seat has no move to make now.")
        return actions[0] if len(actions) == 1 else best_move(view, rng, self.budget)


search = Searcher()


def searcher(budget: int) -> Searcher:
    """Make a bot like `search` that uses at most `budget` playouts a move.

    A smaller budget is quicker, and plays less well.

    >>> searcher(500).budget
    500
    """
    return Searcher(whole_number("The budget of playouts", budget, 1, MOST_PLAYOUTS))
