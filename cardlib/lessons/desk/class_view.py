"""What a class answered, question by question, as HTML."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from html import escape
from statistics import median
from typing import Any

from cardlib.errors import BadInput, counted
from cardlib.intervals import share
from cardlib.lessons import marking
from cardlib.lessons.boxes import HEADINGS
from cardlib.lessons.desk.reading import answer_html
from cardlib.lessons.glossary import as_html
from cardlib.lessons.handins import Answer, HandIn
from cardlib.lessons.script import Field, Question, Script

COLUMNS = 20  # in a spread of numbers
Tries = dict[str, list[Any]]  # the values given, under a label such as "First try"


def class_html(lesson: Script, hand_ins: Sequence[HandIn]) -> str:
    sections = []
    for question in lesson.questions.values():
        given = [(each.name, answer) for each in hand_ins if (answer := each.answer(question.key))]
        if given:
            sections.append(
                f'<section class="cl-panel" data-key="{question.key}">'
                f'<div class="cl-eyebrow">{HEADINGS[question.kind]} · {len(given)} of '
                f"{len(hand_ins)} answered</div><h3>{escape(marking.title(question))}</h3>"
                f'<div class="cl-quiet">{as_html(question.prompt)}</div>'
                f"{_summary(lesson, question, [answer for _, answer in given])}"
                f"{_each_answer(question, given)}</section>"
            )
    return "".join(sections) or "<p>Nobody has answered anything in these hand-ins.</p>"


def _summary(lesson: Script, question: Question, answers: list[Answer]) -> str:
    if question.is_tally:
        return _pooled(question.fields, answers)
    if question.kind == "code":
        return _rights(answers)
    if len(question.fields) > 1 or question.fields[0].kind not in ("number", "choice"):
        return ""
    (field,) = question.fields
    last = _read(field, [each.values[0] for each in answers])
    first = _read(field, [each.first.values[0] for each in answers if each.first])
    tries = {"First try": first, "Last try": last} if first else {"": last}
    right = lesson.answer(question.key)
    parts = [f"<p><b>The answer: {escape(right.words)}.</b></p>" if right else ""]
    if question.kind == "exercise":
        parts.append(_rights(answers))
    if last:
        draw = _choices if field.kind == "choice" else _numbers
        parts.append(draw(field, tries, right and right.value))
    if unread := len(answers) - len(last):
        parts.append(f'<p class="cl-quiet">{counted(unread, "answer")} could not be read.</p>')
    earliest = _read(field, [(each.first or each).values[0] for each in answers])
    return "".join(parts) + _commonest_wrong_idea(question, earliest)


def _read(field: Field, texts: list[str]) -> list[Any]:
    values = []
    for text in texts:
        with suppress(BadInput):  # the caller counts those left out
            values.append(marking.typed(field, text))
    return values


def _rights(answers: list[Answer]) -> str:
    firsts = [each.first.note for each in answers if each.first]
    at_first = f"{firsts.count(marking.RIGHT)} right at the first try, and " if firsts else ""
    at_last = sum(each.note == marking.RIGHT for each in answers)
    return f"<p>{at_first}{at_last} right in the end.</p>"


def _bar(fraction: float, words: str, look: str = "") -> str:
    width = f"calc({fraction:.3f} * (100% - 11em))"
    return f'<div class="cardlib-bar {look}"><i style="width: {width}"></i>{words}</div>'


def _choices(field: Field, tries: Tries, right: Any) -> str:
    most = max(map(len, tries.values()))
    rows = []
    for choice, label in field.options.items():
        bars = [
            _bar(
                values.count(choice) / most,
                f"<b>{values.count(choice)}</b> {name.lower()}",
                "cardlib-first" * (name == "First try"),
            )
            for name, values in tries.items()
        ]
        mark = ' class="cardlib-right"><span>✓ ' if choice == right else "><span>"
        rows.append(f"<li{mark}{escape(label)}</span><div>{''.join(bars)}</div></li>")
    return f'<ul class="cardlib-bars">{"".join(rows)}</ul>'


def _numbers(field: Field, tries: Tries, right: Any) -> str:
    """A column for each twentieth of the scale, with a line at the answer."""
    seen = [value for values in tries.values() for value in values]
    low = field.low
    high = field.high if field.high <= 100 else max(*seen, right or 0, low + 1)

    def along(value: float) -> float:
        return min(max((value - low) / (high - low), 0), 1)

    ticks = [marking.with_unit(field, low + (high - low) * step / 2) for step in range(3)]
    line = ""
    if right is not None:
        line = f'<u style="left: {along(right):.1%}"><b>answer</b></u>'
    charts = []
    for name, values in tries.items():
        counts = Counter(min(int(along(value) * COLUMNS), COLUMNS - 1) for value in values)
        tallest = max(counts.values(), default=1)
        columns = "".join(
            f'<span>{count or ""}<i style="height: {4 * count / tallest:.2f}em"></i></span>'
            for count in (counts[at] for at in range(COLUMNS))
        )
        words = escape(f"{name}{': ' * bool(name)}{_spread(field, values, right)}")
        charts.append(
            f'<p>{words}</p><div class="cardlib-spread" role="img" aria-label="{words}">'
            f"<div>{columns}{line}</div><footer><span>{'</span><span>'.join(ticks)}</span></footer>"
            "</div>"
        )
    return "".join(charts)


def _spread(field: Field, values: list[float], right: float | None) -> str:
    low, middle, high = (marking.with_unit(field, at(values)) for at in (min, median, max))
    words = f"They ran from {low} to {high}, with {middle} in the middle."
    if right is None:
        return words
    under, over = sum(value < right for value in values), sum(value > right for value in values)
    return f"{words} Under the answer: {under}. Over it: {over}."


def _commonest_wrong_idea(question: Question, values: list[Any]) -> str:
    held = [(sum(map(idea.shown_by, values)), idea) for idea in question.wrong_ideas()]
    count, idea = max(held, key=lambda pair: pair[0], default=(0, None))
    if not (count and idea):
        return ""
    return (
        '<div class="cl-notice cl-warn">'
        + as_html(f"**The commonest wrong idea** ({count} of {len(values)}): {idea.idea}")
        + as_html(f"**What to say:** {idea.say}")
        + "</div>"
    )


def _pooled(fields: Sequence[Field], answers: list[Answer]) -> str:
    tallies = []
    for answer in answers:
        with suppress(ValueError):  # unreadable, or the wrong number of counts
            tallies.append(
                [marking.typed(*pair) for pair in zip(fields, answer.values, strict=True)]
            )
    totals = [sum(column) for column in zip(*tallies, strict=True)]
    if not (everything := sum(totals)):
        return "<p>Nothing was tallied.</p>"
    rows = "".join(
        f"<li><span>{escape(field.label)}</span><div>"
        + _bar(total / everything, f"<b>{total:,}</b> {share(total, everything).text('.0%')}")
        + "</div></li>"
        for field, total in zip(fields, totals, strict=True)
    )
    return (
        f"<p><b>The class tallied {everything:,} in all.</b></p>"
        f'<ul class="cardlib-bars">{rows}</ul><p class="cl-quiet">Added up from {len(tallies)} of '
        f"{counted(len(answers), 'hand-in')}, with 95% intervals. If partners each handed in the "
        "same tally, it counts twice, and the intervals are too narrow.</p>"
    )


def _each_answer(question: Question, given: list[tuple[str, Answer]]) -> str:
    rows = "".join(
        f"<tr><th>{escape(name)}</th><td>{answer_html(question, answer)}</td></tr>"
        for name, answer in given
    )
    return f"<details><summary>Read each answer</summary><table>{rows}</table></details>"
