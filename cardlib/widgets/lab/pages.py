"""The lab's tabs, but for the one that finds rules."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import ipywidgets
import pandas as pd

from cardlib.charts import lab as charts
from cardlib.charts.theme import Chart
from cardlib.errors import BadInput
from cardlib.games import Game, named_rules
from cardlib.games.base import starting_point
from cardlib.lab import Verdict
from cardlib.lab.measures import measures_of, winners
from cardlib.lab.round_robins import RoundRobin
from cardlib.lab.studies import ReportCard, Simulation
from cardlib.lab.sweeps import Sweep
from cardlib.lab.wording import label
from cardlib.numbers import whole_number_typed
from cardlib.widgets.builder.verdict_box import VerdictBox
from cardlib.widgets.lab.page import Page, Plan
from cardlib.widgets.lab.settings import Choice
from cardlib.widgets.parts.chart_box import ChartBox
from cardlib.widgets.parts.form import Control, Form
from cardlib.widgets.parts.look import reveal, row, with_style

_MOST_VALUES = 7  # of one option, in a sweep
_BY_NUMBER = "a game by its number"
_REPLAYS = {
    "the longest game": lambda games: games.turns == games.turns.max(),
    "the shortest game": lambda games: games.turns == games.turns.min(),
    "a tie": lambda games: winners(games) > 1,
    "a game nobody won": lambda games: winners(games) == 0,
}


class GamesPage(Page):
    title = "Games"

    def parts(self) -> list[ipywidgets.Widget]:
        self._boxes += [ChartBox(), ChartBox()]
        self.picker = Form(changed=lambda: self._lay_out(self.picker.values))
        self._lay_out({})
        return [self.box, with_style(ipywidgets.Box(self._boxes[1:]), "cl-columns"), self.picker]

    def plan(self, choice: Choice) -> Plan:
        return partial(Simulation, *choice, "auto")

    def charts(self, table: pd.DataFrame) -> list[Chart]:
        unlabelled = table.copy(deep=False)
        unlabelled.attrs = {"seed": table.attrs["seed"]}  # the first caption names the rules
        return [
            charts.endings_chart(table, height=115),
            charts.length_chart(unlabelled, height=170),
            charts.seats_chart(unlabelled, height=170),
        ]

    def _lay_out(self, values: dict[str, Any]) -> None:
        which = values.get("which", next(iter(_REPLAYS)))
        number = Control("number", "number", "Game number", values.get("number", "0"))
        self.picker.lay_out(
            [
                Control("menu", "which", "Replay", which, [*_REPLAYS, _BY_NUMBER]),
                *([number] if which == _BY_NUMBER else []),
                Control(
                    "button", "open", "Open on the table", act=self.lab.notice.guarded(self._open)
                ),
            ]
        )

    def _open(self) -> None:
        games, values = self.drawn(), self.picker.values
        if values["which"] == _BY_NUMBER:
            number = whole_number_typed("Game number", values["number"], 0, len(games) - 1)
        elif (found := _REPLAYS[values["which"]](games)).any():
            number = int(found.argmax())
        else:
            raise BadInput(f"None of these {len(games):,} games is {values['which']}.")
        self.lab.replay(games, number)


class ComparePage(Page):
    title, form_first = "Compare", False  # it opens with the verdict
    _before: Game[Any] | None = None

    def parts(self) -> list[ipywidgets.Widget]:
        self.verdict = VerdictBox()
        self.watch = self.lab.notice.button("Watch a typical game", self._watch)
        return [self.verdict, row(self.watch), self.box]

    def plan(self, choice: Choice) -> Plan | str:
        game = choice.game
        if self._before and self._before.stock_class is not game.stock_class:
            self._before = None
        before = self._before or starting_point(game)
        keep = self._button("keep", "Compare with these rules from now on", game)
        stock = self._button("stock", "Compare with no house rules", None)
        against = Control("note", "against", f"Compared with: {before.title}, {before.in_words()}.")
        self.form.lay_out([against, *[keep] * (before != game), *[stock] * bool(self._before)])
        if before == game:
            return "Invent a rule, tick a ready-made one or change an option, to see what it does."
        return partial(Verdict, before, *choice)

    def charts(self, table: pd.DataFrame) -> list[Chart]:
        return [charts.compare_chart(table)]

    def draw(self, study: Verdict) -> None:
        super().draw(study)
        self._verdict, finished = study, study.progress().fraction == 1
        self.verdict.show(study.summary(), finished)
        reveal(self.watch, finished)

    def _watch(self) -> None:
        self.lab.watch(self._verdict)

    def clear(self, words: str = "") -> None:
        super().clear(words)
        self.verdict.clear()

    def _button(self, name: str, words: str, before: Game[Any] | None) -> Control:
        def keep() -> None:
            self._before = before
            self.lab.run()

        return Control("button", name, words, look="link", act=keep)


class ReportPage(Page):
    title, in_words = "Report card", True

    def plan(self, choice: Choice) -> Plan:
        return partial(ReportCard, *choice, "auto")

    def charts(self, table: pd.DataFrame) -> list[Chart]:
        return [charts.report_chart(table)]


class SweepPage(Page):
    title = "Sweep"

    def plan(self, choice: Choice) -> Plan:
        game, old = choice.game, self.form.values
        options = {each.name: each.label for each in game.declared_options}
        options |= {"rules": "House rule", "bot": "Bots"}
        measures = {
            name: label(name)[0].upper() + label(name)[1:]
            for name in measures_of(game)
            if not name.startswith("win_")
        }
        measure = old["measure"] if old.get("measure") in measures else "turns"
        first = old["varying"] if old.get("varying") in options else "players"
        others = {"": "Nothing else"} | {key: options[key] for key in options if key != first}
        second = old["and"] if old.get("and") in others else ""
        self.form.lay_out(
            [
                Control("menu", "measure", "Measure", measure, measures),
                Control("menu", "varying", "As this changes", first, options),
                Control("menu", "and", "And this", second, others),
            ]
        )
        axes = {name: self._values(game, name) for name in (first, second) if name}
        return partial(Sweep, game, measure, *choice[1:], "auto", axes, skip=True)

    def charts(self, table: pd.DataFrame) -> list[Chart]:
        return [charts.sweep_chart(table)]

    def _values(self, game: Game[Any], name: str) -> Sequence[Any]:
        if name == "rules":
            return [None, *(rule.source for rule in dict.fromkeys(game.rules + named_rules(game)))]
        if name == "bot":
            return [bot for name, bot in self.lab.settings.bots.items() if name != "search"]
        (option,) = (each for each in game.declared_options if each.name == name)
        values = [value for value in option.offered if value is not None]
        return values[:: max(1, len(values) // _MOST_VALUES)]


class BotsPage(Page):
    title, in_words = "Bots", True

    def plan(self, choice: Choice) -> Plan | str:
        bots, labels = self.lab.settings.bots, self.lab.settings.labels
        if not self.form.controls:  # search is too slow to enter unasked
            self.form.lay_out(Control("tick", n, labels[n], n != "search") for n in bots)
        entered = {labels[name]: bot for name, bot in bots.items() if self.form.values[name]}
        if len(entered) < 2:
            return "Tick two bots or more."
        return partial(RoundRobin, choice.game, entered, choice.games, choice.seed, "auto")

    def charts(self, table: pd.DataFrame) -> list[Chart]:
        return [charts.round_robin_chart(table)]
