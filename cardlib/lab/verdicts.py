"""Did a rule work? A comparison, summed up in three plain sentences."""

from html import escape
from typing import Any, NamedTuple

import pandas as pd

from cardlib.bots import bot_label
from cardlib.errors import counted, in_words
from cardlib.games.base import Game, check_game
from cardlib.lab.comparisons import Comparison
from cardlib.lab.effects import Effect
from cardlib.lab.findings import FEWEST_GAMES, change_in_words, clear_changes, is_a_cost
from cardlib.lab.measures import measures_of
from cardlib.lab.runs import Bots
from cardlib.lab.studies import ReportCard
from cardlib.lab.wording import label
from cardlib.running import BUDGET_NOTE, budget

GAMES, GAMES_IN_A_BROWSER = 400, 150
HEADINGS = ("What changed", "What it cost", "What bots cannot tell you")

_A_FLAW = 1 / 3  # of games left unfinished, or of rounds in gridlock
_LOUD = "border-left: 4px solid #d55e00; background: #d55e0022; padding: 4px 8px"


class Summary(NamedTuple):
    """The three sentences, then what each rule did, what to bear in mind, and the small print."""

    changed: str
    cost: str
    limits: str
    effects: list[Effect]
    warnings: list[str]
    source: str

    def __str__(self) -> str:
        sentences = [f"{name}: {words}" for name, words in zip(HEADINGS, self[:3], strict=True)]
        return "\n".join([*sentences, *map(str, self.effects), *self.warnings, self.source])

    def _repr_html_(self) -> str:
        lines = [
            f"<p><b>{name}.</b> {escape(words)}</p>"
            for name, words in zip(HEADINGS, self[:3], strict=True)
        ]
        notes = [(str(effect), effect.never) for effect in self.effects]
        for words, loud in [*notes, *((warning, True) for warning in self.warnings)]:
            lines.append(f'<p style="{_LOUD if loud else ""}">{escape(words)}</p>')
        return "".join([*lines, f"<p><small>{escape(self.source)}</small></p>"])


class Verdict(Comparison):
    """`after` against `before`. Without `games`, it plays as many as take a few seconds."""

    def __init__(
        self,
        before: Game[Any],
        after: Game[Any],
        bots: Bots = "greedy",
        games: int | None = None,
        seed: int = 0,
        engine: str = "auto",
    ) -> None:
        self._note = BUDGET_NOTE if games is None else ""
        games = budget(GAMES, GAMES_IN_A_BROWSER) if games is None else games
        cards = []
        for game in (before, after):
            check_game(game)
            names = ["finished", *measures_of(game)]
            cards.append(ReportCard(game, bots, games, seed, engine, names, every_ending=True))
        super().__init__(*cards)

    def summary(self) -> Summary:
        table, effects = self.table(), self.effects()
        clear = clear_changes(table)
        games = int(table.n["turns"])
        small_print = [
            f"Simulated: {counted(games, 'game')} each way{' so far' * table.attrs['partial']}, "
            f"on the same deals, played by {bot_label(self.after.bots)}s.",
            *(
                f"To save time, each rule was watched in only the first {counted(n, 'game')}."
                for n in {effect.games.n for effect in effects}
                if n < games
            ),
            *(
                f"The figure for {label(row.Index)} is from {counted(row.n, 'deal')}, played by "
                f"{row.bots} bots."
                for row in [*clear[:1], *_costs(clear)[:1]]
                if (row.n, row.bots) != (games, self.after.bots)
            ),
            "“Give or take” is a 95% interval.",
            self._note,
            table.attrs.get("note"),
        ]
        source = " ".join(filter(None, small_print))
        notes = table.attrs["warnings"]
        changed, cost = _what_changed(table, clear, effects), _what_it_cost(table, clear)
        return Summary(changed, cost, _limits(self.after.game), effects, notes, source)

    def __str__(self) -> str:
        return str(self.summary())

    __repr__ = __str__

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()


def _what_changed(table: pd.DataFrame, clear: list[Any], effects: list[Effect]) -> str:
    if clear:
        return f"{change_in_words(clear[0])}{_flaw_left(table, clear)}."
    if table.n["turns"] < FEWEST_GAMES:
        return "These are too few games to tell."
    if (table.verdict[table.n >= FEWEST_GAMES] == "no difference").all():
        idle = [f"“{effect.label}”" for effect in effects if effect.never]
        why = f", as {in_words(idle)} never took effect" if idle else ""
        return f"Nothing: every game came out the same{why}."
    return f"Nothing big enough to tell from luck{_flaw_left(table, clear)}."


def _flaw_left(table: pd.DataFrame, clear: list[Any]) -> str:
    """Most rules are aimed at their game's known flaw, so say when it is still there."""
    flaws = table.after.drop([row.Index for row in clear])
    if flaws.get("finished", 1) < 1 - _A_FLAW:
        return f", and still only {flaws.finished:.0%} of games finish"
    if flaws.get("gridlocks", 0) > _A_FLAW:
        return f", and {flaws.gridlocks:.0%} of rounds still end in gridlock"
    return ""


def _costs(clear: list[Any]) -> list[Any]:
    return [row for row in clear[1:] if is_a_cost(row)]


def _what_it_cost(table: pd.DataFrame, clear: list[Any]) -> str:
    if costs := _costs(clear):
        return f"{change_in_words(costs[0])}."
    if clear and is_a_cost(clear[0]):
        so_far = " so far" * table.attrs["partial"]
        return f"That change may be a cost in itself, but the bots found no other{so_far}."
    if table.attrs["partial"] or table.n["turns"] < FEWEST_GAMES:
        return "No cost has shown up so far."
    return "The bots found no clear cost, such as unfair seats or less reward for skill."


def _limits(game: Game[Any]) -> str:
    if any(card.when == "choice" or card.then in ("give", "discard") for card in game.rule_cards):
        return "Whether it is fun, or how cleverly people will use its choice: play it to find out."
    return "Whether it is fun, or easy to remember: play it with people to find out."
