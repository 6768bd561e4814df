"""A finished game as a row of numbers."""

from itertools import pairwise

from cardlib.games.actions import Action, Escape, Knock, Lay, Pass, Surrender
from cardlib.games.house import rule_cards
from cardlib.games.state import State

Row = dict[str, float | str]

OWN_MOVES = "own_moves"  # in a row, but not in the table: a run only notes that there were some
_CUT_SHORT = ("rule_card", "stalled")


def result(end: State) -> Row:
    """The columns of `simulate`."""
    game, seats = end.game, range(end.game.players)
    row: Row = {"turns": end.turns, "ending": str(end.ending)}
    row |= {f"win_{seat}": seat in end.winners for seat in seats}
    if len(game.all_rules) > len(game.rule_cards):
        row[OWN_MOVES] = any(map(_is_new_to_bots, set(map(type, end.history))))
    if game.short_name == "rush":
        row |= {f"score_{seat}": end.scores[seat] for seat in seats}
        return row | {"gridlocks": end.round_endings.count("gridlock")} | _whole_rounds(end)
    lengths = [len(action.cards) for action in end.history if isinstance(action, Escape)]
    windows = sum(length > 1 for length in lengths)
    return row | {"windows": windows, "longest_escape": max(lengths, default=0)}


def turn_by_turn(end: State) -> Row:
    """What can be learnt only by stepping through the game."""
    states = end.line()
    row: Row = {"turns": end.turns, "choices": sum(map(_real_choices, states))} | leads(states)
    if end.game.short_name == "rush":
        row["passes"] = sum(isinstance(action, Pass) for action in end.history)
        row |= {"dry_piles": sum(map(_dry_piles, states))} | _whole_rounds(end)
    return row


def leads(states: list[State]) -> Row:
    """How the lead changed hands along one line of play."""
    standings, winners = _standings(states), states[-1].winners
    alone = [leaders for leaders in standings if len(leaders) == 1]
    half_time = standings[(len(standings) - 1) // 2]
    return {
        "lead_changes": sum(before != after for before, after in pairwise(alone)),
        "decided": bool(winners),
        "comeback": bool(winners) and half_time.isdisjoint(winners),
    }


def _is_new_to_bots(kind: type[Action]) -> bool:
    from_a_card = kind.__module__.startswith(rule_cards.__name__)
    return kind not in (Knock, Surrender, Escape, Lay, Pass) and not from_a_card


def _whole_rounds(end: State) -> Row:
    """A card can end a game early, and a round that was never played cannot gridlock."""
    rounds = sum(ending not in _CUT_SHORT for ending in end.round_endings)
    return {"rounds": rounds} if end.game.rule_cards else {}


def _real_choices(state: State) -> int:
    """Giving up is always on offer, so it is not counted; nor is a lone way to avoid it."""
    moves = sum(not isinstance(each, Pass | Surrender) for each in state.legal_actions())
    return moves if moves > 1 else 0


def _standings(states: list[State]) -> list[set[int]]:
    """The seats in front, as the game goes on."""
    game = states[0].game
    if game.short_name == "rush":
        marks = [state.scores for state in states]
    else:  # a knock puts you a card ahead, so wait until everyone has had as many turns
        level = [s for s in states if not s.knock and (s.is_over or s.turns % game.players == 0)]
        marks = [[-len(hand) for hand in state.hands] for state in level]
    return [{seat for seat, mark in enumerate(each) if mark == max(each)} for each in marks]


def _dry_piles(state: State) -> int:
    """The rounds that ended with this move, and in which the driver pile ran out."""
    if not any(event.kind == "round_over" for event in state.events):
        return 0
    ends = [frame.table_copy() for frame in state.frames() if frame.events[-1].kind == "round_over"]
    return sum(not table.pile or getattr(table, "reshuffles", 0) > 0 for table in ends)
