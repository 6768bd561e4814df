"""A class's paper games, read from their spreadsheets. See docs/playtests.md."""

from typing import TYPE_CHECKING

from cardlib._lazy import lazy_names

if TYPE_CHECKING:
    from cardlib.playtests.grouping import beside_simulation
    from cardlib.playtests.log import PlaytestLog, read_playtests

__all__ = ["PlaytestLog", "beside_simulation", "read_playtests"]

__getattr__ = lazy_names(
    __name__,
    {
        "PlaytestLog": "cardlib.playtests.log",
        "beside_simulation": "cardlib.playtests.grouping",
        "read_playtests": "cardlib.playtests.log",
    },
)
