"""One game at the table: who sits where, whose cards are showing, and what happens next."""

import time
from collections.abc import Sequence
from reprlib import repr as brief
from typing import Literal
from unicodedata import category
from uuid import uuid4

from cardlib.bots import Bot, find_bot
from cardlib.errors import BadInput, counted
from cardlib.games.actions import Action, seat_letter
from cardlib.games.state import State
from cardlib.games.table import Event
from cardlib.running.referee import bot_move, checked_apply
from cardlib.widgets.table.timeline import Timeline

Seat = str | Bot  # "human", or a bot
LONGEST_NAME = 24
_HURRY_SECONDS = 0.2  # between looks at the buttons, so that Pause always works
_DEAL_SECONDS, _MOST_DEALT_AT_ONCE = 0.06, 6


class Sitting:
    """While "live", play runs until a person is needed. A "replay" runs through their old moves."""

    def __init__(
        self, state: State, seats: Sequence[Seat] | None, names: Sequence[str] | None
    ) -> None:
        players = state.game.players
        self.seats = _checked_seats(seats, players)
        self.names = _checked_names(names, players)
        self.bots = [None if seat == "human" else find_bot(seat) for seat in self.seats]
        self.people = [seat for seat, bot in enumerate(self.bots) if bot is None]
        self.timeline = Timeline(state)
        if not state.previous and state.events and state.events[0].kind in ("shuffle", "position"):
            self.timeline.jump(0, 0)
        was_typed = any(event.kind == "position" for event in self.timeline.line[0].events)
        self.problem = state if was_typed and not state.is_over else None  # to try again
        self._ticked = time.monotonic()
        self.id = uuid4().hex
        self.mode: Literal["live", "replay", "paused"] = "live"
        self.hurrying = self.show_all = False
        self.selected: int | None = None  # a place in the hand
        self.near = self.people[0] if self.people else 0
        self.covered = len(self.people) > 1  # nobody's cards show until they have the laptop

    @property
    def viewer(self) -> int | None:
        return None if self.covered and not self.show_all else self.near

    @property
    def deciding(self) -> int | None:
        """The person whose move the table is waiting for."""
        seat, timeline = self.timeline.state.to_move, self.timeline
        replaying = self.mode == "replay" and not timeline.at_end
        return seat if timeline.between_moves and seat in self.people and not replaying else None

    @property
    def coming(self) -> Event | None:
        """The next event of the move under way."""
        timeline = self.timeline
        return None if timeline.between_moves else timeline.frames[timeline.frame + 1].events[-1]

    @property
    def declaring(self) -> int | None:
        """The person who gets to press "Exit!"."""
        event = self.coming
        if event and event.kind == "declare" and event.seat in self.people and self.mode == "live":
            return event.seat
        return None

    @property
    def dealing(self) -> bool:
        """Is the next event a card of the deal?"""
        frames, frame = self.timeline.frames, self.timeline.frame
        kinds = [event.kind for event in frames[-1].events[frame + 1 :]]
        return next((kind for kind in kinds if kind not in ("driver", "exit")), None) == "deal"

    @property
    def finished(self) -> bool:
        return self.timeline.between_moves and self.timeline.state.is_over

    @property
    def running(self) -> bool:
        needs_person = self.deciding is not None or self.declaring is not None
        return self.mode != "paused" and not needs_person and not self.finished

    def make(self, action: Action) -> None:
        self.timeline.play(checked_apply(self.timeline.state, action))
        self.mode = "live"

    def step(self) -> None:
        """One event on: along the line if it goes on, or else by asking the bot."""
        timeline = self.timeline
        if not timeline.at_end:
            timeline.forward()
        elif timeline.state.to_move is not None and (bot := self.bots[timeline.state.to_move]):
            timeline.play(checked_apply(timeline.state, bot_move(timeline.state, bot)))
        if timeline.at_end and self.mode == "replay":
            self.mode = "live"

    def tick(self) -> None:
        """The next event. On a slow connection a deal goes a few cards at a time, to keep up."""
        last, self._ticked = self._ticked, time.monotonic()
        cards_due = min((self._ticked - last) / _DEAL_SECONDS, _MOST_DEALT_AT_ONCE)
        while self.running:
            self.step()
            cards_due -= 1
            hurrying = self.hurrying and time.monotonic() < self._ticked + _HURRY_SECONDS
            if not hurrying and not (self.dealing and cards_due >= 1):
                break

    def skip(self) -> None:
        """Past the deal; or else on to where a person is needed."""
        if self.dealing:
            while self.dealing:
                self.step()
        else:
            self.hurrying = True
            self.tick()

    def play_or_pause(self) -> None:
        if self.running:
            self.mode = "paused"
            return
        if self.finished:
            self.timeline.jump(0)
        recorded = self.timeline.move + 1 < len(self.timeline.line)
        self.mode = "replay" if recorded else "live"
        self.step()

    def undo_point(self) -> int | None:
        """The last position before the cursor at which a person moved."""
        line, earlier = self.timeline.line, range(self.timeline.move - 1, -1, -1)
        return next((move for move in earlier if line[move].to_move in self.people), None)

    def undo(self) -> None:
        if (move := self.undo_point()) is not None:
            self.timeline.jump(move)

    def settle(self) -> None:
        """After any change: turn the table to the person deciding, with their cards covered."""
        self.hurrying = self.hurrying and self.running
        if self.deciding not in (None, self.near):
            self.near, self.covered = self.deciding or 0, True
        elif self.declaring not in (None, self.near):  # they must look at the screen to press Exit!
            self.covered = True


def _checked_seats(seats: Sequence[Seat] | None, players: int) -> list[Seat]:
    if seats is None:
        return ["human", *["greedy"] * (players - 1)]
    if not isinstance(seats, list | tuple):
        raise BadInput(f'seats must be a list, such as ["human", "greedy"], not {brief(seats)}.')
    if len(seats) != players:
        raise BadInput(f"This game has {players} players, but {counted(len(seats), 'seat')}.")
    return list(seats)


def _checked_names(names: Sequence[str] | None, players: int) -> tuple[str, ...]:
    names = () if names is None else names
    if not isinstance(names, list | tuple) or not all(isinstance(name, str) for name in names):
        raise BadInput(f'names must be a list, such as ["North", "South"], not {brief(names)}.')
    if len(names) > players:
        raise BadInput(f"This game has {players} players, but {len(names)} names.")
    typed = [" ".join(name.split()) for name in names] + [""] * (players - len(names))
    called = tuple(name or seat_letter(seat) for seat, name in enumerate(typed))
    for name in called:
        if len(name) > LONGEST_NAME:
            raise BadInput(f"{brief(name)} is too long: a name has {LONGEST_NAME} letters at most.")
        if any(category(letter) in ("Cc", "Cs") for letter in name):
            raise BadInput(f"The name {name!r} holds a character that cannot be shown.")
        if called.count(name) > 1:
            raise BadInput(f"Two players are called {name}: change one of the names.")
    return called
