"""A Window bot made of five numbers, so that a class can enter a tournament without any code."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from reprlib import repr as brief
from typing import Any, NamedTuple

from cardlib.bots import Bot
from cardlib.bots.counting import best, unseen_copies
from cardlib.bots.simple import greedy
from cardlib.chance import Chance
from cardlib.charts.lessons import bars
from cardlib.errors import BadInput, counted, in_words
from cardlib.games.actions import Action, Knock
from cardlib.games.window import BathroomWindow
from cardlib.intervals import Interval, share
from cardlib.lessons.script import Reply

MOST_BOTS = 60
HABITS = (
    "Avoid a rank that I saw them take",
    "Knock with a rank that is nearly used up",
    "Knock with loners, and keep my runs",
    "Knock with the ends: A, 2, Q, K",
    "Pick on whoever has fewest cards",
)
_ENTRY = re.compile(r"(.*?)[\s:,;=]*" + r"[\s,;|]+".join([r"(?<![\w+-])([-+]?[0-5])"] * 5) + r"\W*")


class SliderBot(NamedTuple):
    """Each habit has a weight from -5 to 5. It always takes its longest escape."""

    memory: int = 0
    used_up: int = 0
    loners: int = 0
    ends: int = 0
    leader: int = 0

    def __call__(self, view: Any, rng: Chance) -> Action:
        if view.knock:
            return greedy(view, rng)
        held, unseen = {card.rank for card in view.hand}, unseen_copies(view)
        seen_to_take = [{card.rank for card in known} for known in view.known]
        fewest = min(size for seat, size in enumerate(view.hand_sizes) if seat != view.seat)

        def appeal(knock: Knock) -> int:  # each habit counts from 0 to 6, before its weight
            rank = knock.card.rank
            return int(
                self.memory * 6 * (rank not in seen_to_take[knock.target])
                + self.used_up * 2 * (3 - unseen[rank])
                + self.loners * 3 * ((rank - 1 not in held) + (rank + 1 not in held))
                + self.ends * abs(rank - 7)
                + self.leader * 6 * (view.hand_sizes[knock.target] == fewest)
            )

        knocks: list[Knock] = view.legal_actions()
        return best(knocks, list(map(appeal, knocks)), rng)


def read_entries(text: str) -> dict[str, SliderBot]:
    """One bot a line: a name, then five numbers."""
    entries: dict[str, SliderBot] = {}
    for number, line in enumerate(re.sub("[−–]", "-", text).splitlines(), 1):
        if not line.strip():
            continue
        found = _ENTRY.fullmatch(line.strip()) if len(line) < 200 else None
        if not found or not found[1] or (":" not in line and re.search(r"(^|\s)-?\d+$", found[1])):
            raise BadInput(
                f"Line {number} is {brief(line)}. Give a name, a colon and five numbers from "
                "-5 to 5, such as Table 1: 2 0 -1 0 3."
            )
        if found[1] in entries:
            raise BadInput(f"Line {number} uses the name {brief(found[1])} again: change one.")
        entries[found[1]] = SliderBot(*map(int, found.groups()[1:]))
    return entries


def standings(bots: Mapping[str, Bot], games: int) -> Iterator[dict[str, Interval]]:
    """Each bot's share of wins at tables of four, drawn afresh each round. Best first."""
    game, draw, number = BathroomWindow(), Chance(0), 0
    seats: list[tuple[str | None, Bot]] = list(bots.items())
    seats += [(None, greedy)] * (-len(seats) % 4)
    wins: Counter[str | None] = Counter()
    for played in range(1, games + 1):
        draw.shuffle(seats)
        for first in range(0, len(seats), 4):
            table, state = seats[first : first + 4], game.deal(0, number)
            while (seat := state.to_move) is not None:
                state = state.apply(table[seat][1](state.view(seat), draw))
            wins.update(table[seat][0] for seat in state.winners)
            number += 1
        if played == games or played % max(1, 320 // len(seats)) == 0:
            ranked = sorted(bots, key=lambda name: -wins[name])
            yield {name: share(wins[name], played) for name in ranked}


def tournament(bots: Mapping[str, Bot], games: int = 400) -> Iterator[Reply]:
    """The class's bots play each other, and the chart fills in."""
    if not 2 <= len(bots) <= MOST_BOTS:
        raise BadInput(f"A tournament takes 2 to {MOST_BOTS} bots, not {len(bots)}.")
    for table in standings(bots, games):
        (first, top), *others = table.items()
        close = [name for name, each in others if each.high >= top.low]
        rivals = in_words(close) if len(close) < 4 else counted(len(close), "other")
        finding = f"{first} leads, " + (f"too close to call with {rivals}" if close else "clearly")
        caption = (
            f"Simulated: {top.n} of {games} games each, with 95% intervals. Tables of four are "
            "drawn by lot, and greedy bots fill spare seats. An unfinished game is nobody's win."
        )
        yield Reply("", bars(finding, caption, table, "share of its games won", fair=0.25))
