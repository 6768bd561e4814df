"""A verdict on each of many rule sets, such as a whole class's."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from cardlib.errors import BadInput
from cardlib.games.base import Game, check_game, starting_point
from cardlib.lab.findings import clear_changes, headline
from cardlib.lab.runs import Bots, Run
from cardlib.lab.studies import ReportCard, Study
from cardlib.lab.verdicts import Verdict
from cardlib.running import BUDGET_NOTE, Progress

MOST_RULE_SETS = 100

# The measure of each game's best-known flaw, and then what any rule may cost.
_MEASURES = {
    "window": ["finished", "turns", "first_seat_edge"],
    "rush": ["gridlocks", "turns", "first_seat_edge", "finished"],
}


class RuleSets(Study):
    """Its table has a row for each rule set and measure. Equal games are played only once."""

    def __init__(
        self,
        rule_sets: Mapping[str, Game[Any]],
        bots: Bots = "greedy",
        games: int | None = None,
        seed: int = 0,
    ) -> None:
        if not isinstance(rule_sets, Mapping) or not rule_sets:
            raise BadInput("Give one game or more, each under a name.")
        if len(rule_sets) > MOST_RULE_SETS:
            raise BadInput(f"One chart holds {MOST_RULE_SETS} rule sets, not {len(rule_sets):,}.")
        shared: dict[Game[Any], ReportCard] = {}
        self._games = {str(name): game for name, game in rule_sets.items()}
        self._verdicts: dict[Game[Any], Verdict] = {}
        self._rows: dict[Game[Any], list[dict[str, Any]]] = {}  # of each verdict that is complete
        for game in self._games.values():
            check_game(game)
            if game not in self._verdicts:
                before = starting_point(game)
                self._verdicts[game] = Verdict(before, game, bots, games, seed, "python", shared)

    @property
    def runs(self) -> list[Run]:  # type: ignore[override]
        return list(dict.fromkeys(run for each in self._verdicts.values() for run in each.runs))

    def progress(self) -> Progress:
        done, total = len(self._rows), len(self._verdicts)
        return Progress(done / total, f"{done} of {total} different rule sets")

    def has_results(self) -> bool:
        return bool(self._rows)

    def _fill(self, n_jobs: int) -> Iterator[None]:
        for game, verdict in self._verdicts.items():
            for _ in verdict.steps(n_jobs):
                yield
            self._rows[game] = _rows(verdict)
            yield

    def table(self) -> pd.DataFrame:
        named = self._games.items()
        rows = [{"name": name} | row for name, game in named for row in self._rows.get(game, ())]
        facts = {"in_words": "each rule set against the same game with no house rules"}
        facts |= {"bots": next(iter(self._verdicts.values())).after.bots, "note": BUDGET_NOTE}
        return self._labelled(pd.DataFrame(rows), **facts, warnings=[])  # each row has its own


def _rows(verdict: Verdict) -> list[dict[str, Any]]:
    game, changes, effects = verdict.after.game, verdict.table(), verdict.effects()
    about = {"game": game.title, "rules": game.in_words()}
    said = {
        "call": changes.attrs["call"],
        "finding": headline(changes),
        "effects": " ".join(map(str, effects)),
        "warnings": " ".join(changes.attrs["warnings"]),
        "never": any(effect.never for effect in effects),
    }
    clear = [changes.attrs.get("about"), *(row.Index for row in clear_changes(changes))]
    shown = changes.loc[_MEASURES[game.short_name]].drop(columns="meaning").reset_index()
    return [
        about | row | {"clear": row["measure"] in clear} | said for row in shown.to_dict("records")
    ]
