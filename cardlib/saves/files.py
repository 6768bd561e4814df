"""Saving games to files, and loading them from files and share codes."""

import json
import os
from pathlib import Path
from reprlib import repr as brief
from typing import Any
from uuid import uuid4

from cardlib.errors import BadInput, one_of
from cardlib.games.state import State
from cardlib.paths import shipped
from cardlib.saves.codes import MOST_BYTES, find_code, lacks_its_start, unpack
from cardlib.saves.records import (
    VERSION,
    Record,
    check_version,
    move_record,
    opening,
    restore,
    seating_in,
)
from cardlib.saves.seating import Seating, seated, seating_of

FORMAT = "cardlib game"
_PARTS = {
    *("format", "version", "note", "game", "options", "class", "rules", "start", "moves"),
    *("seats", "names", "code", "deadlock", "reached"),  # from version 2
    "old_gridlock",  # from version 3
}
TOO_LARGE = f"That is too large to be a saved game: the limit is {MOST_BYTES // 10**6} MB."
_NO_START = "This share code has lost its start: copy it again, from the word cardlib onward."


def save(state: State, path: str | os.PathLike[str], note: str = "") -> None:
    """Write the game that led to `state`, with all its moves, to the JSON file at `path`.

    `note` is any text to keep with it. The file reveals every hand. It replaces an earlier saved
    game of that name, but no other kind of file.

    >>> from cardlib import RushHour
    >>> state = RushHour().deal(seed=7)
    >>> save(state, "game.json")
    >>> load("game.json") == state
    True
    """
    text = saved_text(state, note, seating_of(state))
    if not isinstance(path, str | os.PathLike):
        raise BadInput(f'Give a file name to save to, such as "game.json", not {brief(path)}.')
    try:
        target = Path(path).expanduser().resolve()
        if target.exists() and not _may_replace(target):
            raise ValueError("that name is taken by something other than a saved game")
        # Writing beside the file and then renaming means that a failure never leaves half a game.
        draft = target.parent / f".{uuid4().hex}.part"
        try:
            with draft.open("w", encoding="ascii") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, ValueError, RuntimeError) as error:
        cause = getattr(error, "strerror", error)
        raise BadInput(f"Could not save to {str(path)[:200]!r}: {cause}.") from None


def _may_replace(path: Path) -> bool:
    """Is this a saved game, or an empty file?"""
    if not path.is_file() or path.stat().st_size > MOST_BYTES:
        return False
    content = path.read_bytes()
    try:
        return not content or bool(json.loads(content)["format"] == FORMAT)
    except (ValueError, LookupError, TypeError, RecursionError):
        return False


def load(source: str | os.PathLike[str], game: Any = None, anyway: bool = False) -> State:
    """Return the last state of a saved game, with all its history.

    Arguments:
        source: a file's name, or a share code.
        game: if it was played with classes of your own, those classes or a game made from them.
        anyway: open it even if your classes now play its moves to another position.

    >>> from cardlib import RushHour, share_code
    >>> load(share_code(RushHour(players=2).deal(seed=7))).game
    RushHour(players=2)
    """
    if not isinstance(source, str | os.PathLike):
        raise BadInput(f"Give a file name or a share code to load, not {brief(source)}.")
    pasted = source if isinstance(source, str) and not os.path.exists(source) else ""
    if len(pasted) > MOST_BYTES or find_code(pasted) or pasted.lstrip().startswith("{"):
        return seated(*read_game(pasted, game, anyway))
    if lacks_its_start(pasted):
        raise BadInput(_NO_START)
    try:
        with Path(source).expanduser().open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except (OSError, ValueError, RuntimeError) as error:
        cause = getattr(error, "strerror", error)
        name = str(source)[:200]
        raise BadInput(
            f"{name!r} is not a share code, and won't open as a file: {cause}."
        ) from None
    return seated(*read_game(content, game, anyway))


def read_game(
    content: str | bytes, game: Any = None, anyway: bool = False
) -> tuple[State, Seating | None]:
    """Return the state in `content`, and who was playing, or None if it does not say.

    `content` is what a saved file holds, or a share code. No file is opened. `game` and `anyway`
    are as for `load`.

    >>> from cardlib import RushHour, share_code
    >>> state, seating = read_game(share_code(RushHour().deal(seed=7)))
    >>> state.seed, seating
    (7, None)
    """
    record = read_record(content)
    state = restore(record, game, anyway)
    return state, seating_in(record, state.game.players)


def example(name: str) -> State:
    """Return the last state of a saved game that comes with cardlib.

    `name` is "huge-escape", "tie", "deadlock", "gridlock" or "chain-of-drivers".

    >>> example("deadlock").ending
    'deadlock'
    """
    files = example_files()
    one_of("The example's name", name, list(files))
    return read_game(files[name].read_bytes())[0]


def example_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted((shipped("data") / "games").glob("*.json"))}


def saved_text(state: State, note: str = "", seating: Seating | None = None) -> str:
    record, moves = opening(state, seating), state.history
    head = {"format": FORMAT, "version": VERSION} | ({"note": str(note)} if note else {}) | record
    lines = [f" {json.dumps(name)}: {json.dumps(value)},\n" for name, value in head.items()]
    listed = ",\n".join(f"  {json.dumps(move_record(move))}" for move in moves)
    text = "{\n" + "".join(lines) + f' "moves": [\n{listed}\n ]\n}}\n'
    if len(text) + text.count("\n") > MOST_BYTES:  # Windows adds a byte to each line
        raise BadInput(TOO_LARGE)
    return text


def read_record(content: str | bytes) -> Record:
    """The record in a saved file's contents or a share code."""
    if len(content) > MOST_BYTES:
        raise BadInput(TOO_LARGE)
    if isinstance(content, str) and "{" not in content and (code := find_code(content)):
        return unpack(code)
    try:
        # Given bytes, this reads UTF-8 and UTF-16, with or without a BOM.
        record = json.loads(content)
    except json.JSONDecodeError as error:
        if "{" not in error.doc and (code := find_code(error.doc)):
            return unpack(code)
        if lacks_its_start(error.doc):
            raise BadInput(_NO_START) from None
        if "{" not in error.doc and error.doc.strip():
            raise BadInput("That is not a saved game or a share code.") from None
        cause = f"its JSON breaks at line {error.lineno}" if error.doc.strip() else "it is empty"
        raise BadInput(f"That is not a saved game, or it is damaged: {cause}.") from None
    except UnicodeDecodeError:
        raise BadInput("That is not a saved game, or it needs saving as UTF-8 text.") from None
    except (RecursionError, ValueError):
        raise BadInput(
            "That is not a saved game: it nests too deeply or has huge numbers."
        ) from None
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise BadInput(f'That is not a saved game: it lacks the line "format": "{FORMAT}".')
    check_version(record.get("version"))
    if unknown := record.keys() - _PARTS:
        raise BadInput(f"This saved game is damaged: {brief(min(unknown))} is not a part of one.")
    return record
