"""Dealing the cards that a seat cannot see, evenly among the ways that agree with what it saw."""

from collections import Counter
from dataclasses import dataclass, field, fields
from itertools import islice, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardlib.deck import Card, Hand, in_order
from cardlib.games.rush import RushHour, RushTable, RushView
from cardlib.games.state import State
from cardlib.games.table import changed
from cardlib.games.view import View
from cardlib.games.window import WindowTable, WindowView


@dataclass
class Hidden:
    """A table with gaps, and the cards that fill them: drivers first, then hands, then the pile."""

    table: Any
    cards: Hand
    hand_gaps: tuple[int, ...]
    pile_size: int
    # For each seat whose driver is hidden, the places in `cards` that it could be.
    drivers: dict[int, list[int]] = field(default_factory=dict)
    recycled: int = 0  # this many, at the end of `cards`, cannot be in a hand

    def deals(self, count: int, seed: int) -> NDArray[np.intp]:
        """A row a deal: the places in `cards`, in the order that fills the gaps."""
        luck = np.random.PCG64(seed)  # NumPy promises never to change its raw output
        keys = (luck.random_raw((count, len(self.cards))) >> 3).astype(np.int64)
        keys[:, len(self.cards) - self.recycled :] += 2**61
        rows = np.arange(count)
        for order, picks in enumerate(self._pick_drivers(count, luck)):
            keys[rows, picks] = order - len(self.drivers)
        return keys.argsort(axis=1)

    def filled(self, deal: NDArray[np.intp]) -> Any:
        """The table with one deal in its gaps."""
        table, cards = self.table._copy(), (self.cards[place] for place in deal)
        for seat in self.drivers:
            table.drivers = changed(table.drivers, seat, next(cards))
        gaps = zip(table.hands, self.hand_gaps, strict=True)
        table.hands = tuple(in_order((*hand, *islice(cards, gap))) for hand, gap in gaps)
        table.pile = tuple(islice(cards, self.pile_size))
        return table

    def _pick_drivers(self, count: int, luck: np.random.PCG64) -> NDArray[np.intp]:
        # Picking seat by seat would favour some deals, so a clash starts the whole deal again.
        picks = np.zeros((len(self.drivers), count), np.intp)
        rows = np.arange(count)
        while len(rows):
            for order, places in enumerate(self.drivers.values()):
                picks[order, rows] = np.take(
                    places, (luck.random_raw(len(rows)) >> 1).astype(int) % len(places)
                )
            rows = rows[(np.diff(np.sort(picks[:, rows], axis=0), axis=0) == 0).any(axis=0)]
        return picks


def hidden_from(start: View | State) -> Hidden:
    """What a view leaves open. A state leaves only the order of the pile."""
    if isinstance(start, State):
        table = start._table._copy()
        return Hidden(table, in_order(table.pile), (0,) * len(table.hands), len(table.pile))
    if isinstance(start, RushView):
        return _rush_hour(start)
    assert isinstance(start, WindowView)
    return _window(start)


def _open_table(kind: type, view: View, **facts: Any) -> Any:
    """The view's facts as a table, with no hand but its own."""
    shared = {each.name: vars(view)[each.name] for each in fields(kind) if each.name in vars(view)}
    hands = tuple(view.hand if seat == view.seat else () for seat in range(view.game.players))
    return kind(**shared, **facts, hands=hands)


def _take(loose: list[Card], rank: int, likely: Card | None = None) -> Card:
    """Remove a card of this rank, in the likely suit if that is still loose."""
    card = likely if likely in loose else next(card for card in loose if card.rank == rank)
    assert card is not None
    loose.remove(card)
    return card


def _loose(view: View, table: Any) -> list[Card]:
    """The deck, less what lies open on the table."""
    return list(in_order((Counter(view.game.deck()) - Counter(table.all_cards())).elements()))


def _gaps(view: View, table: Any) -> tuple[int, ...]:
    return tuple(size - len(hand) for size, hand in zip(view.hand_sizes, table.hands, strict=True))


