"""The tab of odds. It shows the unseen cards, and no figure until someone asks for one."""

from collections import Counter
from html import escape
from typing import TYPE_CHECKING, Any

import ipywidgets

from cardlib.deck import RANK_SIGNS, in_order, spelled
from cardlib.errors import counted
from cardlib.games.view import View
from cardlib.widgets.parts.look import reveal, row
from cardlib.widgets.table.board import Board
from cardlib.widgets.table.panel import Moment, Panel, moment_of

if TYPE_CHECKING:
    from cardlib.widgets.table.odds_charts import OddsCharts

_CHOICE = (
    "<b>Show the odds</b> charts how risky each move is. <b>Guess first</b> takes a guess before "
    "it shows the odds, and then the hand."
)


class OddsPanel(Panel):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.charts: OddsCharts | None = None
        self.unseen, self._choice = ipywidgets.HTML(), ipywidgets.HTML(_CHOICE)
        self.switches = {
            "shown": ipywidgets.ToggleButton(description="Show the odds"),
            "guess": ipywidgets.ToggleButton(description="Guess first"),
        }
        for switch in self.switches.values():
            switch.layout.flex = "1 1 auto"
            switch.observe(self._switched, "value")
        self._top = [row(*self.switches.values()), self._choice, self.notice]
        self.children = [*self._top, self.unseen]

    def show(self, moment: Moment) -> None:
        self.unseen.value = _unseen(moment.view, moment.names)
        if self.charts and self.board.game.odds != "hidden":
            self.charts.show(moment)

    def midway(self, moment: Moment) -> None:
        self.unseen.value = _unseen(moment.view, moment.names)
        if self.charts and self.board.game.odds != "hidden":
            self.charts.midway(moment)

    def moving(self) -> None:
        if self.charts:
            self.charts.moving()

    def hide(self) -> None:
        self.unseen.value = ""
        if self.charts:
            self.charts.hide()

    def new_game(self) -> None:
        super().new_game()
        self._set_switches()

    def _switched(self, change: dict[str, Any]) -> None:
        game = self.board.game
        mode: Any = next(key for key, each in self.switches.items() if each is change["owner"])
        if change["new"] == (game.odds == mode):  # the switch has only caught up with the game
            return
        with self.notice.guard():
            game.odds, game.guessed = mode if change["new"] else "hidden", None
            self.board.paint()
            self._set_switches()
            (self.show if game.timeline.between_moves else self.midway)(moment_of(game))

    def _set_switches(self) -> None:
        odds = self.board.game.odds
        for mode, switch in self.switches.items():
            switch.value = mode == odds
        reveal(self._choice, odds == "hidden")
        if odds != "hidden" and self.charts is None:
            self.notice.say("Getting the charts ready, this once…", "info")
            from cardlib.widgets.table.odds_charts import OddsCharts  # pandas and plotly are slow

            self.charts = OddsCharts(self.board)
            self.children = [*self._top, self.charts, self.unseen]
            self.notice.say("")
        if self.charts:
            self.charts.hide()
            reveal(self.charts, odds != "hidden")


def _unseen(view: View, names: tuple[str, ...]) -> str:
    """How many of each rank the seat on show cannot place: what all its odds are counted from."""
    copies, out = Counter(card.rank for card in view.unseen), len(view.gone)
    ranks = "".join(
        f'<li data-copies="{copies[rank]}"><b>{RANK_SIGNS[rank]}</b> {copies[rank]}</li>'
        for rank in sorted({card.rank for card in view.game.deck()})
    )
    who = "an onlooker" if view.seat is None else escape(names[view.seat])
    gone = (
        f"<details><summary>{counted(out, 'card')} {'is' if out == 1 else 'are'} out of play"
        f"</summary>{spelled(in_order(view.gone))}</details>"
    )
    return (
        f"<b>{counted(len(view.unseen), 'card')}</b> that {who} has not seen, by rank:"
        f'<ul class="cardlib-unseen">{ranks}</ul>{gone if out else ""}'
    )
