"""What a whole class's inventions do side by side: their rules, or their bots."""

from collections.abc import Iterator, Sequence
from typing import Any

from cardlib.errors import BadInput, in_words
from cardlib.lessons.desk.answers import game_in, own_rules
from cardlib.lessons.handins import HandIn
from cardlib.lessons.script import Reply, Script
from cardlib.running import Progress

SLIDER_BOT = "slider_bot"  # the question that holds a student's bot

Contest = tuple[Iterator[Any], str]  # steps that give progress and charts, and who was left out


def bots(lesson: Script, hand_ins: Sequence[HandIn]) -> Contest:
    from cardlib.lessons.sliders import read_entries, tournament

    entered: dict[str, Any] = {}
    unread = []
    for hand_in in hand_ins:
        if answer := hand_in.answer(SLIDER_BOT):
            try:
                (entered[hand_in.label],) = read_entries(f"bot: {' '.join(answer.values)}").values()
            except ValueError:
                unread.append(hand_in.label)
    steps = (step.exhibit if isinstance(step, Reply) else step for step in tournament(entered))
    return steps, _left_out(unread, "their sliders cannot be read")


def rules(lesson: Script, hand_ins: Sequence[HandIn]) -> Contest:
    from cardlib.charts.verdicts import rule_sets_chart
    from cardlib.lab.verdicts import RuleSets

    given = {each.label: answer for each in hand_ins if (answer := own_rules(lesson, each))}
    games = {name: game for name, answer in given.items() if (game := game_in(answer))}
    if not games:
        raise BadInput("None of these hand-ins has rules that can be opened.")
    steps = (
        step if isinstance(step, Progress) else rule_sets_chart(step.table())
        for step in RuleSets(games).live()
    )
    unread = [name for name in given if name not in games]
    return steps, _left_out(unread, "their rules cannot be opened")


def _left_out(names: list[str], why: str) -> str:
    return f"Left out, as {why}: {in_words(names)}." if names else ""


CONTESTS = {"bots": bots, "rules": rules}
