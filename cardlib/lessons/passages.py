"""A lesson's words, pictures and live tables, as widgets."""

from html import escape
from typing import Any

import ipywidgets

from cardlib.drawing import still
from cardlib.lessons.boxes import HEADINGS
from cardlib.lessons.glossary import as_html
from cardlib.lessons.script import Passage, Question
from cardlib.widgets.parts.look import stack


def prose(html: str) -> Any:
    return ipywidgets.HTML(f'<div class="cardlib-prose">{html}</div>')


def asking(question: Question) -> str:
    return f'<div class="cl-eyebrow">{HEADINGS[question.kind]}</div>{as_html(question.prompt)}'


def passage_widget(passage: Passage) -> Any:
    words = as_html(passage.text)
    match passage.kind:
        case "live":
            return stack(prose(words), stack(passage.make(), classes="cardlib-live"))
        case "picture":
            picture = still(passage.make())
            return prose(f"<figure><figcaption>{words}</figcaption>{picture}</figure>")
        case "reading":
            return prose(f"<details><summary>{escape(passage.title)}</summary>{words}</details>")
        case "paper":
            return prose(f'<div class="cardlib-paper">{words}</div>')
    return prose(words)


def for_students(steps: list[Passage | Question]) -> list[Passage | Question]:
    """Without the teacher's notes, or the questions that need a cell of code."""
    return [step for step in steps if step.kind not in ("note", "code")]
