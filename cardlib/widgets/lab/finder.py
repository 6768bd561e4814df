"""The tab in which the lab looks for rules itself."""

from functools import partial
from html import escape

import ipywidgets
import pandas as pd

from cardlib.charts.theme import Chart
from cardlib.charts.verdicts import finds_chart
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
    _asked: tuple[object, ...] = ()
    _finished: RuleSearch | None = None

    def parts(self) -> list[ipywidgets.Widget]:
        self.finds, self.account = Spread(self.lab.notice.guarded), ipywidgets.HTML()
        return [self.finds, self.account, self.box]

    def plan(self, choice: Choice) -> Plan | RuleSearch | str:
        game, found = choice.game, self._finished
        if found and game in [find.game for find in found.finds()]:
            game = found.game
        offered, aim = aims(game), self.form.values.get("aim")
        aim = aim if aim in offered else next(iter(offered))
        wanted = game, aim, choice.seed
        controls = [Control("chips", "aim", "What should a new rule do?", aim, offered)]
        if wanted != self._asked:
            start = partial(self._start, wanted)
            controls.append(Control("button", "go", "Search for rules", look="primary", act=start))
        self.form.lay_out(controls)
        return _INVITATION if wanted != self._asked else found or partial(RuleSearch, *wanted)

    def charts(self, table: pd.DataFrame) -> list[Chart]:
        return [finds_chart(table)]

    def draw(self, study: RuleSearch) -> None:
        finds = {find.card: find for find in study.finds()}
        if study.progress().fraction == 1:
            self._finished = study
        if not finds:
            self.clear(study.summary())
            return

        def use(card: RuleCard) -> None:
            self.lab.choose(finds[card].game)

        super().draw(study)
        notes = {card: find.words for card, find in finds.items()}
        self.finds.show(study.game, finds, {"Use this card": use}, notes=notes)
        self.account.value = escape(study.summary())

    def _start(self, wanted: tuple[object, ...]) -> None:
        self._asked, self._finished = wanted, None
        self.lab.run()
