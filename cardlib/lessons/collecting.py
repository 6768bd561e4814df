"""A class's files, loose or in folders and ZIPs, as hand-ins and as a row for each student."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from cardlib.errors import BadInput
from cardlib.lessons.handins import MOST_BYTES, HandIn, read_hand_in
from cardlib.lessons.marking import RIGHT

if TYPE_CHECKING:
    import pandas as pd

MOST_ZIP_BYTES = 50_000_000
MOST_UNPACKED_BYTES = 200_000_000
MOST_ZIP_FILES = 2_000
# Operating systems leave these in folders, and nobody handed them in.
_LITTER = "__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"

File = str | Path | tuple[str, bytes]


class Opened(NamedTuple):
    """One file's bytes, and once they are read, its hand-in or the reason why it is none."""

    file: str
    data: bytes = b""
    hand_in: HandIn | None = None
    problem: str = ""

    def read(self) -> "Opened":
        if self.problem:
            return self
        try:
            return self._replace(hand_in=read_hand_in(self.file, self.data))
        except BadInput as error:
            return Opened(self.file, problem=str(error))


class Collected(NamedTuple):
    students: "pd.DataFrame"  # a row for each student and lesson, a column a question
    problems: "pd.DataFrame"  # a row for each file that was refused or needs a look
    hand_ins: list[HandIn]


def collect(files: File | Iterable[File]) -> Collected:
    """Read hand-ins: a folder, a ZIP, paths, or (name, bytes) pairs.

    A bad file never stops the rest. Of two hand-ins with one name, the later is used.

    >>> from cardlib.paths import shipped
    >>> found = collect(shipped("data") / "hand-ins" / "simulated-lesson-7.zip")
    >>> len(found.students), len(found.problems)
    (30, 0)
    """
    opened = [each.read() for each in open_files(files)]
    problems = [(each.file, each.problem) for each in opened if each.problem]
    latest: dict[tuple[int, str], HandIn] = {}
    for hand_in in sorted((each.hand_in for each in opened if each.hand_in), key=lambda h: h.time):
        student = hand_in.lesson, hand_in.student
        if earlier := latest.get(student):
            why = (
                f"{hand_in.file} has the same name, {hand_in.name}, and is no older, so it is "
                "used. If these are two students, ask one to add an initial and hand in again."
            )
            problems.append((earlier.file, why))
        latest[student] = hand_in
    return as_tables([latest[student] for student in sorted(latest)], problems)


def as_tables(hand_ins: list[HandIn], problems: list[tuple[str, str]]) -> Collected:
    import pandas as pd

    students = pd.DataFrame(map(_row, hand_ins)).fillna("")
    return Collected(students, pd.DataFrame(problems, columns=["file", "reason"]), hand_ins)


def open_files(files: File | Iterable[File]) -> Iterator[Opened]:
    """Every file in turn, with each ZIP unpacked."""
    for name, source in _named(files):
        try:
            data = source if isinstance(source, bytes) else _start_of(source)
            yield from _unpacked(name, data) if _is_zip(name) else [Opened(name, data)]
        except (BadInput, OSError) as error:
            yield Opened(name, problem=str(error))


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")  # a Word file is a ZIP too, so the contents cannot say


def zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files:
            entry = zipfile.ZipInfo(name)  # it has no date, so the same files give the same bytes
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _named(files: Any) -> list[tuple[str, bytes | Path]]:
    match files:
        case str() | Path() if Path(files).is_dir():
            paths = [path for path in sorted(Path(files).rglob("*")) if path.is_file()]
            if not any(path.suffix.lower() in (".html", ".htm", ".zip") for path in paths):
                raise BadInput(f"There is no .html file in {files}, or in its folders.")
            named = [(path.relative_to(files).as_posix(), path) for path in paths]
            return [(name, path) for name, path in named if not _is_litter(name)]
        case str() | Path() | (str(), bytes()):
            files = [files]
    return [file if isinstance(file, tuple) else (Path(file).name, Path(file)) for file in files]


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read((MOST_ZIP_BYTES if _is_zip(path.name) else MOST_BYTES) + 1)


def _is_litter(name: str) -> bool:
    return any(part in _LITTER or part.startswith("._") for part in name.split("/"))


def _unpacked(name: str, data: bytes) -> Iterator[Opened]:
    if len(data) > MOST_ZIP_BYTES:
        raise BadInput(f"It is over {MOST_ZIP_BYTES // 10**6} MB, which is the limit for a ZIP.")
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise BadInput("It is damaged, or not a ZIP: download it again.") from None
    entries = [e for e in archive.infolist() if not e.is_dir() and not _is_litter(e.filename)]
    if not entries:
        raise BadInput("There are no files in it.")
    if len(entries) > MOST_ZIP_FILES or sum(e.file_size for e in entries) > MOST_UNPACKED_BYTES:
        raise BadInput(
            f"It holds too much: the limits for a ZIP are {MOST_ZIP_FILES:,} files and "
            f"{MOST_UNPACKED_BYTES // 10**6} MB unpacked. Unpack it, and choose the hand-ins."
        )
    for entry in entries:
        yield _entry(archive, entry)


def _entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Opened:
    name = entry.filename
    if _is_zip(name):
        return Opened(name, problem="It is a ZIP inside a ZIP: take it out, and choose it alone.")
    try:
        with archive.open(entry) as file:
            data = file.read(MOST_BYTES + 1)
    except Exception:  # each kind of packing fails in its own way
        return Opened(name, problem="It cannot be unpacked: it is damaged, or has a password.")
    return Opened(name, data)


def _row(hand_in: HandIn) -> dict[str, Any]:
    row: dict[str, Any] = {"name": hand_in.label, "lesson": hand_in.lesson}
    for column, kinds in (("no-code", ("guess", "exercise", "tool", "write")), ("code", ("code",))):
        asked = [answer for answer in hand_in.answers if answer.kind in kinds]
        row[f"{column} answered"] = f"{sum(any(each.values) for each in asked)} of {len(asked)}"
    row["checks right"] = sum(answer.note == RIGHT for answer in hand_in.answers)
    for key, kind, _, values, note, _ in hand_in.answers:
        row[key] = " | ".join(values) if any(values) else ""
        if kind != "guess" and note:
            row[key] += f"\n({note})"
    return row | {"file": hand_in.file}
