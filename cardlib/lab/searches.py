"""Search the rule cards for one that meets an aim, dropping the weak ones early."""

from collections import Counter
from collections.abc import Iterator
from math import isnan
from statistics import fmean
from typing import Any, NamedTuple, Self

import pandas as pd

from cardlib.chance import LARGEST_SEED
from cardlib.errors import counted, in_words, one_of, whole_number
from cardlib.games.base import Game, check_game
from cardlib.games.house.rule_cards import RuleCard
from cardlib.intervals import Interval
from cardlib.lab.auditions import Audition, cards_to_try
from cardlib.lab.goals import AIMS, aims, merit, wreck
from cardlib.lab.measures import measures_of
from cardlib.lab.runs import named
from cardlib.lab.studies import Study
from cardlib.lab.wording import capital, label, rounded
from cardlib.running import BUDGET_NOTE, Progress, Steps, budget


class Heat(NamedTuple):
    """How many cards take part, and the games that each has played by the end of it."""

    cards: int
    games: int
    contests: int = 0  # games of a skilled bot against random ones


HEATS = (
    Heat(700, 4),
    Heat(budget(120, 60), 14),
    Heat(budget(50, 25), 40),
    Heat(budget(18, 10), 100, 50),
)
FINAL = Heat(6, budget(250, 120), budget(100, 60))  # on fresh deals
OFFERED = 3
USUAL_GAMES = budget(7_800, 5_000)  # in a whole search, for the progress bar
GIVE_UP = 5  # a game is given up at this many times the usual length

WEAK, UNLUCKY, FOUND = "helped less than others", "did not hold up on fresh deals", "offered"


class Find(NamedTuple):
    """A card that meets the aim: its figure in the search, and again on fresh deals."""

    card: RuleCard
    game: Game[Any]
    searched: Interval
    fresh: Interval
    words: str


