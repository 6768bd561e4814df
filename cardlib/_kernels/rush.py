"""The twin of games/rush.py, and of the bots as they play it."""

import numpy as np

from cardlib._kernels.bits import (
    RESHUFFLE,
    Record,
    bit_count,
    bot_roll,
    card_of,
    count_of,
    deal_hands,
    deal_stream,
    kernel,
    named,
    rank_of,
    ranks_in,
    shuffle_pile,
)
from cardlib._kernels.layout import (
    COUNTER,
    END_ROUND,
    GOING_ON,
    GREEDY,
    GRIDLOCK,
    NEVER,
    NO_DRIVERS,
    NO_MOVE,
    OUT,
    RANDOM,
    RECYCLE,
)

# ---- The rules ----


@kernel
def deal_round(rules: Record, table: Record) -> None:
    shuffle_pile(table, rules.deck, rules.deck_size, deal_stream(table))
    table.gone = table.shown = table.covered_size = 0
    table.passes = table.reshuffles = 0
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
        table.exits[exit] = rank_of(card)
        table.covered[table.covered_size] = under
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
        stream = named(named(named(table.key, RESHUFFLE), table.round), table.reshuffles)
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
    seat, lays = table.to_move, table.choices  # for each exit, the cards that might go on it
    bot, held, count = rules.bots[seat], ranks_in(table.hands[seat]), 0
    for exit in range(rules.exits):
        lays[exit] = rules.neighbours[table.exits[exit]] & held
        count += bit_count(lays[exit])
    if bot == COUNTER and count > 1:
        count = keep_best(rules, table, held)
    if bot == GREEDY and table.drivers[seat] & held:
        for exit in range(rules.exits):
            if lays[exit] & table.drivers[seat]:
                return table.drivers[seat], exit
    may_pass = (bot == RANDOM) & (rules.must_play == 0)
    place = bot_roll(table) * (count + may_pass) >> 32
    if place == count:
        return 0, 0
    exit, before, total = 0, 0, 0
    for each in range(rules.exits):
        total += bit_count(lays[each])
        exit += total <= place
        before = total if total <= place else before
    cards = lays[np.uint64(exit)]
    cards &= cards - (place - before)  # of two, drop the lower if the second is wanted
    return cards & -cards, exit


@kernel
def keep_best(rules: Record, table: Record, held: int) -> int:
    """Strike out all but the lays that counter scores highest, and count those."""
    lays, goal = table.choices, table.drivers[table.to_move]
    unseen = rules.all_cards - table.gone - table.shown - table.hands[table.to_move] - goal
    one_away = rules.neighbours[rank_of(goal)]
    steps = one_away & held
    two_away = (
        rules.neighbours[rank_of(steps & -steps)] | rules.neighbours[rank_of(steps & steps - 1)]
    )
    # `counter.nearness` is this count for each rank, times `worth`.
    nearness = 2 * one_away + (two_away & ~goal)
    worth = 8 if goal & held else count_of(goal, unseen)
    best, first, count = -NEVER, 0, 0
    for exit in range(rules.exits):
        cards, lays[exit] = lays[exit], 0
        lost = count_of(card_of(table.exits[exit]), nearness)
        while cards:
            card = cards & -cards
            cards -= card
            score = 100 * (card == goal) + worth * (count_of(card, nearness) - lost)
            score -= 2 * count_of(card, unseen)
            if score > best:
                best, first, count, lays[exit] = score, exit, 0, 0
            lays[exit] |= card * (score == best)
            count += score == best
    for exit in range(first):
        lays[exit] = 0
    return count


# ---- Whole games ----


@kernel
def finish(rules: Record, table: Record, card: int, exit: int, row: Record) -> None:
    """Play to the end, starting with this move if there is one."""
    while True:
        while table.ending == GOING_ON:
            if card == NO_MOVE:
                card, exit = choose(rules, table)
            take_turn(rules, table, card, exit)
            card = NO_MOVE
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
