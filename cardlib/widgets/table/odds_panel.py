"""The odds beside the live table, for the seat on show."""

from collections.abc import Callable
from typing import Any

import ipywidgets

from cardlib.errors import BadInput
from cardlib.games.rush import RushView
from cardlib.games.state import State
from cardlib.games.window import WindowView
from cardlib.widgets.parts.chart_box import ChartBox
from cardlib.widgets.parts.notice import Notice
from cardlib.widgets.parts.working_box import FULL_WIDTH, WorkingBox, menu, refill, reveal
from cardlib.widgets.table import odds_pages
from cardlib.widgets.table.class_guess import GUESS, ClassGuess
from cardlib.widgets.table.panel import Moment, Panel


class OddsPanel(Panel):
    def __init__(self, go_to: Callable[[State], None]) -> None:
        super().__init__(go_to)
        self._moment: Moment | None = None
        self._busy, self._only_page = False, ""
        self._favourite = ""  # the page last picked, which comes back whenever it applies
        self.page, self.chart, self.notice = menu("Show"), ChartBox(), Notice()
        self.page.layout.flex, self.page.layout.min_width = "1 1 0", "0"
        self.ask_first = ipywidgets.ToggleButton(
            description="Guess first",
            tooltip="Take the class's guess, then show the odds, then the hand",
            layout={"flex": "0 0 82px", "padding": "0", "margin": "2px 0 2px 4px"},
        )
        self.when_able = ipywidgets.Checkbox(
            description="They escape when they can", indent=False, layout=FULL_WIDTH
        )
        self.guess, self.working = ClassGuess(self._redraw), WorkingBox(self.notice)
        top = ipywidgets.HBox([self.page, self.ask_first])
        self.children = [top, self.notice, self.guess, self.chart, self.when_able, self.working]
        self.add_class("cardlib-chart")
        for control in (self.page, self.ask_first, self.when_able):
            control.observe(self._redraw, "value")
        self.hide()

    def show(self, moment: Moment, only_page: str = "") -> None:
        if self._moment is None or _question(moment) != _question(self._moment):
            self.guess.step = GUESS
        self._moment, self._only_page = moment, only_page
        self._redraw(None)

    def midway(self, moment: Moment) -> None:
        """Few figures hold inside a move, and none is left up that has stopped holding."""
        view, before = moment.view, moment.state.previous
        if isinstance(view, RushView) and len(view.exits) == view.game.exits:
            self.show(moment, "Next driver" if moment.declaring else "Exit lanes")
        elif isinstance(view, WindowView) and before:  # the knock that is being answered
            self.show(moment._replace(view=before.seen_by(view.seat), state=before))
        else:
            self.hide()

    def hide(self) -> None:
        self._moment = None
        self.chart.clear("The odds appear when it is someone's move.")
        self.working.offer({})
        self.guess.forget()

    def _redraw(self, change: Any) -> None:
        if self._busy:
            return
        if change and change["owner"] is self.page:
            self._favourite = self.page.value
        if self._moment is None:
            return
        self._busy = True  # refilling a menu calls its observers
        with self.notice.guard():
            try:
                self._draw(self._moment)
            except BadInput as reason:  # no fault of the reader's, so it is said calmly
                self.chart.clear(str(reason))
                self.working.offer({})
                self.guess.forget()
                reveal(self.guess, False)
        self._busy = False

    def _draw(self, moment: Moment) -> None:
        is_window = isinstance(moment.view, WindowView)
        asking = self.ask_first.value
        pages = [self._only_page] if self._only_page else odds_pages.pages_at(moment.view)
        if asking:
            pages = pages[:1]
        name = self._favourite if self._favourite in pages else pages[0]
        refill(self.page, pages, name)
        reveal(self.guess, asking)
        reveal(self.when_able, name in odds_pages.HEAT_MAPS)
        if asking and self._only_page:
            raise BadInput("The class can guess once this move is complete.")
        if asking:
            moment = moment._replace(selected=self.guess.ask(moment, self.when_able.value))
            if self.guess.step == GUESS:
                self.chart.clear()
                self.working.offer({})
                return
        else:
            self.guess.forget()
        if is_window:
            page = odds_pages.window_page(name, moment, self.when_able.value)
        else:
            page = odds_pages.rush_page(name, moment)
        self.chart.show(page.chart)
        self.working.offer(page.subjects, "" if is_window else odds_pages.seat_key(moment.names))


def _question(moment: Moment) -> tuple[Any, ...]:
    return id(moment.state), moment.view.seat, moment.selected
