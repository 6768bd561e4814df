"""The coach beside the live table: a hint during a game, and a review after it."""

from collections.abc import Callable, Iterator
from html import escape
from typing import Any

import ipywidgets

from cardlib.bots import engines
from cardlib.charts.coach import review_chart
from cardlib.coach.hints import Hint, hint_steps
from cardlib.coach.judging import TurningPoint
from cardlib.coach.measuring import Steps, usual_bot
from cardlib.coach.reasons import move_in_words
from cardlib.coach.reviews import Review, review_steps
from cardlib.games.state import State
from cardlib.widgets.parts.background import Background
from cardlib.widgets.parts.chart_box import ChartBox
from cardlib.widgets.parts.notice import Notice
from cardlib.widgets.parts.working_box import reveal
from cardlib.widgets.table.panel import Moment, Panel


class CoachPanel(Panel):
    def __init__(self, go_to: Callable[[State], None]) -> None:
        super().__init__(go_to)
        self._moment: Moment | None = None
        self._hinted: Moment | None = None  # what the hint on show, or on its way, is for
        self._review: Review | None = None
        self._reviewed: State | None = None  # likewise
        self.notice, self.words, self.story = Notice(), ipywidgets.HTML(), ipywidgets.HTML()
        self.work, self.chart = Background(self.notice), ChartBox()
        self.hint_button = self._button("Hint", self._hint)
        self.review_button = self._button("Review the game", self._start_review)
        self.go_button = self._button("Go there", self._go_there)
        self.try_button = self._button("Try the other move", self._try_other)
        self.points = ipywidgets.Dropdown(description="Turning point")
        self.points.style.description_width = "auto"
        self.points.observe(self._picked, "value")
        self._choices = ipywidgets.HBox([self.go_button, self.try_button])
        title, plot, caption = self.chart.children
        self.chart.children = [title, plot, self.points, self._choices, self.story, caption]
        buttons = ipywidgets.HBox([self.hint_button, self.review_button])
        self.children = [buttons.add_class("cardlib-sticky"), self.work, self.notice, self.words]
        self.children += (self.chart,)
        self._forget_review()
        self.moving()

    def show(self, moment: Moment) -> None:
        view, hinted, self._moment = moment.view, self._hinted, moment
        if self._reviewed and self._reviewed.line()[0] is not moment.state.line()[0]:
            self._forget_review()
        self.hint_button.disabled = view.to_move is None or view.to_move != view.seat
        self.review_button.disabled = not (moment.latest.is_over and moment.latest.previous)
        if not (hinted and hinted.state is moment.state and hinted.view.seat == view.seat):
            self._forget_hint()
            self._say("" if self._reviewed else self._invitation(moment))

    def moving(self) -> None:
        """The table has left the position, so a hint for it would mislead."""
        self._moment = None
        self.hint_button.disabled = self.review_button.disabled = True
        self._forget_hint()
        self._say("" if self._reviewed else "The coach waits for the table to come to rest.")

    hide = moving

    def midway(self, moment: Moment) -> None:
        """Nobody has a move to choose inside a move."""

    def close(self) -> None:
        if work := getattr(self, "work", None):
            work.close()
        super().close()

    def _invitation(self, moment: Moment) -> str:
        if not self.review_button.disabled:
            return "Review shows where this game turned, and why. It looks at every hand."
        later = "When the game is over, Review shows where it turned."
        if self.hint_button.disabled:
            return f"Hints are for your own move, with your cards showing. {later}"
        return f"Hint weighs your moves, using only what you can see. {later}"

    def _hint(self) -> None:
        if moment := self._moment:
            self.work.stop()
            self._hinted = moment
            self._run(hint_steps(moment.view, names=moment.names), "Thinking…", self._show_hint)

    def _show_hint(self, hint: Hint) -> None:
        self.words.value = hint._repr_html_()

    def _forget_hint(self) -> None:
        if self._hinted:
            self._hinted = None
            self.work.stop()

    def _start_review(self) -> None:
        if moment := self._moment:
            self.work.stop()
            self._forget_review()
            self._hinted, self._reviewed = None, moment.latest
            steps = review_steps(moment.latest, names=moment.names)
            self._run(steps, "Reviewing…", self._show_review)

    def _show_review(self, review: Review) -> None:
        self._review = review
        self.chart.show(review_chart(review, height=200))
        titles = [f"{at}. {point.title}" for at, point in enumerate(review.turning_points, 1)]
        places = [(title, place) for place, title in enumerate(titles)]
        self.points.options = [("Pick one to go there", None), *places]
        self.points.index = 0
        reveal(self.points, bool(places))
        reveal(self.chart, True)

    def _forget_review(self) -> None:
        if self._reviewed and not self._review:
            self.work.stop()
        self._review = self._reviewed = self.points.value = None
        self.chart.clear()
        self.story.value = ""
        for part in (self.chart, self._choices):
            reveal(part, False)

    def _picked(self, _: Any) -> None:
        with self.notice.guard():
            point = self._point()
            reveal(self._choices, bool(point))
            self.story.value = (
                f"<b>{escape(point.title)}.</b> {escape(point.story)}" if point else ""
            )
            if point and self._review:
                other = point.other and move_in_words(point.other, self._review.names)
                self.try_button.tooltip = other or ""
                reveal(self.try_button, bool(other))
                self._go_there()

    def _point(self) -> TurningPoint | None:
        place = self.points.value
        return self._review.turning_points[place] if self._review and place is not None else None

    def _go_there(self) -> None:
        if point := self._point():
            self._go_to(point.before)

    def _try_other(self) -> None:
        if (point := self._point()) and point.other:
            self._go_to(point.before.apply(point.other))

    def _run(self, steps: Steps[Any], doing: str, show: Callable[[Any], None]) -> None:
        assert self._moment
        game = self._moment.view.game

        def work() -> Iterator[Any]:
            if not engines.is_compiled() and not engines.why_not_fast(game, [usual_bot(game)]):
                yield "Compiling, this once…"
            yield (yield from steps)

        def step(item: Any) -> None:
            if isinstance(item, str):
                self.work.progress(0, item)
            elif isinstance(item, float):
                self.work.progress(item, doing)
            else:
                show(item)

        def done(stopped: bool) -> None:
            if stopped:
                self._hinted = None
                self._reviewed = self._reviewed if self._review else None
                self._say("Stopped before there was an answer.")

        self._say("")
        self.work.start(work(), step, done)

    def _say(self, words: str) -> None:
        self.words.value = escape(words)

    def _button(self, label: str, act: Callable[[], None]) -> ipywidgets.Button:
        return self.notice.button(label, act, flex="1 1 auto")
