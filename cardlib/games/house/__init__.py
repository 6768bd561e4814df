"""House rules: the named ones, rule cards and students' classes, each as one kind of value."""

# Released pickles and programs find these classes here.
from cardlib.games.house.named import (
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

__all__ = [
    "Detour",
    "DoubleFaces",
    "Duel",
    "ExitCloses",
    "MiddleAnswer",
    "Reverse",
    "Signal",
    "SignalFirst",
    "SuitedStraights",
    "TargetLeads",
]
