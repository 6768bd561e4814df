"""The twin of games/window.py, and of the bots as they play it."""

from cardlib._kernels.bits import (
    ONES,
    Record,
    bit_count,
    bot_roll,
    card_at,
    deal_hands,
    deal_stream,
    kernel,
    nth_card,
    rank_of,
    ranks_in,
    shuffle_pile,
    size,
)
from cardlib._kernels.layout import (
    COUNTER,
    DEADLOCK,
    GOING_ON,
    NEVER,
    NO_MOVE,
    OUT,
    RANDOM,
    STALLED,
)

# ---- The rules ----


@kernel
def deal(rules: Record, table: Record) -> None:
    shuffle_pile(table, rules.deck, rules.deck_size, deal_stream(table))
    deal_hands(rules, table)
    table.ending = DEADLOCK if is_deadlock(rules, table) else GOING_ON


@kernel
def knock(rules: Record, table: Record, card: int, target: int) -> None:
    seat = table.to_move
    table.hands[seat] -= card
    if rules.counting:
        table.known[seat] -= card & ranks_in(table.known[seat])
    table.knock, table.knocker, table.to_move = card, seat, target
    table.moves += 1


@kernel
def respond(rules: Record, table: Record, laid: int) -> None:
    """Escape with these cards, or with none, surrender."""
    seat, knocker, card = table.to_move, table.knocker, table.knock
    surrendered = laid - 1 >> 63  # all ones or none: a branch here would often be guessed wrong
    taken = card & surrendered
    table.hands[seat] += taken - laid
    table.surrenders = table.surrenders + 1 & surrendered
    if rules.counting:
        table.known[seat] += taken - (laid & ranks_in(table.known[seat]))
        table.gone += card - taken + laid
    table.lengths |= 1 << bit_count(laid)  # a bit for each length of escape so far
    if laid & laid - 1:
        table.windows += 1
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
    seat, on = table.to_move, table.choices  # the ranks worth knocking on each seat; then its size
    unseen, safe = rules.all_cards - table.gone - table.hands[seat] + table.known[seat], 0
    for other in range(rules.players):
        unseen -= table.known[other]
        on[other] = held & ~ranks_in(table.known[other]) & -(other != seat)
        safe |= on[other]
    if safe == 0:  # every knock will be answered, so all ranks are alike
        safe, unseen = held, 0
        for other in range(rules.players):
            on[other] = held & -(other != seat)
    rarest = safe
    for bit in range(2, -1, -1):  # the smallest counts, found a binary digit at a time
        rarest = rarest & ~(unseen >> bit) or rarest
    shortest, tied = NEVER, 0
    for other in range(rules.players):
        on[other] &= rarest
        on[8 + other] = length = size(table.hands[other]) | (on[other] == 0) << 8
        # Forget the tied knocks if this hand is shorter, and add its own unless it is longer.
        tied = (tied & shortest - length - 1 >> 63) + (on[other] & length - shortest - 1 >> 63)
        shortest = min(shortest, length)
    # The tied knocks are listed rank by rank, and seat by seat within a rank.
    place = luck * size(tied) >> 32
    card, target = card_at(tied, place), 0
    place -= size(tied & card - 1)
    for other in range(rules.players):
        place -= (on[other] & card != 0) & (on[8 + other] == shortest)
        target += place >= 0
    return card, target


@kernel
def choose_response(rules: Record, table: Record) -> int:
    card: int = table.knock
    bot = rules.bots[table.to_move]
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
def finish(rules: Record, table: Record, first: int, target: int, row: Record) -> None:
    """Play to the end, starting with the move that lays the cards `first`, if there is one."""
    if first != NO_MOVE and table.knock:
        respond(rules, table, first)
    elif first != NO_MOVE:
        knock(rules, table, first, target)
    while table.ending == GOING_ON:
        if table.knock == 0:
            card, target = choose_knock(rules, table)
            knock(rules, table, card, target)
        respond(rules, table, choose_response(rules, table))
    row.turns, row.ending = table.turns, table.ending
    row.windows = table.windows
    while table.lengths >> row.longest_escape > 1:
        row.longest_escape += 1
    for seat in range(rules.players):
        row.scores[seat] = size(table.hands[seat])
        row.winners |= (table.hands[seat] == 0) << seat
