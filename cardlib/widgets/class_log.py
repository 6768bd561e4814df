"""Upload or paste a class's paper games, and see them beside the simulation."""

from collections.abc import Callable
from functools import partial
from html import escape

import ipywidgets
import pandas as pd

from cardlib.charts.playtests import fun_chart, minutes_chart, outcomes_chart, turns_chart
from cardlib.charts.theme import Chart
from cardlib.errors import BadInput, counted, in_words
from cardlib.lab.runs import Run
from cardlib.lab.workers import fill
from cardlib.paths import shipped
from cardlib.playtests.log import MOST_BYTES, PlaytestLog, read_playtests
from cardlib.playtests.rule_sets import SIMULATED_GAMES, Beside, known_set, rule_sets, who_played
from cardlib.widgets.parts.background import Background
from cardlib.widgets.parts.chart_box import ChartBox
from cardlib.widgets.parts.downloads import chart_download, table_download
from cardlib.widgets.parts.files import Download, File, Upload
from cardlib.widgets.parts.notice import Notice

PASTED, EXAMPLE = "pasted text", "simulated-example.csv"
MOST_SHOWN = 200

_HOW = (
    "Record each paper game as a row of the template, or of a form with the same headings. "
    f"Then upload CSV, TSV or XLSX files ({MOST_BYTES // 10**6} MB in all), or paste the rows."
)
_STYLE = """<style>
.cardlib-log .widget-html-content { line-height: 1.4; min-width: 0; overflow-wrap: anywhere }
.cardlib-log-table td, .cardlib-log-table th { padding: 1px 8px; text-align: left }
.cardlib-log-table summary { cursor: pointer }
</style>"""
_WRAPS = {"flex_flow": "row wrap", "align_items": "center", "grid_gap": "4px"}


