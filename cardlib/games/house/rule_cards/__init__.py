"""Rule cards: house rules made from menus, with no code. See docs/rule-cards.md."""

from cardlib.games.house.rule_cards.activations import GAMES_TRIED, first_effect, times_in_effect
from cardlib.games.house.rule_cards.building import card_from_menus, menus, rule_cards
from cardlib.games.house.rule_cards.card import LONGEST_NAME, MOST_CARDS, RuleCard
from cardlib.games.house.rule_cards.clauses import Clause
from cardlib.games.house.rule_cards.in_rush import RushEffects
from cardlib.games.house.rule_cards.in_window import WindowEffects
from cardlib.games.house.rule_cards.mixins import CARD_MIXINS
from cardlib.games.house.rule_cards.moves import Choose, Discard, Give, asked, closed_exits
from cardlib.games.house.rule_cards.python import as_python
from cardlib.games.house.rule_cards.words import Moment

__all__ = [
    "CARD_MIXINS",
    "GAMES_TRIED",
    "LONGEST_NAME",
    "MOST_CARDS",
    "Choose",
    "Clause",
    "Discard",
    "Give",
    "Moment",
    "RuleCard",
    "RushEffects",
    "WindowEffects",
    "as_python",
    "asked",
    "card_from_menus",
    "closed_exits",
    "first_effect",
    "menus",
    "rule_cards",
    "times_in_effect",
]
