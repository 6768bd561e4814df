"""What a seat has inferred in Rush Hour, as deals to count."""

from cardlib.deck import Typed, in_order, one_card
from cardlib.errors import BadInput, counted
from cardlib.games import inference
from cardlib.games.actions import seat_letter
from cardlib.games.events import Event
from cardlib.games.inference import Source
from cardlib.games.positions import from_deck
from cardlib.games.rush import RushHour, RushView
from cardlib.odds.dealing import Deals, Place


def deals_of(source: Source, view: RushView, *more: Place) -> Deals:
    """The deals of one source's cards that agree with what the seat knows.

    The most restricted place comes first, which keeps the count a simple product.
    """
    drivers = [
        Place(driver_of(seat_letter(seat)), 1, frozenset(barred))
        for seat, barred in sorted(source.drivers.items(), key=lambda each: -len(each[1]))
    ]
    hands = [
        Place(hand_of(seat_letter(seat)), view.hand_sizes[seat], frozenset(barred))
        for seat, barred in sorted(source.hands.items())
    ]
    return Deals(tuple(sorted(source.cards.elements())), (*drivers, *hands, *more))


def driver_of(name: str) -> str:
    return f"{name}'s driver"


def hand_of(name: str) -> str:
    return f"{name}'s hand"


def sources(view: RushView) -> list[Source]:
    if not inference.this_round(view):
        raise BadInput("This game has lost its earlier moves, which the odds need: load its save.")
    return inference.sources(view)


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
    log = [Event("position")]
    for card in under:  # each sat on an exit through a move
        log += [Event("exit", card=card, exit=0), Event("pass", 0)]
    log += [Event("exit", card=card, exit=exit) for exit, card in enumerate(shown)]
    facts = {"game": game, "seat": 0, "hand": in_order(held), "driver": mine, "exits": shown}
    facts |= {"covered": under, "gone": (), "log": tuple(log), "_actions": ()}
    facts |= {
        "hand_sizes": (len(held), *[others_hold] * others),
        "has_driver": (True,) * game.players,
    }
    return RushView(facts | {"pile_size": len(unseen) - others * (others_hold + 1)})
