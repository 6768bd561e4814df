"""Which of a comparison's changes are beyond luck, which is the plainest, and how to say it."""

from math import isfinite
from statistics import NormalDist
from typing import Any, NamedTuple

import pandas as pd

from cardlib.intervals import Z
from cardlib.lab.measures import EDGE, SHARES
from cardlib.lab.wording import label, rounded

FALSE_ALARMS = 0.01  # the share of comparisons of equal rules that may get a headline
FEWEST_GAMES = 20  # for a headline
DRAGS, OVER_AT_ONCE = 1.25, 0.25  # a game's length, over what it was


class Wording(NamedTuple):
    """How to say that a measure went up or down, and which way (1 or -1) is for the worse."""

    higher: str
    lower: str
    worse: int = 0
    weight: float = 1  # less for a measure that is harder to picture, or repeats another


_WORDINGS = {
    "finished": Wording("More games finish", "Fewer games finish", -1, 2.5),
    "out": Wording("More games end with a player out", "Fewer games end with a player out", 0, 0.9),
    "gridlocks": Wording("More rounds end in gridlock", "Fewer rounds end in gridlock", 1, 2),
    "turns": Wording("Games are longer", "Games are shorter"),
    "first_seat_edge": Wording("", ""),
    "ties": Wording("More games are tied", "Fewer games are tied", 1),
    "comebacks": Wording(
        "More winners come from behind", "Fewer winners come from behind", -1, 0.8
    ),
    "skill": Wording("A skilled player wins more", "A skilled player wins less", -1, 0.8),
    "choices": Wording("There is more to choose from", "There is less to choose from", -1, 0.5),
    "lead_changes": Wording("The lead changes more", "The lead changes less", -1, 0.4),
    "windows": Wording("There are more windows", "There are fewer windows", 0, 0.8),
    "points": Wording("More points are scored", "Fewer points are scored", 0, 0.8),
    "passes": Wording("More turns are passes", "Fewer turns are passes", 1, 0.8),
    "rule_card": Wording("More games are won by a rule card", "Fewer are won by a card", 0, 0.5),
}
_DETAIL = 0.2  # the weight of any other measure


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


def is_a_cost(row: Any) -> bool:
    if row.Index == "first_seat_edge":
        return bool(abs(row.after) > abs(row.before))
    if row.Index == "turns":
        return not OVER_AT_ONCE * row.before < row.after < DRAGS * row.before
    return row.Index in _WORDINGS and row.difference * _WORDINGS[row.Index].worse > 0


def change_in_words(row: Any, give_or_take: bool = True) -> str:
    """Such as "Games are shorter: 45 turns, down from 66 (give or take 3)"."""
    rose, unit, size = row.difference > 0, row.unit, max(abs(row.before), abs(row.after))
    doubt = ""
    if give_or_take and isfinite(margin(row)):
        doubt = f" (give or take {rounded(margin(row), unit, bare=True, like=size)})"
    if unit == EDGE:
        fairness = "The seats are less fair" if is_a_cost(row) else "The seats are fairer"
        return (
            f"{fairness}: in 100 games, whoever starts wins {_lead(row.after)} than each of the "
            f"others, where it was {_lead(row.before)}{doubt}"
        )
    name = label(row.Index)
    wording = _WORDINGS.get(row.Index) or Wording(f"A rise in {name}", f"A fall in {name}")
    was = rounded(row.before, unit, bare=unit not in SHARES, like=size)
    return (
        f"{wording.higher if rose else wording.lower}: {rounded(row.after, unit, like=size)}, "
        f"{'up' if rose else 'down'} from {was}{doubt}"
    )


def headline(comparison: pd.DataFrame) -> str:
    """A chart's title, which claims only what is clear."""
    if clear := clear_changes(comparison):
        return change_in_words(clear[0], give_or_take=False)
    verdicts = set(comparison.verdict) - {"not comparable"}
    if verdicts == {"no difference"}:
        return "No difference: every game came out the same"
    return "Can't tell yet: no change here is clear of luck" if verdicts else "Not comparable"


def _lead(edge: float) -> str:
    return f"{100 * abs(edge):.0f} {'fewer' if edge < 0 else 'more'}"


def _plainness(row: Any) -> float:
    """The least that it has changed: a share by its points, and anything else in proportion."""
    scale = 1 if row.unit in (*SHARES, EDGE) else max(abs(row.before), abs(row.after), 1)
    weight = _WORDINGS[row.Index].weight if row.Index in _WORDINGS else _DETAIL
    return float(weight * (abs(row.difference) - margin(row)) / scale)
