"""Compiling the kernels, and calling them with the readable engine's objects."""

from collections.abc import Sequence
from functools import cache
from tempfile import TemporaryFile
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from cardlib._kernels import rush, window
from cardlib._kernels.cache import folder, marker
from cardlib._kernels.layout import (
    GAPS,
    ROW,
    RULES,
    TABLE,
    pack_action,
    pack_rules,
    pack_table,
    ranks_from_0,
)
from cardlib.games.actions import Action


@cache
def compiled() -> dict[tuple[str, str], Any]:
    """Each game's two entry points, from the cache if they are there."""
    rules, table, gaps, row = map(numba.from_dtype, (RULES, TABLE, GAPS, ROW))
    shared = rules, table[::1], table[::1], numba.uint64
    signatures = {
        "games": (*shared, numba.uint64, row[::1]),
        "playouts": (*shared, gaps, numba.uint8[:, ::1], numba.int64[:, ::1], row[:, ::1]),
    }
    keep = _can_write()
    options = {"nogil": True, "cache": keep, "_nrt": False, "no_cfunc_wrapper": True}
    # Numba has one cache setting for the whole process, so it is only borrowed.
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder())
    try:
        entries = {
            (key, name): numba.njit(signature, **options)(getattr(module, name))
            for key, module in (("window", window), ("rush", rush))
            for name, signature in signatures.items()
        }
    finally:
        numba.config.CACHE_DIR = usual
    if keep:
        marker().touch()
    return entries


def _can_write() -> bool:
    try:
        folder().mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder()).close()
    except OSError:
        return False
    return True


def games(game: Any, bots: tuple[str, ...], seed: int, numbers: range) -> NDArray[np.void]:
    """A ROW for each game."""
    rows, blank, room = np.zeros(len(numbers), ROW), np.zeros(1, TABLE), np.zeros(1, TABLE)
    play = compiled()[game._key, "games"]
    play(pack_rules(game, bots), blank, room, np.uint64(seed), np.uint64(numbers.start), rows)
    return rows


def playouts(
    game: Any, bots: tuple[str, ...], hidden: Any, deals: Any, actions: Sequence[Action | None], seed: int
) -> NDArray[np.void]:
    """A ROW for each action and each of a `Hidden`'s deals."""
    gaps = np.zeros(1, GAPS)[0]
    gaps["drivers"][list(hidden.drivers)] = True
    gaps["hands"][: game.players], gaps["pile_size"] = hidden.hand_gaps, hidden.pile_size
    ranks = ranks_from_0(hidden.cards)[deals]
    moves = np.array([pack_action(action) for action in actions], np.int64).reshape(-1, 2)
    rows, room = np.zeros((len(actions), len(deals)), ROW), np.zeros(2, TABLE)
    rules, start = pack_rules(game, bots), pack_table(hidden.table)
    compiled()[game._key, "playouts"](rules, start, room, np.uint64(seed), gaps, ranks, moves, rows)
    return rows
