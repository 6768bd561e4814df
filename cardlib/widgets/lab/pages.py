"""The lab's tabs. Each names a study for the chosen rules, and draws it as it fills."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, ClassVar

import ipywidgets
import pandas as pd

from cardlib.charts import lab as charts
from cardlib.charts.theme import Chart
from cardlib.errors import BadInput
from cardlib.games.base import Game
from cardlib.lab.measures import measures_of, winners
from cardlib.lab.studies import Comparison, ReportCard, RoundRobin, Simulation, Study, Sweep
from cardlib.lab.wording import readable
from cardlib.saves.records import GAMES
from cardlib.widgets.lab.settings import OPTIONS, USUAL, Choice, Form, Settings, field, typed_number
from cardlib.widgets.parts.chart_box import ChartBox
from cardlib.widgets.parts.downloads import chart_download, table_download

Plan = Callable[[], Study]  # made later, in the background, as it may load the fast engine

_NOTHING = "nothing else"
_MOST_VALUES = 7  # of one option, in a sweep


class Page(ipywidgets.VBox):  # type: ignore[misc]
    title: ClassVar[str]
    in_words: ClassVar[bool] = True  # is the table shown under the chart?

    def __init__(self, settings: Settings, changed: Callable[[], None]) -> None:
        self.settings, self.form, self.box = settings, Form(changed), ChartBox()
        self.table: pd.DataFrame | None = None
        self._words, self._changed = ipywidgets.HTML(), changed
        name = self.title.lower().replace(" ", "-")
        self._downloads = row(
            table_download("Download table", f"{name}.csv", self._flat),
            chart_download("Download chart", f"{name}.html", lambda: self.chart(self.drawn())),
        )
        super().__init__(self.parts())
        self.add_class("cardlib-page")

    def parts(self) -> list[ipywidgets.Widget]:
        return [self.form, self.box, self._words, self._downloads]

    def plan(self, choice: Choice) -> Plan | str:
        """The study to run, or a sentence on why there is none."""
        raise NotImplementedError

    def chart(self, table: pd.DataFrame) -> Chart:
        raise NotImplementedError

    def draw(self, table: pd.DataFrame) -> None:
        self.table = table
        self.box.show(self.chart(table))
        if self.in_words:
            words = readable(table)
            words.attrs.clear()  # the chart's caption has said it
            self._words.value = words._repr_html_()

    def clear(self, words: str = "") -> None:
        self.table, self._words.value = None, ""
        self.box.clear(words)

    def drawn(self) -> pd.DataFrame:
        if self.table is None:
            raise BadInput("No games have finished yet.")
        return self.table

    def _flat(self) -> pd.DataFrame:
        """With the source on each row, as a file loses the caption."""
        table = self.drawn()
        source = {"rules": "game", "rules before": "before", "bots": "bots", "seed": "seed"}
        facts = {name: table.attrs[fact] for name, fact in source.items() if fact in table.attrs}
        facts |= {"source": "simulated, partial" if table.attrs["partial"] else "simulated"}
        new = {name: str(fact) for name, fact in facts.items() if name not in table}
        return table.reset_index(drop=not table.index.name).assign(**new)


class GamesPage(Page):
    title, in_words = "Games", False

    def __init__(
        self, settings: Settings, changed: Callable[[], None], open_game: Callable[[], None]
    ) -> None:
        self._lengths, self._seats = ChartBox(), ChartBox()
        self.open_button = button("Open on the table", open_game)
        self.picker = Form(lambda: None)
        which = ["the longest game", "the shortest game", "a tie", "a game nobody won"]
        self.picker.lay_out(
            [
                field("menu", "which", which[0], which, label="Replay"),
                field("number", "number", "", label="or game number"),
            ]
        )
        super().__init__(settings, changed)

    def parts(self) -> list[ipywidgets.Widget]:
        pair = ipywidgets.Box([self._lengths, self._seats]).add_class("cardlib-pair")
        return [self.box, pair, row(self.picker, self.open_button), self._downloads]

    def plan(self, choice: Choice) -> Plan:
        return partial(Simulation, *choice, "auto")

    def chart(self, table: pd.DataFrame) -> Chart:
        return charts.endings_chart(table, height=115)

    def draw(self, table: pd.DataFrame) -> None:
        super().draw(table)
        unlabelled = table.copy(deep=False)
        unlabelled.attrs = {"seed": table.attrs["seed"]}  # the first caption names the rules
        self._lengths.show(charts.length_chart(unlabelled, height=170))
        self._seats.show(charts.seats_chart(unlabelled, height=170))

    def clear(self, words: str = "") -> None:
        super().clear(words)
        self._lengths.clear()
        self._seats.clear()

    def picked(self) -> int:
        """The number of the game to replay."""
        games, which = self.drawn(), self.picker.values["which"]
        if str(self.picker.values["number"]).strip():
            number = typed_number("game number", self.picker.values["number"])
            if number >= len(games):
                raise BadInput(f"The games so far are numbered 0 to {len(games) - 1:,}.")
            return number
        found = {
            "the longest game": games.turns == games.turns.max(),
            "the shortest game": games.turns == games.turns.min(),
            "a tie": winners(games) > 1,
            "a game nobody won": winners(games) == 0,
        }[which]
        if not found.any():
            raise BadInput(f"None of these {len(games):,} games is {which}.")
        return int(found.argmax())


class ReportPage(Page):
    title = "Report card"

    def plan(self, choice: Choice) -> Plan:
        return partial(ReportCard, *choice, "auto")

    def chart(self, table: pd.DataFrame) -> Chart:
        return charts.report_chart(table)


class ComparePage(Page):
    title = "Compare"
    _before: Game[Any] | None = None

    def parts(self) -> list[ipywidgets.Widget]:
        self.keep_button = button("Compare with these rules from now on", partial(self._keep, True))
        self.stock_button = button("Compare with the stock rules", partial(self._keep, False))
        return [row(self.keep_button, self.stock_button), *super().parts()[1:]]

    def plan(self, choice: Choice) -> Plan | str:
        self._latest = choice.game
        if self._before and self._before.short_name != choice.game.short_name:
            self._before = None
        self.stock_button.layout.display = None if self._before else "none"
        before = self._before or GAMES[choice.game.short_name](players=choice.game.players)
        if before == choice.game:
            return f"Tick a house rule or change an option, to compare it with {before!r}."
        cards = [partial(ReportCard, each, *choice[1:], "auto") for each in (before, choice.game)]
        return lambda: Comparison(*[card() for card in cards])

    def chart(self, table: pd.DataFrame) -> Chart:
        return charts.compare_chart(table)

    def _keep(self, keep: bool) -> None:
        self._before = getattr(self, "_latest", None) if keep else None
        self._changed()


class SweepPage(Page):
    title, in_words = "Sweep", False

    def plan(self, choice: Choice) -> Plan:
        game, old = choice.game, self.form.values
        options = [*OPTIONS[game.short_name], "rules", "bot"]
        measures = [name for name in measures_of(game) if not name.startswith("win_")]
        menus = {"measure": measures, "varying": options, "and": [_NOTHING, *options]}
        start = {"measure": "turns", "varying": "players", "and": _NOTHING}
        picked = {
            name: old[name] if old.get(name) in menus[name] else start[name] for name in menus
        }
        if menus != getattr(self, "_menus", None):
            self._menus = menus
            self.form.lay_out(field("menu", name, picked[name], menus[name]) for name in menus)
        varied = [picked[name] for name in ("varying", "and") if picked[name] != _NOTHING]
        axes = {option: list(self._values(game, option)) for option in varied}
        return partial(Sweep, game, picked["measure"], *choice[1:], "auto", axes, skip=True)

    def chart(self, table: pd.DataFrame) -> Chart:
        return charts.sweep_chart(table)

    def _values(self, game: Game[Any], option: str) -> Iterator[Any]:
        if option == "rules":
            yield from (None, *self.settings.rules.values())
        elif option == "bot":
            yield from (bot for name, bot in self.settings.bots.items() if name != "search")
        else:
            values = [value for value in OPTIONS[game.short_name][option] if value != USUAL]
            yield from values[:: max(1, len(values) // _MOST_VALUES)]


class BotsPage(Page):
    title = "Bots"

    def plan(self, choice: Choice) -> Plan | str:
        bots = self.settings.bots
        if not self.form.fields:  # search is too slow to enter unasked
            self.form.lay_out(field("tick", name, name != "search") for name in bots)
        entered = {name: bot for name, bot in bots.items() if self.form.values[name]}
        if len(entered) < 2:
            return "Tick two bots or more."
        return partial(RoundRobin, choice.game, entered, choice.games, choice.seed, "auto")

    def chart(self, table: pd.DataFrame) -> Chart:
        return charts.round_robin_chart(table)


def row(*children: ipywidgets.Widget) -> ipywidgets.HBox:
    return ipywidgets.HBox(children).add_class("cardlib-row")


def button(label: str, pressed: Callable[[], None]) -> ipywidgets.Button:
    made = ipywidgets.Button(description=label, layout={"width": "auto"})
    made.on_click(lambda _: pressed())
    return made
