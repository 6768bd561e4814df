"""Invent a rule with no code, and learn whether it works."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from html import escape
from typing import TYPE_CHECKING, Any, Self

import ipywidgets
import traitlets

from cardlib.games import Game
from cardlib.games.base import starting_point
from cardlib.games.window import BathroomWindow
from cardlib.running import Progress
from cardlib.widgets.builder.game_form import GameForm, checked_game
from cardlib.widgets.builder.kept_rules import KeptRules
from cardlib.widgets.builder.sharing import code_of
from cardlib.widgets.builder.verdict_box import VerdictBox
from cardlib.widgets.parts.chart_box import ChartBox
from cardlib.widgets.parts.column import Column
from cardlib.widgets.parts.links import Link
from cardlib.widgets.parts.look import bench, reveal, row, stack
from cardlib.widgets.table.table_box import TableBox

if TYPE_CHECKING:
    from cardlib.lab import Verdict

_BEFORE_A_RULE = "Invent a rule first. Bots will then play hundreds of games to see what it does."
_STOPPED = "The test stopped early, so this is only a first look."
_TESTED_BEFORE = "You have tested these rules. Test them again to see the chart."
_BEFORE_A_TEST = (
    "What do you think will change? Bots will play the same deals with and without your rules."
)


class RuleTester(Column):
    """The rule builder beside its verdict. Put it last in a cell.

    Rules are measured against `game` with no house rules. `changed(game)` follows each edit.
    Without `pick_game`, there is no changing to the other game.

    >>> from cardlib import RushHour
    >>> RuleTester(RushHour(players=2).with_rules("detour")).game().in_words()
    'two players, with Detour'
    """

    summary = traitlets.Unicode()  # the verdict on the rules on screen, or "" if they have none

    def __init__(
        self,
        game: Game[Any] | None = None,
        changed: Callable[[Game[Any]], object] | None = None,
        pick_game: bool = True,
    ) -> None:
        self._start = BathroomWindow(players=2) if game is None else checked_game(game)
        self._changed, self._tested = changed, dict[Game[Any], Any]()
        self.table_box = TableBox()
        self.form = GameForm(
            self._start, self._edited, pick_game=pick_game, show_me=self.table_box.show_card
        )
        self.kept = KeptRules(self.form, self._restored, given=game is not None)
        self.test_button = self.notice.button("Test my rules", self.test, "primary")
        self.play_button = self.notice.button("Play it yourself", self._play)
        self.watch_button = self.notice.button("Watch a typical game", self._watch)
        self.verdict, self.chart = VerdictBox(), ChartBox()
        self._advice, self._earlier = ipywidgets.HTML(), ipywidgets.HTML()
        self._learn = Link("New to this game? Learn it in a minute.")
        if pick_game:
            first = [_step(1, "Choose a game"), self.form.top, self._learn, _step(2, "Make a rule")]
            making, rest = stack(*first, self.form.builder), self.form.more
        else:
            making = stack(_step(1, "Make a rule"), self.form.builder)
            rest = stack(self.form.top, self.form.more)
        buttons = row(self.test_button.add_class("cl-test"), self.watch_button, self.play_button)
        answer = stack(
            *(_step(2 + pick_game, "See if it works"), self._advice, self.background, self.notice),
            *(self.verdict, buttons, self.chart, self._earlier),
            classes="cl-panel",
        )
        super().__init__(
            [self.kept, bench(making, answer, rest), self.table_box], "cl-stack cardlib-tester"
        )
        self._start_afresh()

    @classmethod
    def at(cls, place: Mapping[str, str]) -> Self:
        """Open with the rules in a link."""
        tester = cls()
        tester.go_to(place)
        return tester

    def go_to(self, place: Mapping[str, str]) -> None:
        """Follow another link. Its rules replace none unasked."""
        before = self.game()
        self.kept.follow_link(place)
        if self.game() != before:
            self._start_afresh()

    def game(self) -> Game[Any]:
        return self.form.game()

    def show(self, game: Game[Any]) -> None:
        """Show other rules. This is no edit."""
        if game != self.game():
            self.form.show(checked_game(game))
            self._start_afresh()

    def test(self) -> None:
        """Do as the button does: play the games, and give the verdict."""
        before, after = starting_point(self.game(), self._start), self.game()

        def steps() -> Iterator[Progress | Verdict]:
            yield Progress(0, "Getting the bots ready…")
            from cardlib.lab import Verdict  # pandas and plotly take a while to load

            yield from Verdict(before, after).live()

        self.form.builder.finish()
        self._advice.value = ""
        self.verdict.clear()
        reveal(self.test_button, False)
        self.background.start(steps(), self._draw, self._ended)

    def _edited(self, game: Game[Any]) -> None:
        self._start_afresh()
        self.kept.save()
        if self._changed:
            self._changed(game)

    def _restored(self, new_student: bool) -> None:
        if new_student:
            self._tested.clear()
            self.form.builder.finish()
        self._start_afresh()

    def _start_afresh(self) -> None:
        """Take down all that was said about other rules."""
        game = self.game()
        self.background.stop()
        for part in (self.verdict, self.chart, self.table_box):
            part.clear()
        self.notice.say("")
        self._learn.point_at("learn", {"game": game.short_name})
        self.summary, self.place = "", {"rules": code} if (code := code_of(game)) else {}
        has_rules = game != starting_point(game, self._start)
        self._advice.value = _BEFORE_A_TEST if has_rules else _BEFORE_A_RULE
        self.test_button.disabled = not has_rules
        reveal(self.test_button, True)
        reveal(self.play_button, has_rules)
        reveal(self.watch_button, False)
        if game in self._tested:
            self._draw(self._tested[game])
        elif game in self.kept.verdicts:
            self.summary, self._advice.value = self.kept.verdicts[game], _TESTED_BEFORE
            self.verdict.recall(self.summary)
        self._list_earlier()

    def _draw(self, verdict: Verdict) -> None:
        summary, finished = verdict.summary(), verdict.progress().fraction == 1
        self.verdict.show(summary, finished)
        if finished:  # only then a chart: an old laptop is slow to load and to draw one
            from cardlib.charts.verdicts import verdict_chart

            self.chart.show(verdict_chart(verdict.table()))
            self._tested[self.game()], self.summary, self._advice.value = verdict, str(summary), ""
            reveal(self.test_button, False)
            reveal(self.watch_button, True)

    def _ended(self, stopped: bool) -> None:
        reveal(self.test_button, stopped)
        if stopped:
            self._advice.value = _STOPPED if self.verdict.value else _BEFORE_A_TEST
        else:
            self.kept.verdicts[self.game()] = self.summary
            self.kept.save()

    def _list_earlier(self) -> None:
        items = "".join(
            f"<p><b>{escape(game.title)}, {escape(game.in_words())}.</b> "
            f"{escape(' '.join(self.kept.verdicts[game].splitlines()[:2]))}</p>"
            for game in reversed(self.kept.verdicts)
            if game != self.game()
        )
        self._earlier.value = (
            items and f"<details><summary>Your earlier tests</summary>{items}</details>"
        )

    def _watch(self) -> None:
        self.table_box.show_typical(self._tested[self.game()])

    def _play(self) -> None:
        self.form.builder.finish()
        advice = "Is it fun? Only people can tell. Changing a rule ends this game."
        self.table_box.show("Play it yourself", advice, self.game())

    def still(self) -> dict[str, Any]:
        return {"text/plain": "Run this cell to build a rule from menus, and test it."}


def _step(number: int, words: str) -> ipywidgets.HTML:
    return ipywidgets.HTML(f'<h3 class="cl-step"><span>{number}</span>{words}</h3>')
