"""Open any figure into its count, beside a simulation that closes in on it."""

from collections.abc import Mapping
from html import escape
from typing import Any

import ipywidgets

from cardlib.widgets.parts.chart_box import ChartBox
from cardlib.widgets.parts.look import reveal as reveal
from cardlib.widgets.parts.notice import Notice

FULL_WIDTH = {"width": "auto", "max_width": "420px", "margin": "2px 0", "flex": "none"}


def menu(label: str, options: Any = ()) -> ipywidgets.Dropdown:
    """A labelled drop-down that fits a narrow panel."""
    style = {"description_width": "initial"}
    return ipywidgets.Dropdown(description=label, options=options, layout=FULL_WIDTH, style=style)


def refill(box: Any, options: list[Any], wanted: Any = None) -> None:
    """Give a menu new options, and choose `wanted`, or else what was chosen, if it is there."""
    chosen = [each for each in (wanted, box.value) if each in options]
    box.options = options
    box.value = next(iter(chosen + options), None)


class WorkingBox(ipywidgets.VBox):  # type: ignore[misc]
    """Closed, it computes nothing."""

    def __init__(self, notice: Notice) -> None:
        self._notice, self._seed, self._busy, self._key = notice, 0, False, ""
        self._subjects: Mapping[str, Any] = {}
        self.switch = ipywidgets.ToggleButton(description="Show the working", layout=FULL_WIDTH)
        self.subject, self.figure = menu("For"), menu("Figure")
        self.count, self.chart = ipywidgets.HTML(layout={"margin": "0"}), ChartBox()
        self.again = ipywidgets.Button(description="Deal them again", layout=FULL_WIDTH)
        parts = [self.subject, self.figure, self.count, self.chart, self.again]
        self._body = ipywidgets.VBox(parts, layout={"display": "none", "flex": "none"})
        super().__init__([self.switch, self._body], layout={"display": "none", "flex": "none"})
        self.add_class("cardlib-chart")
        for control in (self.switch, self.subject, self.figure):
            control.observe(self._changed, "value")
        self.again.on_click(self._changed)

    def offer(self, subjects: Mapping[str, Any], key: str = "") -> None:
        """`subjects` have `workings()`, by label. `key` says who the seat letters are."""
        self._subjects, self._key = subjects, key
        reveal(self, subjects)
        self._draw()

    def _changed(self, cause: Any) -> None:
        if not self._busy:
            with self._notice.guard():
                self._seed += cause is self.again
                self._draw()

    def _draw(self) -> None:
        opened = self.switch.value and self._subjects
        reveal(self._body, opened)
        self._busy = True  # refilling a menu calls its observers
        try:
            refill(self.subject, list(self._subjects) if opened else [])
            found = self._subjects[self.subject.value].workings().values() if opened else ()
            workings = {working.question: working for working in found}
            refill(self.figure, list(workings))
        finally:
            self._busy = False
        if opened:
            from cardlib.charts.odds import convergence_chart
            from cardlib.odds.tables import convergence

            working = workings[self.figure.value]
            self.count.value = working._repr_html_() + escape(self._key)
            self.chart.show(convergence_chart(convergence(working, seed=self._seed)))
        elif self.count.value:
            self.count.value = ""
            self.chart.clear()
