"""What the lab measures, each as two numbers a game, and how sure it is of them."""

from collections.abc import Callable, Sequence
from math import hypot, inf
from reprlib import repr as brief
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from cardlib import intervals
from cardlib.bots.engines import ENDINGS
from cardlib.errors import BadInput, in_words
from cardlib.games.actions import seat_letter
from cardlib.games.base import Game
from cardlib.intervals import Interval

Counts = tuple[NDArray[np.float64], NDArray[np.float64]]  # a top and a bottom for each game

SHARES = ("share of games", "share of rounds", "share of turns", "share of wins")
FEWEST = 10  # games; a handful can agree by chance, and so show no spread
EDGE = "difference in share of games"
NOT_COMPARABLE = "not comparable"

_ENDINGS = {
    "out": "Games that end with a player out of cards.",
    "deadlock": "Games stopped because nobody could ever go out.",
    "stalled": "Games given up because they went on and on.",
    "gridlock": "Games whose last round ends with everyone passing.",
    "no_drivers": "Games whose last round ends for want of a driver.",
    "rule_card": "Games that a rule card ends by naming a winner.",
}


class Measure(NamedTuple):
    """The total of `top` over the total of `bottom`; or, with `quantile`, a rank of `top`."""

    unit: str
    meaning: str
    top: Callable[[pd.DataFrame], Any]
    bottom: Callable[[pd.DataFrame], Any] | None = None  # one a game
    source: str = "results"  # or "sample" (replayed turn by turn), or "skill"
    quantile: float | None = None
    limits: tuple[float, float] = (0, inf)  # no interval reaches past these

    def counts(self, table: pd.DataFrame) -> Counts:
        if table.empty:
            return np.zeros(0), np.zeros(0)
        bottom = self.bottom(table) if self.bottom else 1
        return np.asarray(self.top(table), float), np.zeros(len(table)) + np.asarray(bottom, float)

    def estimate(self, table: pd.DataFrame) -> Interval:
        return self._estimate(*self.counts(table))

    def change(self, before: pd.DataFrame, after: pd.DataFrame, was: "Measure") -> dict[str, Any]:
        """After less before, deal by deal. `was` is this measure under the earlier rules."""
        n = min(len(before), len(after))
        first, second = was.counts(before[:n]), self.counts(after[:n])
        old, new = self._estimate(*first), self._estimate(*second)
        gap = new.value - old.value
        one_a_game = np.all(first[1] == 1) and np.all(second[1] == 1)
        if self.unit in SHARES and one_a_game and np.isin([first[0], second[0]], (0, 1)).all():
            falls, rises = int(np.sum(first[0] > second[0])), int(np.sum(first[0] < second[0]))
            _, low, high, _ = intervals.paired_shares(falls, rises, n)
        elif min(old.n, new.n) < FEWEST:
            low, high = -inf, inf
        elif self.quantile or (self.unit in SHARES and {old.value, new.value} & {0, 1}):
            # No spread to go by, so join the two intervals, which errs on the wide side.
            low = gap - hypot(new.value - new.low, old.high - old.value)
            high = gap + hypot(new.high - new.value, old.value - old.low)
        else:
            paired = intervals.mean(_tally(gap + _sway(*second) - _sway(*first)))
            widest = 1 if self.unit in SHARES else self.limits[1] - self.limits[0]
            _, low, high, _ = _allowing_for_rare_games(paired, second[1], (-widest, widest))
        verdict = "higher" if low > 0 else "lower" if high < 0 else "can't tell yet"
        if old.n >= FEWEST and np.array_equal(first, second):
            verdict = "no difference"
        values = {"before": old.value, "after": new.value, "difference": gap}
        return values | {"low": low, "high": high, "n": n, "unit": self.unit, "verdict": verdict}

    def _estimate(self, top: NDArray[np.float64], bottom: NDArray[np.float64]) -> Interval:
        if self.quantile:
            return intervals.quantile(_tally(top), self.quantile)
        # As one complex number, a pair is quick to tally.
        pairs = {(each.real, each.imag): n for each, n in _tally(top + 1j * bottom).items()}
        if self.unit in SHARES:
            return intervals.pooled_share(pairs)
        return _allowing_for_rare_games(intervals.ratio(pairs), bottom, self.limits)


def measures_of(game: Game[Any], names: str | Sequence[str] | None = None) -> dict[str, Measure]:
    """A game's measures by name: all of them, or those asked for."""
    known = _length() | _fairness(game) | _drama() | _own(game)
    if names is None:
        return _endings(usual_endings(game)) | known
    finished = Measure(
        SHARES[0],
        "Games that reach a proper end, and are neither stuck nor given up.",
        lambda games: ~games.ending.isin(game.unfinished_endings),
    )
    endings = _endings([*usual_endings(game), "rule_card", "stalled"])
    known = {"finished": finished} | endings | known
    wanted = list(names) if isinstance(names, list | tuple) and names else [names]
    for name in wanted:
        if not isinstance(name, str) or name not in known:
            raise BadInput(
                f"{game.title} has no measure {brief(name)}: use {in_words(list(known), 'or')}."
            )
    return {str(name): known[str(name)] for name in wanted}


