"""Rule cards on a strip of felt, each with its buttons."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import anywidget
import traitlets

from cardlib.games import Game
from cardlib.games.house.rule_cards import RuleCard
from cardlib.widgets.parts.look import asset, javascript


class Spread(anywidget.AnyWidget):  # type: ignore[misc]
    """A button's words are its key in `actions` (which get its card) or in `blanks`."""

    _esm = javascript(asset("builder/spread.js"), controls=True)
    _css = asset("builder/builder.css")
    drawn: Any = traitlets.Dict({"cards": [], "blanks": []}).tag(sync=True)

    def __init__(self, guarded: Callable[[Callable[[], object]], Callable[[], None]]) -> None:
        super().__init__()
        self._guarded = guarded
        self.cards: list[RuleCard] = []
        self.on_msg(self._heard)

    def show(
        self,
        game: Game[Any],
        cards: Iterable[RuleCard],
        actions: Mapping[str, Callable[[RuleCard], object]],
        blanks: Mapping[tuple[str, str], Callable[[], object]] | None = None,
        editing: bool = False,
        notes: Mapping[RuleCard, str] | None = None,
    ) -> None:
        """A blank is a button the size of a card, named by its words and a line of help."""
        self.cards, self._actions = list(cards), actions
        self._blanks = {words: act for (words, _), act in (blanks or {}).items()}
        drawn = [
            {"key": repr(card), "name": card.name, "text": str(card)}
            | {"warning": card.warning(game), "note": (notes or {}).get(card, "")}
            | {"actions": list(actions)}
            for card in self.cards
        ]
        self.drawn = {"cards": drawn, "blanks": list(blanks or ()), "editing": editing}

    def press(self, action: str, card: RuleCard | None = None) -> None:
        """Do as a click would. The second half of a double click finds its button gone."""
        if card and action in self._actions:
            self._guarded(lambda: self._actions[action](card))()
        elif action in self._blanks:
            self._guarded(self._blanks[action])()

    def take_focus(self) -> None:
        self.send({})

    def _heard(self, _: object, message: dict[str, Any], __: object) -> None:
        named = (card for card in self.cards if repr(card) == message.get("key"))
        self.press(message["action"], next(named, None))
