"""The table's half of the conversation with the browser: clicks come in, screens go out."""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from cardlib.chance import fresh_seed
from cardlib.games.base import Game, rule_name
from cardlib.games.state import State
from cardlib.running.referee import checked_deal
from cardlib.saves.codes import share_code
from cardlib.saves.files import read_record
from cardlib.saves.records import restore
from cardlib.widgets.parts.files import asset, javascript
from cardlib.widgets.parts.notice import Notice, explain
from cardlib.widgets.table.screen import offers_now, screen_of
from cardlib.widgets.table.sitting import Sitting


class Felt(anywidget.AnyWidget):  # type: ignore[misc]
    """The browser keeps the time, by asking for each next event, so the kernel is never busy."""

    _esm = javascript(asset("table/felt.js"))
    _css = asset("table/felt.css")
    screen = traitlets.Dict().tag(sync=True)
    saved = traitlets.Dict().tag(sync=True)  # the share code, kept in the page for a lost kernel

    def __init__(
        self,
        sitting: Sitting,
        rested: Callable[[], None],
        moved: Callable[[], None],
        turned: Callable[[], None],
    ) -> None:
        """`rested` follows a repaint. `moved` comes before another position is shown, and `turned`
        before another seat's cards are."""
        super().__init__()
        self.sitting, self.notice = sitting, Notice()
        self._rested, self._moved, self._turned = rested, moved, turned
        self._stamp = self._paints = 0
        self._place: tuple[object, ...] = ()
        self._saved_state: State | None = None
        self.on_msg(lambda _, message, __: self.receive(message))
        self.paint()

    def seat(self, sitting: Sitting) -> None:
        """Put another game on the table."""
        sitting.show_all = self.sitting.show_all
        self.sitting = sitting
        self.paint()

    def load(self, content: str | bytes) -> None:
        """Put a saved file's or a share code's game on the table."""
        old, record = self.sitting, read_record(content)
        own_rules = "class" in record or "'class':" in str(record.get("rules"))
        state = restore(record, _own_classes(old.timeline.state.game) if own_rules else None)
        same = state.game.players == len(old.seats)
        self.seat(Sitting(state, old.seats if same else None, old.names if same else None))

    def receive(self, message: dict[str, Any]) -> None:
        if message["id"] == "rested":
            try:
                self._rested()
            except Exception as error:
                self.notice.say(explain(error))
        elif message["id"] != "tick" or message["paint"] == self._paints:
            with self.notice.guard():
                try:
                    self._act(message)
                except BaseException:
                    self.sitting.mode = "paused"  # or a broken bot would be asked for ever
                    raise
                finally:
                    self.paint(glide=message["id"] not in ("jump", "line"))

    def paint(self, glide: bool = False) -> None:
        sitting, timeline = self.sitting, self.sitting.timeline
        sitting.settle()
        place = (sitting.id, sitting.viewer, sitting.show_all)
        place_in_game = (*place, timeline.line_number, timeline.move, timeline.frame)
        if self._place and place != self._place[: len(place)]:
            glide = False
            self._turned()
        if place_in_game != self._place:
            self._moved()
            self._place, self._stamp, sitting.selected = place_in_game, self._stamp + 1, None
        self._paints += 1
        counters = {"stamp": self._stamp, "paint": self._paints, "glide": glide}
        self.screen = screen_of(sitting) | counters
        self._save(timeline.line[-1])

    def _save(self, latest: State) -> None:
        if latest is not self._saved_state:
            self._saved_state = latest
            first = latest.line()[0]
            code = share_code(latest) if first._cause else ""  # a pickled state has no past
            title = f"{latest.game.title}, seed {latest._table.seed}, turn {latest.turns}"
            played = latest.previous is not None
            self.saved = {"id": self.sitting.id, "code": code, "title": title, "played": played}

    def _act(self, message: dict[str, Any]) -> None:
        sitting, timeline, value = self.sitting, self.sitting.timeline, message.get("value")
        if message["id"] in ("undo", "back", "forward", "jump", "line"):
            sitting.mode = "paused"
        match message["id"]:
            case "tick":
                sitting.tick()
            case "play":
                sitting.play_or_pause()
            case "undo":
                sitting.undo()
            case "back":
                timeline.back()
            case "forward":
                sitting.step()
            case "jump":
                timeline.jump(min(int(message["value"]), len(timeline.line) - 1))
            case "line":
                timeline.switch(int(message["value"]))
            case "all":
                sitting.show_all = not sitting.show_all
            case "open":
                self.load(str(value))
            case "skip":
                sitting.skip()
            case id if message["stamp"] == self._stamp:  # a late click was meant for another table
                self._choose(id)

    def _choose(self, id: str) -> None:
        sitting, offer = self.sitting, offers_now(self.sitting).get(id)
        if id == "uncover":
            sitting.covered = False
        elif id == "declare":
            sitting.step()
        elif id == "resume":
            sitting.mode = "live"
            sitting.tick()
        elif id == "again":
            state = sitting.problem or checked_deal(sitting.timeline.state.game, fresh_seed())
            self.seat(Sitting(state, sitting.seats, sitting.names))
        elif offer and offer.action:
            sitting.make(offer.action)
        elif offer and offer.live:
            place = int(id.removeprefix("card-"))
            sitting.selected = None if sitting.selected == place else place


def _own_classes(game: Game[Any]) -> Game[Any]:
    """The game with the student's own classes, but none of the named house rules."""
    base, mixins = game._recipe()
    plain: Game[Any] = base(**game.option_values())
    return plain.with_rules(*(mixin for mixin in mixins if not rule_name(mixin)))
