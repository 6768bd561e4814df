"""Speed, kept apart from the rules: making each move and event anew takes most of a turn's time."""

from dataclasses import dataclass, field, fields
from functools import cache, lru_cache
from typing import Any, TypeVar, dataclass_transform

from cardlib.deck import SUITLESS, Card, new_deck
from cardlib.games.actions import Escape, Knock, Lay
from cardlib.games.events import Event

Listed = TypeVar("Listed")
_ANY_CARD = (*new_deck(), *SUITLESS.values())

event = lru_cache(maxsize=20_000)(Event)
lay_of = cache(Lay)
escape_with = lru_cache(maxsize=50_000)(Escape)


@cache
def every_knock(players: int, seat: int) -> dict[Card, list[Knock]]:
    targets = [target for target in range(players) if target != seat]
    return {card: [Knock(card, target) for target in targets] for card in new_deck()}


@cache
def every_lay(exits: int) -> list[dict[Card, Lay]]:
    return [{card: Lay(card, exit) for card in _ANY_CARD} for exit in range(exits)]


@cache
def dealt_to(players: int, each: int) -> list[dict[Card, Event]]:
    """For each card of a deal in turn, its event, whichever card it turns out to be."""
    seats = range(players)
    return [{c: Event("deal", seat, c, secret=True) for c in _ANY_CARD} for seat in seats] * each


@cache
def drew_driver(seat: int, card: Card) -> Event:
    return Event("driver", seat, card, secret=True)


@cache
def leftward(first: int, players: int) -> tuple[int, ...]:
    return *range(first, players), *range(first)


@dataclass_transform(kw_only_default=True, field_specifiers=(field,))
def quick_to_copy(listed: type[Listed]) -> type[Listed]:
    """A dataclass with fixed fields and a `copy`, which every move needs."""
    made: Any = dataclass(kw_only=True, slots=True)(listed)
    # Spelling out a line for each field, as dataclass does for __init__, beats any loop.
    lines = [f"copy.{each.name} = self.{each.name}" for each in fields(made)]
    scope = {"new": object.__new__, "made": made}
    exec(f"def copy(self): copy = new(made); {'; '.join(lines)}; return copy", scope)
    made.copy = scope["copy"]
    return made  # type: ignore[no-any-return]
