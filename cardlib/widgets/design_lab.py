"""The design lab without code: tick a rule, and watch the charts fill in."""

from collections.abc import Iterator, Sequence
from html import escape
from time import perf_counter
from typing import Any, NamedTuple

import ipywidgets
import pandas as pd

from cardlib.bots import Bot, engines
from cardlib.games.base import Game
from cardlib.games.state import State
from cardlib.lab.simulation import replay
from cardlib.lab.studies import Simulation
from cardlib.lab.workers import fill
from cardlib.widgets.lab import pages
from cardlib.widgets.lab.settings import Choice, Settings
from cardlib.widgets.parts.background import Background
from cardlib.widgets.parts.notice import Notice

FIRST_CHART_SECONDS, PROGRESS_SECONDS = 0.1, 0.25


class Step(NamedTuple):
    table: pd.DataFrame | None  # None when only the progress bar moves
    done: int
    games: int


class DesignLab(ipywidgets.VBox):  # type: ignore[misc]
    """Put it last in a cell. `rules` and `bots` are your own classes and functions to offer."""

    def __init__(
        self, game: Game[Any] | None = None, rules: Sequence[type] = (), bots: Sequence[Bot] = ()
    ) -> None:
        self._settings = Settings(game, _as_list(rules), _as_list(bots), self._changed)
        self._notice = Notice()
        self._background, self._replaying = Background(self._notice), Background(self._notice)
        self._games = pages.GamesPage(self._settings, self._changed, self._open_game)
        others = (pages.ReportPage, pages.ComparePage, pages.SweepPage, pages.BotsPage)
        self._pages = [self._games, *[page(self._settings, self._changed) for page in others]]
        self._tabs = ipywidgets.Tab(self._pages, titles=[page.title for page in self._pages])
        self._tabs.observe(lambda _: self._changed(), "selected_index")
        self._again, self._status = pages.button("Run again", self._changed), ipywidgets.HTML()
        self._table_box, self._step = ipywidgets.VBox(), (0, 0)
        status = ipywidgets.HBox([self._background, self._again, self._status])
        results = ipywidgets.VBox([status.add_class("cardlib-status"), self._notice, self._tabs])
        bench = ipywidgets.HBox([self._settings.form, results.add_class("cardlib-results")])
        super().__init__([bench.add_class("cardlib-bench"), self._replaying, self._table_box])
        self.add_class("cardlib-lab")
        self._again.layout.display = "none"
        with self._notice.guard():
            choice = self._settings.choice()
            # A first chart at once, as the fast engine takes a second to load.
            self._games.draw(next(_steps(lambda: Simulation(*choice, "python"))).table)
            self._run(choice, may_compile=False)

    @property
    def table(self) -> pd.DataFrame:
        """The numbers behind the open tab."""
        return self._page.drawn()

    def close(self) -> None:
        if hasattr(self, "_table_box"):
            for part in (self._background, self._replaying, *self._table_box.children):
                part.close()
        super().close()

    @property
    def _page(self) -> pages.Page:
        return self._pages[self._tabs.selected_index]  # type: ignore[no-any-return]

    def _changed(self) -> None:
        with self._notice.guard():
            try:
                self._run(self._settings.choice(), may_compile=True)
            except Exception:
                self._rest("")
                raise

    def _run(self, choice: Choice, may_compile: bool) -> None:
        page, self._step = self._page, (0, 0)
        plan = page.plan(choice)
        if isinstance(plan, str):
            self._rest(plan)
            return

        def steps() -> Iterator[Step | None]:
            yield from _steps(plan)
            fast = not engines.why_not_fast(choice.game, [choice.bot])
            if may_compile and fast and not engines.is_compiled():
                yield None
                engines.compile_ahead()

        def show(step: Step | None) -> None:
            if step is None:
                self._background.progress(1, "Compiling the fast engine, once, for the next run.")
                return
            self._background.progress(
                step.done / step.games, f"{step.done:,} of {step.games:,} games"
            )
            if step.table is not None:
                self._step = step.done, step.games
                page.draw(step.table)

        self._again.layout.display, self._status.value = "none", ""
        self._background.start(steps(), show, self._ended)

    def _ended(self, stopped: bool) -> None:
        done, games = self._step
        words = f"{games:,} games played in all."
        if not done:  # what is on screen belongs to other rules
            self._page.clear()
            words = "No game has finished."
        elif done < games:
            words = f"Stopped after {done:,} of {games:,} games: these results are partial."
        self._again.layout.display = None if done < games or not done else "none"
        self._status.value = f'<span role="status">{words}</span>'

    def _rest(self, words: str) -> None:
        self._background.stop()
        self._page.clear(words)
        self._again.layout.display, self._status.value = "none", ""

    def _open_game(self) -> None:
        from cardlib.widgets.table.live_table import (
            play,  # it is slow to load, and often not needed
        )

        def replayed() -> Iterator[State]:
            yield replay(results, number)

        def show(end: State) -> None:
            for old in self._table_box.children:
                old.close()
            heading = f"<b>Game {number:,}</b> of {escape(repr(end.game))}, with every hand showing"
            seats = results.attrs["game"].recipe.bots
            self._table_box.children = [ipywidgets.HTML(heading), play(end, seats, show_all=True)]
            self._settings.form.send("show the table")

        with self._notice.guard():
            results, number = self._games.drawn(), self._games.picked()
            self._replaying.start(replayed(), show)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """The first chart is the still, for a notebook that is not running."""
        live: dict[str, Any] = super()._repr_mimebundle_(**options)
        still = self._page.box.figure._repr_mimebundle_() if self._page.box.figure else {}
        return live | still | {"text/plain": "<The design lab>"}


def _steps(plan: pages.Plan) -> Iterator[Step]:
    """The study's table, soon and then now and again, until it is complete."""
    study, next_step, next_chart, gap = plan(), 0.0, 0.0, 0.4
    games = sum(run.games for run in study.runs)
    for _ in fill(study.runs):
        done, now = sum(run.done for run in study.runs), perf_counter()
        next_step = next_step or now + FIRST_CHART_SECONDS
        if done == games or now > next_step:
            redraw = done == games or now > next_chart
            yield Step(study.table() if redraw else None, done, games)
            next_step = perf_counter() + PROGRESS_SECONDS
            if redraw:  # ever less often, as a chart settles and drawing is slow on old laptops
                next_chart, gap = perf_counter() + gap, min(1.5 * gap, 1.5)


def _as_list(things: Any) -> list[Any]:
    return list(things) if isinstance(things, list | tuple) else [things]
