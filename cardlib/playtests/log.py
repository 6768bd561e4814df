"""A class's paper games, from the spreadsheets that they were recorded in."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from reprlib import repr as brief
from typing import Any

import pandas as pd

from cardlib.errors import BadInput, counted, in_words
from cardlib.playtests.cells import SEATS, game_key, tidy
from cardlib.playtests.rows import COLUMNS, SCORES, Row
from cardlib.playtests.spreadsheet import MOST_ROWS, Sheet, sheets

Source = str | bytes | PathLike[str] | tuple[str, bytes]

VERSION = 1
MOST_BYTES = 2_000_000

_OTHER_HEADINGS = {
    "winners": "winner",
    "number of players": "players",
    "house rules": "rules",
    "rule set": "rules",
    "number of turns": "turns",
    "mins": "minutes",
}
_TYPES = {
    **{"game": "string", "players": "int64", "rules": "string", "rounds": "Int64"},
    **{"turns": "Int64", "ending": "string", "minutes": "Float64", "fun": "Float64"},
}
_SUMMARY = re.compile(r"(grand |sub ?)?(totals?|sum|averages?|avg|mean|median|count|min|max)\b")
_SWALLOWED_ROW = re.compile(r"\n([^\n]*[,;\t|])?[\w ]*(window|rush)[\w ]*[,;\t|]\d+[,;\t|]", re.I)


@dataclass(frozen=True, eq=False, repr=False)
class PlaytestLog:
    """`games` has a row a game. `problems` and `notes` give a file, line, column and reason."""

    games: pd.DataFrame
    problems: pd.DataFrame  # what was refused
    notes: pd.DataFrame  # what was mended or skipped

    def __repr__(self) -> str:
        return (
            f"{counted(len(self.games), 'game')} read, with "
            f"{counted(len(self.problems), 'problem')} and {counted(len(self.notes), 'note')}."
        )

    def as_recorded(self) -> pd.DataFrame:
        """The games in the template's shape, which `read_playtests` reads again."""
        wins = self.games.filter(regex=r"^win_\d$")
        winners = [
            " ".join(seat for seat, won in zip(SEATS, row, strict=False) if won) or "nobody"
            for row in wins.fillna(False).to_numpy()
        ]
        table = self.games.drop(columns=wins.columns)
        table.insert(6, "winner", pd.Series(winners, dtype="string").mask(wins["win_0"].isna()))
        return table.rename(columns={f"score_{seat}": name for seat, name in enumerate(SCORES)})


def read_playtests(*sources: Source | Sequence[Source]) -> PlaytestLog:
    """Read CSV, TSV or XLSX logs: paths, pasted text or (name, bytes), alone or in a list.

    A bad row goes in `problems`, and the rest are kept. So does a file that cannot be read,
    unless no file can: that raises a ValueError.
    """
    reading, room, unread, files = _Reading(), MOST_BYTES, [], list(_each(sources))
    for name, source in files:
        try:
            data = _content(source, room)
            if len(data) <= room:
                reading.add_file(name, data)
        except BadInput as error:
            unread.append(f"Cannot read {name}: {error}.")
            reading.problems.append((name, None, None, unread[-1]))
            continue
        room -= len(data)
        if room < 0 or reading.rows > MOST_ROWS:
            raise BadInput(
                f"{name} takes the log over the limit of {MOST_BYTES // 10**6} MB or "
                f"{MOST_ROWS:,} rows in all: split it, or save it without pictures."
            )
    if len(unread) == len(files):
        raise BadInput(unread[0] if unread else "There is no log to read: name at least one file.")
    return PlaytestLog(_games(reading.games), _remarks(reading.problems), _remarks(reading.notes))


def _each(source: Any) -> Iterator[tuple[str, Path | bytes]]:
    match source:
        case (str() as name, bytes() as data):
            yield name, data
        case bytes():
            yield "the file", source
        case str() if re.search("[\n\r\t]", source.strip()) or not source.strip():
            yield "pasted text", source.encode(errors="replace")
        case str() | PathLike():
            yield Path(source).name[:255], Path(source)
        case Iterator() | list() | tuple() if not hasattr(source, "read"):
            for each in source:
                yield from _each(each)
        case _:
            raise BadInput(f"A log is a file's name or pasted rows, not {brief(source)}.")


def _content(source: Path | bytes, room: int) -> bytes:
    if isinstance(source, bytes):
        return source
    try:
        with source.expanduser().open("rb") as file:
            return file.read(room + 1)
    except OSError as error:
        raise BadInput(f"{str(error.strerror).lower()} (looked for {source.absolute()})") from None


Remark = tuple[str, int | None, str | None, str]


