"""Make the student copies, the teacher's copies and the printables from the lessons' sources.

python course/build.py        # everything; or give lesson numbers, with 0 for the desk
"""

import re
import sys
from itertools import cycle
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from cardlib.lessons import marking  # noqa: E402
from cardlib.lessons.boxes import HEADINGS  # noqa: E402
from cardlib.lessons.script import LESSONS, Passage, Question, Script, script  # noqa: E402
from course import printables  # noqa: E402
from tools.ship import METADATA, execute  # noqa: E402

NOTEBOOKS = ROOT / "notebooks"
DESK = "0-teachers-desk.ipynb"

FOR_STUDENTS = """\
**To begin, choose Run ▸ Run All Cells in the menu, once.** Then work down the page in the \
coloured boxes. You can ignore every grey cell of code, and skip whatever is marked *Code route*."""
FOR_TEACHERS = """\
**This is the teacher's copy, with every answer.** Give out, and project, \
[the student copy](../lessons/{name}). \
There is also [a worksheet](../print/worksheet-{number}.html)."""
HAND_IN = """\
## Hand in

Your answers are kept in this browser as you type. **Hand in** downloads them as one page, for \
your teacher. On a shared computer, press **Clear my answers** afterwards."""
BACK_TO_TOP = "Did *Run All Cells* bring you here? [Go back to the start](#{anchor})."


def file_name(lesson: Script) -> str:
    words = "".join(c for c in lesson.title.lower() if c not in "?,").split()
    return f"{lesson.number}-{'-'.join(words)}.ipynb"


def notebook(lesson: Script, teacher: bool) -> NotebookNode:
    """One copy of a lesson, with no outputs."""
    kind = "AnswerKey" if teacher else "Lesson"
    first = f"{lesson.imports.strip()}\n".replace("import Lesson", f"import {kind}")
    cells = [
        new_markdown_cell(_opening(lesson, teacher)),
        new_code_cell(f"{first}\nlesson = {kind}({lesson.number})\nlesson.start()"),
    ]
    for step in lesson.steps:
        if isinstance(step, Question):
            _add_prose(cells, f"**{HEADINGS[step.kind]}.** {step.prompt}")
            cells.append(new_code_cell(marking.cell(step, solved=teacher)))
        elif step.kind in ("cell", "picture"):
            cells.append(new_code_cell(step.text))
        elif step.kind == "part":
            cells.append(new_markdown_cell(f"## {step.text} ({step.minutes} min)"))
        elif step.kind != "note":
            _add_prose(cells, step.text)
        elif teacher:
            _add_prose(cells, f"> **For the teacher.** {step.text}".replace("\n", "\n> "))
    if not teacher:
        anchor = f"Lesson {lesson.number}: {lesson.title}".replace(" ", "-")
        cells += [new_markdown_cell(HAND_IN), new_code_cell("lesson.hand_in()")]
        cells.append(new_markdown_cell(BACK_TO_TOP.format(anchor=anchor)))
    return _bound(cells)


def desk() -> NotebookNode:
    """The teacher's own notebook: prose and code by turns, from desk.md."""
    rows = [
        f"| {each.number}. {each.title} | [student copy](../lessons/{file_name(each)}) "
        f"| [teacher's copy]({file_name(each)}) "
        f"| [worksheet](../print/worksheet-{each.number}.html) |"
        for each in map(script, range(1, LESSONS + 1))
    ]
    text = (ROOT / "course" / "desk.md").read_text(encoding="utf-8").format(rows="\n".join(rows))
    parts = [part.strip() for part in re.split("```(?:python)?", text.strip("`\n"))]
    kinds = cycle([new_markdown_cell, new_code_cell])
    return _bound([kind(part) for kind, part in zip(kinds, parts, strict=False)])


def _bound(cells: list[NotebookNode]) -> NotebookNode:
    for place, cell in enumerate(cells):
        cell.id = f"cell-{place}"  # nbformat's own are random, so every build would differ
    return new_notebook(cells=cells, metadata=METADATA)


def _opening(lesson: Script, teacher: bool) -> str:
    parts = [step for step in lesson.steps if isinstance(step, Passage) and step.kind == "part"]
    return "\n\n".join(
        [
            f"# Lesson {lesson.number}: {lesson.title}",
            FOR_TEACHERS.format(name=file_name(lesson), number=lesson.number)
            if teacher
            else FOR_STUDENTS,
            "By the end you can:\n\n" + "\n".join(f"- {goal}" for goal in lesson.goals),
            f"**You need** {lesson.needs}",
            f"**The {sum(part.minutes for part in parts)} minutes:** "
            + " · ".join(f"{part.text} ({part.minutes})" for part in parts),
        ]
    )


def _add_prose(cells: list[NotebookNode], text: str) -> None:
    if cells[-1].cell_type == "markdown":
        cells[-1].source += f"\n\n{text}"
    else:
        cells.append(new_markdown_cell(text))


def build(numbers: list[int]) -> None:
    for folder in ("lessons", "teacher", "print"):
        (NOTEBOOKS / folder).mkdir(parents=True, exist_ok=True)
    for name, page in printables.pages().items():
        (NOTEBOOKS / "print" / name).write_text(page, encoding="utf-8", newline="\n")
    for lesson in map(script, filter(None, numbers)):
        nbformat.write(notebook(lesson, teacher=False), NOTEBOOKS / "lessons" / file_name(lesson))
        _ship(notebook(lesson, teacher=True), file_name(lesson))
    if 0 in numbers:
        _ship(desk(), DESK)


def _ship(teachers_copy: NotebookNode, name: str) -> None:
    execute(teachers_copy)
    nbformat.write(teachers_copy, NOTEBOOKS / "teacher" / name)
    print(name)


if __name__ == "__main__":
    build([int(number) for number in sys.argv[1:]] or list(range(LESSONS + 1)))
