"""What rule cards add to a move: in cards shed for Window, and in points for Rush Hour.

A seat counts what it gains, less what its rivals gain on average. The prices are rough.
"""

from collections import Counter
from statistics import fmean
from typing import Any, NamedTuple

from cardlib.deck import SUITLESS, Card, new_deck
from cardlib.games.actions import Escape, Knock, Lay, Pass, Surrender
from cardlib.games.house.rule_cards.card import RuleCard
from cardlib.games.house.rule_cards.moves import STREAKS, Choose, Discard, Give
from cardlib.games.house.rule_cards.shortcuts import look_alikes, memo
from cardlib.games.house.rule_cards.words import EFFECTS, Moment
from cardlib.games.rush import RushView
from cardlib.games.view import View
from cardlib.games.window import WindowView

A_LAY = 0.25  # in points: a little more than the turn that it takes
_PAYMENTS = (Discard, Give)
_SCORE_OF_ONE = {"window": 200, "rush": 100}  # a card or a point, as the counter scores moves
WIN = 1_000
# A "change" is any at all to your own hand, which beats being stuck.
# A new driver matches one of six exits about a third of the time.
PRICES = {
    "window": {"card": -1.0, "turn": 1.0, "change": 0.0, "win": WIN},
    "rush": {"card": 0.0, "turn": 0.2, "point": 1.0, "driver": 0.35, "change": 0.05, "win": WIN},
}
WASTED_WILD = {"window": -0.5, "rush": -0.01}  # playing one where another card would do
PLENTY = 5  # no card asks for more
_A_HAIR = 0.001  # a choice has to do better than break even
_ABOUT_HANDS = {"swap_hands", "points_per_card", "few cards", "many cards", "fewest", "most"}
_RESPONSES = {-1: 0.5, 1: 0.375, 3: 0.125}  # cards that a target sheds, and how likely that is


class Outlook(NamedTuple):
    """What a price depends on, besides the move."""

    seat: int
    other: int | None  # the knocker; or, for the knocker, their last target
    following: int  # who is likely to take the next turn
    hand_sizes: tuple[int, ...]
    score: int
    to_draw: int
    streaks: tuple[int, ...]  # how far each clause's streak has got, if any has begun


