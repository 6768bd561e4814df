"""Ready-made rule cards, to play as they are or to start from."""

from reprlib import repr as brief
from typing import Any

from cardlib.errors import BadInput
from cardlib.games.house.rule_cards.card import RuleCard

_GALLERY = (
    RuleCard("knock", "Q", then="reverse", name="About turn"),
    RuleCard("escape", who="other", then="draw", name="Caught out"),
    RuleCard("knock", "J", who="next", then="skip", name="Jack skips"),
    RuleCard("knock", "same_target", then="forbid", name="No picking on people"),
    RuleCard("window", then="again", name="Another go"),
    RuleCard("escape", "2", then="wild", name="Twos answer anything"),
    RuleCard("surrender", then="give", name="Give one back"),
    RuleCard("escape", "A", then="wild", name="Aces as jokers"),
    RuleCard("score", "face", then="points", name="Face cards score 2"),
    RuleCard("stuck", then="draw", name="Can't go? Draw"),
    RuleCard("lay", "K", then="close_exit", name="Roadblock"),
    RuleCard("lay", then="same_rank", name="Same number on top"),
    RuleCard("score", "score_at_least 5", then="win", name="First to 5"),
    RuleCard("score", "same_colour", then="points", name="Colour bonus"),
    RuleCard("choice", then="new_driver", name="Change of driver"),
    RuleCard("lay", "J", who="next", then="swap_hands", name="Jack swaps hands"),
    RuleCard("round_end", then="points_per_card", amount=-1, name="Leftovers"),
    RuleCard("score", then="close_exit", name="Used exits close"),
    RuleCard("lay", "A", then="wild", name="Aces as jokers"),
)


def rule_cards(game: Any) -> dict[str, RuleCard]:
    """Ready-made rule cards for a game, by name.

    >>> from cardlib import RushHour
    >>> print(rule_cards(RushHour())["Roadblock"])
    When a player lays a king, that exit closes for the rest of the round.
    """
    if not hasattr(game, "short_name"):
        raise BadInput(f"{brief(game)} is not a game: use BathroomWindow() or RushHour().")
    return {card.name: card for card in _GALLERY if card.fits(game)}
