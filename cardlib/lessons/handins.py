"""Reading the pages that students hand in. They are only ever read as text: nothing is run."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
from bs4 import BeautifulSoup, UnicodeDammit

from cardlib.errors import BadInput
from cardlib.lessons.marking import RIGHT

VERSION = 1
MOST_BYTES = 1_000_000
MOST_TAGS = 5_000
File = str | Path | tuple[str, bytes]


class Answer(NamedTuple):
    key: str
    kind: str
    prompt: str
    values: list[str]
    note: str


class HandIn(NamedTuple):
    file: str
    name: str
    lesson: int
    time: str
    answers: list[Answer]


class Collected(NamedTuple):
    students: pd.DataFrame  # a row for each student and lesson, a column a question
    problems: pd.DataFrame  # a row for each file that was refused or needs a look
    hand_ins: list[HandIn]


def read_hand_in(file: str, data: bytes) -> HandIn:
    if len(data) > MOST_BYTES or data.count(b"<") > MOST_TAGS:
        raise BadInput("It is too big to be a hand-in: the limit is 1 MB and 5,000 tags.")
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    main: Any = BeautifulSoup(f"<html>{text}", "html.parser").select_one("[data-cardlib-hand-in]")
    if not main:
        raise BadInput("It is not a hand-in: ask for the .html file that Hand in downloads.")
    version, lesson = main["data-cardlib-hand-in"], main.get("data-lesson", "")
    if version != str(VERSION):
        raise BadInput(f"It is in format {version[:9]}, not {VERSION}: upgrade cardlib to read it.")
    if not (lesson.isdecimal() and len(lesson) < 4 and "</main>" in text.lower()):
        raise BadInput("It is damaged or cut short: ask for it to be handed in again.")
    answers = [
        Answer(
            section["data-key"],
            section.get("data-kind", ""),
            _words(section.div),
            ["\n".join(each.get_text().splitlines()) for each in section.select(".answer")],
            _words(section.select_one(".note")),
        )
        for section in main.select("section[data-key]")
    ]
    time = main.time.get("datetime", "") if main.time else ""
    return HandIn(file, _words(main.select_one("#name")), int(lesson), time, answers)


def collect(files: File | Iterable[File]) -> Collected:
    """Read hand-ins: a folder, paths, or (name, bytes) pairs. A bad file never stops the rest."""
    match files:
        case str() | Path() if Path(files).is_dir():
            folder, files = files, sorted(Path(files).rglob("*.htm*"))
            if not files:
                raise BadInput(f"There is no .html file in {folder}, or in its folders.")
        case str() | Path() | (str(), bytes()):
            files = [files]  # type: ignore[list-item]
    read, problems = [], []
    for file in files:
        name = file[0] if isinstance(file, tuple) else Path(file).name
        try:
            read.append(read_hand_in(name, _bytes(file)))
        except (BadInput, OSError) as error:
            problems.append((name, str(error)))
    latest: dict[tuple[int, str], HandIn] = {}
    for hand_in in sorted(read, key=lambda each: each.time):
        student = hand_in.lesson, hand_in.name.casefold()
        if earlier := latest.get(student):
            why = (
                f"{hand_in.file} has the same name, {hand_in.name}, and is no older, so it is "
                "used. If these are two students, ask one to add an initial and hand in again."
            )
            problems.append((earlier.file, why))
        latest[student] = hand_in
    kept = [latest[student] for student in sorted(latest)]
    students = pd.DataFrame(map(_row, kept)).fillna("")
    return Collected(students, pd.DataFrame(problems, columns=["file", "reason"]), kept)


def _bytes(file: File) -> bytes:
    if isinstance(file, tuple):
        return file[1]
    with open(file, "rb") as opened:
        return opened.read(MOST_BYTES + 1)


def _words(tag: Any) -> str:
    return " ".join(tag.get_text().split()) if tag else ""


def _row(hand_in: HandIn) -> dict[str, Any]:
    row: dict[str, Any] = {"name": hand_in.name, "lesson": hand_in.lesson}
    for column, kinds in (("no-code", ("guess", "exercise", "tool", "write")), ("code", ("code",))):
        asked = [answer for answer in hand_in.answers if answer.kind in kinds]
        row[f"{column} answered"] = f"{sum(any(each.values) for each in asked)} of {len(asked)}"
    row["checks right"] = sum(answer.note == RIGHT for answer in hand_in.answers)
    for key, kind, _, values, note in hand_in.answers:
        row[key] = " | ".join(values) if any(values) else ""
        if kind != "guess" and note:
            row[key] += f"\n({note})"
    return row | {"file": hand_in.file}
