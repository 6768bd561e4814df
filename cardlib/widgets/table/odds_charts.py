"""The charts of the Odds tab, for the seat on show."""

from typing import Any

from cardlib.errors import BadInput
from cardlib.games.rush import RushView
from cardlib.games.window import WindowView
from cardlib.widgets.parts.chart_box import ChartBox
from cardlib.widgets.parts.form import Control, Form
from cardlib.widgets.parts.look import reveal
from cardlib.widgets.parts.working_box import WorkingBox
from cardlib.widgets.table import odds_pages
from cardlib.widgets.table.board import Board
from cardlib.widgets.table.class_guess import GUESS, ClassGuess
from cardlib.widgets.table.panel import Moment, Panel


class OddsCharts(Panel):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._moment: Moment | None = None
        self._only_page = ""
        self._favourite = ""  # the page last picked, which comes back whenever it applies
        self.menu, self.chart = Form(self.notice, changed=self._picked), ChartBox()
        able = Control("tick", "able", "They escape when they can", False)
        self.assume = Form(self.notice, [able], self._redraw)
        self.guess, self.working = ClassGuess(self.notice, self._redraw), WorkingBox(self.notice)
        self.children = [self.menu, self.notice, self.guess, self.chart, self.assume, self.working]
        self.hide()

    def show(self, moment: Moment, only_page: str = "") -> None:
        if self._moment is None or _question(moment) != _question(self._moment):
            self.guess.step = GUESS
        self._moment, self._only_page = moment, only_page
        with self.notice.guard():
            self._redraw()

    def midway(self, moment: Moment) -> None:
        """Few figures hold inside a move, and none is left up that has stopped holding."""
        view, before = moment.view, moment.state.previous
        if isinstance(view, RushView) and len(view.exits) == view.game.exits:
            self.show(moment, "Next driver" if moment.declaring else "Exit lanes")
        elif isinstance(view, WindowView) and before and not self.board.game.guessing:
            self.show(moment._replace(view=before.seen_by(view.seat), state=before))
        else:
            self.hide()

    def moving(self) -> None:
        self.add_class("cardlib-stale")

    def hide(self) -> None:
        self._moment = None
        self._clear("The odds appear when it is someone's move.")

    def _clear(self, words: str) -> None:
        self.chart.clear(words)
        self.working.offer({})
        self.guess.forget()
        for part in (self.menu, self.guess, self.assume):
            reveal(part, False)

    def _picked(self) -> None:
        self._favourite = self.menu.values["page"]
        self._redraw()

    def _redraw(self) -> None:
        self.remove_class("cardlib-stale")
        try:
            if self._moment:
                self._draw(self._moment)
        except BadInput as reason:  # no fault of the reader's, so it is said calmly
            self._clear(str(reason))
            reveal(self.menu, not self.board.game.guessing)

    def _draw(self, moment: Moment) -> None:
        asking, when_able = self.board.game.guessing, self.assume.values["able"]
        pages = [self._only_page] if self._only_page else odds_pages.pages_at(moment.view)
        name = self._favourite if self._favourite in pages and not asking else pages[0]
        self.menu.lay_out([Control("menu", "page", "Chart", name, pages)])
        reveal(self.menu, not asking)
        reveal(self.guess, asking)
        reveal(self.assume, name in odds_pages.HEAT_MAPS)
        if asking and self._only_page:
            raise BadInput("The class can guess once this move is complete.")
        if asking:
            moment = moment._replace(selected=self.guess.ask(moment, when_able))
            if self.guess.step == GUESS:
                self.chart.clear()
                self.working.offer({})
                return
        if isinstance(moment.view, WindowView):
            page, key = odds_pages.window_page(name, moment, when_able), ""
        else:
            page, key = odds_pages.rush_page(name, moment), odds_pages.seat_key(moment.names)
        self.chart.show(page.chart)
        self.working.offer(page.subjects, key)


def _question(moment: Moment) -> tuple[Any, ...]:
    return id(moment.state), moment.view.seat, moment.selected
