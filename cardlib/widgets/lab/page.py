"""What the lab's tabs share: each names a study for the chosen rules, and draws it as it fills."""

from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple

import ipywidgets
import pandas as pd

from cardlib.charts.theme import Chart
from cardlib.errors import BadInput
from cardlib.games import Game
from cardlib.lab import readable
from cardlib.lab.studies import Study
from cardlib.widgets.lab.settings import Choice, Settings
from cardlib.widgets.parts.chart_box import ChartBox
from cardlib.widgets.parts.column import Column
from cardlib.widgets.parts.files import chart_download, table_download
from cardlib.widgets.parts.form import Form
from cardlib.widgets.parts.look import notices, reveal, row, stack
from cardlib.widgets.parts.notice import Notice

Plan = Callable[[], Study]  # called in the background, as it may load the fast engine


class Lab(NamedTuple):
    """What a page may ask of the lab."""

    settings: Settings
    notice: Notice
    run: Callable[[], None]
    choose: Callable[[Game[Any]], None]  # other rules, to compare
    replay: Callable[[pd.DataFrame, int], None]
    watch: Callable[[Any], None]  # a typical game of a verdict


class Page(Column):
    title: ClassVar[str]
    in_words: ClassVar[bool] = False  # is the table shown under the charts?
    form_first: ClassVar[bool] = True

    def __init__(self, lab: Lab) -> None:
        self.lab, self.notice = lab, lab.notice
        self.form, self.box = Form(self.notice, changed=lab.run), ChartBox()
        self.table: pd.DataFrame | None = None
        self._words, self._resting = ipywidgets.HTML(), ipywidgets.HTML()
        name = self.title.lower().replace(" ", "-")
        self.table_file = table_download("Download the table", f"{name}.csv", self._flat)
        self.chart_file = chart_download("Download the charts", f"{name}.html", self._figures)
        self._boxes = [self.box]
        downloads = row(self.table_file, self.chart_file)
        self._results = stack(*self.parts(), self._words, downloads)
        shown = [self._resting, self._results]
        parts = [self.form, *shown] if self.form_first else [*shown, self.form]
        super().__init__(parts, "cl-stack cardlib-page")
        self.clear()

    def parts(self) -> list[ipywidgets.Widget]:
        """What shows the results. They are hidden while there are none."""
        return [self.box]

    def plan(self, choice: Choice) -> Plan | Study | str:
        """The study to run, or one that has been run, or a sentence on why there is none."""
        raise NotImplementedError

    def ask_again(self) -> None:
        """Run again was pressed. Only a page that waits to be asked has anything to do."""

    def charts(self, table: pd.DataFrame) -> list[Chart]:
        raise NotImplementedError

    def draw(self, study: Any) -> None:
        self.table, self._resting.value = study.table(), ""
        reveal(self._results, True)
        for box, chart in zip(self._boxes, self.charts(self.table), strict=True):
            box.show(chart)
        if self.in_words:
            words = readable(self.table)
            words.attrs.clear()  # the chart's caption has said it
            scroller = '<div class="cl-scroll" tabindex="0" role="group" aria-label="Measures">'
            self._words.value = f"{scroller}{words._repr_html_()}</div>"

    def clear(self, words: str = "") -> None:
        self.table, self._words.value = None, ""
        self._resting.value = words and notices([words], "info")
        reveal(self._results, False)
        for box in self._boxes:
            box.clear()

    def drawn(self) -> pd.DataFrame:
        if self.table is None:
            raise BadInput("No games have finished yet.")
        return self.table

    def _figures(self) -> list[Chart]:
        return [box.figure for box in self._boxes if box.figure]

    def _flat(self) -> pd.DataFrame:
        """With the source on each row, as a file loses the caption."""
        table = self.drawn()
        source = {"rules": "game", "rules before": "before", "bots": "bots", "seed": "seed"}
        facts = {name: table.attrs[fact] for name, fact in source.items() if fact in table.attrs}
        facts |= {"source": "simulated, partial" if table.attrs["partial"] else "simulated"}
        new = {name: str(fact) for name, fact in facts.items() if name not in table}
        return table.reset_index(drop=not table.index.name).assign(**new)
