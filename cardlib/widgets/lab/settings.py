"""How the lab plays a game: which bots, how many games, and which deals."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from cardlib.bots import BOTS, Bot, bot_label, find_bot
from cardlib.chance import LARGEST_SEED
from cardlib.games import Game
from cardlib.numbers import whole_number_typed
from cardlib.running import BUDGET_NOTE, budget
from cardlib.widgets.parts.form import Control, Form
from cardlib.widgets.parts.notice import Notice

USUAL_GAMES = budget(2_000, browser=200)
_GAMES_TO_PLAY = (100, 200, 500, 1_000, 2_000, 5_000, 10_000, 20_000, 50_000, 100_000)


class Choice(NamedTuple):
    game: Game[Any]
    bot: Bot
    games: int
    seed: int


class Settings(Form):
    """`bots` has each one on offer by name, and `labels` its words."""

    def __init__(
        self, notice: Notice, own_bots: Sequence[Bot], changed: Callable[[], None]
    ) -> None:
        self.bots, self.labels = dict(BOTS), {name: bot_label(BOTS[name]) for name in BOTS}
        for bot in map(find_bot, own_bots):
            if bot not in self.bots.values():
                name = f"own {len(self.bots)}"
                self.bots[name], self.labels[name] = bot, self._unused(bot_label(bot))
        counts = sorted({USUAL_GAMES, *(budget(each, browser=2_000) for each in _GAMES_TO_PLAY)})
        controls = [
            Control("section", "playing", "How the bots play it"),
            Control("menu", "bots", "Bots", "greedy", self.labels),
            Control("slider", "games", "Games to play", USUAL_GAMES, counts, BUDGET_NOTE),
            Control("number", "seed", "Seed", "0", help="One seed always gives the same deals."),
        ]
        super().__init__(notice, controls, changed)

    def choice(self, game: Game[Any]) -> Choice:
        seed = whole_number_typed("Seed", self.values["seed"], 0, LARGEST_SEED)
        return Choice(game, self.bots[self.values["bots"]], self.values["games"], seed)

    def _unused(self, label: str) -> str:
        return self._unused(f"{label} (yours)") if label in self.labels.values() else label
