"""Many rule sets at once, such as a whole class's, each against its own game with no rules."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from cardlib.errors import BadInput
from cardlib.games.base import Game, check_game, size_of
from cardlib.lab.comparisons import Paired
from cardlib.lab.effects import effects_in, times_each_rule_acted
from cardlib.lab.findings import clear_changes, headline
from cardlib.lab.runs import Bots, Run
from cardlib.lab.studies import ReportCard, Study
from cardlib.running import BUDGET_NOTE, budget

GAMES, GAMES_IN_A_BROWSER = 200, 60  # for each rule set
WATCHED = 30  # games in which to see whether each rule takes effect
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
        self._note = BUDGET_NOTE if games is None else ""
        count = budget(GAMES, GAMES_IN_A_BROWSER) if games is None else games
        cards: list[ReportCard] = []

        def card_for(game: Game[Any]) -> ReportCard:
            if all(card.game != game for card in cards):
                measures = _MEASURES[game.short_name]
                cards.append(ReportCard(game, bots, count, seed, "python", measures))
            return next(card for card in cards if card.game == game)

        self._pairs: dict[str, Paired] = {}
        self._watched: dict[ReportCard, Run] = {}
        for name, game in rule_sets.items():
            check_game(game)
            card = card_for(game)
            self._pairs[str(name)] = Paired(card_for(_starting_point(game)), card)
            if game.all_rules and card not in self._watched:
                watched = min(count, WATCHED)
                self._watched[card] = Run(game, bots, watched, seed, "auto", times_each_rule_acted)
        self.runs = [run for card in cards for run in card.runs] + list(self._watched.values())

    def table(self) -> pd.DataFrame:
        rows = []
        for name, pair in self._pairs.items():
            game, changes, run = pair.after.game, pair.table(), self._watched.get(pair.after)
            effects = effects_in(game, run.table()) if run else []
            about = {"name": name, "game": game.title, "rules": game.in_words()}
            said = {
                "finding": headline(changes),
                "effects": " ".join(map(str, effects)),
                "warnings": " ".join(changes.attrs["warnings"]),
                "never": any(effect.never for effect in effects),
            }
            clear = [row.Index for row in clear_changes(changes)]
            for row in changes.drop(columns="meaning").reset_index().to_dict("records"):
                rows.append(about | row | {"clear": row["measure"] in clear} | said)
        facts = {"in_words": "each rule set against the same game with no house rules"}
        facts |= {"bots": pair.after.bots, "note": self._note}
        return self._labelled(pd.DataFrame(rows), **facts, warnings=[])  # each row has its own


def _starting_point(game: Game[Any]) -> Game[Any]:
    """Where there is no rule to take away, the options are the change, but for the game's size."""
    if game.rules:
        return game.without_rules()
    return game.stock_class(**size_of(game))
