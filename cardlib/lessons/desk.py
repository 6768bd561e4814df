"""The teacher's tools: collect a class's hand-ins, and stack a real deck to match a seed."""

from html import escape
from typing import Any

import ipywidgets
import pandas as pd
from IPython.display import HTML

from cardlib.deck import spelled
from cardlib.errors import BadInput, counted
from cardlib.games.actions import seat_letter
from cardlib.games.base import Game
from cardlib.games.rush import RushHour
from cardlib.games.window import BathroomWindow
from cardlib.lessons.handins import HandIn, collect
from cardlib.lessons.sliders import read_entries, tournament
from cardlib.widgets.parts.background import Background
from cardlib.widgets.parts.chart_box import ChartBox
from cardlib.widgets.parts.downloads import table_download
from cardlib.widgets.parts.files import Download, Upload
from cardlib.widgets.parts.notice import Notice
from cardlib.widgets.parts.working_box import reveal

_STYLE = """<style>
.cardlib-desk { max-height: 420px; overflow: auto; line-height: 1.35; contain: inline-size }
.cardlib-desk table { border-collapse: collapse; border: 0 }
.cardlib-desk :is(td, th) { padding: 3px 8px; border: 1px solid #8886; text-align: left }
.cardlib-desk pre { white-space: pre-wrap; border-left: 3px solid #0072b2; padding-left: 8px }
.cardlib-desk td { white-space: nowrap; max-width: 24em; overflow: hidden; text-overflow: ellipsis }
</style>"""


class Collector(ipywidgets.VBox):  # type: ignore[misc]
    """Give it the class's hand-ins, all at once or a few at a time, for a row a student."""

    def __init__(self) -> None:
        self._files: list[tuple[str, bytes]] = []
        self.collected, self.notice = collect([]), Notice()
        self.table, self.reading, self.chart = ipywidgets.HTML(), ipywidgets.HTML(), ChartBox()
        self.student = ipywidgets.Dropdown(description="Read")
        self.student.observe(self._read, "index")
        self.play = ipywidgets.Button(description="Play their bots")
        self.play.on_click(self._tournament)
        self._background = Background(self.notice)
        save = table_download("Download the table", "class.csv", lambda: self.collected.students)
        upload = Upload("Choose hand-ins", self.receive, accept=".html,.htm", multiple=True)
        self._more = ipywidgets.VBox(
            [ipywidgets.HBox([save, self.play]), self._background, self.chart, self.student],
            layout={"display": "none"},
        )
        super().__init__([upload, self.notice, self.table, self._more, self.reading])

    def receive(self, files: list[tuple[str, bytes]]) -> None:
        with self.notice.guard():
            self._files = list(dict.fromkeys(self._files + files))
            students, problems, hand_ins = self.collected = collect(self._files)
            notes = [f"<li><b>{escape(f)}</b>: {escape(why)}</li>" for f, why in problems.values]
            self.table.value = (
                f'{_STYLE}<div role="status"><b>{counted(len(hand_ins), "hand-in")} read, '
                f"from {counted(len(self._files), 'file')}.</b><ul>{''.join(notes)}</ul></div>"
                + (_as_table(students) + _questions(hand_ins) if hand_ins else "")
            )
            reveal(self._more, hand_ins)
            reveal(self.play, self._entries())
            self.student.options = [f"{each.name}, lesson {each.lesson}" for each in hand_ins]
            self.student.index = 0 if hand_ins else None
            self._read()

    def _read(self, _: object = None) -> None:
        index = self.student.index
        self.reading.value = "" if index is None else _answers(self.collected.hand_ins[index])

    def _entries(self) -> dict[str, str]:
        return {
            hand_in.name: " ".join(answer.values)
            for hand_in in self.collected.hand_ins
            for answer in hand_in.answers
            if answer.key == "slider_bot" and any(answer.values)
        }

    def _tournament(self, _: object) -> None:
        with self.notice.guard():
            bots: dict[str, Any] = {}
            unread = []
            for name, sliders in self._entries().items():
                try:
                    (bots[name],) = read_entries(f"bot: {sliders}").values()
                except ValueError:
                    unread.append(name)
            self._background.start(tournament(bots), lambda reply: self.chart.show(reply.exhibit))
            if unread:
                self.notice.say(f"Left out, as their sliders were edited: {', '.join(unread)}.")


