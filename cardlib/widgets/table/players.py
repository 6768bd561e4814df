"""Who sits in each seat, and what they are called."""

from collections.abc import Sequence
from reprlib import repr as brief
from unicodedata import category

from cardlib.bots import BOTS, Bot, bot_label, find_bot
from cardlib.errors import BadInput, counted
from cardlib.games.actions import seat_letter
from cardlib.numbers import quoted
from cardlib.running.referee import bot_name
from cardlib.saves import Seating

Seat = str | Bot  # "human", or a bot
LONGEST_NAME = 24


class Players:
    """Without `seats`, a person plays the first seat against greedy bots."""

    def __init__(
        self, count: int, seats: Sequence[Seat] | None = None, names: Sequence[str] | None = None
    ) -> None:
        self.seats = _checked_seats(seats, count)
        self.names = _checked_names(names, count)
        self.bots = [None if seat == "human" else find_bot(seat) for seat in self.seats]
        self.people = [seat for seat, bot in enumerate(self.bots) if bot is None]

    @property
    def roles(self) -> tuple[str, ...]:
        """The words beside each name."""
        person = "you" if len(self.people) == 1 else ""
        return tuple(person if seat == "human" else bot_label(seat) for seat in self.seats)

    @property
    def seating(self) -> Seating:
        """As a save holds them."""
        seats = (seat if isinstance(seat, str) else bot_name(seat) for seat in self.seats)
        return Seating(tuple(seats), self.names)

    def on_offer(self) -> dict[str, Seat]:
        """By name, all who could take a seat: a person, our bots, and any of a student's here."""
        ours: dict[str, Seat] = {name: name for name in ("human", *BOTS)}
        return ours | dict(zip(self.seating.seats, self.seats, strict=True))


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
        if any(category(letter) in ("Cc", "Cs") for letter in name):
            raise BadInput(f"The name {brief(name)} holds a character that cannot be shown.")
        if len(name) > LONGEST_NAME:
            raise BadInput(
                f"{quoted(name)} is too long: a name has {LONGEST_NAME} letters at most."
            )
        if called.count(name) > 1:
            raise BadInput(f"Two players are called {name}: change one of the names.")
    return called
