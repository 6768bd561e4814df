"""A browser plays only a few hundred games a second, so it is given fewer to play."""

import sys

MOST_PLAYOUTS = 1_000_000  # for one move, anywhere

in_browser: bool = sys.platform == "emscripten"

# To go beside any figure whose games were counted out by `budget`.
BUDGET_NOTE = "A browser plays fewer games, so the ranges are wider." if in_browser else ""


def budget(usual: int, browser: int = 400) -> int:
    """Return how many games to play: `usual`, but in a browser no more than `browser`.

    >>> budget(2_000, browser=200)
    2000
    """
    return min(usual, browser) if in_browser else usual
