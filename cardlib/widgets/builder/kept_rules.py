"""The rules on a form, kept in the browser. Invent a rule and the lab share one set of them."""

from collections.abc import Callable, Mapping
from typing import Any

from cardlib.games import Game
from cardlib.saves import game_from_code
from cardlib.widgets.builder.game_form import GameForm
from cardlib.widgets.builder.sharing import code_of, rules_in_words
from cardlib.widgets.parts.kept import Kept, Record
from cardlib.widgets.parts.links import stock_game


class KeptRules(Kept):
    """Stores the rules as a lesson's answer is stored, with their verdict in the note.

    `shown(new_student)` is called when rules from the store have been put on the form. A form that
    was `given` a game of its own keeps its rules apart from the shared ones.
    """

    def __init__(self, form: GameForm, shown: Callable[[bool], None], given: bool) -> None:
        self._form, self._shown, self._start = form, shown, form.game()
        self._linked: Game[Any] | None = None
        self.verdicts: dict[Game[Any], str] = {}
        code = code_of(self._start)
        item = (code and f"rules:{code}") if given else "rules"
        super().__init__(self._put_back, form.notice, item=item, advice="Copy your rules code.")

    def save(self) -> None:
        game, aside = self._form.game(), self._form.set_aside()
        code = "" if game == self._start else code_of(game)
        if code or game == self._start:  # rules written in Python have no code
            note = code and verdict_note(game, self.verdicts.get(game, ""))
            self.keep({"values": [code], "note": note, "aside": list(map(code_of, aside))})

    def follow_link(self, place: Mapping[str, str]) -> None:
        """Offer a link's rules. Until the store has answered, they are simply shown."""
        if not (game := _game_at(place)):
            return
        if self.owner:
            self._form.sharing.offer(game)
        else:
            self._linked = game
            self._form.show(game)

    def _put_back(self, record: Record, earlier_owner: str | None) -> None:
        form, before = self._form, self._form.game()
        code = record.get("values", [""])[0]
        game = game_from_code(code) if code else self._start
        aside = [game_from_code(each) for each in record.get("aside", []) if each]
        new_student = earlier_owner not in (None, self.owner)
        if new_student:
            self.verdicts.clear()
        if verdict := record.get("note", "").partition("\n")[2]:
            self.verdicts[game] = verdict
        form.start_over(game, aside)
        if game != before or verdict or new_student:
            self._shown(new_student)
        if earlier_owner is None and (self._linked or before != self._start):
            form.sharing.offer(before)


def verdict_note(game: Game[Any], verdict: str) -> str:
    """What a hand-in says under a rules code, so that it can be read with no desk."""
    return f"{rules_in_words(game)}\n{verdict}".strip()


def _game_at(place: Mapping[str, str]) -> Game[Any] | None:
    """The game in a link: a rules code, or just which game."""
    if place.get("rules"):
        return game_from_code(place["rules"])
    return stock_game(place["game"], players=2) if "game" in place else None
