"""Pick a "win in N" puzzle, and play it on the live table against the solver."""

from html import escape
from typing import Any

import ipywidgets

from cardlib.bots.simple import greedy
from cardlib.chance import Chance
from cardlib.coach.endgames import all_puzzles
from cardlib.errors import whole_number
from cardlib.games.actions import Action
from cardlib.games.view import View
from cardlib.solver import perfect, why_unsolvable
from cardlib.widgets.parts.notice import Notice
from cardlib.widgets.table.live_table import LiveTable, play
from cardlib.widgets.table.panel import Moment

_LOOKS = {"playing": ("▶", "#0072b2"), "solved": ("✔", "#009e73"), "missed": ("✘", "#d55e00")}


def defender(view: View, rng: Chance) -> Action:
    """Perfect in a puzzle. The table can also deal a whole game, which is beyond the solver."""
    return (greedy if why_unsolvable(view) else perfect)(view, rng)


class Puzzles(ipywidgets.VBox):  # type: ignore[misc]
    """The six puzzles, with both hands open. Put it last in a cell."""

    def __init__(self, number: int = 1) -> None:
        self._puzzles = all_puzzles()
        first = whole_number("The puzzle's number", number, 1, len(self._puzzles)) - 1
        self.table: LiveTable | None = None
        self.notice, self.status, self.made = Notice(), ipywidgets.HTML(), ipywidgets.HTML()
        self.status.layout.flex = "1 1 20em"
        self.buttons = [self._button(f"Win in {puzzle.turns}") for puzzle in self._puzzles]
        self.again = self._button("Start again")
        self._bar = ipywidgets.HBox([*self.buttons, self.again, self.status])
        self._bar.layout.flex_flow = "row wrap"
        super().__init__()
        self._open(first)

    def _button(self, label: str) -> ipywidgets.Button:
        button = ipywidgets.Button(description=label, layout={"width": "auto", "flex": "none"})
        button.on_click(self._clicked)
        return button

    def _clicked(self, button: ipywidgets.Button) -> None:
        with self.notice.guard():
            self._open(self._place if button is self.again else self.buttons.index(button))

    def _open(self, place: int) -> None:
        self._place, puzzle, old = place, self._puzzles[place], self.table
        self.table = play(
            puzzle.state, ["human", defender], names=["Player", "Solver"], show_all=True
        )
        self.table._watchers.append(self._rested)
        self.made.value = (
            '<div style="line-height: 1.35">A turn is a knock and its response, so you make one '
            f"move in each. <b>How this puzzle was made:</b> {escape(puzzle.made)}</div>"
        )
        for at, button in enumerate(self.buttons):
            button.style.font_weight = "bold" if at == place else None
            button.style.text_decoration = "underline" if at == place else None
        self._say(*puzzle.verdict(puzzle.state))
        self.children = [self._bar, self.notice, self.table, self.made]
        if old:
            old.close()

    def _rested(self, moment: Moment) -> None:
        puzzle = self._puzzles[self._place]
        start = puzzle.state.previous or puzzle.state
        if not any(state is start for state in moment.state._back_to_start()):
            self._say("playing", "This is another game. Start again brings back the puzzle.")
            return
        kind, words = puzzle.verdict(moment.state)
        self._say(kind, words)
        if kind == "solved":
            self.buttons[self._place].description = f"✔ Win in {puzzle.turns}"

    def _say(self, kind: str, words: str) -> None:
        sign, colour = _LOOKS[kind]
        style = f"border-left: 4px solid {colour}; background: {colour}22; padding: 5px 8px"
        style += "; line-height: 1.35"
        self.status.value = (
            f'<div role="status" style="{style}">{sign} <b>{escape(words)}</b></div>'
        )

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """The table's still stands for the whole."""
        assert self.table
        still = self.table._repr_mimebundle_(**options)["text/html"]
        live: dict[str, Any] = super()._repr_mimebundle_(**options)
        return live | {"text/plain": "<The puzzles>", "text/html": still}
