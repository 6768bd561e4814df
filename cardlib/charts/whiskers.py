"""What the lab's charts share: intervals drawn as lines, and the words that go with them."""

from typing import Any

import numpy as np
import pandas as pd

from cardlib.charts import theme

LINES = "Lines are 95% intervals."


def whiskers(table: pd.DataFrame, column: str = "value", colour: str | None = theme.INK) -> Any:
    """An interval with no end, from too few games, is left undrawn."""
    above, below = table.high - table[column], table[column] - table.low
    lengths = [each.replace(np.inf, np.nan).tolist() for each in (above, below)]
    return {"array": lengths[0], "arrayminus": lengths[1], "color": colour, "thickness": 1.5}


def sizes(table: pd.DataFrame) -> str:
    fewest, most = table.n.min(), table.n.max()
    games = f"{most:,}" if fewest == most else f"{fewest:,} to {most:,}"
    too_few = np.isinf(table.high - table.low).any()
    return f"Games for each figure: {games}.{' Some have too few for an interval.' * int(too_few)}"
