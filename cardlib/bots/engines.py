"""The door to the fast engine. Everything here still imports when Numba or the kernels are gone."""

from collections.abc import Callable, Sequence
from typing import Any

from cardlib.games.base import Game

ENDINGS = {"window": ("out", "deadlock", "stalled"), "rush": ("out", "gridlock", "no_drivers")}


def why_not_fast(game: Game[Any], bots: Sequence[str | Callable[..., Any]]) -> str | None:
    """One sentence on why the kernels cannot play this, or None if they can."""
    return "The fast engine is not installed."


def is_compiled() -> bool:
    return True


def compile_ahead() -> None:
    """Compile the kernels, unless they are cached or cannot be used."""
