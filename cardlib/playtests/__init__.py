"""A class's paper games, read from their spreadsheets. See docs/playtests.md."""

from typing import TYPE_CHECKING

from cardlib._lazy import lazy_names

if TYPE_CHECKING:
    from cardlib.playtests.log import PlaytestLog, read_playtests
    from cardlib.playtests.rule_sets import beside_simulation

__all__ = ["PlaytestLog", "beside_simulation", "read_playtests"]

MOST_BYTES = 2_000_000

__getattr__ = lazy_names(
    __name__,
    {
        "PlaytestLog": "cardlib.playtests.log",
        "beside_simulation": "cardlib.playtests.rule_sets",
        "read_playtests": "cardlib.playtests.log",
    },
)