def _window(view: WindowView) -> Hidden:
    table = _open_table(WindowTable, view)
    loose = _loose(view, table)
    taken: dict[tuple[int | None, int], list[Card]] = {}
    for event in view.log:  # a known card has no suit, but a house rule may care which it was
        if event.kind == "surrender" and event.card:
            taken.setdefault((event.seat, event.card.rank), []).append(event.card)
    for seat, known in enumerate(view.known):
        for card in known if seat != view.seat else ():
            suits = taken.get((seat, card.rank))
            table.give(seat, _take(loose, card.rank, suits.pop() if suits else None))
    return Hidden(table, tuple(loose), _gaps(view, table), view.pile_size)


def _rush_hour(view: RushView) -> Hidden:
    seats = range(view.game.players)
    endings = tuple(event.text for event in view.log if event.kind == "round_over")
    drivers = tuple(view.driver if seat == view.seat else None for seat in seats)
    table = _open_table(RushTable, view, drivers=drivers, round_endings=endings)
    for seat in seats:  # under signal_first, everyone has seen one card of a hand
        if seat != view.seat and (signal := view.memory.get(("signal", seat))):
            table.give(seat, signal)
    loose, gaps = _loose(view, table), _gaps(view, table)
    secret = [seat for seat in seats if view.has_driver[seat] and seat != view.seat]
    piles, drew_from, missed = _rush_clues(view)

    # Each card's source: 0 for the deal, or the recycled pile that it went into.
    places = Counter(drew_from.get(seat, 0) for seat in secret)
    places[len(piles) - 1] += view.pile_size
    recycled = [(source, card) for source, pile in enumerate(piles) for card in pile]
    adds_up = all(len(pile) == places[source] for source, pile in enumerate(piles) if source)
    if not (adds_up and all(card in loose for _, card in recycled)):
        recycled, drew_from = [], {}  # a house rule has moved cards without telling
    dealt = Counter(loose) - Counter(card for _, card in recycled)
    sourced = [(0, card) for card in dealt.elements()] + recycled

    could_be = {
        seat: [
            place
            for place, (source, card) in enumerate(sourced)
            if source == drew_from.get(seat, 0) and card.rank not in missed.get(seat, ())
        ]
        for seat in secret
    }
    some_ways = product(*(places[: len(secret)] for places in could_be.values()))
    if not any(len(set(way)) == len(way) for way in some_ways):  # likewise
        could_be, recycled = {seat: list(range(len(sourced))) for seat in secret}, []
    cards = tuple(card for _, card in sourced)
    return Hidden(table, cards, gaps, view.pile_size, could_be, len(recycled))


def _rush_clues(view: RushView) -> tuple[list[list[Card]], dict[Any, int], dict[Any, set[int]]]:
    """From this round's log: the cards still unseen of each recycled pile, the pile that each
    seat's driver came from, and the ranks that it cannot be, or it would have scored (R6)."""
    piles: list[list[Card]] = [[]]
    drew_from: dict[Any, int] = {}
    missed: dict[Any, set[int]] = {seat: set() for seat in range(view.game.players)}
    tops: dict[int | None, Card] = {}
    covered: list[Card] = []
    log = view.log
    start = max((at for at, event in enumerate(log) if event.kind == "shuffle"), default=0)
    for kind, seat, card, _, exit, *_ in log[start:]:
        if kind in ("lay", "pass"):
            for ranks in missed.values():
                ranks.update(top.rank for top in tops.values())
        if kind in ("lay", "exit") and card:
            covered += [tops[exit]] if exit in tops else []
            tops[exit] = card
        elif kind == "recycle":
            piles, covered = [*piles, covered], []
        elif kind == "driver":
            drew_from[seat], missed[seat] = len(piles) - 1, set()
        if kind in ("driver", "declare", "exit"):  # a card from a pile, now seen
            pile = piles[drew_from.get(seat, 0) if kind == "declare" else -1]
            if card and card in pile:
                pile.remove(card)
    for ranks in missed.values():
        ranks.update(top.rank for top in view.exits)
    rules = type(view.game)
    stock = all(getattr(rules, name) is getattr(RushHour, name) for name in _DECLARING)
    return piles, drew_from, missed if stock else {}


_DECLARING = ("next_match", "declare_all")
