"""A card looks at far less than Python can, so most of a turn need not ask it anything.

The class from `as_python` takes none of these shortcuts, and a test plays it against the cards.
"""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any

from cardlib.deck import SUITLESS, Card, new_deck
from cardlib.games.base import AnyTable
from cardlib.games.house.rule_cards.clauses import Clauses
from cardlib.games.house.rule_cards.effects import Effects
from cardlib.games.house.rule_cards.prices import Pricer
from cardlib.games.house.rule_cards.words import COLOURS, EFFECTS, WHENS

# With none of its words on any card, a method only hands the work on to the rules beneath it.
_NEEDED_FOR = {
    "actions": "discard give choice forbid",
    "perform": "discard give choice pass stuck",
    "knocks": "suit match",
    "responses": "suit match wild near",
    "knock": "knock",
    "surrender": "surrender",
    "escape": "escape window streak",
    "next_knocker": "again skip choice",
    "lays": "suit match wild same_rank near close_exit",
    "lay": "lay streak give swap_hands",
    "declare": "score",
    "next_seat": "again skip",
    "_seat_after": "reverse",
    "_check_end": "jam",
    "_is_deadlock": "jam",
}
_EACH_ITSELF = {card: card for card in new_deck()}


class Shortcuts(Effects[AnyTable]):
    def __post_init__(self) -> None:
        super().__post_init__()
        beneath: Any = super(Clauses, self)
        for method, words in _NEEDED_FOR.items():
            if hasattr(beneath, method) and not self._uses(*words.split()):
                vars(self)[method] = getattr(beneath, method)

    @cached_property
    def suits_matter(self) -> bool:  # type: ignore[override]
        return len(set(self._kinds.values())) > len(SUITLESS)

    @cached_property
    def alike(self) -> dict[Card, Card]:
        def seen_as(rule: Any, card: Card) -> Hashable:
            rank = card.rank if rule.then in ("same_rank", "near") else None
            return rule.names(card), rule.names(SUITLESS[card.rank]), _matching(rule, card), rank

        return _EACH_ITSELF if self.has_own_code else self._sorted_by(seen_as)

    @cached_property
    def pricer(self) -> Pricer:
        return Pricer(self)

    @cached_property
    def _kinds(self) -> dict[Card, Card]:
        def seen_as(rule: Any, card: Card) -> Hashable:
            # A driver is never in a hand.
            is_named = "suit" in rule.about and rule.when != "score" and rule.names(card)
            return card.rank, is_named, _matching(rule, card)

        return _EACH_ITSELF if super().suits_matter else self._sorted_by(seen_as)

    @cached_property
    def _heard(self) -> dict[str, set[Card]]:
        if self.has_own_code:
            return super()._heard
        heard: dict[str, set[Card]] = {when: set() for when in WHENS}
        for rule in self.rule_cards:
            if "streak" in rule.about:  # every card counts towards it
                heard[rule.when].update(new_deck())
            elif EFFECTS[rule.then].call:
                heard[rule.when].update(filter(rule.names, new_deck()))
        return heard

    @cached_property
    def _tracks_targets(self) -> bool:
        return self._uses("target")

    @cached_property
    def _tracks_streaks(self) -> bool:
        return self._uses("streak")

    @cached_property
    def _asks_about(self) -> tuple[bool, bool, bool]:
        return self.has_own_code, self._uses("few cards", "many cards"), self._uses("points held")

    def _standing(self, seat: int, hand: int, score: int) -> tuple[int, int, int]:
        of_seat, of_hand, of_score = self._asks_about
        return seat * of_seat, hand * of_hand, score * of_score

    def _uses(self, *words: str) -> bool:
        """Is one of these a card's `when` or `then`, or what a condition is about?"""
        used = {word for card in self.rule_cards for word in (card.when, card.then, *card.about)}
        return self.has_own_code or not used.isdisjoint(words)

    def _sorted_by(self, seen_as: Callable[[Any, Card], Hashable]) -> dict[Card, Card]:
        """For each card, the first that every rule card sees in the same way."""
        first: dict[Hashable, Card] = {}
        return {
            card: first.setdefault(tuple(seen_as(rule, card) for rule in self.rule_cards), card)
            for card in new_deck()
        }


def _matching(rule: Any, card: Card) -> str | None:
    return {"same_suit": card.suit, "same_colour": COLOURS[card.suit]}.get(rule.about.get("match"))
