"""Upload or paste a class's paper games, and see them beside the simulation."""

from collections.abc import Callable
from functools import partial
from html import escape
from itertools import count
from typing import NamedTuple

import ipywidgets
import pandas as pd

from cardlib.bots import bot_label
from cardlib.charts.playtests import fun_chart, minutes_chart, outcomes_chart, turns_chart
from cardlib.charts.theme import Chart
from cardlib.errors import BadInput, counted
from cardlib.lab.studies import Simulation
from cardlib.paths import shipped
from cardlib.playtests.log import MOST_BYTES, PlaytestLog, read_playtests
from cardlib.playtests.rule_sets import SIMULATED_GAMES, Beside, known_set, rule_sets, who_played
from cardlib.widgets.parts.background import Background
from cardlib.widgets.parts.chart_box import ChartBox
from cardlib.widgets.parts.downloads import chart_download, table_download
from cardlib.widgets.parts.files import Download, File, Upload
from cardlib.widgets.parts.form import Control, Form
from cardlib.widgets.parts.look import dressed, notices, reveal, row, stack
from cardlib.widgets.parts.notice import Notice

PASTED, EXAMPLE = "pasted rows", "the simulated example"
MOST_SHOWN = 200

_KINDS = ".csv,.tsv,.txt,.xlsx,.xls,.ods,.zip,.numbers"
_BOTS = {name: f"{bot_label(name)}s".capitalize() for name in ("greedy", "counter", "random")}
_HOW = """<style>
.cardlib-log .cardlib-charts.cl-columns {
  grid-template-columns: repeat(auto-fit, minmax(min(100%, 28em), 1fr)) }
.cardlib-log details > .cl-scroll { max-height: 18em; scrollbar-gutter: stable }
.cardlib-log .cardlib-games :is(td, th) { white-space: nowrap }
.cardlib-log li, .cardlib-log .cardlib-source { overflow-wrap: anywhere }
.cardlib-log ul { margin: 0; padding-left: 1.4em }
</style>
Write down each paper game as a row of the template, or of an online form with the same headings.
Then upload the spreadsheets or paste their rows. Everything that you add is counted together."""


class _Source(NamedTuple):
    data: bytes
    log: PlaytestLog


class ClassLog(ipywidgets.VBox):  # type: ignore[misc]
    """A class's games, gathered from files and pastes. `playtests` is their log, or None."""

    def __init__(self) -> None:
        self.playtests: PlaytestLog | None = None
        self._sources: dict[str, _Source] = {}
        self._notice, self._summary = Notice(), ipywidgets.HTML()
        self._background, self._list = Background(self._notice), stack()
        guarded = self._notice.guarded
        hint = "Copy the cells from a spreadsheet, with their headings"
        self._paste = Form(
            [
                Control(
                    "text", "rows", "Or paste rows", "", placeholder=hint, longest=MOST_BYTES + 1
                ),
                Control("button", "add", "Add these rows", act=guarded(self._add_pasted)),
            ]
        )
        self._choices = Form(changed=guarded(self._simulate))
        self._charts = {name: ChartBox() for name in ("turns", "outcomes", "minutes", "fun")}
        self._panels = {name: stack(box, classes="cl-panel") for name, box in self._charts.items()}
        self._example = self._notice.button("Try a simulated example", self._show_example)
        ways_in = row(
            Upload("Upload logs", self._uploaded, _KINDS, MOST_BYTES, True, look="primary"),
            Download("Download the template", lambda: ("playtests.csv", _shipped("template.csv"))),
            self._example,
        )
        downloads = row(
            table_download("Download the games", "games.csv", self._games),
            table_download("Download problems and notes", "problems.csv", self._remarks),
            chart_download("Download the charts", "class-log.html", self._figures),
            self._notice.button("Start again", partial(self._read, {}), "link"),
        )
        self._comparison = stack(
            self._choices,
            self._background,
            dressed(ipywidgets.Box(list(self._panels.values())), "cl-columns cardlib-charts"),
        )
        self._found = stack(self._summary, self._list, downloads, classes="cl-panel")
        adding = stack(ipywidgets.HTML(_HOW), ways_in, self._paste, classes="cl-panel")
        super().__init__([adding, self._notice, self._found, self._comparison])
        dressed(self, "cl-stack cardlib-log")
        self._read({})

    def add(self, files: list[File]) -> None:
        """Count these with the earlier ones. A source that is here already counts once."""
        sources = {name: each for name, each in self._sources.items() if name != EXAMPLE}
        before, remarks = len(sources), []
        for given, data in files:
            try:
                new = _Source(data, read_playtests((given, data)))
            except BadInput as error:
                remarks.append(str(error))
                continue
            if twin := next((name for name, old in sources.items() if _same(old, new)), None):
                remarks.append(f"Not added again: the games in {given} are here, as {twin}.")
                continue
            names = (given if number == 1 else f"{given} ({number})" for number in count(1))
            name = next(name for name in names if name not in sources)
            remarks += [
                f"Every game in {earlier} is in {name} too. If it is an older copy, remove it."
                for earlier, old in sources.items()
                if _holds(new.log, old.log)
            ]
            sources[name] = new
        if len(sources) > before:
            self._read(sources)
        self._notice.value = notices(remarks)

    def remove(self, name: str) -> None:
        self._read({other: each for other, each in self._sources.items() if other != name})

    def close(self) -> None:
        self._background.close()
        super().close()

    def _uploaded(self, files: list[File]) -> None:
        with self._notice.guard():
            self.add(files)

    def _add_pasted(self) -> None:
        text, before = self._paste.values["rows"], self._sources
        if not text.strip():
            raise BadInput("Paste some rows into the box first, with their headings.")
        self.add([(PASTED, text.encode(errors="replace"))])
        if self._sources is not before:
            self._paste.show(rows="")

    def _show_example(self) -> None:
        data = _shipped("simulated-example.csv")
        self._read(self._sources or {EXAMPLE: _Source(data, read_playtests(data))})

    def _games(self) -> pd.DataFrame | None:
        return self.playtests.as_recorded() if self.playtests else None

    def _remarks(self) -> pd.DataFrame | None:
        if self.playtests is None:
            return None
        kinds = {"problem": self.playtests.problems, "note": self.playtests.notes}
        return pd.concat(kinds, names=["kind"]).reset_index("kind")

    def _figures(self) -> list[Chart]:
        return [box.figure for box in self._charts.values() if box.figure is not None]

    def _read(self, sources: dict[str, _Source]) -> None:
        files = [(name, each.data) for name, each in sources.items()]
        log = self.playtests = read_playtests(files) if files else None
        self._sources = sources
        self._summary.value = _summary(log) if log else ""
        self._list.children = [self._line(name, each.log) for name, each in sources.items()]
        reveal(self._example, not log)  # it never mixes with real games
        reveal(self._found, log)
        reveal(self._comparison, log and len(log.games))
        sets = sorted(rule_sets(log).values() if log else (), key=lambda each: each.game is None)
        menu = {each.name: f"{each.name}: {counted(len(each.games), 'game')}" for each in sets}
        chosen = {"rules": None, "bots": "greedy"} | self._choices.values
        first = chosen["rules"] if chosen["rules"] in menu else next(iter(menu), None)
        self._choices.lay_out(
            [
                Control("menu", "rules", "Set these paper games", first, menu, wide=True),
                Control("chips", "bots", "beside the same rules played by", chosen["bots"], _BOTS),
            ]
        )
        for name, draw in (("minutes", minutes_chart), ("fun", fun_chart)):
            self._show(name, partial(draw, log) if log else None)
        self._simulate()

    def _line(self, name: str, log: PlaytestLog) -> ipywidgets.Widget:
        words = f"<b>{escape(name)}</b>: {counted(len(log.games), 'game')}"
        remove = self._notice.button("Remove", partial(self.remove, name), "link")
        remove.tooltip = f"Remove {name}"
        return row(ipywidgets.HTML(words), remove, classes="cardlib-source")

    def _simulate(self) -> None:
        self._background.stop()
        for name in ("turns", "outcomes"):
            self._show(name, None)
        if self.playtests is None or self.playtests.games.empty:
            return
        try:
            played, game = known_set(self.playtests, self._choices.values["rules"])
        except BadInput as why_not:
            return self._say("turns", str(why_not))
        study = Simulation(game, self._choices.values["bots"], SIMULATED_GAMES, 0, "auto")

        def done(_stopped: bool) -> None:
            if study.has_results():  # after Stop, the captions give the smaller number of games
                beside = Beside(played, study.table())
                self._show("turns", partial(turns_chart, beside))
                self._show("outcomes", partial(outcomes_chart, beside))

        self._background.start(study.steps(), lambda _: None, done)

    def _show(self, name: str, draw: Callable[[], Chart] | None) -> None:
        if draw is None:
            return self._say(name, "")
        try:
            self._charts[name].show(draw())
            reveal(self._panels[name], True)
        except BadInput as why_not:
            self._say(name, str(why_not))

    def _say(self, name: str, words: str) -> None:
        self._charts[name].clear(words)
        reveal(self._panels[name], words)


