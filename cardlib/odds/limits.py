"""Which rules the odds can answer for."""

from collections.abc import Collection
from reprlib import repr as brief
from typing import Any

from cardlib.errors import BadInput
from cardlib.games.base import Game, rule_label, rule_name
from cardlib.games.view import View

# The odds either call these methods themselves, or come out the same whatever they do.
_FOLLOWED = {
    *("straights", "next_knocker", "ending"),
    *("neighbours", "points", "next_seat", "is_gridlock", "round_ending"),
    *("title", "winners", "reminder", "same_move", "why_not"),
}


def check_rules(game: Any, stock: type[Game[Any]], also: Collection[str] = ()) -> None:
    """Decline any other game, and any house rule that could make the count wrong."""
    if not isinstance(game, stock):
        raise BadInput(f"These odds are for {stock.title}, not {brief(game)}.")
    for added in game._added_classes():
        replaced = {name for name in vars(added) if hasattr(stock, name) and name[:2] != "__"}
        if replaced - _FOLLOWED - set(game.option_values()) and rule_name(added) not in also:
            name = rule_label(added)
            raise BadInput(f"These odds can't follow the rule {name}: simulate its games instead.")


def check_view(view: Any, stock: type[Game[Any]], also: Collection[str] = ()) -> None:
    if not isinstance(view, View):
        raise BadInput("Odds come from what one seat has seen: pass a view, like state.view(0).")
    check_rules(view.game, stock, also)
