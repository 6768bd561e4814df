"""The rules of both games. These names are for writing house rules: see docs/house-rules.md."""

from cardlib.deck import Hand, by_rank
from cardlib.games.base import Game
from cardlib.games.changes import Change
from cardlib.games.house.named import GAMES
from cardlib.games.house.rule import Rule, games_for, named_rules
from cardlib.games.house.source import rule_source
from cardlib.games.options import Option
from cardlib.games.rush import RushTable
from cardlib.games.state import State
from cardlib.games.view import View
from cardlib.games.window import Ranks, WindowTable

__all__ = [
    "GAMES",
    "Change",
    "Game",
    "Hand",
    "Option",
    "Ranks",
    "Rule",
    "RushTable",
    "State",
    "View",
    "WindowTable",
    "by_rank",
    "games_for",
    "named_rules",
    "rule_source",
]
