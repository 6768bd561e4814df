"""The teacher's pack: a one-page plan and a key for each lesson, and a page that lists them."""

from html import escape
from inspect import cleandoc

from cardlib.errors import counted, in_words
from cardlib.lessons import marking
from cardlib.lessons.boxes import HEADINGS
from cardlib.lessons.script import CONTENTS, EXTRA, Passage, Question, Script, script
from course.paper import HERE, figure, html, page
from course.printables import handouts

START = RECAP = HAND_IN = 5  # minutes
HANDING_IN = """Students press **Hand in**, and give you the file that it downloads. On a shared
computer, they then press **Clear my answers**."""
SCREENS = "Each pair needs a screen. With one screen, print the worksheet and use the projector."


def pages() -> dict[str, str]:
    """Each file's name and its HTML."""
    lessons = [script(entry.number) for entry in CONTENTS]
    found = {"index.html": index(lessons)}
    for lesson in lessons:
        found[f"plan-{lesson.number}.html"] = plan(lesson)
        found[f"key-{lesson.number}.html"] = key(lesson)
    return found


def index(lessons: list[Script]) -> str:
    entries = [
        f"<section><h3>Lesson {lesson.number}: {lesson.title}</h3><p>{lesson.entry.blurb}</p>"
        f"{_ideas(lesson)}<p>{' · '.join(_links(lesson))}</p></section>"
        for lesson in lessons
    ]
    sheets = [f"- [{title}](../print/{name}.html)" for name, title in handouts().items()]
    body = html(
        (HERE / "pack.md").read_text(encoding="utf-8").replace("{sheets}", "\n".join(sheets))
    )
    return page("The teacher's pack", body.replace("<p>{lessons}</p>", "\n".join(entries)), "index")


def plan(lesson: Script) -> str:
    core = [part for part in lesson.parts if part.core]
    stages = [
        ("Start", START, lesson.opening, ""),
        *((part.title, part.minutes, part.say, part.cut) for part in core),
        ("Recap", RECAP, lesson.recap, ""),
        ("Hand in", HAND_IN, HANDING_IN, ""),
    ]
    rows, minute = [], 0
    for title, minutes, say, cut in stages:
        cells = f"{minute}–{minute + minutes}", f"<b>{title}</b>", html(say), html(cut)
        rows.append(f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>")
        minute += minutes
    asked = [step for part in core for step in part.steps if isinstance(step, Question)]
    answers = [
        f"{_named(question)} **{answer.words[0].upper()}{answer.words[1:]}.**"
        for question in asked
        if not question.answered_by and (answer := lesson.answer(question.key))
    ]
    wrong = [question.wrong[0] for question in asked if question.wrong and not question.answered_by]
    extras = [f"{part.title} ({part.minutes} min)" for part in lesson.parts if not part.core]
    marked = in_words([f"“{question.title}”" for question in asked if question.rubric])
    printed = [f"[{handouts()[name]}](../print/{name}.html)" for name in lesson.handouts]
    to_print = f"Print {in_words(printed)} for each table. " * bool(printed)
    needs = f"**Students need** {lesson.needs} {to_print}{SCREENS}"
    listen = "\n".join(f"- *“{each.idea}”* {each.say}" for each in wrong[:4])
    body = f"""{_heading(lesson, "Plan")}
<div class="idea">{html(f"**The big idea.** {cleandoc(lesson.big_idea)}")}</div>{html(needs)}
<table><tr><th>Time</th><th>Part</th><th>What to say and do</th><th>If you are late</th></tr>
{"".join(rows)}</table>
<h2>Answers at a glance</h2>{html(" ".join(answers))}
<h2>Listen for</h2>{html(listen)}
<h2>{EXTRA}</h2><p>{" · ".join(extras)}</p>
<h2>Afterwards</h2><p>On the desk, mark {marked}. The key has model answers and rubrics.</p>
{_ideas(lesson)}"""
    return page(f"Plan for lesson {lesson.number}: {lesson.title}", body, "plan", _nav(lesson))


def key(lesson: Script) -> str:
    pieces = [
        _heading(lesson, "Key"),
        "<p>Figures from bots are simulated. A browser plays fewer games than we did for this "
        "page, so the class's figures may differ by a few points. A wrong guess costs no "
        "marks.</p>",
    ]
    for part in lesson.parts:
        when = f"{part.minutes} minutes" + ("" if part.core else f", {EXTRA.lower()}")
        pieces.append(f"<h2>{part.title} <small>{when}</small></h2>")
        for step in part.steps:
            pieces.append(_passage(step) if isinstance(step, Passage) else _answered(lesson, step))
    body = "\n".join(filter(None, pieces))
    return page(f"Key to lesson {lesson.number}: {lesson.title}", body, "key", _nav(lesson))


def _passage(passage: Passage) -> str:
    if passage.kind == "picture":
        return figure(passage)
    if passage.kind == "note":
        return f'<div class="answer">{html(passage.text)}</div>'
    return html(passage.text) if passage.kind in ("prose", "paper") else ""


def _answered(lesson: Script, question: Question) -> str:
    answer = ""
    if question.kind == "code":
        answer = f"<pre>{escape(marking.cell(question, solved=True))}</pre>"
    elif question.model:
        answer = html(f"**A model answer.**\n\n{marking.model_answer(question)}")
    elif found := lesson.answer(question.key):
        answer = html(f"**The answer: {found.words}.**\n\n{found.meaning}")
    levels, wrong = enumerate(question.rubric, 1), question.wrong_ideas()
    points = [f"- **{counted(marks, 'mark')}:** {words}" for marks, words in levels]
    points += [f"- *If they say* “{each.idea.rstrip('.')}”, *reply:* {each.say}" for each in wrong]
    choices = [words for field in question.fields for words in field.options.values()]
    return (
        f"<section><h3>{question.title or 'Explore'} <small>{HEADINGS[question.kind]}</small></h3>"
        + html(question.prompt)
        + f"<p>Choices: {escape(' / '.join(choices))}</p>" * bool(choices)
        + f'<div class="answer">{answer}</div>' * bool(answer)
        + html("\n".join(points))
        + "</section>"
    )


def _named(question: Question) -> str:
    return question.title if question.title.endswith("?") else f"{question.title}:"


def _heading(lesson: Script, kind: str) -> str:
    return f'<p class="over">{kind} for lesson {lesson.number}</p><h1>{lesson.title}</h1>'


def _ideas(lesson: Script) -> str:
    return (
        f"<p><b>Statistics:</b> {'; '.join(lesson.statistics)}. "
        f"<b>Design:</b> {'; '.join(lesson.design)}.</p>"
    )


def _links(lesson: Script) -> list[str]:
    places = {"Plan": "plan", "Key": "key", "Worksheet": "../print/worksheet"}
    return [f'<a href="{name}-{lesson.number}.html">{words}</a>' for words, name in places.items()]


def _nav(lesson: Script) -> str:
    return "".join(['<a href="index.html">The teacher\'s pack</a>', *_links(lesson)])
