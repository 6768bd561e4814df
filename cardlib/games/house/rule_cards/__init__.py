"""Rule cards: house rules made from menus, with no code. See docs/rule-cards.md."""

from cardlib.games.house.rule_cards.building import card_from_menus, menus
from cardlib.games.house.rule_cards.card import RuleCard
from cardlib.games.house.rule_cards.checks import LONGEST_NAME, MOST_CARDS, check_cards
from cardlib.games.house.rule_cards.gallery import rule_cards
from cardlib.games.house.rule_cards.words import Moment

__all__ = [
    "LONGEST_NAME",
    "MOST_CARDS",
    "Moment",
    "RuleCard",
    "card_from_menus",
    "check_cards",
    "menus",
    "rule_cards",
]
