"""What a rule card changes, so that the odds, the solver and W15 follow every card they can."""

from typing import TYPE_CHECKING

from cardlib.games.changes import Change
from cardlib.games.house.rule_cards.words import EFFECTS

if TYPE_CHECKING:
    from cardlib.games.house.rule_cards.card import RuleCard


def changes_of(card: "RuleCard", game: str) -> frozenset[Change]:
    found = set(EFFECTS[card.then].changes)
    if card.when == "choice":
        found.add(Change.MOVES)
    return frozenset(found | (_in_window(card) if game == "window" else _in_rush(card)))


def _in_window(card: "RuleCard") -> set[Change]:
    found = set()
    if card.when in ("escape", "window") and card.then in ("forbid", "wild", "near"):
        found.add(Change.ESCAPES)
    if (card.when, card.then) == ("surrender", "forbid"):
        found.add(Change.HIDDEN_CARDS)  # to surrender is then to show that you have no answer
    # In a deadlock everybody knocks and surrenders by turns, and nobody escapes.
    happens = card.when in ("knock", "surrender") and card.then not in ("reverse", "forbid")
    if happens or card.when == "choice" or card.then in ("wild", "near"):
        found.add(Change.DEADLOCK)
    return found


def _in_rush(card: "RuleCard") -> set[Change]:
    is_stuck = "stuck" in (card.when, *card.conditions)
    shows_a_hand = is_stuck or (card.when, card.then) == ("pass", "forbid")
    hides_cards = card.then in ("draw", "give", "swap_hands", "new_driver", "new_exits")
    return {Change.HIDDEN_CARDS} if shows_a_hand or hides_cards else set()
