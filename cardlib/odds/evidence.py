"""What a round of Rush Hour has shown about its face-down cards."""

from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache, partial

from cardlib.deck import SUITLESS, Typed, cards, in_order, one_card
from cardlib.errors import BadInput, counted
from cardlib.games.actions import seat_letter
from cardlib.games.positions import from_deck
from cardlib.games.rush import RushHour, RushTable, RushView
from cardlib.games.table import Event
from cardlib.odds.dealing import Deals, Place


@dataclass
class Source:
    """Cards shuffled together: the round's deck, or a recycled pile. No card moves between two."""

    cards: Counter[int] = field(default_factory=Counter)
    drivers: dict[int, set[int]] = field(default_factory=dict)  # by seat: the ranks ruled out
    hands: dict[int, set[int]] = field(default_factory=dict)

    def deals(self, view: RushView, *more: Place) -> Deals:
        """The places about which something is known. Tightest first keeps the count a product."""
        drivers = [
            Place(driver_of(seat_letter(seat)), 1, frozenset(barred))
            for seat, barred in sorted(self.drivers.items(), key=lambda each: -len(each[1]))
        ]
        hands = [
            Place(hand_of(seat_letter(seat)), view.hand_sizes[seat], frozenset(barred))
            for seat, barred in sorted(self.hands.items())
        ]
        return Deals(tuple(sorted(self.cards.elements())), (*drivers, *hands, *more))


def driver_of(name: str) -> str:
    return f"{name}'s driver"


def hand_of(name: str) -> str:
    return f"{name}'s hand"


def sources(view: RushView) -> list[Source]:
    """Read the round so far. Hands come from the first source, and the pile is in the last."""
    log, game = view.log, view.game
    starts = [place for place, event in enumerate(log) if event.kind in ("shuffle", "position")]
    if not starts:
        raise BadInput("This game has lost its earlier moves, which the odds need: load its save.")
    found = [Source()]
    if log[starts[-1]].kind == "position":
        found[0].drivers = {seat: set() for seat in range(game.players)}
    exits: dict[int | None, int] = {}
    covered: list[int] = []
    late = _yet_to_declare(view)
    for at, (kind, seat, card, _, exit, *_) in enumerate(log[starts[-1] :], starts[-1]):
        is_detour = kind == "lay" and card and card.rank not in game.neighbours(exits[exit])
        if is_detour and seat is not None and seat != view.seat:  # so they held no card that fits
            fitting = (rank for top in exits.values() for rank in game.neighbours(top))
            found[0].hands.setdefault(seat, set()).update(fitting)
        if kind in ("exit", "lay") and card:
            covered += [exits[exit]] if exit in exits else []
            exits[exit] = card.rank
            # Declaring is automatic (R6), so a driver that stays hidden is not this rank.
            for source in found:
                for holder, barred in source.drivers.items():
                    if holder not in late or at < len(log) - len(view.events):
                        barred.add(card.rank)
        elif kind == "recycle":
            found.append(Source(Counter(covered)))
            covered = []
        elif kind == "driver" and seat is not None:
            found[-1].drivers[seat] = set(exits.values())
        elif kind == "declare" and seat is not None and card:
            _turn_up(found, seat, card.rank)
        elif kind == "pass" and seat is not None and seat != view.seat and game.must_play:
            found[0].hands.setdefault(seat, set()).update(_layable(game, tuple(exits.values())))
    if view.driver:
        _turn_up(found, view.seat, view.driver.rank)
    found[0].drivers = {s: barred for s, barred in found[0].drivers.items() if view.has_driver[s]}
    found[0].cards = Counter(card.rank for card in view.unseen)
    for recycled in found[1:]:
        found[0].cards -= recycled.cards
    return found


def _yet_to_declare(view: RushView) -> list[int]:
    """While this seat is about to declare, those after it may match this move's exits too (R7)."""
    if not view.driver or view.driver.rank not in [top.rank for top in view.exits]:
        return []
    first, players = view.to_move or 0, view.game.players
    order = [*range(first, players), *range(first)]
    return order[order.index(view.seat) + 1 :]


@lru_cache(maxsize=1_000)
def _layable(game: RushHour, exits: tuple[int, ...]) -> list[int]:
    """The ranks that a player who had to pass cannot hold."""
    table = partial(RushTable, drivers=(), scores=(), exits=cards(exits))
    return [rank for rank, card in SUITLESS.items() if list(game.lays(table(hands=((card,),))))]


def _turn_up(found: list[Source], seat: int, rank: int) -> None:
    source = next(source for source in found if seat in source.drivers)
    del source.drivers[seat]
    source.cards[rank] -= 1


def typed_view(
    game: RushHour, hand: Typed, driver: Typed, exits: Typed, covered: Typed, others_hold: int
) -> RushView:
    """Seat A's view from its own cards alone. The hidden drivers have sat through `covered`."""
    groups = [hand, one_card(driver), exits, covered]
    (held, (mine,), shown, under), unseen = from_deck(game.deck(), groups)
    if not held or not shown:
        raise BadInput("Type at least one card for the hand, and one for the exits.")
    if mine.rank in [card.rank for card in shown]:
        raise BadInput("That driver matches an exit, so it would already have scored.")
    others = game.players - 1
    if len(unseen) < others * (others_hold + 1):
        raise BadInput(
            f"The others hold {others * (others_hold + 1)} cards with their drivers, "
            f"but that leaves only {counted(len(unseen), 'card')} unseen."
        )
    if sum(all(card.rank != exit.rank for exit in shown + under) for card in unseen) < others:
        raise BadInput("The exits have shown so many ranks that too few cards can be drivers.")
    log = [Event("position"), *(Event("exit", card=card, exit=0) for card in under)]
    log += [Event("exit", card=card, exit=exit) for exit, card in enumerate(shown)]
    facts = {"game": game, "seat": 0, "hand": in_order(held), "driver": mine, "exits": shown}
    facts |= {"covered": under, "gone": (), "log": tuple(log), "_actions": ()}
    facts |= {"hand_sizes": (len(held), *[others_hold] * others), "has_driver": (True,) * 4}
    return RushView(facts | {"pile_size": len(unseen) - others * (others_hold + 1)})
