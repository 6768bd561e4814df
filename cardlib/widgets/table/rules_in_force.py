"""The house rules and rule cards that lie beside the table."""

from html import escape
from typing import Any

import ipywidgets

from cardlib.games.base import Game
from cardlib.games.state import State
from cardlib.widgets.parts.look import notices


class RulesInForce(ipywidgets.HTML):  # type: ignore[misc]
    """Empty for a game with no rules added."""

    def __init__(self) -> None:
        super().__init__()
        self._game: Game[Any] | None = None
        self._warnings = ""

    def show(self, state: State, refusals: str) -> None:
        """A card is lit from its effect until the next move, or while it is refusing a move."""
        game = state.game
        if game is not self._game:
            self._game, self._warnings = game, notices(game.warnings())
        lit = [game.rule_cards[e.number or 0] for e in state.events if e.kind == "rule_card"]
        lit += [card for card in game.rule_cards if card.then == "forbid" and str(card) in refusals]
        items = [_item(rule.label, rule.help, rule.source in lit) for rule in game.rules]
        listed = f'<ul class="cardlib-rules-in-force" aria-label="Rules in force">{"".join(items)}'
        self.value = (f"{listed}</ul>" if items else "") + self._warnings


def _item(name: str, sentence: str, is_lit: bool) -> str:
    title = "" if name == sentence.removesuffix(".") else f"<b>{escape(name)}.</b> "
    opening = '<li class="lit" aria-current="true">★ ' if is_lit else "<li>"
    return f"{opening}{title}{escape(sentence)}</li>"