def ending_measure(ending: str) -> Measure:
    meaning = _ENDINGS.get(ending, f"Games that a house rule ends with “{ending}”.")
    return Measure(SHARES[0], meaning, lambda games: games.ending == ending)


def winners(games: pd.DataFrame) -> Any:
    """How many won each game."""
    return sum(games[name].to_numpy("int8") for name in games if name.startswith("win_"))


def usual_endings(game: Game[Any]) -> list[str]:
    """The ways that this game is known to end. Somebody's own rule may bring others."""
    by_a_card = ["rule_card"] if any(card.then == "win" for card in game.rule_cards) else []
    stalled = ["stalled"] if game.rule_cards else []
    return list(dict.fromkeys([*ENDINGS[game.short_name], *by_a_card, *stalled]))


def _endings(endings: Sequence[str]) -> dict[str, Measure]:
    return {ending: ending_measure(ending) for ending in endings}


def _length() -> dict[str, Measure]:
    turns = _column("turns")
    return {
        "turns": Measure("turns", "The average length of a game.", turns),
        "typical_turns": Measure(
            "turns", "Half of all games are over by now.", turns, quantile=0.5
        ),
        "long_turns": Measure(
            "turns", "One game in ten lasts longer than this.", turns, quantile=0.9
        ),
    }


def _fairness(game: Game[Any]) -> dict[str, Measure]:
    seats = {
        f"win_{seat}": Measure(
            SHARES[0], f"Games that seat {seat_letter(seat)} wins or ties.", _column(f"win_{seat}")
        )
        for seat in range(game.players)
    }
    return seats | {
        "first_seat_edge": Measure(
            EDGE,
            "How much more often seat A wins than the average other seat.",
            lambda games: games.win_0 - (winners(games) - games.win_0) / (game.players - 1),
            limits=(-1, 1),
        ),
        "ties": Measure(SHARES[0], "Games with a shared win.", lambda games: winners(games) > 1),
    }


def _drama() -> dict[str, Measure]:
    return {
        "choices": Measure(
            "moves a turn",
            "How many moves a player really has to choose between.",
            _column("choices"),
            _column("turns"),
            "sample",
        ),
        "lead_changes": Measure(
            "times a game",
            "How often the lead (fewest cards, or most points) changes hands.",
            _column("lead_changes"),
            source="sample",
        ),
        "comebacks": Measure(
            SHARES[0],
            "Of games with a winner, those won from behind at half time.",
            _column("comeback"),
            _column("decided"),
            "sample",
        ),
        "skill": Measure(
            SHARES[3],
            "How often one card-counting bot wins, among bots that play at random.",
            _column("won"),
            _column("decided"),
            "skill",
        ),
    }


def _own(game: Game[Any]) -> dict[str, Measure]:
    if game.short_name == "window":
        return {
            "windows": Measure("times a game", "Escapes of two cards or more.", _column("windows")),
            "longest_escape": Measure(
                "cards", "A game's longest escape, on average.", _column("longest_escape")
            ),
        }

    def rounds(games: pd.DataFrame) -> Any:
        return games.get("rounds", game.option_values()["rounds"])

    return {
        "gridlocks": Measure(
            SHARES[1], "Rounds that end with everyone passing.", _column("gridlocks"), rounds
        ),
        "points": Measure(
            "points a game",
            "All the players' points, added up.",
            lambda games: games.filter(like="score_").sum(axis=1),
            limits=(-inf if game.all_rules else 0, inf),
        ),
        "passes": Measure(
            SHARES[2], "Turns that are passes.", _column("passes"), _column("turns"), "sample"
        ),
        "dry_piles": Measure(
            SHARES[1],
            "Rounds where the driver pile runs out.",
            _column("dry_piles"),
            rounds,
            "sample",
        ),
    }


def _column(name: str) -> Callable[[pd.DataFrame], Any]:
    return lambda games: games[name]


def _tally(values: NDArray[Any]) -> dict[Any, int]:
    counts = pd.Series(values).value_counts(sort=False)
    return dict(zip(counts.index.tolist(), counts.tolist(), strict=True))


def _allowing_for_rare_games(
    average: Interval, bottom: NDArray[np.float64], limits: tuple[float, float]
) -> Interval:
    """Games that all agree show no spread, though a rare one that differs may have been missed.

    So widen the interval by what such games would add, were each to differ by one.
    """
    value, _, high, n = average
    if n < FEWEST:
        return Interval(value, -inf, inf, n)
    margin = hypot(high - value, intervals.share(0, n).high / bottom.mean())
    return Interval(value, max(value - margin, limits[0]), min(value + margin, limits[1]), n)


def _sway(top: NDArray[np.float64], bottom: NDArray[np.float64]) -> NDArray[np.float64]:
    """How far each game pulls a ratio from its overall value."""
    return (top - bottom * top.sum() / bottom.sum()) / bottom.mean()  # type: ignore[no-any-return]
