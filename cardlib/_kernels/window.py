"""The twin of games/window.py, and of the bots as they play it."""

from typing import Any

import numpy as np

from cardlib import chance
from cardlib._kernels.bits import (
    ONES,
    Record,
    bit_count,
    bot_roll,
    count_of,
    deal_hands,
    fill_gaps,
    kernel,
    named,
    nth_card,
    rank_of,
    ranks_in,
    shuffle_pile,
    size,
    start_luck,
)
from cardlib._kernels.layout import COUNTER, DEADLOCK, GOING_ON, NEVER, OUT, RANDOM, STALLED

# ---- The rules ----


@kernel
def knock(table: Record, card: int, target: int) -> None:
    seat = table.to_move
    table.hands[seat] -= card
    table.known[seat] -= card & ranks_in(table.known[seat])
    table.knock, table.knocker, table.to_move = card, seat, target
    table.moves += 1


@kernel
def respond(rules: Record, table: Record, laid: int) -> None:
    """Escape with these cards, or with none, surrender."""
    seat, knocker, card = table.to_move, table.knocker, table.knock
    taken = card if laid == 0 else 0
    table.hands[seat] += taken - laid
    table.known[seat] += taken - (laid & ranks_in(table.known[seat]))
    table.gone += card - taken + laid
    table.surrenders = table.surrenders + 1 if laid == 0 else 0
    length = bit_count(laid)
    table.windows += length > 1
    table.longest_escape = max(table.longest_escape, length)
    table.knock, table.to_move = 0, knocker + 1 if knocker + 1 < rules.players else 0
    table.moves += 1
    table.turns += 1
    if table.hands[seat] == 0 or table.hands[knocker] == 0:
        table.ending = OUT
    elif is_deadlock(rules, table):
        table.ending = DEADLOCK
    elif table.surrenders >= rules.stall_limit:
        table.ending = STALLED


@kernel
def is_deadlock(rules: Record, table: Record) -> bool:
    if rules.players != 2 or (table.hands[0] + table.hands[1]) & ~ONES:
        return False
    return bit_count(table.hands[table.to_move]) > 1


# ---- The bots ----


@kernel
def choose_knock(rules: Record, table: Record) -> tuple[int, int]:
    seat, luck = table.to_move, bot_roll(table)
    held = ranks_in(table.hands[seat])
    if rules.bots[seat] == COUNTER:
        return counter_knock(rules, table, held, luck)
    # Knocks are listed rank by rank, so this finds both parts of one index without dividing.
    scaled = luck * bit_count(held)
    target = (scaled & 0xFFFFFFFF) * (rules.players - 1) >> 32
    return nth_card(held, scaled >> 32), target + (target >= seat)


@kernel
def counter_knock(rules: Record, table: Record, held: int, luck: int) -> tuple[int, int]:
    """The rank with the fewest unseen copies, on the shortest hand not known to hold it."""
    seat, others, on = table.to_move, rules.players - 1, table.choices
    unseen, safe = rules.all_cards - table.gone - table.hands[seat], 0
    for other in range(others):
        known = table.known[other + (other >= seat)]
        unseen -= known
        on[other] = held & ~ranks_in(known)  # the ranks worth knocking on that seat
        safe |= on[other]
    rarest = safe
    for bit in (2, 1, 0):  # the smallest counts, found a binary digit at a time
        rarest = rarest & ~(unseen >> bit) or rarest
    shortest = NEVER
    for other in range(others):
        on[other] = on[other] & rarest if safe else held
        on[8 + other] = size(table.hands[other + (other >= seat)]) if on[other] else NEVER
        shortest = min(shortest, on[8 + other])
    tied = 0
    for other in range(others):
        on[other] *= on[8 + other] == shortest
        tied += on[other]
    # The tied knocks are listed rank by rank, and seat by seat within a rank.
    place = luck * size(tied) >> 32
    while True:
        card = ranks_in(tied) & -ranks_in(tied)
        copies = count_of(card, tied)
        if place < copies:
            break
        place, tied = place - copies, tied - card * copies
    target = 0
    for other in range(others):
        place -= on[other] & card != 0
        target += place >= 0
    return card, target + (target >= seat)


@kernel
def choose_response(rules: Record, table: Record) -> int:
    card, bot = table.knock, rules.bots[table.to_move]
    lacks, rank = ~ranks_in(table.hands[table.to_move]), rank_of(card)
    if min(rules.shortest[rank, 0] & lacks, rules.shortest[rank, 1] & lacks):  # no straight
        answer = card & ~lacks
        return answer * (bot_roll(table) >> 31) if bot == RANDOM else answer
    choices, count, longest, place = table.choices, 1, 0, 0
    choices[0] = 0
    while rules.escapes[rank, place] != NEVER:
        run = rules.escapes[rank, place]
        choices[count] = run
        count += run & lacks == 0
        longest = run if (run & lacks == 0) & (bit_count(run) > bit_count(longest)) else longest
        place += 1
    return choices[bot_roll(table) * count >> 32] if bot == RANDOM else longest


# ---- Whole games ----


@kernel
def finish(rules: Record, table: Record, row: Record) -> None:
    while table.ending == GOING_ON:
        if table.knock == 0:
            card, target = choose_knock(rules, table)
            knock(table, card, target)
        respond(rules, table, choose_response(rules, table))
    row.turns, row.ending = table.turns, table.ending
    row.windows, row.longest_escape = table.windows, table.longest_escape
    for seat in range(rules.players):
        row.scores[seat] = size(table.hands[seat])
        row.winners |= (table.hands[seat] == 0) << seat


def games(rules: Record, blank: Any, tables: Any, seed: Any, first: Any, rows: Any) -> None:
    table = tables[0]
    for place in range(len(rows)):
        tables[0] = blank[0]
        start_luck(table, rules.players, seed, first + np.uint64(place))
        shuffle_pile(table, rules.deck, rules.deck_size, named(named(table.key, chance.DEAL), 0))
        deal_hands(rules, table)
        table.ending = DEADLOCK if is_deadlock(rules, table) else GOING_ON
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
            cards = moves[move, 0]
            if cards >= 0 and table.knock:
                respond(rules, table, cards)
            elif cards >= 0:
                knock(table, cards, moves[move, 1])
            finish(rules, table, rows[move, number])