@dataclass
class _Reading:
    games: list[dict[str, Any]] = field(default_factory=list)
    problems: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)
    names: dict[bytes, str] = field(default_factory=dict)
    rows: int = 0

    def add_file(self, name: str, data: bytes) -> None:
        found = [sheet for sheet in sheets(data) if sheet.rows]
        headed = [{line: _headings(cells) for line, cells in sheet.rows} for sheet in found]
        if not any(any(headings.values()) for headings in headed):
            raise BadInput("no row has the template's headings, which include game and players")
        if data in self.names:
            self.notes.append((name, None, None, f"The same as {self.names[data]}; both count."))
        self.names[data] = name
        for sheet, headings in zip(found, headed, strict=True):
            place = f"{name}, sheet {sheet.name}" if len(found) > 1 else name
            if any(headings.values()):
                self._add_sheet(place, sheet, headings)
            else:
                self.notes.append((place, None, None, "Skipped: no headings game and players."))

    def _add_sheet(self, file: str, sheet: Sheet, headings: dict[int, list[str]]) -> None:
        if sheet.encoding not in ("utf-8", "ascii"):
            self.notes.append((file, None, None, f"Read in the encoding {sheet.encoding}."))
        self.rows += len(sheet.rows)
        columns: list[str] = []
        typed: dict[str, str] = {}
        for line, raw in sheet.rows:
            cells = [text.strip() for text in raw]
            filled = [text for text in cells if text]
            skipped = ""
            if not filled:
                skipped = "a blank row" if columns else ""
            elif headings[line]:
                skipped = "a repeated header" if columns else ""
                columns, typed = headings[line], dict(zip(headings[line], cells, strict=True))
            elif not columns and any(map(game_key, filled)) and len(filled) > 2:
                self.problems.append((file, line, None, "This game is above the headings."))
            elif not columns:
                skipped = f"a title, {brief(filled[0])}"
            elif not (skipped := _no_game(filled)):
                self._add_row(file, line, columns, typed, cells)
            if skipped:
                self.notes.append((file, line, None, f"Skipped {skipped}."))

    def _add_row(
        self, file: str, line: int, columns: list[str], typed: dict[str, str], cells: list[str]
    ) -> None:
        names = columns + [f"column {place + 1}" for place in range(len(columns), len(cells))]
        values = {name: text for name, text in zip(names, cells, strict=False) if text}
        row = Row(values)
        for name, text in values.items():
            if _SWALLOWED_ROW.search(text):
                row.problems.append((name, "A quote mark here joins the rows below into one cell."))
            elif name not in columns and columns[-1] in COLUMNS:
                row.problems.append((name, f"{brief(text)} has no heading: is a comma too many?"))
            elif not typed.get(name):
                row.notes.append((name, f"Kept {brief(text)}, which has no heading."))
        remarks = self.problems if row.problems else self.notes
        for column, reason in row.problems or row.notes:
            remarks.append((file, line, typed.get(column) or column, reason))
        if not row.problems:
            self.games.append(
                row.game | {n: text for n, text in values.items() if n not in COLUMNS}
            )


def _no_game(filled: list[str]) -> str:
    """What a row below the headings is, if it is not even an attempt at a game."""
    if any(map(game_key, filled)):
        return ""
    if _SUMMARY.match(tidy(filled[0])):
        return f"a summary row, {brief(filled[0])}"
    if len(filled) == 1 and len(re.findall("[,;\t|]", filled[0])) < 3:
        return f"a row with only {brief(filled[0])}"
    return ""


def _headings(cells: list[str]) -> list[str]:
    """A name for each column, if this is a header row."""
    if not any("game" in text.casefold() for text in cells):
        return []
    names = [_heading(text) or f"column {place}" for place, text in enumerate(cells, 1)]
    if not {"game", "players"} <= set(names):
        return []
    for place, name in enumerate(names):
        version = re.search(r"log format (\d{1,9})", name)
        if version and int(version[1]) > VERSION:
            raise BadInput(
                f"it is in {version[0]}, so upgrade cardlib, which reads up to {VERSION}"
            )
        if name == "score 0":
            raise BadInput("its scores count seats from 0, so rename them score A, score B, ...")
        if name in names[:place]:
            if name in COLUMNS:
                raise BadInput(f"two of its columns are called {name}")
            names[place] = f"{name} (column {place + 1})"
    if not {"winner", *SCORES} & set(names):
        raise BadInput(f"it has no column {in_words(['winner', SCORES[0]], 'or')}")
    return names


def _heading(text: str) -> str:
    """A column's name in the template, or else its own in lower case."""
    words = tidy(text)
    if re.fullmatch("game ?#", words):  # a game's number, not its name
        return words
    bare = re.sub(r"\([^()]*\)|[?:*#]", "", words).replace("-", " ").strip()
    seat = re.fullmatch(r"score ?[\[(]?([a-h1-8])[\])]?|([a-h])(?:'s)? score", bare)
    if seat := seat or re.fullmatch(r"score ?\(([a-h1-8])\)", words):
        mark = seat[seat.lastindex or 1]
        return SCORES[int(mark) - 1 if mark.isdigit() else SEATS.index(mark.upper())]
    return bare if bare in COLUMNS else _OTHER_HEADINGS.get(bare, words)


def _games(rows: list[dict[str, Any]]) -> pd.DataFrame:
    seats = range(max((row["players"] for row in rows), default=2))
    types = _TYPES | {f"win_{seat}": "boolean" for seat in seats}
    types |= {f"score_{seat}": "Int64" for seat in seats}
    kept = sorted({name for row in rows for name in row} - types.keys())
    types |= dict.fromkeys(kept, "string")
    return pd.DataFrame(
        {name: pd.Series([row.get(name) for row in rows], dtype=types[name]) for name in types}
    )


def _remarks(rows: list[Remark]) -> pd.DataFrame:
    table = pd.DataFrame(rows, columns=["file", "line", "column", "reason"], dtype=object)
    return table.astype({"file": "string", "line": "Int64", "column": "string", "reason": "string"})
