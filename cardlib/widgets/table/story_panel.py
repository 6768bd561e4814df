"""The tab that retells the game so far."""

from collections.abc import Callable
from html import escape

import ipywidgets

from cardlib.drawing.words import story
from cardlib.games.state import State
from cardlib.widgets.table.panel import Moment, Panel

_MOST_LINES = 60


class StoryPanel(Panel):
    def __init__(self, go_to: Callable[[State], None]) -> None:
        super().__init__(go_to)
        self._text = ipywidgets.HTML()
        self.children = [self._text]

    def show(self, moment: Moment) -> None:
        lines = story(moment.view.log, moment.view, moment.names)
        items = "".join(f"<li>{escape(line)}</li>" for line in lines[: -_MOST_LINES - 1 : -1])
        self._text.value = (
            f'<ol class="cardlib-story" reversed start="{len(lines)}" tabindex="0" '
            f'aria-label="The game so far, the latest first">{items}</ol>'
        )

    def hide(self) -> None:
        self._text.value = ""