class Pricer:
    """What one game's cards add to each kind of move."""

    def __init__(self, game: Any) -> None:
        cards: tuple[RuleCard, ...] = game.rule_cards
        self.game, self.prices = game, dict(PRICES[game.short_name])
        whens = {card.when for card in cards}
        self.paying: dict[str, list[RuleCard]] = {}
        for card in cards:
            if (card.when, card.who, card.then) == ("round_end", "player", "points_per_card"):
                self.prices["card"] += card.amount
            elif EFFECTS[card.then].brings and card.when != "jam":
                self.paying.setdefault(card.when, []).append(card)
        # Only a card that is wild whatever happens is worth keeping for later.
        wilds = [c for c in cards if c.then == "wild" and c.about.keys() <= {"rank", "suit"}]
        wasted = WASTED_WILD[game.short_name]
        self.wasted = {c: wasted * any(wild.names(c) for wild in wilds) for c in new_deck()}
        paying = [card for each in self.paying.values() for card in each]
        self.has_choices = "choice" in whens
        self.is_idle = not (paying or wilds or self.has_choices or "round_end" in whens)
        self.words = {w for card in paying for w in (card.then, card.who, *card.about)}
        self.counts_hands = not self.words.isdisjoint(_ABOUT_HANDS)
        self.follows_turns = not self.words.isdisjoint({"next", "again", "give"})
        self.may_draw = not self.words.isdisjoint({"draw", "new_driver"}) or self.has_choices
        self.alike = look_alikes(cards, _seen_as)
        # Unless a card tells one knock from another, they all have the same price.
        tells_apart = "knock" in self.paying or len(set(self.alike.values())) > 1
        self.prices_knocks = tells_apart or self.has_choices or game.has_own_code
        self.prices_passes = "pass" in self.paying or "stuck" in self.paying
        self.prices_responses = not self.paying.keys().isdisjoint({"surrender", "escape", "window"})
        self.prices_every_turn = self.has_choices or self.prices_passes or self.prices["card"] > 0
        naming = [*self.paying.get("lay", ()), *wilds]
        self.priced_lays = {card for card in new_deck() if any(r.names(card) for r in naming)}
        self.knocks, self.responses = memo(self._knock), memo(self._response)
        self.lays, self.passes, self.choices = memo(self._lay), memo(self._pass), memo(self._choice)

    def outlook(self, view: Any, turn_of: int, other: int | None, to_draw: int) -> Outlook:
        """A seat's outlook. What no card looks at is left blank, so that the memo is used more."""
        following = (turn_of + 1) % len(view.hand_sizes)
        if self.follows_turns and view.memory:  # where any reversal is noted
            following = self.game.seat_following(view, turn_of)
        return Outlook(
            view.seat,
            other,
            following,
            view.hand_sizes if self.counts_hands else (2 * PLENTY,) * len(view.hand_sizes),
            view.scores[view.seat] if "points held" in self.words else 0,
            min(to_draw, PLENTY) if self.may_draw else 0,
            view.memory.get(STREAKS, ()) if "streak" in self.words else (),
        )

    def at(self, moment: Moment, outlook: Outlook) -> float:
        """The price of every card that this moment sets off."""
        price, cards = 0.0, self.game.rule_cards
        for card in self.paying.get(moment.when, ()):
            # The cards' clauses are the game's last.
            so_far = outlook.streaks[cards.index(card) - len(cards)] if outlook.streaks else 0
            if card.matches(moment._replace(streak=so_far + 1)):
                price += self.of(card, moment, outlook)
        return price

    def of(self, card: RuleCard, moment: Moment, outlook: Outlook) -> float:
        """The price of one card's effect: what this seat gains, less its rivals' average gain."""
        player, following, sizes = moment.player, outlook.following, list(outlook.hand_sizes)
        sign, thing = EFFECTS[card.then].brings or (0, "card")
        sizes[player] = moment.hand
        seats = range(len(sizes))
        named = {
            "player": [player],
            "other": [moment.other],
            "next": [following],
            "others": self.game.others(player),
            "everyone": seats,
            "fewest": [seat for seat in seats if sizes[seat] == min(sizes)],
            "most": [seat for seat in seats if sizes[seat] == max(sizes)],
        }
        gains = [0] * len(sizes)
        for seat in named[card.who]:
            amount, partner = card.amount, None
            if card.then == "swap_hands":
                amount, partner = sizes[player] - sizes[seat], player
            elif card.then in ("discard", "give"):
                amount = min(amount, sizes[seat])
            elif card.then in ("draw", "new_driver"):
                amount = min(amount, outlook.to_draw)
            elif card.then == "points_per_card":
                amount *= sizes[seat]
            elif card.then == "again" and seat == following:
                amount = 0
            if card.then == "give":
                receiver = following if moment.other in (None, player) else moment.other
                partner = receiver if seat == player else player
            gains[seat] += sign * amount
            if partner is not None:
                gains[partner] -= sign * amount
        mine = gains[outlook.seat]
        return self.prices[thing] * (mine - (sum(gains) - mine) / (len(sizes) - 1))

    def _knock(self, outlook: Outlook, card: Card, target: int) -> float:
        """The knock's own cards, and those that the response may set off.

        A response has the same price on every target, or a card about it would change whom the
        bot knocks on, and a comparison would credit the rule with what the bot did.
        """
        seat, sizes = outlook.seat, list(outlook.hand_sizes)
        sizes[seat] -= 1
        outlook = outlook._replace(hand_sizes=tuple(sizes))
        knock = Moment("knock", seat, sizes[seat], 0, target, card)
        price = self.at(knock._replace(same_target=target == outlook.other), outlook)
        rivals, answer = self.game.others(seat), SUITLESS[card.rank]
        for shed, likely in _RESPONSES.items():
            each = [self._responding(outlook, rival, seat, card, answer, shed) for rival in rivals]
            price += likely * fmean(each)
        return price + self.wasted[card]

    def _response(self, outlook: Outlook, knock: Card, answer: Card, shed: int) -> float:
        return self._responding(outlook, outlook.seat, outlook.other, knock, answer, shed)

    def _responding(
        self, outlook: Outlook, seat: int, knocker: int | None, knock: Card, answer: Card, shed: int
    ) -> float:
        facts = seat, max(0, outlook.hand_sizes[seat] - shed), 0, knocker
        if shed < 0:
            return self.at(Moment("surrender", *facts, knock), outlook)
        whens = ("escape", "window") if shed > 1 else ("escape",)
        return sum(self.at(Moment(w, *facts, answer, knock, None, shed), outlook) for w in whens)

    def _lay(
        self, outlook: Outlook, card: Card, top: Card, driver: Card | None, points: int
    ) -> float:
        """`driver` is the one that this lay scores, if it does, for so many points."""
        seat, hand = outlook.seat, outlook.hand_sizes[outlook.seat] - 1
        price = self.at(Moment("lay", seat, hand, outlook.score, None, card, top), outlook)
        if driver:
            score = outlook.score + points
            scoring = Moment("score", seat, hand, score, seat, driver, card, own_card=True)
            price += points + self.at(scoring, outlook)
        return price

    def _choice(self, outlook: Outlook, number: int) -> float:
        card = self.game.card_chosen(Choose(number))
        if card and card.then == "new_exits" and outlook.to_draw:
            return self.prices["change"]
        if not card or not EFFECTS[card.then].brings:
            return -_A_HAIR
        price = self.of(
            card, Moment("choice", outlook.seat, outlook.hand_sizes[outlook.seat]), outlook
        )
        moves_cards = card.then in ("discard", "give") or (card.then == "draw" and outlook.to_draw)
        is_change = card.then == "swap_hands" or (
            card.who in ("player", "everyone") and moves_cards
        )
        return price - _A_HAIR + (self.prices["change"] if is_change else 0)

    def _pass(self, outlook: Outlook, is_stuck: bool) -> float:
        facts = outlook.seat, outlook.hand_sizes[outlook.seat], outlook.score
        whens = ("pass", "stuck") if is_stuck else ("pass",)
        return sum(self.at(Moment(when, *facts), outlook) for when in whens)


