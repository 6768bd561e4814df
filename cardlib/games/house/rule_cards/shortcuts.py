"""A rule card sees little of a move, so the same few questions keep coming round.

Without the memo, a game with a card that forbids or allows moves takes up to 2.5 times as long, and
one in which bots price a card up to 20 times.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, partial
from typing import Any

from cardlib.deck import Card, new_deck
from cardlib.games.house.rule_cards.card import RuleCard
from cardlib.games.house.rule_cards.words import COLOURS

Memo = Callable[..., Callable[..., Any]]


def memo(work_out: Callable[..., Any]) -> Memo:
    """`memo(f)(*situation)(*move)` is `f(*situation, *move)`, worked out only once.

    It takes two steps so that a turn looks its situation up once, and not again for every move.
    """
    return lru_cache(200)(lambda *situation: lru_cache(1_000)(partial(work_out, *situation)))


def look_alikes(
    rules: Sequence[RuleCard], seen_as: Callable[[RuleCard, Card], Hashable]
) -> dict[Card, Card]:
    """For each playing card, the first in the deck that no rule card can tell from it.

    A rule card sees what `seen_as` gives, and the suit or colour if it compares two cards' own.
    """

    def look(rule: RuleCard, card: Card) -> Hashable:
        if rule.new_conditions:  # which may look at anything
            return card
        compared = {"same_suit": card.suit, "same_colour": COLOURS[card.suit]}
        return seen_as(rule, card), compared.get(rule.about.get("match", ""))

    first: dict[Hashable, Card] = {}
    return {c: first.setdefault(tuple(look(rule, c) for rule in rules), c) for c in new_deck()}
