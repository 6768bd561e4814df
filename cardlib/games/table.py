"""The cards as they lie. Rules change a fresh copy of the table, and tell what happened."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, fields
from functools import cache, lru_cache
from typing import Any, NamedTuple, Self, TypeVar, dataclass_transform

from cardlib.chance import HOUSE_RULE, Chance
from cardlib.deck import Card, Hand, in_order, without

Item = TypeVar("Item")


class Event(NamedTuple):
    """One thing that happened. The card of a secret event is for `seat` alone."""

    kind: str
    seat: int | None = None
    card: Card | None = None
    target: int | None = None
    exit: int | None = None
    number: int | None = None
    text: str = ""
    secret: bool = False

    def seen_by(self, seat: int | None) -> "Event":
        hidden = self.secret and (seat is None or seat != self.seat)
        return _blanked(self) if hidden else self


# The same few events happen in every game, and looking one up is quicker than making it.
event = lru_cache(maxsize=20_000)(Event)


@lru_cache(maxsize=2_000)
def _blanked(secret: Event) -> Event:
    return secret._replace(card=None)


@cache
def _dealt(seat: int, card: Card) -> Event:
    return Event("deal", seat, card, secret=True)


def changed(items: tuple[Item, ...], place: int, item: Item) -> tuple[Item, ...]:
    """The tuple with one item replaced."""
    copy = list(items)
    copy[place] = item
    return tuple(copy)


@dataclass_transform(kw_only_default=True, field_specifiers=(field,))
def table_class(listed: type[Item]) -> type[Item]:
    """A dataclass with fixed fields and a `_copy`, which every move needs and so must be quick."""
    made: Any = dataclass(kw_only=True, slots=True)(listed)
    # Spelling out a line for each field, as dataclass does for __init__, beats any loop.
    lines = [f"copy.{each.name} = self.{each.name}" for each in fields(made)]
    scope = {"new": object.__new__, "made": made}
    exec(f"def _copy(self): copy = new(made); {'; '.join(lines)}; return copy", scope)
    made._copy = scope["_copy"]
    return made  # type: ignore[no-any-return]


@table_class
class Table:
    """What both games have. Every field holds a frozen value, so copies can share them."""

    hands: tuple[Hand, ...]
    pile: Hand = ()  # face down, the top card first
    gone: Hand = ()  # out of play, and everyone saw them go
    to_move: int = 0
    turns: int = 0
    ending: str | None = None
    winners: tuple[int, ...] = ()
    memory: Mapping[Hashable, Any] = field(default_factory=dict)
    seed: int = field(default=0, compare=False)
    number: int = field(default=0, compare=False)
    moves: int = field(default=0, compare=False)
    events: tuple[Event, ...] = field(default=(), compare=False)
    # A list only while the live table is collecting a picture of each event.
    film: list[Any] | None = field(default=None, compare=False)

    def give(self, seat: int, card: Card) -> None:
        """Put a card into a hand."""
        self.hands = changed(self.hands, seat, in_order((*self.hands[seat], card)))

    def take(self, seat: int, card: Card) -> None:
        """Take a card out of a hand. The rule must then put it somewhere."""
        self.hands = changed(self.hands, seat, without(self.hands[seat], card))

    def draw(self) -> Card:
        """Take the top card of the pile. The rule must then put it somewhere."""
        if not self.pile:
            raise ValueError("The pile is empty: check table.pile before drawing.")
        card, self.pile = self.pile[0], self.pile[1:]
        return card

    def deal(self, each: int) -> None:
        """Give every seat this many cards from the pile, one at a time from seat 0."""
        players = len(self.hands)
        seats, cards = [*range(players)] * each, self.pile[: players * each]
        if self.film is not None:
            for seat, card in zip(seats, cards, strict=False):
                self.give(seat, self.draw())
                self.tell(_dealt(seat, card))
        else:  # nobody is watching, so do the same all at once
            held = enumerate(self.hands)
            self.hands = tuple([in_order(hand + cards[seat::players]) for seat, hand in held])
            self.pile = self.pile[len(cards) :]
            self.events += tuple(map(_dealt, seats, cards))

    def discard(self, *cards: Card) -> None:
        """Put cards out of play, face up."""
        self.gone += cards

    def remember(self, name: Hashable, value: Hashable) -> None:
        """Keep a house rule's note, which every seat can read in `memory`."""
        hash(value)  # a list or a set would be shared with earlier states
        self.memory = {**self.memory, name: value}

    def forget(self, *names: Hashable) -> None:
        """Drop these notes, if they are there."""
        self.memory = {name: value for name, value in self.memory.items() if name not in names}

    def shuffle_in_discards(self) -> None:
        """Shuffle the cards that are out of play, and put them under the pile."""
        cards = list(in_order(self.gone))
        self.chance().shuffle(cards)
        self.pile, self.gone = (*self.pile, *cards), ()

    def chance(self) -> Chance:
        """A house rule's luck for this move, which replays the same from a save."""
        return Chance(self.seed, self.number, HOUSE_RULE, len(self.events)).at_move(self.moves)

    def tell(self, event: Event) -> None:
        """Record an event, just after making it happen."""
        self.events += (event,)
        if self.film is not None:
            self.film.append(self._copy())

    def say(
        self, text: str, seat: int | None = None, card: Card | None = None, secret: bool = False
    ) -> None:
        """Narrate a house rule, filling in {seat} and {card}. Only `seat` sees a secret card."""
        self.tell(event("note", seat, card, text=text, secret=secret))

    def all_cards(self) -> Hand:
        """Every card, wherever it lies."""
        return sum(self.hands, self.pile + self.gone)

    def _copy(self) -> Self:
        raise NotImplementedError  # table_class writes it

    def _facts(self) -> tuple[Any, ...]:
        """What makes two states the same, in a form that can be hashed."""
        facts = {each.name: getattr(self, each.name) for each in fields(self) if each.compare}
        facts |= {"gone": in_order(self.gone), "memory": frozenset(self.memory.items())}
        return tuple(facts.values())
