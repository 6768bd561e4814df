"""What a question says back: the reveal, the check, or a tool's result."""

import inspect
import re
import unicodedata
from collections.abc import Iterator, Sequence
from reprlib import repr as brief
from typing import Any

from cardlib.errors import BadInput
from cardlib.lessons.script import Field, Question, Reply, Solution

RIGHT, WRONG = "Right.", "Not yet."
_BLANK = "# your code here"
_NUMBER = re.compile(r"([-+]?(?:\d{1,9}(?:\.\d*)?|\.\d+))(?:\s*(?:/|in|out of)\s*(\d{1,9}))?\s*%?")


def typed(field: Field, text: str) -> Any:
    """A field's value, or one sentence on what it needs."""
    if field.kind == "choice" and text not in field.choices:
        raise BadInput(f"{field.label}: pick one first.")
    if field.kind not in ("number", "slider", "count"):
        return text
    text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("⁄", "/").strip()
    with_point = re.sub(r",(?=\d{1,2}\b)", ".", text)
    if field.high >= 1_000:  # elsewhere 1,000 could be one, with a decimal comma
        with_point = re.sub(r"(?<=[1-9]),(?=\d{3}\b)", "", with_point)
    found = _NUMBER.fullmatch(with_point)
    if found and (not found[2] or int(found[2])):
        value = float(found[1])
        if found[2]:
            value *= (100 if field.unit == "%" else 1) / int(found[2])
        if field.low <= value <= field.high and (field.kind == "number" or value.is_integer()):
            return int(value) if value.is_integer() else value
    kind = "number" if field.kind == "number" else "whole number"
    instead = f", not {brief(text)}" if text else " first"
    raise BadInput(f"{field.label}: type a {kind} from {field.low:,} to {field.high:,}{instead}.")


def with_unit(field: Field, value: float | str) -> str:
    if isinstance(value, str):
        return f"“{value}”"
    unit = field.unit.removesuffix("s") if value == 1 else field.unit
    return f"{round(value, 1):g}{'' if unit == '%' else ' '}{unit}".strip()


def replies(question: Question, values: Sequence[Any], work: Any = None) -> Iterator[Reply]:
    """One reply, or a run of them when long work has something to show on the way."""
    if question.kind == "exercise":
        yield _marked(question.judge(), values[0])
    elif question.kind == "guess":
        guessed = f"You guessed {with_unit(question.fields[0], values[0])}. " if values else ""
        for answer, meaning, exhibit in _each(question.judge(work()) if work else question.judge()):
            text = f"{guessed}**The answer: {answer}.**\n\n{inspect.cleandoc(meaning)}"
            yield Reply(text, exhibit)
    else:
        for reply in _each(question.judge(*values)):
            yield reply._replace(text=inspect.cleandoc(reply.text))


def _each(result: Any) -> Iterator[Any]:
    return result if inspect.isgenerator(result) else iter([result])


def _marked(solution: Solution, given: float | str) -> Reply:
    def near(value: Any) -> bool:
        return bool(given == value if isinstance(given, str) else abs(given - value) <= margin)

    margin = solution.margin
    if near(solution.answer):
        return Reply(f"**✓ {RIGHT}** {inspect.cleandoc(solution.working)}", note=RIGHT)
    why = next((why for wrong, why in solution.mistakes.items() if near(wrong)), solution.otherwise)
    return Reply(f"**✗ {WRONG}** {inspect.cleandoc(why)}", note=WRONG)


def checked_code(question: Question, attempt: Any) -> Reply:
    """Try a student's function or class. Whatever goes wrong becomes a sentence."""
    try:
        reply: Reply = question.judge(attempt)
    except BadInput as error:
        why = str(error)
    except Exception as error:
        why = f"Your code stopped with `{type(error).__name__}: {error}`."
    else:
        return Reply(f"**✓ {RIGHT}** {inspect.cleandoc(reply.text)}", reply.exhibit, RIGHT)
    return Reply(f"**✗ {WRONG}** {why}", note=WRONG)


def cell(question: Question, solved: bool) -> str:
    """The code cell that asks a question. A student's has a blank for the model answer."""
    if not question.work:
        return f'lesson.ask("{question.key}")'
    code = inspect.getsource(question.work).rstrip()
    if question.kind == "code":
        given, answer = code.split(_BLANK + "\n")
        code = given.rstrip(" ") + answer if solved else f"{given}{question.blank}  {_BLANK}"
    return f'{code}\n\n\nlesson.ask("{question.key}", {question.work.__name__})'
