"""What a lesson's cells call: `Lesson` in a student's copy, `AnswerKey` in the teacher's."""

import inspect
import linecache
from typing import Any

from IPython.display import Markdown, display

from cardlib.errors import BadInput, counted, one_of
from cardlib.lessons import marking
from cardlib.lessons.boxes import QuestionBox, box_for, name_box
from cardlib.lessons.glossary import linked
from cardlib.lessons.script import Question, Reply, script

_TO_BEGIN = Reply("Change the line marked *your code here*, then press Shift+Enter.")
_RETIRED = "This question is no longer part of this lesson, so go on to the next one."


class Lesson:
    """The boxes of one lesson. Answers live in the student's browser, never in the notebook.

    `number` is the lesson's, from 1 to 7. Each method gives a widget: put it last in a cell.

    >>> lesson = Lesson(7)
    >>> box = lesson.ask("the_flaw")
    """

    def __init__(self, number: int) -> None:
        self._script = script(number)

    def start(self) -> Any:
        """A box for the student's name, with the button that clears a shared computer."""
        return name_box(self._script, hands_in=False)

    def ask(self, key: str, work: Any = None) -> Any:
        """The box for the question named `key`.

        `work` is the function to run after a guess, or the student's code to check. A question
        that has left the lesson gives a sentence and not an error, so that Run All carries on.
        """
        one_of("The question", key, list(self._script.questions))
        question = self._script.questions[key]
        if question.retired:
            return Markdown(_RETIRED)  # type: ignore[no-untyped-call]
        if (work is not None or question.kind == "code") and not callable(work):
            call = marking.cell(question, solved=False).splitlines()[-1]
            raise BadInput(f"This cell must end with {call}.")
        return self._show(question, work)

    def hand_in(self) -> Any:
        """A box with the button that downloads every answer as one page."""
        return name_box(self._script, hands_in=True)

    def _show(self, question: Question, work: Any) -> Any:
        box = box_for(self._script.number, question, work)
        if isinstance(box, QuestionBox) and question.kind == "code":
            code = "".join(linecache.getlines(inspect.stack(0)[2].filename)).strip()
            # Run All in a fresh copy must not replace the try that was saved.
            untouched = code in ("", marking.cell(question, solved=False))
            box.show([code], _TO_BEGIN if untouched else marking.checked_code(question, work))
        return box


class AnswerKey(Lesson):
    """The same cells print each answer, from the very code that answers a student.

    `number` is the lesson's. `ask` displays the answer; `start` and `hand_in` show nothing.

    >>> AnswerKey(7).ask("the_flaw")
    <IPython.core.display.Markdown object>
    """

    def start(self) -> None:
        pass

    def hand_in(self) -> None:
        pass

    def _show(self, question: Question, work: Any) -> None:
        reply = key_to(question, work)
        display(Markdown(linked(reply.text)))  # type: ignore[no-untyped-call]
        if reply.exhibit is not None and not callable(reply.exhibit):
            display(reply.exhibit)  # type: ignore[no-untyped-call]


def key_to(question: Question, work: Any) -> Reply:
    """What a student sees on getting a question right, with an exercise's likely mistakes."""
    if question.kind in ("write", "rules"):
        levels = enumerate(question.rubric, 1)
        rubric = "\n".join(f"- **{counted(marks, 'mark')}:** {words}" for marks, words in levels)
        return Reply(f"**A model answer.** {marking.model_answer(question)}\n\n{rubric}".strip())
    if question.kind == "code":
        return marking.checked_code(question, work)
    if question.kind == "exercise":
        solution, field = question.judge(), question.fields[0]
        lines = [f"**Answer: {marking.with_unit(field, solution.answer)}.**"]
        lines += [inspect.cleandoc(solution.working), "\nA wrong answer is told why:\n"]
        for wrong, why in solution.mistakes.items():
            lines.append(f"- **{marking.with_unit(field, wrong)}** {' '.join(why.split())}")
        return Reply("\n".join(lines))
    *_, reply = marking.replies(question, question.example, work or question.work)
    if question.example:
        return reply._replace(text=f"*Filled in with a made-up example:*\n\n{reply.text}")
    return reply
