"""Two card microgames to play, step through and measure. Start with `play(BathroomWindow())`."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from cardlib.deck import Card, cards
from cardlib.errors import IllegalMove
from cardlib.games.actions import Action, Escape, Knock, Lay, Pass, Surrender
from cardlib.games.base import house_rules
from cardlib.games.codes import share_code
from cardlib.games.rush import RushHour
from cardlib.games.saves import example, load, save
from cardlib.games.window import BathroomWindow

if _TYPE_CHECKING:
    from cardlib import odds
    from cardlib.lab.playtests import read_playtests
    from cardlib.lab.simulation import simulate
    from cardlib.solver import solve
    from cardlib.widgets.live_table import play

__all__ = [
    "Action",
    "BathroomWindow",
    "Card",
    "Escape",
    "IllegalMove",
    "Knock",
    "Lay",
    "Pass",
    "RushHour",
    "Surrender",
    "cards",
    "example",
    "house_rules",
    "load",
    "odds",
    "play",
    "read_playtests",
    "save",
    "share_code",
    "simulate",
    "solve",
]

# These need pandas, plotly or the widgets, so each loads when it is first used.
_LAZY = {
    "odds": "cardlib.odds",
    "play": "cardlib.widgets.live_table",
    "read_playtests": "cardlib.lab.playtests",
    "simulate": "cardlib.lab.simulation",
    "solve": "cardlib.solver",
}


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"cardlib has no {name!r}")
    module = _import_module(_LAZY[name])
    return module if module.__name__ == f"cardlib.{name}" else getattr(module, name)


def __dir__() -> list[str]:
    return __all__
