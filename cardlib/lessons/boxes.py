"""The coloured boxes of a lesson: a form that the browser remembers, and the reply under it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import mistune
import traitlets

from cardlib.bots import engines
from cardlib.lessons import marking
from cardlib.lessons.script import Field, Question, Reply, Script
from cardlib.widgets.parts import files
from cardlib.widgets.parts.background import Background
from cardlib.widgets.parts.chart_box import ChartBox
from cardlib.widgets.parts.notice import Notice

HEADINGS = {
    "guess": "Guess",
    "exercise": "Exercise",
    "code": "Code route",
    "tool": "Try it",
    "write": "Write",
}
# A reply may quote a student's error, so HTML in it stays text.
as_html: Any = mistune.create_markdown(escape=True, plugins=["table"])


class Form(anywidget.AnyWidget):  # type: ignore[misc]
    _esm = files.javascript(Path(__file__).with_name("form.js").read_text(encoding="utf-8"))
    _css = Path(__file__).with_name("form.css").read_text(encoding="utf-8")
    spec = traitlets.Dict().tag(sync=True)


class QuestionBox(ipywidgets.VBox):  # type: ignore[misc]
    """Nothing is worked out, or sent to the browser, until its button is pressed."""

    def __init__(self, lesson: int, question: Question, work: Any, code: str = "") -> None:
        self._question, self._work = question, work
        self._opened_with: list[str] | None = None
        self.notice, self.words = Notice(), ipywidgets.HTML().add_class("cardlib-reply")
        self._exhibit, self._background = ipywidgets.VBox(), Background(self.notice)
        self._background.add_class("cardlib-waiting")
        spec = {
            "lesson": lesson,
            "key": question.key,
            "kind": question.kind,
            "fields": [field._asdict() for field in question.fields],
            "button": question.button,
            "hints": [as_html(hint) for hint in question.hints],
        }
        if code:
            reply = marking.checked_code(question, work)
            spec["attempt"] = {"values": [code], "note": reply.note}
            self.show(reply)
        elif question.kind == "code":
            self.show(Reply("Change the line marked *your code here*, then press Shift+Enter."))
        self.form = Form(spec=spec)
        self.form.on_msg(lambda form, message, buffers: self.submit(message["values"]))
        super().__init__([self.form, self.notice, self._background, self.words, self._exhibit])
        self.add_class("cardlib-box").add_class(question.kind)

    def submit(self, texts: Sequence[str]) -> None:
        """The button was pressed, with this in the fields."""
        question = self._question

        def show(reply: Reply) -> None:
            self.show(reply)
            self._opened_with = list(texts) if callable(reply.exhibit) else None
            self.form.send({"values": texts, "note": reply.note})

        if self._opened_with == list(texts):  # opening it anew would throw away a game or a log
            self.form.send({"status": "It is open, just below."})
            return None
        self.form.send({})  # so that the browser knows that Python is still there
        with self.notice.guard():
            values = list(map(marking.typed, question.fields, texts))
            replies = marking.replies(question, values, self._work)
            if question.kind == "exercise":
                return show(next(replies))
            if question.kind == "guess":
                self.form.send({"values": texts, "note": "Locked in before the reveal."})
            first_time = (
                "" if engines.is_compiled() else " The very first time can take 15 seconds."
            )
            self._background.start(replies, show)
            self._background.progress(0, f"Working it out…{first_time}")

    def show(self, reply: Reply) -> None:
        self.words.value = reply.text and f'<div role="status">{as_html(reply.text)}</div>'
        exhibit, shown = reply.exhibit, self._exhibit.children
        if exhibit is None:
            self._exhibit.children = []
        elif callable(exhibit):  # a widget is made here, as replies come from another thread
            self._exhibit.children = [exhibit()]
            self.layout.max_width = "100%"
        elif shown and isinstance(shown[0], ChartBox):
            shown[0].show(exhibit)
        else:
            self._exhibit.children = [ChartBox(exhibit)]

    def wipe(self) -> None:
        self._background.stop()
        self._opened_with = None
        self.show(Reply(""))


def desk_form(script: Script, kind: str) -> Form:
    """The name and its buttons: `kind` is "name" at the top, and "hand_in" at the bottom."""
    questions = [
        {
            "key": question.key,
            "kind": question.kind,
            "heading": HEADINGS[question.kind],
            "prompt": as_html(question.prompt),
            "fields": [each._asdict() for each in question.fields or [Field("text", "My code")]],
        }
        for question in script.questions.values()
        if question.fields or question.kind == "code"
    ]
    title = f"Lesson {script.number}: {script.title}"
    spec = {"lesson": script.number, "key": kind, "kind": kind, "title": title}
    return Form(spec=spec | {"questions": questions})
