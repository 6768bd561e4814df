"""95% intervals for what was counted or simulated.

Where a function takes values, a tally of them (a mapping from value to count) does as well.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import inf, nan, sqrt
from statistics import NormalDist
from typing import NamedTuple

Values = Iterable[float] | Mapping[float, int]
Pairs = Iterable[tuple[float, float]] | Mapping[tuple[float, float], int]

Z = NormalDist().inv_cdf(0.975)


class Interval(NamedTuple):
    """An estimate from n trials, and the range that holds the truth 19 times in 20."""

    value: float
    low: float
    high: float
    n: int

    def covers(self, truth: float) -> bool:
        return self.low <= truth <= self.high

    def text(self, style: str = ".1%") -> str:
        """Such as "62.4% (61.0% to 63.8%)"."""
        if not self.n:
            return "no data"
        if self.high - self.low == inf:
            return f"{self.value:{style}} (too few for an interval)"
        return f"{self.value:{style}} ({self.low:{style}} to {self.high:{style}})"


def share(successes: float, n: float) -> Interval:
    """Wilson's interval, which stays honest for a small class and near 0% or 100%."""
    if not n:
        return Interval(nan, 0.0, 1.0, 0)
    middle = (successes + Z**2 / 2) / (n + Z**2)
    margin = Z * sqrt(successes * (n - successes) / n + Z**2 / 4) / (n + Z**2)
    low = 0.0 if successes == 0 else middle - margin
    high = 1.0 if successes == n else middle + margin
    return Interval(float(successes / n), float(low), float(high), int(n))


def mean(values: Values) -> Interval:
    """Student's t interval for an average."""
    return ratio({(value, 1): count for value, count in Counter(values).items()})


def ratio(pairs: Pairs) -> Interval:
    """One total over another, such as choices over turns, from a (top, bottom) pair a game.

    The games are the trials: turns of one game are too alike to count as separate evidence.
    """
    tally = [(float(top), float(bottom), count) for (top, bottom), count in Counter(pairs).items()]
    n = int(sum(count for _, _, count in tally))
    total = sum(bottom * count for _, bottom, count in tally)
    if not total:
        return Interval(nan, -inf, inf, 0)
    value = sum(top * count for top, _, count in tally) / total
    scatter = sum((top - value * bottom) ** 2 * count for top, bottom, count in tally)
    # A handful of trials gives an absurdly wide interval or, if they agree, one of no width.
    if n < (5 if scatter else 10):
        return Interval(value, -inf, inf, n)
    margin = _student_t(n - 1) * sqrt(scatter * n / (n - 1)) / total
    return Interval(value, value - margin, value + margin, n)


def pooled_share(pairs: Pairs) -> Interval:
    """A share of rounds or turns, from a (successes, chances) pair a game.

    It is Wilson's interval for the number of separate trials that the games are worth.
    """
    tally = Counter(pairs)
    value, low, high, n = ratio(tally)
    chances = sum(bottom * count for (_, bottom), count in tally.items())
    if not n or all(top in (0, 1) and bottom in (0, 1) for top, bottom in tally):
        return share(sum(top * count for (top, _), count in tally.items()), chances)
    worth: float = min(n, chances)
    if 0 < value < 1 and 0 < high - low < inf:
        # Playing a deal from every seat cancels luck, but a few games can agree by chance.
        most = chances * (4 if n >= 30 else 1)
        worth = min(value * (1 - value) * (2 * Z / (high - low)) ** 2, most)
    return share(value * worth, worth)._replace(value=value, n=n)


def quantile(values: Values, below: float) -> Interval:
    """The value that this share of trials stay within (0.5 is the median), bounded by ranks."""
    tally = sorted(Counter(values).items())
    n = int(sum(count for _, count in tally))
    if not n:
        return Interval(nan, -inf, inf, 0)

    def ranked(place: float) -> float:
        for value, count in tally:
            place -= count
            if place <= 0:
                return float(value)
        return inf

    middle, margin = n * below, Z * sqrt(n * below * (1 - below))
    low = ranked(middle - margin) if middle - margin > 0 else -inf
    return Interval(ranked(middle), low, ranked(middle + margin + 0.5), n)


def paired_shares(only_first: int, only_second: int, n: int) -> Interval:
    """The second share less the first, when both were counted on the same n trials.

    Only the trials where they disagree matter. This is Bonett and Price's interval.
    """
    if not n:
        return Interval(nan, -1.0, 1.0, 0)
    first, second = (only_first + 1) / (n + 2), (only_second + 1) / (n + 2)
    middle = second - first
    margin = Z * sqrt((first + second - middle**2) / (n + 2))
    value = (only_second - only_first) / n
    return Interval(value, max(middle - margin, -1.0), min(middle + margin, 1.0), n)


def _student_t(freedom: int) -> float:
    # The series is within 1% from three degrees of freedom up.
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
    )
    return Z + sum(term / freedom**power for power, term in enumerate(terms, 1))
