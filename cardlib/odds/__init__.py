"""Exact odds for both games, from what one seat has seen. See docs/odds.md."""

from cardlib.odds.rush import after_lay, chain, routes
from cardlib.odds.window import after_knock, longest_escape

__all__ = ["after_knock", "after_lay", "chain", "longest_escape", "routes"]
