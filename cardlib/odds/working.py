"""An exact figure, the count behind it, and a simulation to check it against."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from reprlib import repr as brief

from cardlib import intervals
from cardlib.chance import LARGEST_SEED, Chance
from cardlib.errors import BadInput, in_words, whole_number

MOST_DEALS = 200_000


def percent(chance: Fraction | float, places: int = 0) -> str:
    """A percentage that reads 0% or 100% only when the matter is certain."""
    step = 10.0 ** (-2 - places)
    if 0 < chance < step:
        return f"<{step:.{places}%}"
    return f">{1 - step:.{places}%}" if 1 - step < chance < 1 else f"{float(chance):.{places}%}"


@dataclass(frozen=True, repr=False)
class Working:
    """One figure. At the end of a cell it shows its count, to be redone on paper."""

    question: str
    value: Fraction
    assumes: str
    _count: Callable[[], Iterable[str]]
    _deal_once: Callable[[Chance], int]
    unit: str = ""  # of an average; a chance has none

    def words(self, number: Fraction | float) -> str:
        return f"{float(number):.2f} {self.unit}" if self.unit else percent(number, 1)

    @property
    def steps(self) -> list[str]:
        return [*self._count(), f"That is {self.value}, or {self.words(self.value)}."]

    def estimates(self, deals: int = 2_000, seed: int = 0) -> Iterator[intervals.Interval]:
        """Deal the hidden cards again and again, and report the estimate now and then."""
        deals = whole_number("deals", deals, 10, MOST_DEALS)
        rng = Chance(whole_number("seed", seed, 0, LARGEST_SEED))
        tally: Counter[float] = Counter()
        report_at = 10
        for dealt in range(1, deals + 1):
            tally[self._deal_once(rng)] += 1
            if dealt in (report_at, deals):
                report_at += report_at // 5
                yield intervals.mean(tally) if self.unit else intervals.share(tally[1], dealt)

    def __repr__(self) -> str:
        steps = [f"{place}. {step}" for place, step in enumerate(self.steps, 1)]
        return "\n".join([self.question, *steps, f"Exact. {self.assumes}"])

    def _repr_html_(self) -> str:
        steps = "".join(f"<li>{escape(step)}</li>" for step in self.steps)
        return (
            f'<b>{escape(self.question)}</b><ol style="padding-left: 1.7em; margin: 4px 0">{steps}'
            f"</ol><p>C(n, k) is the number of ways to pick k cards from n. "
            f"Exact. {escape(self.assumes)}</p>"
        )


class Odds(dict[int, Fraction]):
    """Exact chances by length or by seat. Whatever is not listed has a chance of 0."""

    assumes: str

    def __missing__(self, key: int) -> Fraction:
        return Fraction(0)

    def workings(self) -> dict[str | int, Working]:
        """Every figure that these odds give, the chief one first."""
        raise NotImplementedError

    def working(self, figure: str | int | None = None) -> Working:
        """How one figure is counted."""
        found = self.workings()
        if figure is not None and figure not in found:
            choices = in_words(list(map(repr, found)), "or")
            raise BadInput(f"There is no figure {brief(figure)} here: use {choices}.")
        return found[next(iter(found)) if figure is None else figure]

    def _repr_html_(self) -> str:
        rows = "".join(
            f"<tr><td>{escape(each.question)}</td><td>{escape(each.words(each.value))}</td>"
            f"<td>{each.value}</td></tr>"
            for each in self.workings().values()
        )
        head = "<tr><th>question</th><th>answer</th><th>as a fraction</th></tr>"
        return f"<table>{head}{rows}</table><p>Exact. {escape(self.assumes)}</p>"
