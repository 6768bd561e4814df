"""Pages to print: a worksheet for each lesson, two rule sheets and a score sheet."""

from html import escape
from pathlib import Path

import mistune

import cardlib
from cardlib.drawing import still
from cardlib.lessons.boxes import HEADINGS
from cardlib.lessons.script import LESSONS, Field, Question, Script, script

HERE = Path(__file__).resolve().parent
STYLE = """
@page { margin: 14mm }
body { font: 11pt/1.35 system-ui, sans-serif; color: #000; background: #fff; max-width: 182mm;
  margin: 0 auto }
@media screen { body { padding: 2em } }
h1 { font-size: 17pt; margin: 0 0 6pt }
h2 { font-size: 12.5pt; margin: 11pt 0 3pt; break-after: avoid }
p, ul, ol { margin: 4pt 0 } ul, ol { padding-left: 1.5em }
img { display: block; max-width: 100%; max-height: 62mm }
section { break-inside: avoid; margin: 9pt 0 }
table { border-collapse: collapse; width: 100%; margin: 5pt 0 }
td, th { border: 1px solid #666; padding: 2pt 4pt; height: 15pt; font-size: 9pt; text-align: left }
.blank { display: inline-block; width: 24mm; height: 16pt; border-bottom: 1px solid }
.line { height: 21pt; border-bottom: 1px solid #888 } .wide { width: 80mm }
.small { font-size: 9.6pt; line-height: 1.3 }
"""


def pages() -> dict[str, str]:
    """Each file's name and its HTML."""
    found = {f"worksheet-{n}.html": worksheet(script(n)) for n in range(1, LESSONS + 1)}
    for sheet in sorted((HERE / "sheets").glob("*.md")):
        text = sheet.read_text(encoding="utf-8")
        title = text.splitlines()[0].removeprefix("# ")
        found[f"{sheet.stem}.html"] = _page(title, _html(text), small=sheet.stem == "rules")
    return found


def worksheet(lesson: Script) -> str:
    """The no-code route on paper, for a class that shares the teacher's screen."""
    title = f"Lesson {lesson.number}: {lesson.title}"
    parts = [f'<h1>{title}</h1><p>Name <span class="blank wide"></span></p>']
    for step in lesson.steps:
        if isinstance(step, Question):
            if step.kind != "code" and step.fields:
                prompt = _html(f"**{HEADINGS[step.kind]}.** {step.prompt}")
                parts.append(f"<section>{prompt}{''.join(_blanks(step))}</section>")
        elif step.kind == "part":
            parts.append(f"<h2>{step.text} ({step.minutes} min)</h2>")
        elif step.kind == "paper":
            parts.append(_html(step.text))
        elif step.kind == "picture":
            *setup, last = step.text.splitlines()
            names = {name: getattr(cardlib, name) for name in cardlib.__all__}
            exec("\n".join(setup), names)  # the lesson's own cell, so both show one picture
            parts.append(still(eval(last, names)))
    return _page(title, "\n".join(parts))


def _blanks(question: Question) -> list[str]:
    blanks = [
        _blank(field, lines=3 if len(question.fields) == 1 else 2) for field in question.fields
    ]
    if question.kind == "guess":
        blanks.append('<p>The answer turned out to be <span class="blank wide"></span></p>')
    return blanks


def _blank(field: Field, lines: int) -> str:
    label = escape(field.label)
    if field.kind == "choice":
        return f"<p>{'<br>'.join(f'☐ {escape(choice)}' for choice in field.choices)}</p>"
    if field.kind in ("text", "line"):
        return f"<p>{label}:</p>" + '<div class="line"></div>' * (
            lines if field.kind == "text" else 1
        )
    if field.kind == "slider":
        label += f" (from {field.low} to {field.high})"
    wide = " wide" * (field.kind == "count")
    return f'<p>{label} <span class="blank{wide}"></span> {escape(field.unit)}</p>'


def _html(markdown: str) -> str:
    return str(mistune.html(markdown))


def _page(title: str, body: str, small: bool = False) -> str:
    return (
        f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>{title}</title>\n'
        f'<style>{STYLE}</style>\n<body class="{"small" * small}">\n{body}\n</body>\n</html>\n'
    )
