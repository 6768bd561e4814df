"""Open any figure into its count, beside a simulation that closes in on it."""

from collections.abc import Collection, Mapping
from html import escape
from typing import Any

import ipywidgets

from cardlib.widgets.parts.chart_box import ChartBox
from cardlib.widgets.parts.column import Column
from cardlib.widgets.parts.form import Control, Form
from cardlib.widgets.parts.look import reveal
from cardlib.widgets.parts.notice import Notice


class WorkingBox(Column):
    """Closed, it computes nothing."""

    def __init__(self, notice: Notice) -> None:
        self._seed, self._key = 0, ""
        self._subjects: Mapping[str, Any] = {}
        self.notice = notice
        self.switch = ipywidgets.ToggleButton(description="Show the working")
        self.switch.observe(lambda _: notice.guarded(self._draw)(), "value")
        self.form, self.count, self.chart = (
            Form(self.notice, changed=self._draw),
            ipywidgets.HTML(),
            ChartBox(),
        )
        self.again = notice.button("Deal them again", self._deal_again)
        parts = [self.form, self.count.add_class("cl-scroll"), self.chart, self.again]
        self._body = Column(parts, display="none")
        super().__init__([self.switch, self._body], display="none", flex="none")

    def offer(self, subjects: Mapping[str, Any], key: str = "") -> None:
        """`subjects` have `workings()`, by label. `key` says who the seat letters are."""
        self._subjects, self._key = subjects, key
        reveal(self, subjects)
        self._draw()

    def _deal_again(self) -> None:
        self._seed += 1
        self._draw()

    def _draw(self) -> None:
        reveal(self._body, opened := self.switch.value and self._subjects)
        if not opened:
            self.form.lay_out([])
            self.count.value = ""
            self.chart.clear()
            return
        from cardlib.charts.odds import convergence_chart
        from cardlib.odds.tables import convergence

        subject = self._menu("subject", "For", self._subjects)
        found = self._subjects[subject.value].workings().values()
        workings = {working.question: working for working in found}
        figure = self._menu("figure", "Figure", workings)
        self.form.lay_out([subject, figure])
        self.count.value = workings[figure.value]._repr_html_() + escape(self._key)
        self.chart.show(convergence_chart(convergence(workings[figure.value], seed=self._seed)))

    def _menu(self, name: str, label: str, choices: Collection[str]) -> Control:
        return Control("menu", name, label, self.form.chosen(name, choices), [*choices], wide=True)
