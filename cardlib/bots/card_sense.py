"""How bots read rule cards: each legal move gets a value, from its own worth and the cards'."""

from collections import Counter
from typing import Any

from cardlib.bots.card_prices import WIN, Outlook, Pricer, pricer
from cardlib.games import Choose, Discard, Give, Moment
from cardlib.games.actions import Escape, Knock, Lay, Pass, Surrender
from cardlib.games.house.rule_cards.words import EFFECTS
from cardlib.games.rush import RushView
from cardlib.games.view import View
from cardlib.games.window import WindowView

A_LAY = 0.25  # in points: a little more than the turn that it takes
A_CHANGE = 0.05  # any change to a hand that is stuck
A_HAIR = 0.001  # a choice has to do better than break even
_SCORE_OF_ONE = {"window": 200, "rush": 100}  # a card or a point, as the counter scores moves


def has_cards_to_read(view: View) -> bool:
    return bool(view.game.rule_cards) or type(view.legal_actions()[0]) in (Discard, Give)


def move_values(view: Any) -> list[float]:
    """What each legal move is worth to a bot that counts no cards."""
    moves, prices = view.legal_actions(), pricer(view.game)
    if type(moves[0]) in (Discard, Give):
        return [prices.wasted[move.card] * WIN - _use(view, move.card.rank) for move in moves]
    if isinstance(view, RushView):
        return _in_rush(view, prices)
    return _responses(view, prices) if view.knock else _knocks(view, prices)


def with_rule_cards(view: View, scores: list[int]) -> list[int]:
    """A counting bot's scores, with what the rule cards add to each move or take from it."""
    if not has_cards_to_read(view):
        return scores
    moves, values, unit = (
        view.legal_actions(),
        move_values(view),
        _SCORE_OF_ONE[view.game.short_name],
    )
    if type(moves[0]) in (Discard, Give) or getattr(view, "knock", None):
        return [round(unit * value) for value in values]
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


def _outlook(view: Any, turn_of: int, to_draw: int) -> Outlook:
    return Outlook(view.seat, view.game.seat_following(view, turn_of), view.hand_sizes, to_draw)


def _knocks(view: Any, prices: Pricer) -> list[float]:
    moves: Any = view.legal_actions()
    values = [0.0] * len(moves)
    if prices.prices_knocks:
        outlook = _outlook(view, view.seat, 5)
        if not prices.counts_hands:  # so one answer serves for any hands
            outlook = Outlook(view.seat, outlook.following, (13,) * prices.players, 5)
        priced, alike = prices.knocks[outlook, view.game.last_target(view)], prices.alike
        values = [priced[alike[m.card], m.target] if type(m) is Knock else 0 for m in moves]
    if type(moves[-1]) is Choose:
        outlook = _outlook(view, view.seat, view.pile_size + len(view.gone))
        for place, move in enumerate(moves):
            if type(move) is Choose:
                values[place] = _choice(view, move, prices, outlook) - _a_knock(view)
    return values


def _a_knock(view: WindowView) -> float:
    """It sheds a card. Then the target either takes that, or escapes with about two."""
    if len(view.hand) == 1:
        return WIN
    rivals = view.game.players - 1
    answered = min(1, (sum(view.hand_sizes) - len(view.hand)) / rivals / view.game.ranks)
    return 1 + (1 - answered - 2 * answered) / rivals


def _responses(view: Any, prices: Pricer) -> list[float]:
    values, held = [], len(view.hand)
    for move in view.legal_actions():
        shed = len(move.cards) if type(move) is Escape else -(type(move) is Surrender)
        added = 0.0
        if prices.paying and len(view.legal_actions()) > 1:
            outlook = _outlook(view, view.knocker, view.pile_size + len(view.gone) + shed + 1)
            for moment in view.game.moments(view, move, held - shed):
                added += prices.at(moment, outlook)
        values.append(shed + added + (WIN if shed == held and added >= 0 else 0))
    return values


def _in_rush(view: Any, prices: Pricer) -> list[float]:
    game, moves, held = view.game, view.legal_actions(), len(view.hand)
    goal, paying, a_lay = (
        view.driver and view.driver.rank,
        prices.paying,
        A_LAY - prices.prices["card"],
    )
    recycles = not view.pile_size and game.empty_pile == "recycle"
    to_draw = len(view.covered) if recycles else view.pile_size
    outlook: Any = paying and _outlook(view, view.seat, to_draw)
    values = []
    for move in moves:
        if type(move) is Lay:
            value = a_lay + prices.wasted[move.card]
            if "lay" in paying:
                value += prices.at(game.moments(view, move, held - 1)[0], outlook)
            if move.card.rank == goal:
                points = game.points(view.driver)
                standing = view.seat, held - 1, view.scores[view.seat] + points
                scoring = Moment("score", *standing, view.seat, view.driver, move.card, move.exit)
                value += points + prices.at(scoring, outlook)
        elif type(move) is Pass:
            value = 0
            if "pass" in paying or "stuck" in paying:
                (passing,) = game.moments(view, move, held)
                value = prices.at(passing, outlook)
                if type(moves[0]) is Pass:
                    value += prices.at(passing._replace(when="stuck"), outlook)
        else:
            value = _choice(view, move, prices, outlook) if type(move) is Choose else A_LAY
        values.append(value)
    return values


def _choice(view: Any, move: Choose, prices: Pricer, outlook: Outlook) -> float:
    card = view.game.card_chosen(move)
    if not card or not EFFECTS[card.then].brings:
        return -A_HAIR
    (moment,) = view.game.moments(view, move, len(view.hand))
    price = prices.of(card, moment, outlook)
    changes_hand = card.then == "swap_hands" or (
        card.who == "player"
        and (card.then in ("discard", "give") or (card.then == "draw" and outlook.to_draw))
    )
    return price - A_HAIR + (A_CHANGE if changes_hand and isinstance(view, RushView) else 0)


def _use(view: Any, rank: int) -> int:
    """How much a card of this rank would be missed."""
    held = Counter(card.rank for card in view.hand)
    if not isinstance(view, RushView):  # one of a pair is in no straight, and answers nothing more
        return 0 if held[rank] > 1 else 1 + sum(held[rank + step] > 0 for step in (-1, 1))
    goal, near = view.driver.rank if view.driver else 0, set(view.game.neighbours(rank))
    fits = any(top.rank in near for top in view.exits)
    return 100 * (rank == goal) + 4 * (goal in near) + 2 * fits + (held[rank] == 1)
