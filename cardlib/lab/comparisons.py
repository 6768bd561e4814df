"""Two rule sets on the same deals: what differs, what each rule did, and whether bots agree."""

from collections.abc import Iterator
from math import hypot
from typing import Any

import pandas as pd

from cardlib.bots import bot_label, counter, greedy
from cardlib.errors import BadInput
from cardlib.lab.effects import Effect, effects_in, times_each_rule_acted
from cardlib.lab.findings import clear_changes, margin
from cardlib.lab.measures import NOT_COMPARABLE
from cardlib.lab.runs import Run, named
from cardlib.lab.studies import SAMPLE, ReportCard, Study, by_measure
from cardlib.lab.wording import label, rounded
from cardlib.running import budget

FIRST_GAMES = 30  # of each rule set, before there is anything to show
SECOND_GAMES = budget(100, 50)  # by the second kind of bot: enough to show a plain change
_STUCK_MEASURES = ("deadlock", "stalled", "choices")
_CROSS_CHECKED = ("finished", "out", "gridlocks", "turns", "first_seat_edge")
_NOTE = "A game that gets stuck is counted only up to its last escape."


class Paired(Study):
    """Two report cards, set side by side."""

    def __init__(self, before: ReportCard, after: ReportCard) -> None:
        if before.game.short_name != after.game.short_name:
            raise BadInput(
                f"{before.game.title} and {after.game.title} have no deals in common: "
                "compare two versions of one game, or make a report card for each."
            )
        self.before, self.after, self.runs = before, after, before.runs + after.runs

    def table(self) -> pd.DataFrame:
        old, new = self.before.evidence(), self.after.evidence()
        if uneven := self._only_one_plays_on():
            old["results"], new["results"] = map(_up_to_last_escape, (self.before, self.after))
        measures = self.before.measures(also=self.after.results.endings)
        rows = {}
        for name, later in self.after.measures(also=self.before.results.endings).items():
            if earlier := measures.get(name):
                rows[name] = later.change(old[later.source], new[later.source], earlier)
                rows[name] |= {"bots": self.after.who(later), "meaning": later.meaning}
        before, after = self.before.game, self.after.game
        table = self._labelled(
            by_measure(rows),
            before=repr(before),
            game=repr(after),
            in_words=f"{named(before)}; then {after.in_words()}",
            bots=self.after.bots,
        )
        if uneven:
            table.loc[table.index.isin(_STUCK_MEASURES), "verdict"] = NOT_COMPARABLE
            table.attrs["note"] = _NOTE
        return table

    def _only_one_plays_on(self) -> bool:
        """Did one side's games stall, where the other's would have been called a deadlock?"""
        cards = self.before, self.after
        play_on = [card for card in cards if not getattr(card.game, "stops_at_deadlock", False)]
        if len(play_on) != 1 or not play_on[0].results.done:
            return False
        return any(play_on[0].results.table().ending == "stalled")


class Comparison(Paired):
    """It also watches each rule at work, and asks a second kind of bot."""

    def __init__(self, before: ReportCard, after: ReportCard) -> None:
        super().__init__(before, after)
        game, bots, seed, *_ = after.results.recipe
        games = min(after.results.games, SAMPLE)
        self._watched = after.sample
        if game.all_rules and after.sample:
            after.sample.also_describe(times_each_rule_acted)
        elif game.all_rules:
            self._watched = Run(game, bots, games, seed, "python", times_each_rule_acted)
            self.runs.append(self._watched)
        self._second: Paired | None = None
        if names := [name for name in _CROSS_CHECKED if name in after.measures()]:
            bot = counter if set(bots) == {greedy} else greedy
            games = min(games, SECOND_GAMES)
            cards = [ReportCard(c.game, bot, games, seed, "python", names) for c in (before, after)]
            self._second = Paired(*cards)
            self.runs += self._second.runs

    def _fill(self, n_jobs: int) -> Iterator[None]:
        """The main runs get a head start, so that the first chart need not wait for the rest."""
        for run in self._main_runs():
            while run.done < min(run.games, FIRST_GAMES):
                run.advance()
                yield
        yield from super()._fill(n_jobs)

    def has_results(self) -> bool:
        return all(run.done >= min(run.games, FIRST_GAMES) for run in self._main_runs())

    def _main_runs(self) -> list[Run]:
        return [self.before.runs[0], self.after.runs[0]]

    def effects(self) -> list[Effect]:
        return effects_in(self.after.game, self._watched.table()) if self._watched else []

    def table(self) -> pd.DataFrame:
        table = super().table()
        table.attrs["effects"] = [str(effect) for effect in self.effects()]
        if self._second and self._second.has_results():
            table.attrs["warnings"] += _disagreement(table, self._second.table())
        return table


def _up_to_last_escape(card: ReportCard) -> pd.DataFrame:
    """A deadlock is called straight after an escape, so measure a stall to the same point."""
    games, in_vain = card.results.table(), card.game.option_values()["stall_limit"]
    if games.empty:
        return games
    stuck = (games.ending == "stalled") & (games.turns >= in_vain)
    return games.assign(turns=games.turns - in_vain * stuck)


def _disagreement(first: pd.DataFrame, second: pd.DataFrame) -> list[str]:
    """A sentence, if a change that is clear for one kind of bot is missing for the other."""
    for one, other in ((first, second), (second, first)):
        rows = {row.Index: row for row in other.itertuples() if row.verdict != NOT_COMPARABLE}
        for row in clear_changes(one):
            if row.Index in rows and _contradicts(rows[row.Index], row):
                return [
                    f"Two kinds of bot disagree about {label(row.Index)}. {_went(row)} "
                    f"{_went(rows[row.Index])} So it depends on how people play."
                ]
    return []


def _contradicts(other: Any, clear: Any) -> bool:
    apart = abs(clear.difference - other.difference) > 1.5 * hypot(margin(clear), margin(other))
    return bool(
        apart and other.verdict != clear.verdict and other.difference / clear.difference < 0.25
    )


def _went(row: Any) -> str:
    old, new = rounded(row.before, row.unit), rounded(row.after, row.unit)
    change = f"stays at {old}" if old == new else f"goes from {old} to {new}"
    return f"With {bot_label(row.bots)}s it {change}."
