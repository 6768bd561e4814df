"""Keeps a widget's work in the browser's store, so that it outlasts a reload and Python."""

from collections.abc import Callable
from typing import Any

import traitlets

from cardlib.widgets.parts.look import Message, Scripted, asset, javascript
from cardlib.widgets.parts.notice import Notice

Record = dict[str, Any]
STORE = asset("parts/store.js") + asset("parts/students.js")


class Kept(Scripted):
    """Put it among a widget's children. It shows only when the browser cannot save.

    `restore(record, earlier_owner)` gets what is stored: once the widget shows, and whenever
    another page or student changes it. At the first call, `earlier_owner` is None.
    """

    _esm = javascript(STORE + asset("parts/kept.js"))
    item = traitlets.Unicode().tag(sync=True)  # its name in the store; without one, nothing is kept
    personal = traitlets.Bool(True).tag(sync=True)  # is it one student's, or the computer's?
    advice = traitlets.Unicode().tag(sync=True)  # what to do when it is not saved
    start_from = traitlets.Unicode().tag(sync=True)  # an answer that stands in while there is none
    adopts = traitlets.Bool().tag(sync=True)  # does that answer become this item at once?

    def __init__(
        self, restore: Callable[[Record, str | None], None], notice: Notice, **traits: Any
    ) -> None:
        super().__init__(**traits)
        self.owner: str | None = None
        self._restore, self._notice = restore, notice

    def keep(self, record: Record) -> None:
        """Nothing is stored until the browser has said what it holds, which might be replaced."""
        if self.owner:
            self.send({"owner": self.owner, "record": record})

    def hear(self, message: Message) -> None:
        earlier, self.owner = self.owner, message["owner"]
        with self._notice.guard():
            self._restore(message["record"], earlier)
