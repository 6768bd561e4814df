"""What the live table tells the panels beside it."""

from collections.abc import Callable
from typing import NamedTuple

import ipywidgets

from cardlib.deck import Card
from cardlib.games.state import State
from cardlib.games.view import View


class Moment(NamedTuple):
    """The point on the timeline that the table is showing."""

    view: View  # all that the screen may show; its seat is None while the hands are covered
    selected: Card | None  # the card picked up, if any
    names: tuple[str, ...]  # as typed, so escape them
    state: State  # holds hidden cards: show nothing from it unless the reader asks
    latest: State  # where this line of play ends
    declaring: bool = False  # the next event is this seat's "Exit!"


class Panel(ipywidgets.VBox):  # type: ignore[misc]
    """One tab beside the table, about 270 px wide and 470 px tall."""

    def __init__(self, go_to: Callable[[State], None]) -> None:
        """`go_to` moves the table to a state of this game, old or new, and keeps the old line."""
        super().__init__()
        self._go_to = go_to

    def show(self, moment: Moment) -> None:
        """Called on the open tab, once the table has been painted and has come to rest."""

    def midway(self, moment: Moment) -> None:
        """Like `show`, where the table waits inside a move: it is paused, or at "Exit!"."""
        self.show(moment)

    def moving(self) -> None:
        """Called when the table leaves the moment last shown."""

    def hide(self) -> None:
        """Called when another tab is opened, or the laptop is passed on: drop anything secret."""
