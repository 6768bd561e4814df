"""The twin of games/rush.py, and of the bots as they play it."""

from typing import Any

import numpy as np

from cardlib import chance
from cardlib._kernels.bits import (
    ONES,
    Record,
    bot_roll,
    card_of,
    count_of,
    deal_hands,
    fill_gaps,
    kernel,
    named,
    rank_of,
    ranks_in,
    shuffle_pile,
    start_luck,
)
from cardlib._kernels.layout import (
    COUNTER,
    END_ROUND,
    GOING_ON,
    GREEDY,
    GRIDLOCK,
    NO_DRIVERS,
    OUT,
    RANDOM,
    RECYCLE,
)

# ---- The rules ----


@kernel
def deal_round(rules: Record, table: Record) -> None:
    shuffle_pile(table, rules.deck, 52, named(named(table.key, chance.DEAL), table.round))
    table.gone = table.shown = table.covered_size = 0
    table.passes = table.reshuffles = table.draw_failed = 0
    for seat in range(rules.players):
        table.drivers[seat] = card_of(table.pile[seat])
    for exit in range(rules.exits):
        table.exits[exit] = table.pile[rules.players + exit]
        table.shown += card_of(table.exits[exit])
    table.pile_top = rules.players + rules.exits
    deal_hands(rules, table)
    table.to_move = table.round % rules.players
    declare_all(rules, table)


@kernel
def take_turn(rules: Record, table: Record, card: int, exit: int) -> None:
    """Lay a card, or with none, pass."""
    seat, drivers = table.to_move, table.drivers
    table.turns += 1
    table.moves += 1
    if card:
        under = table.exits[exit]
        table.hands[seat] -= card
        table.exits[exit], table.covered[table.covered_size] = rank_of(card), under
        table.covered_size += 1
        table.shown += card - card_of(under)
        table.gone += card_of(under)
        table.passes = 0
        if card & (drivers[0] | drivers[1] | drivers[2] | drivers[3]):
            declare_all(rules, table)
        if table.hands[seat] == 0:
            table.ending = OUT
    else:
        table.passes += 1
        if table.passes >= rules.players:
            table.ending = GRIDLOCK
    table.to_move = seat + 1 if seat + 1 < rules.players else 0


@kernel
def declare_all(rules: Record, table: Record) -> None:
    seat, shown = table.to_move, ranks_in(table.shown)
    for _ in range(rules.players):
        while table.drivers[seat] & shown:
            table.scores[seat] += 1
            table.gone += table.drivers[seat]
            table.drivers[seat] = draw_driver(rules, table)
        seat = seat + 1 if seat + 1 < rules.players else 0


@kernel
def draw_driver(rules: Record, table: Record) -> int:
    if table.pile_top == table.pile_end:
        if rules.empty_pile != RECYCLE or table.covered_size == 0:
            if rules.empty_pile == END_ROUND:
                table.ending = NO_DRIVERS
            return 0
        stream = named(named(named(table.key, chance.RESHUFFLE), table.round), table.reshuffles)
        shuffle_pile(table, table.covered, table.covered_size, stream)
        for place in range(table.covered_size):
            table.gone -= card_of(table.covered[place])
        table.covered_size = 0
        table.reshuffles += 1
    table.pile_top += 1
    return card_of(table.pile[table.pile_top - 1])


# ---- The bots ----


@kernel
def choose(rules: Record, table: Record) -> tuple[int, int]:
    seat, choices, count = table.to_move, table.choices, 0
    bot, held = rules.bots[seat], ranks_in(table.hands[seat])
    if bot == GREEDY and table.drivers[seat] & held:
        for exit in range(rules.exits):
            fits = rules.neighbours[table.exits[exit]]
            if table.drivers[seat] & (fits[0] | fits[1]):
                return table.drivers[seat], exit
    for exit in range(rules.exits):
        for side in range(2):
            card = rules.neighbours[table.exits[exit], side] & held
            choices[np.uint64(count)] = card << 6 | exit
            count += card != 0
    if bot == COUNTER and count > 1:
        count = keep_best(rules, table, held, count)
    choices[count] = 0
    may_pass = (count == 0) | ((bot == RANDOM) & (rules.must_play == 0))
    choice = choices[bot_roll(table) * (count + may_pass) >> 32]
    return choice >> 6, choice & 63


@kernel
def beside(rules: Record, card: int) -> int:
    """The ranks that touch a card's. None for no card."""
    fits = rules.neighbours[rank_of(card)]
    return (fits[0] | fits[1]) & ONES


@kernel
def keep_best(rules: Record, table: Record, held: int, count: int) -> int:
    """Move counter's top-scoring lays to the front of the choices, and count them."""
    choices, goal = table.choices, table.drivers[table.to_move]
    unseen = rules.all_cards - table.gone - table.shown - table.hands[table.to_move] - goal
    one_away = beside(rules, goal)
    steps = one_away & held
    two_away = (beside(rules, steps & -steps) | beside(rules, steps & steps - 1)) & ~goal
    half = 8 if goal & held else count_of(goal, unseen)
    best, tied = -1000, 0
    for place in range(count):
        choice = choices[place]
        card, under = choice >> 6, card_of(table.exits[choice & 63])
        nearer = 2 * ((card & one_away != 0) - (under & one_away != 0))
        nearer += (card & two_away != 0) - (under & two_away != 0)
        score = 100 * (card == goal) + half * nearer - 2 * count_of(card, unseen)
        tied *= score <= best
        best = max(best, score)
        choices[tied] = choice if score == best else choices[tied]
        tied += score == best
    return tied


# ---- Whole games ----


@kernel
def finish(rules: Record, table: Record, row: Record) -> None:
    while True:
        while table.ending == GOING_ON:
            card, exit = choose(rules, table)
            take_turn(rules, table, card, exit)
        row.gridlocks += table.ending == GRIDLOCK
        if table.round + 1 == rules.rounds:
            break
        table.round, table.ending = table.round + 1, GOING_ON
        deal_round(rules, table)
    row.turns, row.ending = table.turns, table.ending
    scores = table.scores
    best = max(max(scores[0], scores[1]), max(scores[2], scores[3]))
    for seat in range(rules.players):
        row.scores[seat] = scores[seat]
        row.winners |= (scores[seat] == best) << seat


def games(rules: Record, blank: Any, tables: Any, seed: Any, first: Any, rows: Any) -> None:
    table = tables[0]
    for place in range(len(rows)):
        tables[0] = blank[0]
        start_luck(table, rules.players, seed, first + np.uint64(place))
        table.round = -1  # as if a round had just ended
        finish(rules, table, rows[place])


def playouts(
    rules: Record,
    start: Any,
    tables: Any,
    seed: Any,
    gaps: Record,
    deals: Any,
    moves: Any,
    rows: Any,
) -> None:
    table = tables[0]
    for number in range(len(deals)):
        tables[1] = start[0]
        start_luck(tables[1], rules.players, seed, np.uint64(number))
        fill_gaps(rules, tables[1], gaps, deals[number])
        for move in range(len(moves)):
            tables[0] = tables[1]
            if moves[move, 0] >= 0:
                take_turn(rules, table, moves[move, 0], moves[move, 1])
            finish(rules, table, rows[move, number])
