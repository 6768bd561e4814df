"""The rules of both games. These names are for writing house rules: see docs/house-rules.md."""

from cardlib.deck import Hand, by_rank
from cardlib.games.rush import RushTable
from cardlib.games.source import rule_source
from cardlib.games.view import View
from cardlib.games.window import Ranks, WindowTable

__all__ = ["Hand", "Ranks", "RushTable", "View", "WindowTable", "by_rank", "rule_source"]
