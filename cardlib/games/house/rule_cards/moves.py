"""The moves that rule cards add, and the notes that they keep in a table's memory."""

from collections.abc import Sequence
from typing import NamedTuple

from cardlib.deck import Card
from cardlib.errors import counted
from cardlib.games.actions import Action, seat_letter
from cardlib.games.view import View

WAITING = "effects waiting"  # each clause that is set off, with its moment
OWED = "cards owed"
PAUSED = "paused at"  # whose move it was, and the step to go on with once the cards are paid
AGAIN = "takes the next turn"
SKIPS, NEW_SKIPS = "turns to miss", "turns to miss, from this turn"  # a count for each seat
BACKWARDS = "order reversed"
CLOSED = "closed exits"
WON = "won by a rule card"
STREAKS = "times in a row"  # a count for each clause
JAMMED = "stuck"  # while jam cards take effect: the seat to move, or None once cards have moved


class Choose(Action):
    """Give up your turn for a `choice` card. `number` counts the game's choice cards from 0."""

    number: int

    def worded(self, words: str) -> "Choose":
        """The words are no part of the move, so that a save never depends on them."""
        vars(self)["words"] = words
        return self

    def label(self) -> str:
        return vars(self).get("words") or f"Choice {self.number}"


class Discard(Action):
    """Put out of play one of the cards that a rule card asks for."""

    card: Card


class Give(Action):
    """Hand over, face up, one of the cards that a rule card asks for."""

    card: Card


class Debt(NamedTuple):
    """Cards that a seat has yet to choose. With no receiver, they are discarded."""

    seat: int
    cards: int
    receiver: int | None = None


def asked(view: View, names: Sequence[str] = ()) -> str:
    """What a rule card is asking of the seat to move, or "": "Pick 2 cards to give to B."."""
    if OWED not in view.memory:
        return ""
    _, number, receiver = view.memory[OWED][0]
    cards = "a card" if number == 1 else counted(number, "card")
    if receiver is None:
        return f"Pick {cards} to discard."
    return f"Pick {cards} to give to {names[receiver] if names else seat_letter(receiver)}."


def closed_exits(view: View) -> frozenset[int]:
    """The exits that take no more cards this round."""
    return frozenset(view.memory.get(CLOSED, ()))
