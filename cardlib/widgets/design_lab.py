"""The design lab without code: change a rule, and watch the charts fill in."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Self

import ipywidgets
import pandas as pd

from cardlib.bots import Bot
from cardlib.games import Game, State, games_for
from cardlib.games.window import BathroomWindow
from cardlib.lab import replay
from cardlib.lab.studies import Simulation, Study
from cardlib.running import Progress, in_browser, in_steps
from cardlib.widgets.builder.game_form import GameForm, checked_game
from cardlib.widgets.builder.kept_rules import KeptRules
from cardlib.widgets.builder.sharing import code_of
from cardlib.widgets.lab import pages
from cardlib.widgets.lab.page import Lab, Page, Plan
from cardlib.widgets.lab.settings import Settings
from cardlib.widgets.parts.background import Background
from cardlib.widgets.parts.column import Column
from cardlib.widgets.parts.form import Control, Form
from cardlib.widgets.parts.look import bench, notices, reveal, row, stack
from cardlib.widgets.table.table_box import TableBox

_TABS: dict[str, type[Page]] = {
    "games": pages.GamesPage,
    "compare": pages.ComparePage,
    "finder": pages.FinderPage,
    "report": pages.ReportPage,
    "sweep": pages.SweepPage,
    "bots": pages.BotsPage,
}


class DesignLab(Column):
    """Change a game's rules from menus, and see what bots make of it. Put it last in a cell.

    Arguments:
        game: the game to start on. Left out, it is the one that the first of `rules` is written
            for, or else two-player Window.
        rules: your own rule classes, to offer beside the ready-made ones. Those that fit start on.
        bots: your own bots, to offer beside ours.
        place: the rules, tab and settings in one of the app's links.

    `table` has the numbers behind the open tab, as a DataFrame.

    >>> from cardlib import RushHour
    >>> lab = DesignLab(RushHour(rounds=1), place={"games": "100"})
    >>> len(lab.table)
    100
    """

    def __init__(
        self,
        game: Game[Any] | None = None,
        rules: Sequence[type] = (),
        bots: Sequence[Bot] = (),
        *,
        place: Mapping[str, str] | None = None,
    ) -> None:
        self.table_box = TableBox()
        run, own = self.notice.guarded(self._run), _as_list(rules)
        self.form = GameForm(
            _first_game(game, own),
            self._edited,
            rules=[rule for rule in own if isinstance(rule, type)],
            show_me=self.table_box.show_card,
        )
        given = game is not None or bool(own)
        self.kept = KeptRules(self.form, lambda new_student: self._rules_changed(), given)
        self.kept.follow_link(place or {})
        self.settings = Settings(self.notice, _as_list(bots), run)
        titles = {name: page.title for name, page in _TABS.items()}
        self.tabs = Form(self.notice, [Control("pages", "tab", "Show", "games", titles)], run)
        for form in (self.settings, self.tabs):
            form.go_to(place or {})
        self._lab = Lab(
            self.settings,
            self.notice,
            run,
            self._take_up,
            self._replay,
            self.table_box.show_typical,
        )
        self._pages: dict[str, Page] = {}  # each is made when it is first opened
        self._replaying = Background(self.notice)
        self.again, self.status = self.notice.button("Run again", self._again), ipywidgets.HTML()
        self.warnings, self._holder = ipywidgets.HTML(), ipywidgets.VBox()
        status = row(self.background, self.again, self.status, classes="cl-status")
        results = stack(
            *(self.tabs, status, self.notice, self.warnings, self._holder, self._replaying),
            classes="cl-panel",
        )
        rules_first = stack(self.form.top, self.form.builder, self.form.notice, self.form.details)
        the_rest = stack(self.settings, self.form.sharing)
        super().__init__(
            [self.kept, bench(rules_first, results, the_rest), self.table_box],
            "cl-stack cardlib-lab",
        )
        run()
        if self.background.running and not in_browser and not place:
            self.notice.guarded(self._draw_at_once)()

    @classmethod
    def at(cls, place: Mapping[str, str]) -> Self:
        """Open with the rules, tab and settings in a link."""
        return cls(place=place)

    @property
    def table(self) -> pd.DataFrame:
        """The numbers behind the open tab."""
        return self.page.drawn()

    @property
    def page(self) -> Page:
        name = self.tabs.values["tab"]
        if name not in self._pages:
            self._pages[name] = _TABS[name](self._lab)
        return self._pages[name]

    def _draw_at_once(self) -> None:
        """A first chart, which is also the still of a saved notebook."""
        study = Simulation(*self.settings.choice(self.form.game()), "python")
        self.page.draw(next(step for step in study.live() if step is study))

    def _edited(self, game: Game[Any]) -> None:
        self.kept.save()
        self._rules_changed()

    def _rules_changed(self) -> None:
        self._replaying.stop()
        self.table_box.clear()
        self._lab.run()

    def _take_up(self, game: Game[Any]) -> None:
        self.tabs.show(tab="compare")
        self.form.choose(game)

    def _again(self) -> None:
        self.page.ask_again()
        self._run()

    def _run(self) -> None:
        """Take down the last results, whatever happens next, and start on the new ones."""
        self.background.stop()
        page, game = self.page, self.form.game()
        self._holder.children, self._played = [page], Progress(0)
        page.clear()
        self._say("", again=False)
        said_there = isinstance(page, pages.ComparePage)
        self.warnings.value = notices([] if said_there else game.warnings())
        plan = page.plan(self.settings.choice(game))
        self.place = self.tabs.place() | self.settings.place() | {"rules": code_of(game)}
        if isinstance(plan, str):
            page.clear(plan)
        elif isinstance(plan, Study):
            page.draw(plan)
        else:
            self._start(plan, page)

    def _start(self, plan: Plan, page: Page) -> None:
        def steps() -> Iterator[Any]:
            yield from plan().live()

        def show(study: Any) -> None:
            self._played = study.progress()
            page.draw(study)

        self.background.start(steps(), show, self._ended)

    def _ended(self, stopped: bool) -> None:
        if not stopped:
            self._say("Finished.", again=False)
        elif self._played.words:
            self._say(f"Stopped, so these results are partial. {self._played.words}.")
        else:
            self.page.clear()
            self._say("Stopped before any results.")

    def _say(self, words: str, again: bool = True) -> None:
        self.status.value = words and f'<span role="status" class="cl-quiet">{words}</span>'
        reveal(self.again, again)

    def _replay(self, results: pd.DataFrame, number: int) -> None:
        def show(end: State) -> None:
            advice = f"{end.game.title}, {end.game.in_words()}. Every hand is showing."
            seats = results.attrs["game"].recipe.bots
            self.table_box.show(f"Game {number:,}", advice, end, seats, show_all=True)

        self._replaying.start(in_steps(lambda: replay(results, number)), show)

    def still(self) -> dict[str, Any]:
        return self.page.box.still() | {"text/plain": "<The design lab>"}


def _first_game(game: Game[Any] | None, rules: list[Any]) -> Game[Any]:
    """With no game given, the one that the first rule is written for. Rules that fit are on."""
    if game is None:
        game = next((kind for rule in rules for kind in games_for(rule)), BathroomWindow)(players=2)
    stock = checked_game(game).stock_class
    return game.with_rules(*[rule for rule in rules if stock in (games_for(rule) or [stock])])


def _as_list(things: Any) -> list[Any]:
    return list(things) if isinstance(things, list | tuple) else [things]
