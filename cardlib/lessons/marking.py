"""What a question says back: the reveal, the check, or a tool's result."""

import inspect
from collections.abc import Iterator, Sequence
from functools import wraps
from itertools import takewhile
from textwrap import shorten
from typing import Any

from cardlib.errors import BadInput
from cardlib.lessons.glossary import plain
from cardlib.lessons.script import Field, Question, Reply, Script, Solution
from cardlib.numbers import number_typed, whole_number_typed
from cardlib.running import Progress, guarded, in_steps

RIGHT, WRONG, LOCKED = "Right.", "Not yet.", "Locked in before the reveal."
CODE_SECONDS = 10
OTHERS_RULES = "their_card"  # the question in which a student tests another table's rules
_BLANK = "# your code here"


def typed(field: Field, text: str) -> Any:
    """A field's value, or one sentence on what it needs."""
    if field.kind == "choice" and text not in field.choices:
        raise BadInput(f"{field.label}: pick one first.")
    if field.kind in ("slider", "count"):
        return whole_number_typed(field.label, text or 0, int(field.low), int(field.high))
    if field.kind == "number":
        # In "how many of 1,000 games?", the highest answer is the whole, and 5% means 50.
        out_of = int(field.high) if field.unit == "games" and field.high in (100, 1_000) else None
        return number_typed(field.label, text, field.low, field.high, field.unit, out_of)
    return text


def with_unit(field: Field, value: float | str) -> str:
    """A field's value in a sentence: a number with its unit, or a choice's label."""
    if isinstance(value, str):
        return f"“{field.options.get(value, value)}”"
    unit = field.unit.removesuffix("s") if value == 1 else field.unit
    return (
        f"{round(value, 1 if abs(value) >= 1 else 3):,g}{'' if unit == '%' else ' '}{unit}".strip()
    )


def title(question: Question) -> str:
    return question.title or shorten(plain(question.prompt).replace("*", ""), 45, placeholder="…")


def own_rules_keys(lesson: Script, before: Question | None = None) -> list[str]:
    """The questions that hold a student's own rules, latest first, up to one or the core's end."""
    steps = [step for part in lesson.parts if part.core or before for step in part.steps]
    asked = takewhile(lambda step: step is not before, steps)
    keys = [each.key for each in asked if isinstance(each, Question) and each.kind == "rules"]
    return [key for key in reversed(keys) if key != OTHERS_RULES]


def steps(question: Question, values: Sequence[Any], work: Any) -> Iterator[Progress | Reply]:
    """Progress, and then a reply, or a run of them when there is something to show on the way."""

    def judge() -> Any:
        if question.kind == "exercise":
            return _marked(question.judge(), values[0])
        if question.kind == "guess":
            return question.judge(work()) if work else question.judge()
        return question.judge(*values)

    yield Progress(0, "Working it out…")
    for result in in_steps(judge):
        for each in result if inspect.isgenerator(result) else [result]:
            yield each if isinstance(each, Progress) else _as_reply(question, values, each)


def replies(question: Question, values: Sequence[Any], work: Any = None) -> Iterator[Reply]:
    return (step for step in steps(question, values, work) if isinstance(step, Reply))


def answer_steps(question: Question, work: Any = None) -> Iterator[Progress | Reply]:
    """The answer for a whole class, with nobody's own guess in it."""
    if question.kind == "exercise":
        solution = question.judge()
        answer = with_unit(question.fields[0], solution.answer)
        yield Reply(f"**The answer: {answer}.**\n\n{inspect.cleandoc(solution.working)}")
    elif question.kind == "guess":
        yield from steps(question, (), work or question.work)
    else:
        yield Reply(f"**One good answer**\n\n{model_answer(question)}")


def model_answer(question: Question) -> str:
    texts = list(map(inspect.cleandoc, question.model))
    if len(texts) > 1:
        texts = [f"*{f.label}*  \n{text}" for f, text in zip(question.fields, texts, strict=True)]
    return "\n\n".join(texts)


def _as_reply(question: Question, values: Sequence[Any], result: Any) -> Reply:
    if question.kind != "guess":
        return Reply(inspect.cleandoc(result.text), result.exhibit, result.note)
    guessed = f"You guessed {with_unit(question.fields[0], values[0])}. " if values else ""
    text = f"{guessed}**The answer: {result.answer}.**\n\n{inspect.cleandoc(result.meaning)}"
    return Reply(text, result.exhibit, LOCKED)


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

    @wraps(attempt)
    def timed(*arguments: Any) -> Any:
        return guarded(attempt, *arguments, seconds=CODE_SECONDS)

    try:  # a class is guarded wherever its games are played
        reply: Reply = question.judge(timed if inspect.isfunction(attempt) else attempt)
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
