"""What both games' kernels use: packed sets of cards, the twin of `cardlib.chance`, dealing."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numba import int64, njit
from numba.extending import intrinsic

from cardlib import chance

Function = TypeVar("Function", bound=Callable[..., Any])
Record = Any  # one of layout.py's; Numba shows its fields as attributes

ONES = 0x1111111111111  # one card of each rank
BYTES = 0x01010101010101  # a 1 in each of seven bytes
GAMMA = np.uint64(chance.GAMMA)
DEAL, RESHUFFLE, BOT = map(np.int64, (chance.DEAL, chance.RESHUFFLE, chance.BOT))


def kernel(function: Function) -> Function:
    """Compile a function for other kernels to call.

    Kernels allocate nothing, so they do without Numba's reference counting.
    """
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
    return cast(Function, njit(function, _nrt=False, forceinline=True, **options))


def _count_bits(typing: Any, bits: Any) -> Any:
    return int64(int64), lambda context, builder, signature, args: builder.ctpop(args[0])


bit_count: Callable[[int], int] = intrinsic(_count_bits)  # Numba has no int.bit_count


@kernel
def card_of(rank: int) -> int:
    return 1 << 4 * rank


@kernel
def rank_of(card: int) -> int:
    """The card's rank, counting the ace as 0."""
    return bit_count(card - 1) >> 2


@kernel
def ranks_in(cards: int) -> int:
    """One card of each rank that is there. A count is at most 8, so adding 7 never carries."""
    return (cards + 7 * ONES) >> 3 & ONES


@kernel
def size(cards: int) -> int:
    return ((cards & 15 * BYTES) + (cards >> 4 & 15 * BYTES)) * BYTES >> 48 & 255


@kernel
def count_of(card: int, cards: int) -> int:
    return cards >> bit_count(card - 1) & 15


@kernel
def nth_card(ranks: int, place: int) -> int:
    """The card at this place, from 0, among single cards of some ranks."""
    # Multiplying by ONES gives running totals; find the first that equals place + 1.
    differs = (ranks * ONES ^ (place + 1) * ONES) & 15 * ONES
    equal = (differs - ONES) & ~differs & 8 * ONES
    return (equal & -equal) >> 3


@kernel
def card_at(cards: int, place: int) -> int:
    """The card at this place, from 0, among any cards.

    Their running totals need a byte each, so ranks are taken in pairs.
    """
    odd = cards >> 4 & 15 * BYTES
    spare = (128 + place) * BYTES - ((cards & 15 * BYTES) + odd) * BYTES
    return card_of(bit_count(spare & 128 * BYTES) + bit_count(spare + odd & 128 * BYTES))


@kernel
def mix(bits: np.uint64) -> np.uint64:
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return bits ^ bits >> np.uint64(31)


@kernel
def named(stream: np.uint64, part: Any) -> np.uint64:
    """The stream with one more part to its name."""
    return mix((stream ^ np.uint64(part)) + GAMMA)


@kernel
def roll(stream: np.uint64, place: int) -> int:
    """The stream's number at this place, from 1: `roll * limit >> 32` is `Chance.below(limit)`."""
    return np.int64(mix(stream + np.uint64(place) * GAMMA) >> np.uint64(32))  # type: ignore[return-value]


@kernel
def bot_roll(table: Record) -> int:
    return roll(table.luck[table.to_move], (table.moves << 32) + 1)


@kernel
def start_luck(table: Record, players: int, seed: np.uint64, number: np.uint64) -> None:
    table.key = named(named(np.uint64(0), seed), number)
    bots = named(table.key, BOT)
    for seat in range(players):
        table.luck[seat] = named(bots, seat)


@kernel
def deal_stream(table: Record) -> np.uint64:
    return named(named(table.key, DEAL), table.round)


@kernel
def shuffle_pile(table: Record, cards: Any, count: int, stream: np.uint64) -> None:
    pile, swaps = table.pile, table.swaps
    for place in range(count):  # apart from the swapping, so that several are rolled at once
        pile[place] = cards[place]
        swaps[place] = roll(stream, count - place) * (place + 1) >> 32
    for step in range(1, count):
        last = np.uint64(count - step)
        other = swaps[last]
        pile[last], pile[other] = pile[other], pile[last]
    table.pile_top, table.pile_end = 0, count


@kernel
def deal_hands(rules: Record, table: Record) -> None:
    """Deal every hand from the pile, one card at a time."""
    players, top = rules.players, table.pile_top
    for seat in range(players):
        hand = 0
        for lap in range(rules.hand_size):
            hand += card_of(table.pile[np.uint64(top + lap * players + seat)])
        table.hands[seat] = hand
    table.pile_top = top + players * rules.hand_size


@kernel
def fill_gaps(rules: Record, table: Record, gaps: Record, deal: Any) -> None:
    """Put one deal of the hidden cards into a table, as `Hidden.filled` does."""
    place = 0
    for seat in range(4):
        if gaps.drivers[seat]:
            table.drivers[seat] = card_of(deal[place])
            place += 1
    for seat in range(rules.players):
        for _ in range(gaps.hands[seat]):
            table.hands[seat] += card_of(deal[place])
            place += 1
    for depth in range(gaps.pile_size):
        table.pile[depth] = deal[place + depth]
    table.pile_top, table.pile_end = 0, gaps.pile_size
