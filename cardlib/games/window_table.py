"""The cards of Out the Bathroom Window: as they lie, and as one seat sees them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from cardlib.deck import SUITLESS, Card, Hand, in_order, without
from cardlib.games.state import State, on_table
from cardlib.games.table import Table, changed
from cardlib.games.view import View

if TYPE_CHECKING:
    from cardlib.games.window import BathroomWindow


class WindowState(State):
    __slots__ = ()

    knock, knocker, known = map(on_table, ("knock", "knocker", "known"))
    surrenders, set_aside = map(on_table, ("surrenders", "set_aside"))

    def _as_view(self, seat: int | None, facts: dict[str, Any]) -> View:
        table: Any = self._table
        facts["knock"], facts["knocker"], facts["laid"] = table.knock, table.knocker, table.laid
        facts["known"], facts["surrenders"] = table.known, table.surrenders
        return WindowView(facts)


@dataclass(kw_only=True, slots=True)
class WindowTable(Table):
    """The cards of Out the Bathroom Window as they lie, which a rule's methods are given to change.

    Besides the fields of any table, it has the `knock` that awaits a response and its `knocker`,
    the `known` cards of each hand, an escape as it is being `laid`, and `surrenders` in a row.

    >>> from cardlib import BathroomWindow
    >>> table = BathroomWindow(players=3).deal(seed=7).table_copy()
    >>> table.give(0, table.draw())
    >>> [len(hand) for hand in table.hands]
    [18, 17, 17]
    """

    state_class = WindowState

    known: tuple[Hand, ...]  # each seat's cards that everyone saw it take, without suits
    knock: Card | None = None
    knocker: int | None = None
    laid: Hand = ()  # an escape, while it is being laid
    surrenders: int = 0  # in a row

    @property
    def set_aside(self) -> Hand:
        return self.pile

    def give_openly(self, seat: int, card: Card) -> None:
        """Put a card into a hand with everyone watching."""
        hands, known = [*self.hands], [*self.known]
        hands[seat] = in_order(hands[seat] + (card,))
        known[seat] = in_order(known[seat] + (SUITLESS[card.rank],))
        self.hands, self.known = tuple(hands), tuple(known)

    def take(self, seat: int, card: Card) -> None:
        hands = [*self.hands]
        hands[seat] = without(hands[seat], card)
        self.hands = tuple(hands)
        for known in self.known[seat]:
            if known.rank == card.rank:
                self.known = changed(self.known, seat, without(self.known[seat], known))
                break

    def copy(self) -> Self:
        copy = Table.copy(self)
        copy.knock, copy.knocker, copy.laid = self.knock, self.knocker, self.laid
        copy.known, copy.surrenders = self.known, self.surrenders
        return copy

    def all_cards(self) -> Hand:
        return Table.all_cards(self) + self.laid + ((self.knock,) if self.knock else ())


class WindowView(View):
    game: "BathroomWindow"
    knock: Card | None
    knocker: int | None
    laid: Hand
    known: tuple[Hand, ...]
    surrenders: int

    def _placed(self) -> Hand:
        others = [known for seat, known in enumerate(self.known) if seat != self.seat]
        return sum(others, super()._placed() + self.laid + ((self.knock,) if self.knock else ()))
