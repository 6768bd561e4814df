"""`play`: the table, with its panels beside it."""

from collections.abc import Callable, Sequence
from reprlib import repr as brief
from typing import Any

import ipywidgets

from cardlib.chance import fresh_seed
from cardlib.drawing import still
from cardlib.errors import BadInput
from cardlib.games.base import Game
from cardlib.games.state import State
from cardlib.games.window import BathroomWindow
from cardlib.running.referee import checked_deal
from cardlib.widgets.table.felt import Felt
from cardlib.widgets.table.odds_panel import OddsPanel
from cardlib.widgets.table.panel import Moment, Panel
from cardlib.widgets.table.save_panel import SavePanel
from cardlib.widgets.table.screen import sight_of
from cardlib.widgets.table.setup_panel import SetupPanel
from cardlib.widgets.table.sitting import Seat, Sitting
from cardlib.widgets.table.story_panel import StoryPanel


def play(
    game: Game[Any] | State | None = None,
    seats: Sequence[Seat] | None = None,
    seed: int | None = None,
    names: Sequence[str] | None = None,
    show_all: bool = False,
) -> "LiveTable":
    """Deal a game, or take up a state, on a table to click on. Put it last in a cell.

    Each seat is "human" or a bot; left out, you play the first seat against "greedy".
    """
    game = BathroomWindow() if game is None else game
    if isinstance(game, Game):
        game = checked_deal(game, fresh_seed() if seed is None else seed)
    elif not isinstance(game, State):
        raise BadInput(
            f"play needs a game such as RushHour(), or a state such as load(code), "
            f"not {brief(game)}."
        )
    elif seed is not None:
        raise BadInput("This state is already dealt: leave out seed, or pass its game.")
    sitting = Sitting(game, seats, names)
    sitting.show_all = bool(show_all)
    return LiveTable(sitting)


class LiveTable(ipywidgets.HBox):  # type: ignore[misc]
    """Made by `play`. Its `state` is the position on screen."""

    def __init__(self, sitting: Sitting) -> None:
        self._watchers: list[Callable[[Moment], None]] = []
        self._holder = _box("cardlib-panel")
        self._felt = felt = Felt(sitting, self._rested, self._moved, self._turned)
        self._makers: dict[str, Callable[[], Panel]] = {
            "Odds": lambda: OddsPanel(self._go_to),
            "Coach": self._coach,
            "Story": lambda: StoryPanel(self._go_to),
            "Set up": lambda: SetupPanel(self._go_to, felt),
            "Save": lambda: SavePanel(self._go_to, felt),
        }
        self._panels: dict[str, Panel] = {}  # each is made when it is first opened
        self._tabs = {title: ipywidgets.Button(description=title) for title in self._makers}
        self._told: tuple[object, ...] = ()
        for tab in self._tabs.values():
            tab.on_click(self._tab_clicked)
        self._open("Odds")
        side = _box("cardlib-side", _box("cardlib-tabs", *self._tabs.values()), self._holder)
        super().__init__([_box("cardlib-main", felt, felt.notice), side])
        self.add_class("cardlib-table")

    @property
    def state(self) -> State:
        return self._felt.sitting.timeline.state

    def close(self) -> None:
        """Take the table away, and stop its bots."""
        if felt := getattr(self, "_felt", None):
            self._turned()
            felt.close()
        super().close()

    def _coach(self) -> Panel:
        from cardlib.widgets.table.coach_panel import CoachPanel  # it brings in the fast engine

        return CoachPanel(self._go_to)

    def _tab_clicked(self, tab: ipywidgets.Button) -> None:
        with self._felt.notice.guard():
            self._turned()
            self._open(tab.description)
            self._rested()

    def _open(self, title: str) -> None:
        if title not in self._panels:
            self._panels[title] = self._makers[title]()
        self._holder.children = [self._panels[title]]
        for name, tab in self._tabs.items():
            (tab.add_class if name == title else tab.remove_class)("cardlib-open")

    def _rested(self) -> None:
        sitting, panel = self._felt.sitting, self._holder.children[0]
        between_moves = sitting.timeline.between_moves
        told = (self._felt.screen["stamp"], sitting.selected)
        if told != self._told and (between_moves or not sitting.running):
            self._told, moment = told, _moment_of(sitting)
            for tell in (*self._watchers, panel.show) if between_moves else (panel.midway,):
                tell(moment)

    def _moved(self) -> None:
        for panel in self._holder.children:
            panel.moving()

    def _turned(self) -> None:
        self._told = ()
        for panel in self._holder.children:
            panel.hide()

    def _go_to(self, state: State) -> None:
        self._felt.sitting.timeline.go_to(state)
        self._felt.sitting.mode = "paused"
        self._felt.paint()

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """With a still, for wherever the notebook is read without a kernel."""
        sitting = self._felt.sitting
        sight = sight_of(sitting, self.state, {})
        words = f"<A live table of {self.state.game.title}>"
        live: dict[str, Any] = super()._repr_mimebundle_(**options)
        return live | {"text/plain": words, "text/html": still(sight)}


def _moment_of(sitting: Sitting) -> Moment:
    state, coming = sitting.timeline.shown, sitting.coming
    declarer = coming.seat if coming and coming.kind == "declare" else None
    seat = sitting.viewer
    if sitting.show_all and not state.is_over:
        seat = state.to_move if declarer is None else declarer
    view, declaring = state.seen_by(seat), seat is not None and seat == declarer
    card = None if sitting.selected is None else view.hand[sitting.selected]
    return Moment(view, card, sitting.names, state, sitting.timeline.line[-1], declaring)


def _box(css_class: str, *children: ipywidgets.Widget) -> ipywidgets.Box:
    return ipywidgets.Box(children).add_class(css_class)
