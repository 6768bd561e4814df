"""Finding the games that two logs share, so that a second download of a form counts once."""

import re
from collections import Counter
from collections.abc import Sequence

import pandas as pd

_TIMESTAMP = re.compile(r"\d+[-/.]\d+[-/.]\d+\D{1,3}\d+[:.]\d\d[:.]\d\d")

Cells = frozenset[tuple[str, str]]  # one game's filled cells, each with its heading


def repeats(games: pd.DataFrame, earlier: Sequence[pd.DataFrame]) -> list[int]:
    """The places of the games that an earlier log has too.

    Two tables may well get the same result, so an equal row is not enough. Either it has a form's
    timestamp, or one log begins with the whole of the other, and that is more than one game.
    """
    rows, found = _rows(games), set[int]()
    for others in map(_rows, earlier):
        shared = min(len(rows), len(others))
        if shared > 1 and rows[:shared] == others[:shared]:
            found.update(range(shared))
        stamped = Counter(row for row in others if any(_TIMESTAMP.match(text) for _, text in row))
        for place, row in enumerate(rows):
            if stamped[row]:
                stamped[row] -= 1
                found.add(place)
    return sorted(found)


def _rows(games: pd.DataFrame) -> list[Cells]:
    texts = games.astype("string").fillna("").to_dict("records")
    return [frozenset((name, text) for name, text in row.items() if text) for row in texts]
