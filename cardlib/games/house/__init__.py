"""House rules: the named ones, rule cards, and the checks on somebody's own classes.

The games know nothing of this package. Importing it registers its rules and checks with them.
"""

from cardlib.games.base import Game
from cardlib.games.house import catalogue as catalogue
from cardlib.games.house import validation

# Pickles find these classes here.
from cardlib.games.house.named import (  # noqa: F401
    Detour,
    DoubleFaces,
    Duel,
    ExitCloses,
    MiddleAnswer,
    Reverse,
    Signal,
    SignalFirst,
    SuitedStraights,
    TargetLeads,
)

Game._validation = validation
