"""What several lessons' experiments share."""

from collections.abc import Sequence
from typing import Any

from cardlib.bots import Bot, find_bot
from cardlib.charts.lessons import bars
from cardlib.errors import BadInput, counted, whole_number
from cardlib.games.base import Game
from cardlib.games.state import State
from cardlib.intervals import Interval, share
from cardlib.lessons.script import Field, Question, Reply, Script
from cardlib.running.referee import play_game
from cardlib.saves.codes import find_code
from cardlib.saves.files import load


def watch(game: Game[Any], bots: str | Bot = "greedy", games: int = 200) -> list[list[State]]:
    """Let bots play, and keep every moment: a list of states for each game, from its deal on."""
    seats = [find_bot(bots)] * game.players
    numbers = range(whole_number("games", games, 1, 5_000))
    return [play_game(game, seats, 0, number).line() for number in numbers]


def rate(happened: Sequence[bool]) -> Interval:
    """How often something happened, from a yes or no for each game."""
    return share(sum(happened), len(happened))


def simulated(games: int, who: str) -> str:
    return f"Simulated: {games:,} games a figure, {who}. Ranges and whiskers are 95% intervals."


def keep_a_game(lesson: Script, prompt: str) -> None:
    """Add a box that puts a game's share code, and its rules, into the hand-in."""

    @lesson.tool(prompt, [Field("line", "Share code")], "Keep this game")
    def my_game(code: str = "") -> Reply:
        if not code:
            return Reply("Paste a share code here, and it goes into your hand-in.")
        if not find_code(code):  # `load` would take anything else for the name of a file
            raise BadInput("That is not a share code: one begins with cardlib1-.")
        state = load(code)
        note = f"{state.game!r}, {counted(state.turns, 'turn')}, {state.ending or 'unfinished'}"
        return Reply(f"Kept: `{note}`.", note=note)


def pooled(question: Question, tallies: Sequence[Sequence[int]]) -> Reply:
    """A class's tallies for one question, added up into one chart."""
    totals = [sum(column) for column in zip(*tallies, strict=True)]
    everything = sum(totals)
    if not everything:
        return Reply("Nobody has tallied anything yet.")
    found = dict(zip((each.label for each in question.fields), totals, strict=True))
    commonest = max(found, key=lambda label: found[label])
    chart = bars(
        f"The class tallied “{commonest}” {found[commonest]:,} times out of {everything:,}",
        f"Counted from {counted(len(tallies), 'hand-in')}. Each thin line is a likely range (95%). "
        "If partners each handed in the same tally, it counts twice and the lines are too short.",
        {label: share(total, everything) for label, total in found.items()},
        "share of everything tallied",
    )
    return Reply("", chart)