def _seen_as(rule: RuleCard, card: Card) -> tuple[bool, bool]:
    """A knock is priced with its answer, whose suit is not known yet."""
    return rule.names(card), rule.names(SUITLESS[card.rank])


def move_values(view: Any) -> list[float] | None:
    """What each legal move is worth to a bot that counts no cards; None if no card bears on it."""
    moves = view.legal_actions()
    if type(moves[0]) in _PAYMENTS:
        uses = _uses(view)
        wasted = view.game.pricer.wasted if view.game.rule_cards else {}
        return [wasted.get(move.card, 0) * WIN - uses[move.card.rank] for move in moves]
    if len(moves) == 1 or not view.game.rule_cards or (prices := view.game.pricer).is_idle:
        return None
    if isinstance(view, RushView):
        return _in_rush(view, moves, prices)
    if not view.knock:
        return _knocks(view, moves, prices) if prices.prices_knocks else None
    return _responses(view, moves, prices) if prices.prices_responses else None


def adjusted_scores(view: View, scores: list[int]) -> list[int]:
    """A bot's own scores, with what the rule cards add to each move or take from it."""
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
    knocks, alike = prices.knocks(outlook), prices.alike
    values = [knocks(alike[m.card], m.target) if type(m) is Knock else 0 for m in moves]
    if type(moves[-1]) is Choose:
        to_draw, given_up = view.pile_size + len(view.gone), _a_knock(view)
        choices = prices.choices(prices.outlook(view, view.seat, None, to_draw))
        for place, move in enumerate(moves):
            if type(move) is Choose:
                values[place] = choices(move.number) - given_up
    return values


def _a_knock(view: WindowView) -> float:
    """What a knock is worth: a card shed, which the target takes or answers with about two."""
    if len(view.hand) == 1:
        return WIN
    rivals = view.game.players - 1
    answered = min(1, (sum(view.hand_sizes) - len(view.hand)) / rivals / view.game.ranks)
    return 1 + (1 - answered - 2 * answered) / rivals


def _responses(view: Any, moves: Any, prices: Pricer) -> list[float]:
    priced = prices.responses(prices.outlook(view, view.knocker, view.knocker, PLENTY))
    knock, values = prices.alike[view.knock], []
    for move in moves:
        if type(move) is Escape:
            shed = len(move.cards)
            added = priced(knock, prices.alike[move.cards[-1]], shed)
            values.append(shed + added + (WIN if shed == len(view.hand) and added >= 0 else 0))
        else:
            values.append(priced(knock, knock, -1) - 1 if type(move) is Surrender else 0)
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
                value += prices.lays(outlook)(alike[card], alike[view.exits[move.exit]], *scored)
        elif type(move) is Pass:
            value = prices.passes(outlook)(type(moves[0]) is Pass) if prices.prices_passes else 0
        elif type(move) is Choose:
            value = prices.choices(outlook)(move.number)
            if value < 1 and view.passes + 1 >= view.game.players and _is_idle(view.game, move):
                value = min(value, A_LAY / 2)  # too little to end the round for
        else:
            value = A_LAY
        values.append(value)
    return values


def _is_idle(game: Any, choice: Choose) -> bool:
    """Does a choice move no cards, and so count towards gridlock as a pass does?"""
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
