"""Which of a comparison's changes are beyond luck, which is the plainest, and how to say it."""

import re
from math import isfinite
from statistics import NormalDist
from typing import Any

import pandas as pd

from cardlib.intervals import Z
from cardlib.lab.measures import EDGE, NOT_COMPARABLE, SHARES, measure_called
from cardlib.lab.wording import rounded

FALSE_ALARMS = 0.01  # the share of comparisons of equal rules that may get a headline
FEWEST_GAMES = 20  # for a headline


def clear_changes(comparison: pd.DataFrame) -> list[Any]:
    """The rows that luck cannot explain, given how many were looked at. The plainest is first."""
    caution = NormalDist().inv_cdf(1 - FALSE_ALARMS / 2 / max(len(comparison), 1)) / Z
    clear = [
        row
        for row in comparison.itertuples()
        if row.verdict in ("higher", "lower")
        and row.n >= FEWEST_GAMES
        and abs(row.difference) > caution * margin(row)
    ]
    return sorted(clear, key=_plainness, reverse=True)


def margin(row: Any) -> float:
    """How far the change's interval reaches towards zero."""
    return float(row.difference - row.low if row.difference > 0 else row.high - row.difference)


def change_in_words(row: Any, opening: str = "") -> str:
    """Such as "Games are shorter: 45 turns, down from 66 (give or take 3)"."""
    rose, unit, size = row.difference > 0, row.unit, max(abs(row.before), abs(row.after))
    doubt = rounded(margin(row), unit, bare=True, like=size)
    doubt = f" (give or take {doubt})" if isfinite(margin(row)) else ""
    measure = measure_called(row.Index)
    says = measure.says or f"A rise/fall in {measure.label}"
    opening = opening or re.sub(r"(\w+)/(\w+)", r"\1" if rose else r"\2", says)
    was = rounded(row.before, unit, bare=unit not in SHARES, like=size)
    since = f", {'up' if rose else 'down'} from {was}" if isfinite(row.before) else ""
    return f"{opening}: {rounded(row.after, unit, like=size)}{since}{doubt}"


def headline(comparison: pd.DataFrame) -> str:
    """A chart's title, which claims only what is clear. A verdict's table brings its own."""
    clear = clear_changes(comparison)
    if words := comparison.attrs.get("finding") or (clear and change_in_words(clear[0])):
        return str(words).partition(" (give or take")[0]
    verdicts = set(comparison.verdict) - {NOT_COMPARABLE}
    if verdicts == {"no difference"}:
        return "No difference: every game came out the same"
    return "Can't tell yet: no change here is clear of luck" if verdicts else "Not comparable"


def _plainness(row: Any) -> float:
    """How well a change would do as a headline: its weight times the least that it has moved."""
    scale = 1 if row.unit in (*SHARES, EDGE) else max(abs(row.before), abs(row.after), 1)
    return float(measure_called(row.Index).weight * (abs(row.difference) - margin(row)) / scale)
