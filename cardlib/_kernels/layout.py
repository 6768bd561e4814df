"""The records that the kernels work on, and how games and tables are packed into them.

A set of cards is one integer with a four-bit count for each rank, aces lowest. So one card is a
single bit, and adding or removing cards is `+` or `-`.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardlib.deck import Card
from cardlib.games.actions import Action, Escape, Knock, Lay
from cardlib.games.rush import EMPTY_PILE, RushHour, RushTable
from cardlib.games.window import BathroomWindow, WindowTable

BOTS = ("random", "greedy", "counter")
RANDOM, GREEDY, COUNTER = range(3)
GOING_ON, OUT = -1, 0  # endings are places in engines.ENDINGS
DEADLOCK, STALLED = GRIDLOCK, NO_DRIVERS = 1, 2
END_ROUND, RECYCLE = list(EMPTY_PILE).index("end_round"), list(EMPTY_PILE).index("recycle")
NO_MOVE = -1
NEVER = 1 << 56  # a card that no hand holds


def _record(numbers: str, **arrays: tuple[str, Any]) -> np.dtype[np.void]:
    fields: list[Any] = [(name, "i8") for name in numbers.split()]
    return np.dtype(fields + [(name, *kind) for name, kind in arrays.items()], align=True)


RULES = _record(
    "players hand_size deck_size all_cards stall_limit rounds exits must_play empty_pile counting",
    # `rounds` is 0 for Window. Without `counting`, no bot needs the known and gone cards.
    bots=("i8", 8),
    deck=("u1", 104),  # ranks from 0, unshuffled
    # By answer rank, in the readable order: the answer card alone, each straight, then NEVER.
    escapes=("i8", (13, 32)),
    shortest=("i8", (13, 2)),  # every straight to a rank contains one of these
    neighbours=("i8", 17),  # `rank_of(0)` is 16, so "no card" has no neighbours
)
TABLE = _record(
    "moves turns ending gone knock surrenders windows lengths "
    "round passes reshuffles shown pile_top pile_end covered_size",
    to_move=("u1", ()),  # unsigned, which spares each look-up a test for a negative index
    knocker=("u1", ()),
    key=("u8", ()),  # the start of the name of every stream of luck in this game
    luck=("u8", 8),  # each seat's bot's stream
    hands=("i8", 8),
    known=("i8", 8),
    drivers=("i8", 4),  # 0 for none
    scores=("i8", 4),
    choices=("i8", 48),  # a bot's scratch paper
    swaps=("u1", 104),
    pile=("u1", 104),
    covered=("u1", 52),
    exits=("u1", 48),
)
# What to deal into a table: everything, or a playout's drivers, cards for each hand, and pile.
GAPS = _record("whole_deal pile_size", drivers=("u1", 4), hands=("i8", 8))
ROW = _record(
    "",
    turns=("i4", ()),
    ending=("i1", ()),
    winners=("u1", ()),  # a bit a seat
    windows=("i2", ()),
    longest_escape=("i1", ()),
    gridlocks=("i2", ()),
    scores=("i2", 8),  # in Window, the cards left
)


def packed(ranks: Iterable[int]) -> int:
    return sum(1 << 4 * (rank - 1) for rank in ranks)


def packed_cards(cards: Iterable[Card | None]) -> int:
    return packed(card.rank for card in cards if card)


def ranks_from_0(cards: Iterable[Card]) -> NDArray[np.uint8]:
    return np.array([card.rank - 1 for card in cards], np.uint8)


@lru_cache(maxsize=64)
def pack_rules(game: BathroomWindow | RushHour, bots: tuple[str, ...]) -> np.void:
    rules, deck = np.zeros(1, RULES)[0], game.deck()
    rules["players"], rules["hand_size"] = game.players, game.hand_size
    rules["bots"][: game.players] = [BOTS.index(bot) for bot in bots]
    rules["counting"] = "counter" in bots
    rules["deck"][: len(deck)] = ranks_from_0(deck)
    rules["deck_size"], rules["all_cards"] = len(deck), packed_cards(deck)
    rules["escapes"] = rules["shortest"] = NEVER
    if isinstance(game, RushHour):
        rules["rounds"], rules["exits"] = game.rounds, game.exits
        rules["must_play"] = game.must_play
        rules["empty_pile"] = list(EMPTY_PILE).index(game.empty_pile)
        for rank in range(1, 14):
            rules["neighbours"][rank - 1] = packed(game.neighbours(rank))
    else:
        rules["stall_limit"] = game.stall_limit
        for rank in range(1, game.ranks + 1):
            runs = [packed(run) for run in game.straights(rank)]
            shortest = [run for run in runs if sum(run & other == other for other in runs) == 1]
            rules["escapes"][rank - 1, : len(runs) + 1] = [packed([rank]), *runs]
            rules["shortest"][rank - 1, : len(shortest)] = shortest
    return rules  # type: ignore[no-any-return]


def pack_table(table: WindowTable | RushTable) -> NDArray[np.void]:
    """An array of that one table, less its pile, which a playout deals."""
    array = np.zeros(1, TABLE)
    record, players = array[0], len(table.hands)
    record["hands"][:players] = [packed_cards(hand) for hand in table.hands]
    record["to_move"], record["turns"], record["ending"] = table.to_move, table.turns, GOING_ON
    record["gone"] = packed_cards(table.gone)
    if isinstance(table, RushTable):
        record["drivers"][:players] = [packed_cards([driver]) for driver in table.drivers]
        record["scores"][:players] = table.scores
        record["exits"][: len(table.exits)] = ranks_from_0(table.exits)
        record["covered"][: len(table.covered)] = ranks_from_0(table.covered)
        record["shown"], record["covered_size"] = packed_cards(table.exits), len(table.covered)
        record["gone"] += packed_cards(table.covered)
        record["round"], record["passes"] = table.round, table.passes
        record["reshuffles"] = table.reshuffles
    else:
        record["known"][:players] = [packed_cards(known) for known in table.known]
        record["knock"], record["knocker"] = packed_cards([table.knock]), table.knocker or 0
        record["surrenders"] = table.surrenders
    return array


def pack_action(action: Action | None) -> tuple[int, int]:
    """A move as its cards and its target or exit. No cards is a surrender or a pass."""
    if action is None:
        return NO_MOVE, 0
    if isinstance(action, Knock | Lay):
        place = action.target if isinstance(action, Knock) else action.exit
        return packed_cards([action.card]), place
    return packed_cards(action.cards if isinstance(action, Escape) else ()), 0
