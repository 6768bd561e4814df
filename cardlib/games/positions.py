"""Turning a typed position into real cards from the deck."""

from collections import Counter
from collections.abc import Sequence
from reprlib import repr as brief

from cardlib.deck import RANK_SIGNS, SUITS, Card, Hand, Typed, cards, in_order
from cardlib.errors import BadInput, counted


def one_a_seat(name: str, typed: object, players: int) -> list[Hand]:
    """Read a list that has some typed cards for each seat."""
    if isinstance(typed, str) or not isinstance(typed, Sequence):
        raise BadInput(
            f'{name} must be a list, one a seat, like ["3 9", "4 K"], not {brief(typed)}.'
        )
    if len(typed) != players:
        raise BadInput(
            f"This game has {players} players, so it needs {players} {name}, not {len(typed)}."
        )
    return [() if each is None else cards(each) for each in typed]


def from_deck(deck: Hand, groups: Sequence[Typed]) -> tuple[list[Hand], Hand]:
    """Each group with its free suits filled in, and the cards that nobody named."""
    typed = [cards(group) for group in groups]
    named = [card for group in typed for card in group]
    _check_supply(deck, named)
    left = Counter(deck)
    left.subtract(card for card in named if card.suit)

    def real(card: Card, group: int) -> Card:
        if card.suit:
            return card
        # Each group starts from its own suit, so that one hand's suits say little of another's.
        suits = (Card(card.rank, SUITS[(group + card.rank + step) % 4]) for step in range(4))
        free = max(suits, key=left.__getitem__)
        left[free] -= 1
        return free

    filled = [tuple(real(card, place) for card in group) for place, group in enumerate(typed)]
    return filled, in_order(left.elements())


def _check_supply(deck: Hand, named: list[Card]) -> None:
    supply = Counter(card.rank for card in deck)
    for rank, count in Counter(card.rank for card in named).items():
        if count > supply[rank]:
            raise BadInput(
                f"This position has {counted(count, 'card')} of rank {RANK_SIGNS[rank]}, "
                f"but the game has {f'only {supply[rank]}' if supply[rank] else 'none'}."
            )
    for card, count in Counter(named).items():
        if card.suit and count > deck.count(card):
            raise BadInput(
                f"This position has {card} {count} times, but the game has only {deck.count(card)}."
            )
