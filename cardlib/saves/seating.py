"""Who was playing, for a state that came from a save or a table. A state itself holds no names."""

from typing import NamedTuple
from weakref import finalize

from cardlib.games.state import State


class Seating(NamedTuple):
    """Who was playing. `seats` has "human" or a bot's name for each, and `names` what to call them.

    >>> Seating(seats=("human", "greedy"), names=("A", "B")).seats[1]
    'greedy'
    """

    seats: tuple[str, ...]
    names: tuple[str, ...]


_SEATED: dict[int, Seating | None] = {}  # by id, since equal states may have had different players


def seated(state: State, seating: Seating | None) -> State:
    """An equal state that remembers its players. None is for a save that did not name them."""
    copy = State(state.game, state.table_copy(), state.action or state.start, state.previous)
    _SEATED[id(copy)] = seating
    finalize(copy, _SEATED.pop, id(copy))
    return copy


def was_seated(state: State) -> bool:
    return id(state) in _SEATED


def seating_of(state: State) -> Seating | None:
    return _SEATED.get(id(state))
