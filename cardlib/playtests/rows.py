"""One row of a playtest log, checked against the rules of its game."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from reprlib import repr as brief
from typing import Any

from cardlib.errors import BadInput, in_words
from cardlib.games.base import Game
from cardlib.playtests import cells as cell
from cardlib.playtests.cells import SEATS

SCORES = [f"score {letter}" for letter in SEATS]
NUMBERS = {"rounds": (1, 100), "turns": (0, 100_000), "minutes": (0, 600), "fun": (1, 5)}
COLUMNS = ["game", "players", "rules", *NUMBERS, "ending", "winner", *SCORES]
ENDINGS = {
    "window": ("out", "deadlock", "stalled", "time"),
    "rush": ("out", "gridlock", "no_drivers", "time"),
}
_NOT_RECORDED = ("-", "–", "—", "?", "n/a", "na", "#n/a", "nan", "null", "unknown")


class Row:
    """`game` is usable only if there are no `problems`. Each remark is (column, sentence)."""

    def __init__(self, cells: dict[str, str]) -> None:
        self.problems: list[tuple[str, str]] = []
        self.notes: list[tuple[str, str]] = []
        self.game: dict[str, Any] = {}
        self._cells = {name: cells.get(name, "") for name in COLUMNS}
        for name, text in self._cells.items():
            # A question mark under rules is no reason to think that they were the defaults.
            if text.casefold() in _NOT_RECORDED and (name != "rules" or text in "-–—"):
                self._cells[name] = ""
                self.notes.append((name, f"Read {brief(text)} as blank."))
        for name, (low, high) in NUMBERS.items():
            with self._checking(name):
                self.game[name] = self._number(name, low, high)
        with self._checking("game"):
            key = self.game["game"] = self._game_key()
            with self._checking("players"):
                self.game["players"] = self._number("players", 2, 8 if key == "window" else 4)
                if self.game["players"] is None:
                    raise BadInput("The number of players is blank.")
                self._read_result()

    @contextmanager
    def _checking(self, column: str) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            self.problems.append((column, str(error)))

    def _game_key(self) -> str:
        text = self._cells["game"]
        if key := cell.game_key(text):
            return key
        problem = f"{brief(text)} is not one of the games" if text else "The game is blank"
        raise BadInput(f"{problem}: write window or rush.")

    def _number(self, column: str, low: int, high: int) -> float | None:
        if not (text := self._cells[column]):
            return None
        value = cell.number(text, column.split()[0], low, high, column not in ("minutes", "fun"))
        if not re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", text):
            self.notes.append((column, f"Read {brief(text)} as {value:g}."))
        return value

    def _read_result(self) -> None:
        before = len(self.problems)
        rules = self._rules()
        with self._checking("ending"):
            self.game["ending"] = self._ending(rules)
        scores = self._scores(rules)
        self.game |= {f"score_{seat}": score for seat, score in scores.items()}
        with self._checking("winner"):
            text, players = self._cells["winner"], self.game["players"]
            tied = cell.tidy(text) in ("tie", "tied", "draw") and len(scores) == players
            named = cell.seats(text, players) if text and not tied else None
            if len(self.problems) > before:
                return
            if self.game["game"] == "window":
                winners = self._window_winners(named, rules)
            else:
                winners = self._rush_winners(named, scores, rules)
            if tied and len(winners or ()) < 2:
                raise BadInput(f"{brief(text)} does not fit the scores: write the winners' seats.")
            if winners is not None:
                self.game |= {f"win_{seat}": seat in winners for seat in range(players)}

    def _rules(self) -> Game[Any] | None:
        text = self._cells["rules"]
        rules = cell.known_rules(self.game["game"], self.game["players"], text)
        self.game["rules"] = cell.rules_label(rules) if rules else text
        if rules is None:
            note = f"Kept {brief(text)} as a label: cardlib cannot simulate these rules."
            self.notes.append(("rules", note))
        elif "rounds" in cell.tidy(text):
            rounds = rules.option_values()["rounds"]
            if self.game.get("rounds") not in (None, rounds):
                reason = f"The rules say rounds={rounds}, but this says {self.game['rounds']}."
                self.problems.append(("rounds", reason))
            self.game["rounds"] = rounds
        return rules

    def _ending(self, rules: Game[Any] | None) -> str | None:
        text, possible = self._cells["ending"], ENDINGS[self.game["game"]]
        ending = cell.ending(text)
        if text and rules and ending not in possible:
            raise BadInput(
                f"{rules.title} has no ending {brief(text)}: write {in_words(possible, 'or')}."
            )
        if ending and ending.replace("_", " ") != cell.tidy(text):
            self.notes.append(("ending", f"Read {brief(text)} as {ending}."))
        if rules and ending == "deadlock" and rules.players > 2:
            note = "Kept, though only two players can deadlock: a game given up is stalled."
            self.notes.append(("ending", note))
        return ending or cell.tidy(text) or None

    def _scores(self, rules: Game[Any] | None) -> dict[int, float]:
        scores, players = {}, self.game["players"]
        for seat, column in enumerate(SCORES):
            with self._checking(column):
                score = self._number(column, 0 if rules else -10_000, 10_000)
                if score is not None and seat < players:
                    scores[seat] = score
                elif score:
                    raise BadInput(f"A game of {players} players has no seat {SEATS[seat]}.")
                elif score == 0:
                    self.notes.append((column, "Read the 0 of an empty seat as blank."))
        return scores

    def _window_winners(
        self, named: tuple[int, ...] | None, rules: Game[Any] | None
    ) -> tuple[int, ...] | None:
        ending = self.game["ending"]
        unfinished = ending in ("deadlock", "stalled")
        if named is None and unfinished:
            self.notes.append(("winner", f"Read a blank as nobody, as the ending is {ending}."))
            return ()
        if named is None and ending != "time":
            raise BadInput("The winner is blank: write a seat, or nobody.")
        if rules and named and unfinished:
            raise BadInput(f"A game whose ending is {ending} has no winner: write nobody.")
        if rules and ending == "out" and not named:
            raise BadInput("The ending is out, so somebody won: write their seat.")
        if rules and named and len(named) > 2 and ending != "time":
            raise BadInput("At most two players can go out together.")
        return named

    def _rush_winners(
        self, named: tuple[int, ...] | None, scores: dict[int, float], rules: Game[Any] | None
    ) -> tuple[int, ...] | None:
        top = tuple(seat for seat, score in scores.items() if score == max(scores.values()))
        if self.game["ending"] == "time" and not named:
            return named  # being ahead at the bell is not winning
        if named is None:
            if len(scores) < self.game["players"]:
                raise BadInput("The winner is blank: write a seat, or every player's score.")
            if rules is None:
                self.notes.append(("winner", "Took the top score as the winner."))
            return top
        if not named and rules:
            raise BadInput("Rush Hour always has a winner: equal top scores share the win.")
        scored = tuple(seat for seat in named if seat in scores)
        if (scored or not named) and scored != top:
            clash = (
                f"The winner is given as {in_words([SEATS[seat] for seat in named]) or 'nobody'}, "
                f"but the top score is held by {in_words([SEATS[seat] for seat in top])}."
            )
            if rules:
                raise BadInput(clash)
            if scores:
                self.notes.append(("winner", f"{clash} Kept, as these rules may allow it."))
        return named
