"""A lesson as a notebook, for students or with its answers, and the teacher's desk."""

import inspect
import re
from itertools import cycle
from textwrap import dedent

from cardlib.lessons import marking
from cardlib.lessons.boxes import HEADINGS
from cardlib.lessons.glossary import linked
from cardlib.lessons.script import CONTENTS, EXTRA, Passage, Question, Script
from course.paper import HERE
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from tools.ship import METADATA

FOR_STUDENTS = """\
**To begin, choose Run ▸ Run All Cells in the menu, once.** Then work down the page. You need no \
code, so skip whatever is marked *Code route*. Point at a linked word to see what it means."""
FOR_TEACHERS = """\
**This is the teacher's copy, with every answer.** Give out [the student copy](../lessons/{name}). \
There is also [a one-page plan](plan-{number}.html), and \
[a worksheet](../print/worksheet-{number}.html)."""
HAND_IN = """\
## Hand in

Your answers are kept in this browser as you type. **Hand in** downloads them as one file, for \
your teacher. On a shared computer, press **Clear my answers** afterwards."""
BACK_TO_TOP = "Did *Run All Cells* bring you here? [Go back to the start](#{anchor})."
# JupyterLab shows the first line of a folded cell.
FOLDED = "# You can leave this code folded."


def notebook(lesson: Script, teacher: bool) -> NotebookNode:
    """One copy of a lesson, with no outputs."""
    core, extras = ([part for part in lesson.parts if part.core == each] for each in (True, False))
    cells = [new_markdown_cell(_opening(lesson, teacher)), _folded(_first_cell(lesson, teacher))]
    for part in core + extras:
        if part is extras[0]:
            cells += [] if teacher else [new_markdown_cell(HAND_IN), _folded("lesson.hand_in()")]
            cells.append(new_markdown_cell(f"## {EXTRA}"))
        level = "##" if part.core else "###"
        cells.append(new_markdown_cell(f"{level} {part.title} ({part.minutes} min)"))
        for step in part.steps:
            _add_step(cells, step, teacher)
    if not teacher:
        anchor = f"Lesson {lesson.number}: {lesson.title}".replace(" ", "-")
        cells.append(new_markdown_cell(BACK_TO_TOP.format(anchor=anchor)))
    return _bound(cells)


def desk() -> NotebookNode:
    """The teacher's own notebook: prose and code by turns, from desk.md."""
    rows = [
        f"| {each.number}. {each.title} | [student copy](../lessons/{each.notebook}) "
        f"| [plan](plan-{each.number}.html), [key](key-{each.number}.html), "
        f"[teacher's copy]({each.notebook}) | [worksheet](../print/worksheet-{each.number}.html) |"
        for each in CONTENTS
    ]
    text = (HERE / "desk.md").read_text(encoding="utf-8").format(rows="\n".join(rows))
    parts = [part.strip() for part in re.split("```(?:python)?", text.strip("`\n"))]
    kinds = cycle([new_markdown_cell, new_code_cell])
    return _bound([kind(part) for kind, part in zip(kinds, parts, strict=False)])


def _add_step(cells: list[NotebookNode], step: Passage | Question, teacher: bool) -> None:
    if isinstance(step, Question):
        _add_prose(cells, f"**{HEADINGS[step.kind]}.** {step.prompt}")
        code = marking.cell(step, solved=teacher)
        cells.append(new_code_cell(code) if step.kind == "code" else _folded(code))
    elif step.kind == "reading":
        _add_prose(cells, f"<details><summary>{step.title}</summary>\n\n{step.text}\n\n</details>")
    elif step.kind != "note":
        _add_prose(cells, step.text)
        if step.make:
            body = dedent(inspect.getsource(step.make).split('"""\n')[-1])
            cells.append(_folded(re.sub("(?m)^return ", "", body).strip()))
    elif teacher:
        _add_prose(cells, f"> **For the teacher.** {step.text}".replace("\n", "\n> "))


def _first_cell(lesson: Script, teacher: bool) -> str:
    kind = "AnswerKey" if teacher else "Lesson"
    code = "".join(marking.cell(q, solved=False) for q in lesson.steps if isinstance(q, Question))
    names = ", ".join([kind, *(name for name in ("budget", "watch") if f"{name}(" in code)])
    imports = lesson.imports.replace("from cardlib import", "import cardlib\nfrom cardlib import")
    return (
        f"{imports}\nfrom cardlib.lessons import {names}\n\n"
        f"lesson = {kind}({lesson.number})\nlesson.start()"
    )


def _opening(lesson: Script, teacher: bool) -> str:
    return "\n\n".join(
        [
            f"# Lesson {lesson.number}: {lesson.title}",
            FOR_TEACHERS.format(name=lesson.entry.notebook, number=lesson.number)
            if teacher
            else FOR_STUDENTS,
            "By the end you can:\n\n" + "\n".join(f"- {goal}" for goal in lesson.goals),
            f"**You need** {lesson.needs}",
        ]
    )


def _folded(code: str) -> NotebookNode:
    return new_code_cell(f"{FOLDED}\n{code}", metadata={"jupyter": {"source_hidden": True}})


def _add_prose(cells: list[NotebookNode], text: str) -> None:
    if cells[-1].cell_type == "markdown":
        cells[-1].source += f"\n\n{linked(text)}"
    else:
        cells.append(new_markdown_cell(linked(text)))


def _bound(cells: list[NotebookNode]) -> NotebookNode:
    for place, cell in enumerate(cells):
        cell.id = f"cell-{place}"  # nbformat's own are random, so every build would differ
    return new_notebook(cells=cells, metadata=METADATA)
