"""Thousands of deals at once, each way to fill some gaps as likely as any other.

The counting is the odds' own: each gap in turn takes a mix of cards, with a chance in proportion
to the number of deals that have that mix.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardlib.odds.dealing import Stock, cases, ways_to_fill

Rows = NDArray[np.intp]


class Gap(NamedTuple):
    """Room for some hidden cards, and whether each card may go there."""

    size: int
    takes: tuple[bool, ...]


def can_fill(gaps: Sequence[Gap]) -> bool:
    """Is there any deal that fills all of these gaps?"""
    choosy = [gap for gap in gaps if _is_choosy(gap)]
    return ways_to_fill(_stock(_kinds(choosy)), tuple(gap.size for gap in choosy)) > 0


def even_deals(cards: int, gaps: Sequence[Gap], count: int, seed: int) -> Rows:
    """A row a deal: the cards' numbers, gap by gap, and then those left over."""
    luck = np.random.PCG64(seed)  # NumPy promises never to change its raw output
    choosy = [gap for gap in gaps if _is_choosy(gap)]
    kinds, sizes = _kinds(choosy), tuple(gap.size for gap in choosy)
    goes_to = np.full((count, cards), len(choosy))
    rows_by_stock = {_stock(kinds): np.arange(count)}
    for gap in range(len(choosy)):
        wanted, rows_by_stock = _choose_mixes(rows_by_stock, sizes[gap:], count, luck)
        order = _fractions(luck, (count, cards)) + (goes_to < gap)  # those dealt come last
        for kind, numbers in wanted.items():
            alike = np.flatnonzero(np.array(kinds) >> gap == kind)
            picked = order[:, alike].argsort(axis=1).argsort(axis=1) < numbers[:, None]
            goes_to[:, alike] = np.where(picked, gap, goes_to[:, alike])
    deals = (goes_to + _fractions(luck, (count, cards))).argsort(axis=1)
    # The choosy gaps were filled first, so put each one's cards back in its own place.
    is_choosy = [_is_choosy(gap) for gap in gaps for _ in range(gap.size)]
    is_choosy += [False] * (cards - len(is_choosy))
    places = np.argsort(np.logical_not(is_choosy), kind="stable").argsort()
    return np.asarray(deals.take(places, axis=1))


def _choose_mixes(
    rows_by_stock: dict[Stock, Rows], sizes: tuple[int, ...], count: int, luck: np.random.PCG64
) -> tuple[dict[int, Rows], dict[Stock, Rows]]:
    """How many cards of each kind each deal puts in the next gap, and what that leaves."""
    wanted: dict[int, Rows] = defaultdict(lambda: np.zeros(count, np.intp))
    leaving: dict[Stock, list[Rows]] = defaultdict(list)
    for stock, rows in rows_by_stock.items():
        mixes = cases(stock, sizes[0])
        weights = np.cumsum([float(n * ways_to_fill(rest, sizes[1:])) for _, n, rest in mixes])
        chosen = weights.searchsorted(_fractions(luck, len(rows)) * weights[-1], side="right")
        for number in np.unique(chosen):
            (picks, _, rest), these = mixes[number], rows[chosen == number]
            leaving[rest].append(these)
            for kind, _, taken in picks:
                wanted[kind][these] = taken
    return wanted, {stock: np.concatenate(parts) for stock, parts in leaving.items()}


def _is_choosy(gap: Gap) -> bool:
    """Does this gap refuse some of the cards?"""
    return bool(gap.size) and not all(gap.takes)


def _kinds(gaps: Sequence[Gap]) -> list[int]:
    columns = zip(*(gap.takes for gap in gaps), strict=True)
    return [sum(takes << place for place, takes in enumerate(column)) for column in columns]


def _stock(kinds: list[int]) -> Stock:
    return tuple(sorted(Counter(kinds).items()))


def _fractions(luck: np.random.PCG64, shape: int | tuple[int, int]) -> NDArray[np.float64]:
    return np.asarray((luck.random_raw(shape) >> 16) / 2**48)
