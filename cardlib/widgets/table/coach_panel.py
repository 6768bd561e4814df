"""The coach beside the live table: a hint during a game, and a review after it."""

from collections.abc import Callable, Iterator
from html import escape
from typing import Any

import ipywidgets

from cardlib.coach.hints import Hint, hint_steps
from cardlib.coach.judging import TurningPoint
from cardlib.coach.reasons import move_in_words
from cardlib.coach.reviews import Review, review_steps
from cardlib.games.state import State
from cardlib.running import Steps
from cardlib.widgets.parts.chart_box import ChartBox
from cardlib.widgets.parts.form import Control, Form
from cardlib.widgets.parts.look import reveal, row, stack
from cardlib.widgets.table.board import Board
from cardlib.widgets.table.panel import Moment, Panel


class CoachPanel(Panel):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._moment: Moment | None = None
        self._hinted: Moment | None = None  # what the hint on show, or on its way, is for
        self._review: Review | None = None
        self._reviewed: State | None = None  # likewise: the end of a line of play
        self.words, self.story = ipywidgets.HTML(), ipywidgets.HTML()
        self.chart = ChartBox()
        button = self.notice.button
        self.hint_button = button("Hint", self._hint, flex="1 1 auto")
        self.review_button = button("Review the game", self._start_review, flex="1 1 auto")
        self.back_button = button("Back to the reviewed game", self._back_to_review)
        self.try_button = button("Try the other move", self._try_other)
        self.points = Form(self.notice, changed=self._picked)
        self._choices = row(button("Go there", self._go_there), self.try_button)
        self.review_box = stack(self.points, self.story, self._choices, self.chart)
        top = row(self.hint_button, self.review_button, classes="cardlib-sticky")
        below = [self.words, self.back_button, self.review_box]
        self.children = [top, self.background, self.notice, *below]
        self._forget_review()
        self.moving()

    def show(self, moment: Moment) -> None:
        view, hinted, self._moment = moment.view, self._hinted, moment
        if not self._review and self._reviewed is not moment.latest:
            self._forget_review()
        self._show_review_if_it_applies()
        self.hint_button.disabled = view.to_move is None or view.to_move != view.seat
        self.review_button.disabled = not (moment.latest.is_over and moment.latest.previous)
        if not (hinted and hinted.state is moment.state and hinted.view.seat == view.seat):
            self._forget_hint()
            self._say("" if self._reviewed is moment.latest else self._invitation(moment))

    def moving(self) -> None:
        """The table has left the position, so a hint for it would mislead."""
        self._moment = None
        self.hint_button.disabled = self.review_button.disabled = True
        self._forget_hint()
        self._show_review_if_it_applies()
        self._say("" if self._reviewed else "The coach waits for the table to come to rest.")

    hide = moving

    def midway(self, moment: Moment) -> None:
        """Nobody has a move to choose inside a move."""

    def new_game(self) -> None:
        super().new_game()
        self._forget_review()

    def _invitation(self, moment: Moment) -> str:
        if not self.review_button.disabled:
            return "Review shows where this game turned, and why. It looks at every hand."
        later = "When the game is over, Review shows where it turned."
        if self.hint_button.disabled:
            return f"Hints are for your own move, with your cards showing. {later}"
        return f"Hint weighs your moves, using only what you can see. {later}"

    def _hint(self) -> None:
        if moment := self._moment:
            self.background.stop()
            self._hinted = moment
            self._run(hint_steps(moment.view, names=moment.names), self._show_hint)

    def _show_hint(self, hint: Hint) -> None:
        self.words.value = hint._repr_html_()

    def _forget_hint(self) -> None:
        if self._hinted:
            self._hinted = None
            self.background.stop()

    def _start_review(self) -> None:
        if moment := self._moment:
            self.background.stop()
            self._forget_review()
            self._hinted, self._reviewed = None, moment.latest
            steps = review_steps(moment.latest, names=moment.names)
            self._run(steps, self._show_review)

    def _show_review(self, review: Review) -> None:
        from cardlib.charts.coach import review_chart  # a hint should not wait for plotly

        self._review = review
        self.chart.show(review_chart(review, height=200))
        titles = {at: f"{at}. {point.title}" for at, point in enumerate(review.turning_points, 1)}
        choices = {0: "Pick one to go there", **titles}
        self.points.lay_out([Control("menu", "point", "Turning point", 0, choices)] * bool(titles))
        self._show_review_if_it_applies()

    def _show_review_if_it_applies(self) -> None:
        """A review is of one line of play, and waits out of sight while another is on the table."""
        applies = self._reviewed is self.board.game.timeline.line[-1]
        reveal(self.review_box, self._review and applies)
        reveal(self.back_button, self._review and not applies)

    def _back_to_review(self) -> None:
        if self._reviewed:
            self.board.pause_at(self._reviewed)
            self._go_there()

    def _forget_review(self) -> None:
        if self._reviewed and not self._review:
            self.background.stop()
        self._review = self._reviewed = None
        self.points.lay_out([])
        self.chart.clear()
        self._picked()
        self._show_review_if_it_applies()

    def _picked(self) -> None:
        point = self._point()
        reveal(self._choices, point)
        self.story.value = escape(point.story) if point else ""
        if point and self._review:
            other = point.other and move_in_words(point.other, self._review.names)
            self.try_button.tooltip = other or ""
            reveal(self.try_button, other)
            self._go_there()

    def _point(self) -> TurningPoint | None:
        number: int = self.points.values.get("point", 0)
        return self._review.turning_points[number - 1] if self._review and number else None

    def _go_there(self) -> None:
        if point := self._point():
            self.board.pause_at(point.before)

    def _try_other(self) -> None:
        if (point := self._point()) and point.other:
            self.board.pause_at(point.before.apply(point.other))

    def _run(self, steps: Steps[Any], show: Callable[[Any], None]) -> None:
        def work() -> Iterator[Any]:
            yield (yield from steps)

        def done(stopped: bool) -> None:
            if stopped:
                self._hinted = None
                self._reviewed = self._reviewed if self._review else None
                self._say("Stopped before there was an answer.")

        self._say("")
        self.background.start(work(), show, done)

    def _say(self, words: str) -> None:
        self.words.value = escape(words)