def _as_table(students: pd.DataFrame) -> str:
    with pd.option_context("display.max_colwidth", 200):
        table = students.replace(r"\s+", " ", regex=True).to_html(index=False)
    return _scrolling(table, "The class")


def _questions(hand_ins: list[HandIn]) -> str:
    # Two lessons may use one key for different questions.
    asked = {(each.lesson, a.key): a.prompt for each in hand_ins for a in each.answers}
    lines = "".join(
        f"<p><b>{escape(key)}</b> (lesson {lesson}) {escape(prompt)}</p>"
        for (lesson, key), prompt in asked.items()
    )
    legend = _scrolling(lines, "The questions")
    return f"<details><summary>What each column asked</summary>{legend}</details>"


def _scrolling(html: str, label: str) -> str:
    return f'<div class="cardlib-desk" tabindex="0" role="group" aria-label="{label}">{html}</div>'


def _answers(hand_in: HandIn) -> str:
    parts = [
        f"<p><b>{escape(key)}</b> {escape(prompt)}</p>"
        + "".join(f"<pre>{escape(value) or '(no answer)'}</pre>" for value in values)
        + f"<i>{escape(note)}</i>"
        for key, _, prompt, values, note in hand_in.answers
    ]
    return _scrolling("".join(parts), "One student's answers")


def deck_order(game: Game[Any], seed: int) -> HTML:
    """How to stack real cards so that a table deals the game that `seed` deals on screen."""
    if not isinstance(game, Game) or seed is None:
        raise BadInput("deck_order needs a game and a seed, such as deck_order(RushHour(), 7).")
    table = game.deal(seed)._table
    seats = ", ".join(map(seat_letter, range(game.players)))
    hands = f"one card at a time to {seats} until each has {game.hand_size}"  # type: ignore[attr-defined]
    how = f"Deal {hands}. Set any others aside, face down."
    if isinstance(game, RushHour):
        how = (
            f"Deal a driver each to {seats}, then {game.exits} exits row by row, then {hands}. "
            "The rest is the driver pile."
        )
    parts = [
        f"<h2>{game.title}: {game.players} players, seed {seed}</h2><p>Pile the cards face up in "
        f"this order, reading across, and turn the pile over. {how} It reveals every hand.</p>"
    ]
    for number in range(getattr(game, "rounds", 1)):
        order = game.shuffled(game.deck(), table, number)
        rows = [spelled(order[first : first + 13]) for first in range(0, len(order), 13)]
        text = "\n".join("".join(card.rjust(4) for card in row.split()) for row in rows)
        parts.append(f"<h3>Round {number + 1}</h3>" if isinstance(game, RushHour) else "")
        parts.append(f'<pre style="font-size: 18px; line-height: 1.6">{text}</pre>')
    return HTML("".join(parts))  # type: ignore[no-untyped-call]


class DeckOrder(ipywidgets.VBox):  # type: ignore[misc]
    """`deck_order` with no code, and a page to print."""

    def __init__(self) -> None:
        games = [BathroomWindow(players=players) for players in range(2, 9)]
        games += [RushHour(players=players) for players in range(2, 5)]  # type: ignore[misc]
        options = [(f"{game.title}, {game.players} players", game) for game in games]
        self.game = ipywidgets.Dropdown(options=options, index=2, description="Game")
        self.game.layout.width = "360px"
        self.seed = ipywidgets.Text("7", description="Seed")
        self.notice, self.sheet = Notice(), ipywidgets.HTML()
        for control in (self.game, self.seed):
            control.observe(self._show, "value")
        controls = ipywidgets.HBox(
            [self.game, self.seed, Download("Download to print", self._page)]
        )
        super().__init__([controls, self.notice, self.sheet])
        self._show()

    def _html(self) -> str:
        seed = self.seed.value.strip()
        return str(
            deck_order(
                self.game.value, int(seed) if seed.isdecimal() and len(seed) < 21 else seed
            ).data
        )

    def _show(self, _: object = None) -> None:
        with self.notice.guard():
            self.sheet.value = self._html()

    def _page(self) -> tuple[str, bytes]:
        page = f'<!doctype html><meta charset="utf-8"><title>Deck order</title>{self._html()}'
        return "deck-order.html", page.encode()

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return {**super()._repr_mimebundle_(**options), "text/html": self.sheet.value}
