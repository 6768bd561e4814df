"""What a lesson is made of. Each file in course/ fills in one `Script`."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from inspect import cleandoc
from typing import Any, NamedTuple

from cardlib.errors import whole_number
from cardlib.paths import shipped

LESSONS = 6
Function = Callable[..., Any]


class Field(NamedTuple):
    """One thing to fill in."""

    kind: str  # number, choice, line, text, slider or count
    label: str
    choices: Sequence[str] = ()
    low: float = 0
    high: float = 100
    unit: str = ""


def number(high: float, unit: str, low: float = 0) -> Field:
    return Field("number", "My answer", low=low, high=high, unit=unit)


def pick(*choices: str) -> Field:
    return Field("choice", "My answer", choices)


def counts(*labels: str) -> list[Field]:
    return [Field("count", label, high=9999) for label in labels]


PERCENT = number(100, "%")


class Reply(NamedTuple):
    """What appears under a question once its button is pressed."""

    text: str  # Markdown
    exhibit: Any = None  # a chart or a widget
    note: str = ""  # goes into the hand-in


class Reveal(NamedTuple):
    """What a guess was about, worked out from the experiment's result."""

    answer: str
    meaning: str
    exhibit: Any = None


class Solution(NamedTuple):
    """An exercise's answer, and what went wrong for each likely mistake."""

    answer: float | str
    working: str
    mistakes: dict[Any, str]
    otherwise: str = ""
    margin: float = 0


class Question(NamedTuple):
    kind: str  # guess, exercise, code, tool or write
    key: str  # names the answer in browsers and in hand-ins, so it never changes
    prompt: str
    fields: Sequence[Field] = ()
    judge: Any = None  # the function that the decorator was put on
    work: Any = None  # the function shown in the cell: an experiment, or a model answer
    hints: Sequence[str] = ()
    button: str = ""
    blank: str = ""  # what a student's cell has in place of the model answer
    example: Sequence[Any] = ()  # what the teacher's copy fills a tool in with


class Passage(NamedTuple):
    kind: str  # part, prose, paper (prose that is also on the worksheet), note, cell or picture
    text: str
    minutes: int = 0


@dataclass
class Script:
    number: int
    title: str
    goals: Sequence[str]
    needs: str
    imports: str
    steps: list[Passage | Question] = field(default_factory=list)

    @property
    def questions(self) -> dict[str, Question]:
        return {step.key: step for step in self.steps if isinstance(step, Question)}

    def part(self, title: str, minutes: int) -> None:
        self.steps.append(Passage("part", title, minutes))

    def say(self, text: str, kind: str = "prose") -> None:
        self.steps.append(Passage(kind, cleandoc(text)))

    def write(self, key: str, prompt: str, *asked: str | Field) -> None:
        fields = [Field("text", f) if isinstance(f, str) else f for f in asked or ["My answer"]]
        self.steps.append(Question("write", key, cleandoc(prompt), fields))

    def guess(self, prompt: str, answer: Field, experiment: Function | None = None) -> Function:
        """Decorates a function that gives a `Reveal`, from the experiment's result if any."""
        return self._add("guess", prompt, [answer], work=experiment, button="Lock in and reveal")

    def exercise(self, prompt: str, answer: Field, hints: Sequence[str]) -> Function:
        """Decorates a function that works out the `Solution`."""
        return self._add("exercise", prompt, [answer], hints=hints, button="Check")

    def code(
        self, prompt: str, model: Function, hints: Sequence[str], blank: str = "..."
    ) -> Function:
        """Decorates a function from a student's code to a `Reply`; it raises if that is wrong."""
        return self._add("code", prompt, [], work=model, hints=hints, blank=blank)

    def tool(self, prompt: str, fields: Sequence[Field], button: str, *example: Any) -> Function:
        """Decorates a function from the fields' values to a `Reply`, or a run of them."""
        return self._add("tool", prompt, fields, button=button, example=example)

    def _add(self, kind: str, prompt: str, fields: Sequence[Field], **more: Any) -> Function:
        def add(judge: Function) -> Function:
            key = judge.__name__
            self.steps.append(Question(kind, key, cleandoc(prompt), fields, judge, **more))
            return judge

        return add


@cache
def script(number: int) -> Script:
    number = whole_number("A lesson's number", number, 1, LESSONS)
    name = f"cardlib_lesson{number}"
    spec: Any = spec_from_file_location(name, shipped("course") / f"lesson{number}.py")
    source = sys.modules[name] = module_from_spec(spec)  # where `inspect` looks for a class's code
    spec.loader.exec_module(source)
    found: Script = source.lesson
    return found
