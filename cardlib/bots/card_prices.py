"""What rule cards add to a move: in cards shed for Window, and in points for Rush Hour.

A seat counts what it gains, less what its rivals gain on average. The prices are rough.
"""

from functools import lru_cache
from typing import Any, NamedTuple

from cardlib.deck import SUITLESS, Card, new_deck
from cardlib.games.house.rule_cards import Moment, RuleCard
from cardlib.games.house.rule_cards.clauses import Answers
from cardlib.games.house.rule_cards.words import EFFECTS

WIN = 1_000
PRICES = {
    "window": {"card": -1.0, "turn": 1.0, "win": WIN},
    "rush": {"card": 0.0, "turn": 0.2, "point": 1.0, "driver": 0.1, "win": WIN},
}
WASTED_WILD = {"window": -0.5, "rush": -0.01}  # playing one where another card would do
_AFTER_A_KNOCK = {"surrender": 0.5, "escape": 0.5, "window": 0.125}  # how likely each is


class Outlook(NamedTuple):
    """What a price depends on, besides the moment."""

    seat: int
    following: int  # who is likely to take the next turn
    hand_sizes: tuple[int, ...]
    to_draw: int


class Pricer:
    """One game's rule cards, sorted for pricing."""

    def __init__(self, game: Any) -> None:
        cards: tuple[RuleCard, ...] = game.rule_cards
        self.players, self.prices = game.players, dict(PRICES[game.short_name])
        self.paying: dict[str, list[RuleCard]] = {}
        for card in cards:
            if EFFECTS[card.then].brings:
                self.paying.setdefault(card.when, []).append(card)
            if (card.when, card.who, card.then) == ("round_end", "player", "points_per_card"):
                self.prices["card"] += card.amount
        wilds = [card for card in cards if card.then == "wild" and "match" not in card.about]
        wasted = WASTED_WILD[game.short_name]
        self.wasted = {c: wasted * any(wild.names(c) for wild in wilds) for c in new_deck()}
        self.prices_knocks = bool(wilds or self.paying.keys() - {"choice"})
        self.counts_hands = any(
            card.then == "swap_hands" or card.about.keys() & {"few cards", "many cards"}
            for card in cards
        )
        # Cards that every rule treats alike have one price, so the first stands for them all.
        first: dict[Any, Card] = {}
        self.alike = {
            c: first.setdefault(tuple((r.names(c), r.names(SUITLESS[c.rank])) for r in cards), c)
            for c in new_deck()
        }
        self.knocks = Answers(lambda facts: Answers(lambda knock: self._knock(*facts, *knock)))

    def at(self, moment: Moment, outlook: Outlook) -> float:
        """Of every card that this moment sets off."""
        cards = self.paying.get(moment.when, ())
        return sum([self.of(card, moment, outlook) for card in cards if card.matches(moment)])

    def of(self, card: RuleCard, moment: Moment, outlook: Outlook) -> float:
        player, following, sizes = moment.player, outlook.following, list(outlook.hand_sizes)
        sign, thing = EFFECTS[card.then].brings or (0, "card")
        sizes[player] = moment.hand
        named = {"player": player, "other": moment.other, "next": following}.get(card.who)
        others = [seat for seat in range(self.players) if seat != player]
        gains = [0] * self.players
        for seat in others if named is None else [named]:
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
        return self.prices[thing] * (mine - (sum(gains) - mine) / (self.players - 1))

    def _knock(self, outlook: Outlook, last_target: int | None, card: Card, target: int) -> float:
        """A knock's own cards, and those that the response may set off."""
        seat, sizes = outlook.seat, outlook.hand_sizes
        knock = Moment("knock", seat, sizes[seat] - 1, 0, target, card)
        price = self.at(knock._replace(same_target=target == last_target), outlook)
        for when, likely in _AFTER_A_KNOCK.items():
            if when in self.paying:
                length = {"surrender": -1, "escape": 1, "window": 3}[when]
                played = card if when == "surrender" else SUITLESS[card.rank]
                hand = max(0, sizes[target] - length)
                response = Moment(when, target, hand, 0, seat, played, card, None, length)
                price += likely * self.at(response, outlook)
        return price + self.wasted[card]


pricer = lru_cache(maxsize=16)(Pricer)
