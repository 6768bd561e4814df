"""The cards of Rush Hour: as they lie, and as one seat sees them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from cardlib.deck import Card, Hand
from cardlib.games.events import event
from cardlib.games.state import State, on_table
from cardlib.games.table import Table, changed
from cardlib.games.view import View

if TYPE_CHECKING:
    from cardlib.games.rush import RushHour


class RushState(State):
    __slots__ = ()

    exits, covered, drivers, scores = map(on_table, ("exits", "covered", "drivers", "scores"))
    round, round_endings, passes = map(on_table, ("round", "round_endings", "passes"))

    def _as_view(self, seat: int | None, facts: dict[str, Any]) -> View:
        table: Any = self._table
        facts["driver"] = None if seat is None else table.drivers[seat]
        facts["has_driver"] = tuple(map(bool, table.drivers))
        facts["exits"], facts["covered"], facts["scores"] = table.exits, table.covered, table.scores
        facts["round"], facts["passes"] = table.round, table.passes
        return RushView(facts)


@dataclass(kw_only=True, slots=True)
class RushTable(Table):
    """The cards of Rush Hour as they lie, which a rule's methods are given to change.

    Besides the fields of any table, it has each seat's `drivers` and `scores`, the `exits`, the
    cards `covered` under them, the `round` (from 0), the `round_endings` so far, and `passes` in a
    row. `reshuffles` counts this round's recycled piles, and `draw_failed` says that a driver was
    wanted from an empty one.

    >>> from cardlib import RushHour
    >>> table = RushHour().deal(seed=7).table_copy()
    >>> table.open_exit(0, table.draw())
    >>> len(table.exits), len(table.covered)
    (6, 1)
    """

    state_class = RushState

    drivers: tuple[Card | None, ...]
    scores: tuple[int, ...]
    exits: Hand = ()
    covered: Hand = ()  # under the exits, in the order they were covered
    round: int = 0
    round_endings: tuple[str, ...] = ()
    passes: int = 0  # in a row
    reshuffles: int = 0  # this round
    draw_failed: bool = False

    def cover(self, exit: int, card: Card) -> None:
        """Put a card on an exit."""
        self.covered += (self.exits[exit],)
        self.exits = changed(self.exits, exit, card)

    def open_exit(self, exit: int, card: Card) -> None:
        """Cover an exit with a card that came from no hand, and tell everyone."""
        self.cover(exit, card)
        self.tell(event("exit", card=card, exit=exit))

    def copy(self) -> Self:
        copy = Table.copy(self)
        copy.drivers, copy.scores = self.drivers, self.scores
        copy.exits, copy.covered, copy.passes = self.exits, self.covered, self.passes
        copy.round, copy.round_endings = self.round, self.round_endings
        copy.reshuffles, copy.draw_failed = self.reshuffles, self.draw_failed
        return copy

    def all_cards(self) -> Hand:
        drivers = tuple(filter(None, self.drivers))
        return Table.all_cards(self) + self.exits + self.covered + drivers

    def _facts(self) -> tuple[Any, ...]:
        return *Table._facts(self), self.seed, self.number  # they decide the later rounds


class RushView(View):
    game: "RushHour"
    driver: Card | None
    has_driver: tuple[bool, ...]
    exits: Hand
    covered: Hand
    scores: tuple[int, ...]
    round: int
    passes: int

    def _placed(self) -> Hand:
        driver = (self.driver,) if self.driver else ()
        return super()._placed() + self.exits + self.covered + driver