class RuleSearch(Study):
    """Its table has two rows for each find, and for the game as it is."""

    def __init__(self, game: Game[Any], aim: str, seed: int = 0) -> None:
        check_game(game)
        one_of("aim", aim, list(aims(game)))
        self.game, self._aim, self.runs = game, AIMS[aim], []
        self._seed = whole_number("seed", seed, 0, LARGEST_SEED - 1)
        self._measure = measures_of(game, self._aim.measure)[self._aim.measure]
        self._usual, self._usual_afresh = Audition(game, seed), Audition(game, seed + 1)
        self._tried: dict[RuleCard, Audition] = {}
        self._afresh: dict[RuleCard, Audition] = {}
        self._fates: dict[RuleCard, str] = {}
        self._doing, self._over, self.games_played = "", False, 0

    def steps(self, n_jobs: int = 1) -> Steps[Self]:
        for _ in self._search():
            self.games_played += 1
            yield self.progress()
        self._over = True
        return self

    def progress(self) -> Progress:
        fraction = 1 if self._over else min(self.games_played / USUAL_GAMES, 0.99)
        return Progress(fraction, f"{self._doing}: {counted(self.games_played, 'game')} played")

    def has_results(self) -> bool:
        return bool(self._tried)

    def job(self) -> str:
        return f"Search of {self.game!r} for {self._aim.label}, seed {self._seed}"

    def finds(self) -> list[Find]:
        return [self._find(card) for card, fate in self._fates.items() if fate == FOUND]

    def tried(self) -> pd.DataFrame:
        """A row for each card: the games that it got, its figure in them, and its fate."""
        rows = [
            (card, len(each.rows), each.average(self._aim.measure), self._fates.get(card))
            for card, each in self._tried.items()
        ]
        return pd.DataFrame(rows, columns=["card", "games", "value", "fate"])

    def summary(self) -> str:
        """What was tried, and why the rest was thrown out."""
        if self._over and not self._tried:
            usual = rounded(self._usual.average(self._aim.measure), self._measure.unit)
            return f"There is little to fix. {capital(label(self._aim.measure))}: {usual} already."
        fates = Counter(self._fates.values())
        found, _ = fates.pop(FOUND, 0), fates.pop(WEAK, 0)
        reasons = in_words([f"{count} that {fate}" for fate, count in fates.most_common()])
        sentences = [
            f"The lab tried {counted(len(self._tried), 'card')} in {self.games_played:,} "
            f"simulated games{'' if self._over else ' so far'}.",
            reasons and f"It threw out {reasons}.",
            "It found no card that clearly helps and keeps the game sound."
            * (self._over and not found),
            BUDGET_NOTE,
        ]
        return " ".join(filter(None, sentences))

    def table(self) -> pd.DataFrame:
        pairs = {"No new card.": (self._usual, self._usual_afresh)}
        pairs |= {str(f.card): (self._tried[f.card], self._afresh[f.card]) for f in self.finds()}
        rows = [
            {"rule": rule, "deals": deals, **each.estimate(self._aim.measure)._asdict()}
            for rule, pair in pairs.items()
            for deals, each in zip(("search", "fresh"), pair, strict=True)
            if each.rows
        ]
        table = pd.DataFrame(rows).assign(unit=self._measure.unit)
        table.attrs = {"in_words": named(self.game), "bots": "greedy", "seed": self._seed}
        table.attrs |= {"partial": not self._over, "measure": self._aim.measure}
        table.attrs |= {"warnings": self.game.warnings()}
        return table

    def __repr__(self) -> str:
        finds = [f"{find.card}\n    {find.words}" for find in self.finds()]
        return "\n".join([*finds, self.summary()])

    def _search(self) -> Iterator[None]:
        """It pauses after each game."""
        self._doing = "Playing the game as it is"
        yield from self._usual.play(*HEATS[-1][1:])
        usual = self._usual.average(self._aim.measure)
        if isnan(usual) or abs(self._aim.distance(usual)) < 0.05:
            return
        alive = list(cards_to_try(self.game))
        for heat in HEATS:
            self._fates |= dict.fromkeys(alive[heat.cards :], WEAK)
            alive = alive[: heat.cards]
            self._doing = f"Trying {counted(len(alive), 'card')}"
            merits = {}
            for card in alive:
                if card not in self._tried:
                    self._tried[card] = self._audition(card, self._seed)
                yield from self._tried[card].play(*heat[1:])
                if why := wreck(self._tried[card], self._usual, doubt=not heat.contests):
                    self._fates[card] = why
                else:
                    merits[card] = merit(self._tried[card], self._usual, self._aim)
            alive = _best_first(merits)
        yield from self._final([card for card in alive if merits[card] > 0])
        self._fates |= {card: WEAK for card in alive if card not in self._fates}

    def _final(self, best: list[RuleCard]) -> Iterator[None]:
        """The best of hundreds was partly lucky, so measure it again on deals that it never saw."""
        self._doing = "Checking the best on fresh deals"
        usual = self._usual_afresh
        yield from usual.play(*FINAL[1:])
        for card in best:
            found = [each for each, fate in self._fates.items() if fate == FOUND]
            if len(found) == OFFERED or len(self._afresh) == FINAL.cards:
                return
            if any(self._alike(card, other) for other in found):
                continue
            tried = self._afresh[card] = self._audition(card, self._seed + 1)
            yield from tried.play(*FINAL[1:])
            change = self._measure.change(usual.table(), tried.table(), self._measure)
            wanted = "higher" if self._aim.distance(change["before"]) > 0 else "lower"
            held_up = change["verdict"] == wanted and not wreck(tried, usual, doubt=False)
            self._fates[card] = FOUND if held_up else UNLUCKY

    def _alike(self, card: RuleCard, other: RuleCard) -> bool:
        """Have they the same trigger or effect, or do they come to the same games anyway?"""
        pairs = zip(self._tried[card].rows, self._tried[other].rows, strict=True)
        return bool(_ideas(card) & _ideas(other)) or fmean(a == b for a, b in pairs) > 0.5

    def _audition(self, card: RuleCard, seed: int) -> Audition:
        most_turns = GIVE_UP * fmean(self._usual.column("turns"))
        return Audition(self.game.with_rules(card), seed, most_turns)

    def _find(self, card: RuleCard) -> Find:
        name, unit, tried = self._aim.measure, self._measure.unit, self._afresh[card]
        searched, fresh = self._tried[card].estimate(name), tried.estimate(name)
        before = self._usual_afresh.estimate(name)
        lengths = [fmean(each.column("turns")) for each in (tried, self._usual_afresh)]
        words = (
            f"{capital(label(name))}: {rounded(searched.value, unit)} in the search, and "
            f"{rounded(fresh.value, unit)} on fresh deals ({rounded(fresh.low, unit)} to "
            f"{rounded(fresh.high, unit)}), against {rounded(before.value, unit)} without it."
        )
        if name != "turns":
            words += f" A game takes about {lengths[0]:.0f} turns, where it took {lengths[1]:.0f}."
        return Find(card, tried.game, searched, fresh, words)


def _ideas(card: RuleCard) -> set[object]:
    return {(card.when, card.only_if), card.then}


def _best_first(merits: dict[RuleCard, float]) -> list[RuleCard]:
    """A card counts for less each time a better one has its idea, so that several survive."""
    seen, worth = Counter[object](), {}
    for card in sorted(merits, key=merits.__getitem__, reverse=True):
        worth[card] = merits[card] - 0.02 * sum(seen[idea] for idea in _ideas(card))
        seen.update(_ideas(card))
    return sorted(worth, key=worth.__getitem__, reverse=True)
