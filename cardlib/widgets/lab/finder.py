"""The tab in which the lab looks for rules itself."""

from dataclasses import replace
from html import escape
from typing import Any

import ipywidgets
import pandas as pd

from cardlib.charts.theme import Chart
from cardlib.charts.verdicts import finds_chart
from cardlib.games import Game
from cardlib.games.house.rule_cards import RuleCard
from cardlib.lab import RuleSearch, aims
from cardlib.widgets.builder.spread import Spread
from cardlib.widgets.lab.page import Page, Plan
from cardlib.widgets.lab.settings import Choice
from cardlib.widgets.parts.form import Control

_INVITATION = (
    "The lab tries hundreds of rule cards, throws out those that wreck the game, and offers the "
    "best three. Greedy bots play thousands of games for this, so it takes a minute or more."
)


class FinderPage(Page):
    """A search starts only when asked, and stays up while the cards that it found are tried."""

    title = "Find a rule"
    _search: RuleSearch | None = None  # the last one, whether it finished or was stopped
    _sought: tuple[object, ...] = ()
    _is_asked = False

    def parts(self) -> list[ipywidgets.Widget]:
        self.finds, self.account = Spread(self.lab.notice.guarded), ipywidgets.HTML()
        return [self.finds, self.account, self.box]

    def plan(self, choice: Choice) -> Plan | RuleSearch | str:
        self._chosen, self._game = choice.game, self._without_finds(choice.game)
        offered, aim = aims(self._game), self.form.values.get("aim")
        aim = aim if aim in offered else next(iter(offered))
        wanted = _unnamed(self._game), aim, choice.seed
        starts, self._is_asked = self._is_asked, False
        if starts:
            self._search, self._sought = RuleSearch(self._game, aim, choice.seed), wanted
        search = self._search if wanted == self._sought else None
        controls = [Control("chips", "aim", "What should a new rule do?", aim, offered)]
        if not (starts or (search and search.progress().fraction == 1)):
            words = "That search was stopped. Search again" if search else "Search for rules"
            controls.append(Control("button", "go", words, look="primary", act=self._start))
        self.form.lay_out(controls)
        if not search:
            return _INVITATION
        return (lambda: search) if starts else search

    def ask_again(self) -> None:
        self._is_asked = True

    def charts(self, table: pd.DataFrame) -> list[Chart]:
        return [finds_chart(table)]

    def draw(self, study: RuleSearch) -> None:
        finds = {find.card: find for find in study.finds()}
        if not finds:
            self.clear(study.summary())
            return

        def use(card: RuleCard) -> None:
            named = [each for each in self._chosen.rule_cards if each.name]  # a name is work
            is_there = card in [replace(each, name="") for each in named]
            self.lab.choose(self._game.with_rules(*named, *[card] * (not is_there)))

        super().draw(study)
        notes = {card: find.words for card, find in finds.items()}
        self.finds.show(study.game, finds, {"Use this card": use}, notes=notes)
        self.account.value = escape(study.summary())

    def _start(self) -> None:
        self.ask_again()
        self.lab.run()

    def _without_finds(self, game: Game[Any]) -> Game[Any]:
        """The game less any card that the last search found, whatever it has been named since."""
        found = [find.card for find in self._search.finds()] if self._search else []
        kept = [r for r in game.rules if not (r.is_card and replace(r.source, name="") in found)]
        return game.without_rules().with_rules(*kept)


def _unnamed(game: Game[Any]) -> Game[Any]:
    rules = [replace(rule.source, name="") if rule.is_card else rule for rule in game.rules]
    return game.without_rules().with_rules(*rules)