def _shipped(name: str) -> bytes:
    return (shipped("data") / "playtests" / name).read_bytes()


def _same(old: _Source, new: _Source) -> bool:
    """Also when a file was uploaded and then pasted, or saved again in another format."""
    reasons = [list(each.log.problems["reason"]) for each in (old, new)]
    return bool(old.log.games.equals(new.log.games) and reasons[0] == reasons[1])


def _holds(new: PlaytestLog, old: PlaytestLog) -> bool:
    """As when a form's answers are downloaded a second time, with more at the end."""
    start = new.games.head(len(old.games)).reindex(columns=old.games.columns)
    return len(old.games) > 1 and bool(start.astype("string").equals(old.games.astype("string")))


def _summary(log: PlaytestLog) -> str:
    bots = "" if who_played(log.games) == "the class" else " Bots played these games, not people."
    games = log.as_recorded().dropna(axis="columns", how="all").head(MOST_SHOWN)
    table = (
        games.astype("string").fillna("").to_html(index=False, border=0, classes="cardlib-games")
    )
    return (
        f'<p role="status"><b>{log}</b>{bots}</p>'
        + _folded("Problems: these were left out", log.problems, _listed(log.problems), True)
        + _folded("Notes: what was mended or skipped", log.notes, _listed(log.notes))
        + _folded("The games", log.games, table)
    )


def _listed(remarks: pd.DataFrame) -> str:
    items = []
    for file, line, column, reason in remarks.head(MOST_SHOWN).astype("string").fillna("").values:
        place = ", ".join(filter(None, [file, line and f"line {line}", column]))
        items.append(f'<li><span class="cl-quiet">{escape(place)}:</span> {escape(reason)}</li>')
    return f"<ul>{''.join(items)}</ul>"


def _folded(title: str, table: pd.DataFrame, content: str, is_open: bool = False) -> str:
    if table.empty:
        return ""
    size = f"the first {MOST_SHOWN} of {len(table):,}" if len(table) > MOST_SHOWN else len(table)
    return (
        f"<details{' open' * is_open}><summary>{title} ({size})</summary>"
        f'<div class="cl-scroll" tabindex="0" role="group" aria-label="{title}">{content}</div>'
        "</details>"
    )
