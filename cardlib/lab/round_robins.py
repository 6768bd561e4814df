"""Every bot against every other."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import Any

import pandas as pd

from cardlib.bots import Bot, find_bot
from cardlib.errors import BadInput
from cardlib.games.base import Game, check_game
from cardlib.lab.findings import FEWEST_GAMES
from cardlib.lab.measures import MEASURES
from cardlib.lab.runs import named
from cardlib.lab.studies import Challenge, Study, listed
from cardlib.running.referee import bot_name

Entrants = Sequence[str | Bot] | Mapping[str, str | Bot]

MOST_BOTS = 40


class RoundRobin(Study):
    """A challenge for each bot against each rival, for `round_robin`."""

    def __init__(self, game: Game[Any], bots: Entrants, games: int, seed: int, engine: str) -> None:
        check_game(game)
        self.game, entered = game, _by_name(bots)
        self.challenges: dict[tuple[str, str], Challenge] = {}
        for bot, rival in permutations(entered, 2):
            challenge = Challenge(game, entered[bot], entered[rival], games, seed, engine)
            if game.players == 2 and (rival, bot) in self.challenges:  # the very same games
                challenge.runs = self.challenges[rival, bot].runs[::-1]
            self.challenges[bot, rival] = challenge
        self.runs = list(dict.fromkeys(r for each in self.challenges.values() for r in each.runs))

    def table(self) -> pd.DataFrame:
        measure, fair = MEASURES["skill"], 1 / self.game.players
        rows = []
        for (bot, rival), challenge in self.challenges.items():
            deals = challenge.table()
            wins, played = measure.estimate(deals), len(deals) * self.game.players
            verdict = "better" if wins.low > fair else "worse"
            if wins.covers(fair) or deals.decided.sum() < FEWEST_GAMES:
                verdict = "can't tell yet"
            rows.append(
                {"bot": bot, "rival": rival, **wins._asdict(), "n": played, "fair": fair}
                | {"undecided": played - int(deals.decided.sum()), "verdict": verdict}
            )
        return self._labelled(pd.DataFrame(rows), game=repr(self.game), in_words=named(self.game))


def _by_name(bots: Entrants) -> dict[str, Bot]:
    entered: dict[str, Bot] = {}
    for each in listed("bots", bots, MOST_BOTS):
        bot = find_bot(bots[each] if isinstance(bots, Mapping) else each)  # type: ignore[call-overload,unused-ignore]
        name = str(each) if isinstance(bots, Mapping) else bot_name(bot)
        entered[f"{name} ({len(entered) + 1})" if name in entered else name] = bot
    if len(entered) < 2:
        raise BadInput('A round-robin needs two bots or more, such as ["greedy", "counter"].')
    return entered
