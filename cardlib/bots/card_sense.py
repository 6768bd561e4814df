"""How bots read rule cards: each legal move gets a value, from its own worth and the cards'."""

from collections import Counter
from collections.abc import Sequence
from itertools import repeat
from typing import Any

from cardlib.bots.card_prices import PLENTY, WIN, Pricer, pricer
from cardlib.games import Choose, Discard, Give
from cardlib.games.actions import Action, Escape, Knock, Lay, Pass, Surrender
from cardlib.games.rush import RushView
from cardlib.games.view import View
from cardlib.games.window import WindowView

A_LAY = 0.25  # in points: a little more than the turn that it takes
_PAYMENTS = (Discard, Give)
_SCORE_OF_ONE = {"window": 200, "rush": 100}  # a card or a point, as the counter scores moves


def move_values(view: Any) -> list[float] | None:
    """What each legal move is worth to a bot that counts no cards; None if no card bears on it."""
    moves = view.legal_actions()
    if type(moves[0]) in _PAYMENTS:
        uses = _uses(view)
        wasted = pricer(view.game).wasted if view.game.rule_cards else {}
        return [wasted.get(move.card, 0) * WIN - uses[move.card.rank] for move in moves]
    if len(moves) == 1 or not view.game.rule_cards or (prices := pricer(view.game)).is_idle:
        return None
    if isinstance(view, RushView):
        return _in_rush(view, moves, prices)
    if not view.knock:
        return _knocks(view, moves, prices)
    return _responses(view, moves, prices) if prices.prices_responses else None


def one_suit_each(view: View, moves: Sequence[Action]) -> Sequence[Action]:
    """The moves, less any that differs from an earlier one only in suit.

    A card that looks at suits has each one listed. A bot that drew lots among them all would
    favour its pairs, and so play another game even where the card never takes effect.
    """
    return list(dict.fromkeys(moves)) if getattr(view.game, "suits_matter", False) else moves


def with_rule_cards(view: View, scores: list[int]) -> list[int]:
    """A counting bot's scores, with what the rule cards add to each move or take from it."""
    if not scores or not (values := move_values(view)):
        return scores
    moves, unit = view.legal_actions(), _SCORE_OF_ONE[view.game.short_name]
    if type(moves[0]) in _PAYMENTS or getattr(view, "knock", None):
        return [round(unit * value) for value in values]
    if isinstance(view, RushView) and view.driver:  # a point scored is in the values already
        scoring = [type(move) is Lay and move.card.rank == view.driver.rank for move in moves]
        scores = [score - unit * does for score, does in zip(scores, scoring, strict=True)]
    plays = [place for place, move in enumerate(moves) if type(move) not in (Pass, Choose)]
    floor = min([scores[place] for place in plays], default=0)
    scores = [
        (floor if type(move) is Pass else score) + round(unit * value)
        for move, score, value in zip(moves, scores, values, strict=True)
    ]
    usual = [place for place, move in enumerate(moves) if type(move) is not Choose]
    to_beat = max([values[place] for place in usual], default=0)
    top = max([scores[place] for place in usual], default=0)
    for place, move in enumerate(moves):
        if type(move) is Choose:  # it comes first only if it pays
            margin = values[place] - to_beat
            scores[place] = top + round(unit * margin) + (1 if margin > 0 else -1)
    return scores


def _knocks(view: Any, moves: Any, prices: Pricer) -> list[float] | None:
    outlook = prices.outlook(view, view.seat, view.game.last_target(view), PLENTY)
    if not (prices.has_choices or prices.counts_hands or view.game.has_own_code):
        by_id = prices.every_knock[outlook]
        return list(map(by_id.get, map(id, moves), repeat(0))) if by_id else None
    knocks, alike = prices.knocks[outlook], prices.alike
    values = [knocks[alike[m.card], m.target] if type(m) is Knock else 0 for m in moves]
    if type(moves[-1]) is Choose:
        to_draw, given_up = view.pile_size + len(view.gone), _a_knock(view)
        choices = prices.choices[prices.outlook(view, view.seat, None, to_draw)]
        for place, move in enumerate(moves):
            if type(move) is Choose:
                values[place] = choices[move.number,] - given_up
    return values


def _a_knock(view: WindowView) -> float:
    """It sheds a card. Then the target either takes that, or escapes with about two."""
    if len(view.hand) == 1:
        return WIN
    rivals = view.game.players - 1
    answered = min(1, (sum(view.hand_sizes) - len(view.hand)) / rivals / view.game.ranks)
    return 1 + (1 - answered - 2 * answered) / rivals


def _responses(view: Any, moves: Any, prices: Pricer) -> list[float]:
    priced = prices.responses[prices.outlook(view, view.knocker, view.knocker, PLENTY)]
    knock, values = prices.alike[view.knock], []
    for move in moves:
        if type(move) is Escape:
            shed = len(move.cards)
            added = priced[knock, prices.alike[move.cards[-1]], shed]
            values.append(shed + added + (WIN if shed == len(view.hand) and added >= 0 else 0))
        else:
            values.append(priced[knock, knock, -1] - 1 if type(move) is Surrender else 0)
    return values


def _in_rush(view: Any, moves: Any, prices: Pricer) -> list[float] | None:
    goal = view.driver and view.driver.rank
    if not prices.prices_every_turn:
        laid = [move.card for move in moves if type(move) is Lay]
        may_score = "score" in prices.paying and any(card.rank == goal for card in laid)
        if not may_score and prices.priced_lays.isdisjoint(laid):
            return None
    recycles = not view.pile_size and view.game.empty_pile == "recycle"
    to_draw = len(view.covered) if recycles else view.pile_size
    outlook = prices.outlook(view, view.seat, None, to_draw)
    alike, a_lay = prices.alike, A_LAY - prices.prices["card"]
    values = []
    for move in moves:
        if type(move) is Lay:
            card, value = move.card, a_lay + prices.wasted[move.card]
            if card.rank == goal or card in prices.priced_lays:
                scored = (
                    (alike[view.driver], view.game.points(view.driver))
                    if card.rank == goal
                    else (None, 0)
                )
                value += prices.lays[outlook][alike[card], alike[view.exits[move.exit]], *scored]
        elif type(move) is Pass:
            value = prices.passes[outlook][type(moves[0]) is Pass,] if prices.prices_passes else 0
        elif type(move) is Choose:
            value = prices.choices[outlook][move.number,]
            if value < 1 and view.passes + 1 >= view.game.players and _is_idle(view.game, move):
                value = min(value, A_LAY / 2)  # too little to end the round for
        else:
            value = A_LAY
        values.append(value)
    return values


def _is_idle(game: Any, choice: Choose) -> bool:
    """Does a choice leave the count of passes running?"""
    card = game.card_chosen(choice)
    return not card or card.then not in ("draw", "discard", "new_driver", "new_exits")


def _uses(view: Any) -> dict[int, int]:
    """How much a card of each rank held would be missed."""
    held = Counter([card.rank for card in view.hand])
    if not isinstance(view, RushView):  # one of a pair is in no straight, and answers nothing more
        return {
            rank: 1 + (rank - 1 in held) + (rank + 1 in held) if copies == 1 else 0
            for rank, copies in held.items()
        }
    goal, neighbours = view.driver.rank if view.driver else 0, view.game.neighbours
    fitting = {rank for top in view.exits for rank in neighbours(top.rank)}
    return {
        rank: 100 * (rank == goal)
        + 4 * (goal in neighbours(rank))
        + 2 * (rank in fitting)
        + (copies == 1)
        for rank, copies in held.items()
    }