class ClassLog(ipywidgets.VBox):  # type: ignore[misc]
    """`playtests` is the log that has been read so far, or None."""

    def __init__(self) -> None:
        self.playtests: PlaytestLog | None = None
        self._files: dict[str, bytes] = {}
        self._notice, self._summary = Notice(), ipywidgets.HTML()
        self._background = Background(self._notice)
        self._paste = ipywidgets.Textarea(
            description="Or paste",
            placeholder="Copy the cells from a spreadsheet, headings included",
            rows=2,
            layout={"flex": "1 1 300px"},
        )
        self._rule_set = ipywidgets.Dropdown(description="Rule set", layout={"width": "36em"})
        self._bots = ipywidgets.Dropdown(
            description="Bots", options=["greedy", "counter", "random"], layout={"width": "15em"}
        )
        for choice in (self._rule_set, self._bots):
            choice.observe(self._chosen, "value")
        self._charts = {name: ChartBox() for name in ("turns", "outcomes", "minutes", "fun")}
        self._results = ipywidgets.VBox(self._result_rows(), layout={"display": "none"})
        ways_in = [
            Download("Download the template", lambda: ("playtests.csv", _shipped("template.csv"))),
            Upload("Upload logs", self.add, ".csv,.tsv,.txt,.xlsx", MOST_BYTES, multiple=True),
            self._button("Show a simulated example", self._show_example),
        ]
        pasting = [self._paste, self._button("Read pasted rows", self._read_pasted)]
        super().__init__(
            [
                ipywidgets.HTML(_STYLE + _HOW),
                ipywidgets.HBox(ways_in, layout=_WRAPS),
                ipywidgets.HBox(pasting, layout=_WRAPS),
                self._notice,
                self._summary,
                self._results,
            ]
        )
        self.add_class("cardlib-log")

    def add(self, files: list[File]) -> None:
        """Read these with the earlier files. One of the same name replaces its earlier self."""
        self._notice.say("")
        earlier = {name: data for name, data in self._files.items() if name != EXAMPLE}
        read_playtests(files)  # if none can be read, say so and keep what is on screen
        again = [name for name, _ in files if name in earlier]
        self._read(earlier | dict(files), f" Replaced the earlier {in_words(again)}." * bool(again))

    def _result_rows(self) -> list[ipywidgets.Widget]:
        def card(name: str) -> ipywidgets.VBox:
            box = self._charts[name]
            save = chart_download(f"Download the {name} chart", f"{name}.html", lambda: box.figure)
            return ipywidgets.VBox([box, save], layout={"flex": "1 1 440px", "margin": "6px 10px"})

        self._cards = {name: card(name) for name in self._charts}
        tools = [
            table_download("Download the games", "games.csv", self._games),
            table_download("Download problems and notes", "problems.csv", self._remarks),
            self._button("Start again", self._clear),
        ]
        return [
            ipywidgets.HBox(tools, layout=_WRAPS),
            ipywidgets.HBox([self._rule_set, self._bots], layout=_WRAPS),
            self._background,
            ipywidgets.HBox(list(self._cards.values()), layout={"flex_flow": "row wrap"}),
        ]

    def _button(self, label: str, act: Callable[[], None]) -> ipywidgets.Button:
        return self._notice.button(label, act, width="auto")

    def _read_pasted(self) -> None:
        if not self._paste.value.strip():
            raise BadInput("Paste some rows into the box first, with their headings.")
        self.add([(PASTED, self._paste.value.encode(errors="replace"))])

    def _show_example(self) -> None:
        if self._files.keys() - {EXAMPLE}:
            raise BadInput("The example never mixes with real games: press Start again first.")
        self._read({EXAMPLE: _shipped(EXAMPLE)})

    def _clear(self) -> None:
        self._background.stop()
        self.playtests, self._files = None, {}
        self._summary.value, self._results.layout.display = "", "none"

    def _games(self) -> pd.DataFrame | None:
        return self.playtests.as_recorded() if self.playtests else None

    def _remarks(self) -> pd.DataFrame | None:
        if self.playtests is None:
            return None
        kinds = {"problem": self.playtests.problems, "note": self.playtests.notes}
        return pd.concat(kinds, names=["kind"]).reset_index("kind")

    def _read(self, files: dict[str, bytes], remark: str = "") -> None:
        log = read_playtests(list(files.items()))
        self.playtests, self._files = log, files
        origin = f"From {counted(len(files), 'file') if len(files) > 3 else in_words(list(files))}."
        if who_played(log.games) != "the class":
            origin += " Bots played these games, not people."
        self._summary.value = (
            f'<div role="status"><b>{log}</b> {escape(origin + remark)}</div>'
            + _folded("Problems: these rows were left out", log.problems, is_open=True)
            + _folded("Notes: what was mended or skipped", log.notes)
            + _folded("The games", log.as_recorded())
        )
        self._results.layout.display = None
        for name, draw in (("minutes", minutes_chart), ("fun", fun_chart)):
            self._show(name, partial(draw, log))
        sets = sorted(rule_sets(log).values(), key=lambda each: each.game is None)
        self._rule_set.unobserve(self._chosen, "value")
        self._rule_set.options = [
            (f"{each.name}: {counted(len(each.games), 'game')}", each.name) for each in sets
        ]
        self._rule_set.index = 0 if sets else None
        self._rule_set.observe(self._chosen, "value")
        self._simulate(log)

    def _chosen(self, _: object) -> None:
        with self._notice.guard():
            if self.playtests:
                self._simulate(self.playtests)

    def _simulate(self, log: PlaytestLog) -> None:
        self._background.stop()
        for name in ("turns", "outcomes"):
            self._say(name, "")
        try:
            played, game = known_set(log, self._rule_set.value)
        except BadInput as why_not:
            return self._say("turns", str(why_not))
        run = Run(game, self._bots.value, SIMULATED_GAMES, seed=0, engine="auto")

        def show(_: None) -> None:
            words = f"Bots have played {run.done:,} of {run.games:,} games by the same rules."
            self._background.progress(run.done / run.games, words)

        def done(stopped: bool) -> None:
            if run.done:  # after Stop, the captions give the smaller number of games
                beside = Beside(played, run.table())
                self._show("turns", partial(turns_chart, beside))
                self._show("outcomes", partial(outcomes_chart, beside))

        self._background.start(fill([run]), show, done)

    def _show(self, name: str, draw: Callable[[], Chart]) -> None:
        try:
            self._charts[name].show(draw())
            self._cards[name].children[1].layout.display = None
        except BadInput as why_not:
            self._say(name, str(why_not))

    def _say(self, name: str, words: str) -> None:
        self._charts[name].clear(words)
        self._cards[name].children[1].layout.display = "none"


def _shipped(name: str) -> bytes:
    return (shipped("data") / "playtests" / name).read_bytes()


def _folded(title: str, table: pd.DataFrame, is_open: bool = False) -> str:
    if table.empty:
        return ""
    shown = table.head(MOST_SHOWN).astype("string").fillna("")
    count = f"the first {MOST_SHOWN} of {len(table):,}" if len(table) > MOST_SHOWN else len(table)
    return (
        f'<details class="cardlib-log-table"{" open" * is_open}><summary>{title} ({count})'
        f'</summary><div tabindex="0" role="group" aria-label="{title}" '
        f'style="max-height: 220px; overflow: auto">{shown.to_html(index=False, border=0)}'
        "</div></details>"
    )
