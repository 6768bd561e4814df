"""The tab that changes who is playing, at any point of a game."""

from itertools import zip_longest

import ipywidgets

from cardlib.bots import bot_label
from cardlib.games.actions import seat_letter
from cardlib.widgets.parts.form import Control, Form
from cardlib.widgets.parts.notice import Notice
from cardlib.widgets.table.board import Board
from cardlib.widgets.table.panel import Moment, Panel
from cardlib.widgets.table.players import Players


class SeatsForm(Form):
    """A name, and a person or a bot, for each seat."""

    def __init__(self, notice: Notice, players: Players) -> None:
        super().__init__(notice)
        self.add_class("cardlib-seats")
        self._copied: Players | None = None
        self.follow(players)

    def follow(self, players: Players) -> None:
        """Show the table's players, if they have changed. Otherwise what was typed stays."""
        if players is self._copied:
            return
        self._copied, self._on_offer = players, players.on_offer()
        names = ["" if name == seat_letter(at) else name for at, name in enumerate(players.names)]
        self._fill(names, list(players.seating.seats), len(names))

    def resize(self, count: int) -> None:
        """Seats that stay keep what was typed."""
        if count != self._count:
            self._fill(self._column("name")[:count], self._column("seat")[:count], count)

    def players(self) -> Players:
        seats = [self._on_offer[seat] for seat in self._column("seat")]
        return Players(self._count, seats, self._column("name"))

    def _column(self, kind: str) -> list[str]:
        return [self.values[f"{kind}-{seat}"] for seat in range(self._count)]

    def _fill(self, names: list[str], seats: list[str], count: int) -> None:
        self._count, controls = count, []
        who = {
            key: "person" if seat == "human" else bot_label(seat)
            for key, seat in self._on_offer.items()
        }
        for at, name, seat in zip_longest(range(count), names, seats):
            letter = seat_letter(at)
            hint = f"{letter} (or a name)"
            controls += [
                Control("line", f"name-{at}", f"Name of {letter}", name or "", placeholder=hint),
                Control("menu", f"seat-{at}", f"Who plays {letter}", seat or "greedy", who),
            ]
        self.lay_out(controls)


class SeatsPanel(Panel):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.form, self.words = SeatsForm(self.notice, board.game.players), ipywidgets.HTML()
        self.button = self.notice.button("Seat these players", self._seat, "primary")
        self.children = [self.words, self.form, self.button, self.notice]
        self._refresh()

    def show(self, moment: Moment) -> None:
        self._refresh()

    def new_game(self) -> None:
        super().new_game()
        self._refresh()

    def _refresh(self) -> None:
        game = self.board.game
        self.form.follow(game.players)
        self.words.value = (
            "<b>Who is playing?</b> This saved game does not say."
            if game.asks_who
            else "Change a name, or swap a person and a bot. The game carries on from here."
        )

    def _seat(self) -> None:
        self.board.game.seat(self.form.players())
        self.board.game.mode = "paused"
        self.board.paint()
        self._refresh()
