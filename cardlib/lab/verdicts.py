"""Did a rule work? A comparison that plays until the judge's call is plain."""

from collections.abc import Iterator
from math import isnan
from typing import Any

import pandas as pd

from cardlib.bots import habits
from cardlib.errors import counted
from cardlib.games.base import Game, check_game
from cardlib.games.state import State
from cardlib.lab import judge
from cardlib.lab.comparisons import Comparison
from cardlib.lab.findings import FEWEST_GAMES
from cardlib.lab.measures import MEASURES
from cardlib.lab.runs import Bots, how_many
from cardlib.lab.studies import Challenge, ReportCard
from cardlib.lab.summaries import Summary, summarise
from cardlib.running import Progress, budget
from cardlib.running.referee import play_game
from cardlib.running.workers import fill

GAMES, GAMES_IN_A_BROWSER = 400, 150
STAGES = (40, 100, 150, 250)  # games, after each of which the judge may have seen enough
ENOUGH_FOR_SAFE = 50  # games; finding nothing in fewer shows nothing


class Verdict(Comparison):
    """`after` against `before`. Without `games`, it stops as soon as the call is plain.

    Verdicts that are given one `shared` dictionary play each `before` only once between them, and
    ask no second bot.
    """

    least = STAGES[1]  # games, for any call but "breaks"

    def __init__(
        self,
        before: Game[Any],
        after: Game[Any],
        bots: Bots = "greedy",
        games: int | None = None,
        seed: int = 0,
        engine: str = "auto",
        shared: dict[Game[Any], ReportCard] | None = None,
    ) -> None:
        check_game(before)
        self._most = budget(GAMES, GAMES_IN_A_BROWSER) if games is None else games
        first = min(STAGES[0], self._most) if games is None else games
        cards = [ReportCard(game, bots, first, seed, engine) for game in (before, after)]
        for card in cards:
            card.measures = {"finished": MEASURES["finished"]} | card.measures
        if shared is not None:
            cards[0] = shared.setdefault(before, cards[0])
        super().__init__(*cards)
        self._is_fixed, self._is_alone, self._is_over = games is not None, shared is None, False
        self._checks = list(judge.checks(after))
        self._same_seats = before.players == after.players
        if not self._same_seats:  # a share of the wins then means something else
            self._checks = [check for check in self._checks if check.name != "skill"]

    def job(self) -> str:
        return f"{super().job()}, up to {self._most}"

    def progress(self) -> Progress:
        done = sum(run.done for run in self.runs)
        expected = max(sum(run.games for run in self.runs), 3 * self._most)
        fraction = 1 if self._is_over else min(done / expected, 0.99)
        return Progress(fraction, f"{counted(done, 'game')} played")

    def _fill(self, n_jobs: int) -> Iterator[None]:
        yield from super()._fill(n_jobs)
        most = min(how_many(self._most), GAMES)
        self._try_habits(min(STAGES[0], most))
        for games in [*(each for each in STAGES[1:] if each < most), most, 0]:
            yield from fill(self.runs, n_jobs)
            findings = self.findings()
            for source in self._unsettled(findings):
                for card in (self.before, self.after):
                    card.sources[source].grow(games)
        if self._is_alone and judge.call_from(findings) != "breaks" and not self._is_unused():
            self.ask_a_second_bot()
            yield from fill(self.runs, n_jobs)
        self._is_over = True
        yield

    def _try_habits(self, games: int) -> None:
        seed, seen = self.after.recipe.seed, self.after.sources["sample"].evidence()
        for check, bot in judge.invited_habits(self.after.game, seen):
            self._checks.append(check)
            for card in (self.before, self.after):
                contest = Challenge(card.game, bot, habits.keen, games, seed, "python")
                card.sources.setdefault(check.name, contest)

    def _unsettled(self, findings: list[judge.Finding]) -> set[str]:
        """The sources that need more games. With `games` given, only a habit may."""
        is_broken = any(f.found and f.settled and f.check.grade == judge.BREAK for f in findings)
        doubts = [f for f in findings if not f.settled and f.check.grade != judge.SMALL_COST]
        sources = set() if is_broken else {each.measure.source for each in doubts}
        if self._is_fixed:
            return sources - {"results", "sample", "skill"}
        is_early = self.after.runs[0].done < self.least or self._is_unused()
        return sources | {"sample"} if is_early and not is_broken else sources

    def _is_unused(self) -> bool:
        """Did no new rule ever take effect and, if the options differ, did they change no game?"""
        before, after = self.before.game, self.after.game
        watched = zip(after.all_rules, self.effects(), strict=False)
        if not all(effect.never for rule, effect in watched if rule not in before.all_rules):
            return False
        only_adds = {*before.all_rules} < {*after.all_rules}
        if only_adds and before.option_values() == after.option_values():
            return True
        old, new = (card.sources["results"].evidence() for card in (self.before, self.after))
        columns = [name for name in new if name.startswith(("turns", "win", "score"))]
        return bool(new[columns].equals(old.reindex(columns=columns)[: len(new)]))

    def findings(self) -> list[judge.Finding]:
        """What each of the judge's checks makes of the games so far."""
        old, new = self.before.evidence(), self.after.evidence()
        return [
            judge.weigh(check, old if self._same_seats or isnan(check.fair) else {}, new)
            for check in self._checks
        ]

    def table(self) -> pd.DataFrame:
        """As from `compare`, with `attrs["call"]`, and a row for each measure that it cites."""
        return self._judged(self.findings())

    def summary(self) -> Summary:
        """The call and its reasons, as sentences."""
        findings = self.findings()
        return summarise(self._judged(findings), findings, self)

    def _judged(self, findings: list[judge.Finding]) -> pd.DataFrame:
        call, reason = judge.call_from(findings), judge.first_reason(findings)
        cited = {each.check.name: each.measure for each in judge.costs_in(findings)}
        table = self._table(cited if self._same_seats else {}, reason.row.Index if reason else "")
        games = table.n["turns"]
        if call == "safe" and self._is_unused():
            call = "unused"
        if not self._is_over or games < (ENOUGH_FOR_SAFE if call == "safe" else FEWEST_GAMES):
            call = "unsure"
        table.attrs["call"] = call
        if reason and games >= FEWEST_GAMES:
            table.attrs |= {"finding": str(reason).removesuffix("."), "about": reason.row.Index}
        return table

    def typical_game(self) -> State:
        """The end of a game from the test in which the new rules took effect, if any did.

        It has the commonest ending, and a middling length.
        """
        games = self.after.sources["sample"].table()
        acted = games[games.filter(like="effect_").any(axis=1)]
        games = acted if len(acted) else games
        games = games[games.ending == games.ending.mode()[0]]
        game, bots, seed, *_ = self.after.recipe
        return play_game(game, bots, seed, int((games.turns - games.turns.median()).abs().idxmin()))

    def __str__(self) -> str:
        return str(self.summary())

    __repr__ = __str__

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()
