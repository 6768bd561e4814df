"""The second layer: the mix-ins that turn each of a game's rule cards into a clause."""

from functools import cached_property, partial
from operator import attrgetter
from typing import Any, ClassVar

from cardlib.deck import SUITLESS, Card, new_deck
from cardlib.games.actions import Action
from cardlib.games.base import AnyTable
from cardlib.games.events import event
from cardlib.games.house.rule_cards.card import RuleCard, button, story_line
from cardlib.games.house.rule_cards.clauses import Clause, Clauses
from cardlib.games.house.rule_cards.in_rush import RushEffects
from cardlib.games.house.rule_cards.in_window import WindowEffects
from cardlib.games.house.rule_cards.moves import Choose
from cardlib.games.house.rule_cards.prices import Pricer
from cardlib.games.house.rule_cards.shortcuts import look_alikes
from cardlib.games.house.rule_cards.words import EFFECTS, GROUPS, WHENS, Moment
from cardlib.games.rush import RushTable
from cardlib.games.view import View
from cardlib.games.window import WindowTable

_SHOWN = (
    "These odds can't follow this game now: “{}” has shown something of a hand, "
    "so the hidden cards are no longer evenly dealt."
)


class ReadsCards(Clauses[AnyTable]):
    """The class from `as_python` does without this, and a test plays it against the cards."""

    _touchable: ClassVar["attrgetter[Any]"]  # every effect changes one of these parts of a table

    def clauses(self) -> list[Clause]:
        return [*super().clauses(), *map(self._clause, range(len(self.rule_cards)))]

    def card_chosen(self, move: Choose) -> RuleCard | None:
        """The card that offers a choice, or None if a class of somebody's own does."""
        number = self._choices[move.number][1] - len(self._clauses) + len(self.rule_cards)
        return self.rule_cards[number] if number >= 0 else None

    def _clause(self, number: int) -> Clause:
        card = self.rule_cards[number]
        line = f"{card.name or 'Rule card'}: {story_line(card)}."
        rule = f"{card.name}: {card}" if card.name else str(card)
        if card.then == "forbid":
            return Clause(card.when, forbids=card.matches, label=rule)
        if not EFFECTS[card.then].call:
            return Clause(card.when, partial(_tell, number, line), allows=card.matches, label=rule)
        label = button(card) if card.when == "choice" else rule
        only_if = card.matches if card.tests else None
        method, *needs = EFFECTS[card.then].call.split()
        fire = partial(self._fire, number, line, getattr(self, method), needs)
        return Clause(card.when, fire, only_if, label=label)

    def _fire(
        self, number: int, line: str, effect: Any, needs: list[str], table: AnyTable, moment: Moment
    ) -> None:
        card, player = self.rule_cards[number], moment.player
        if not (seats := self._seats_named(table, card.who, moment)):
            return
        before, events, frames = self._touchable(table), table.events, len(table.film or ())
        gives = card.then == "give" and card.who == "player"
        receiver = self.receiver(table, moment) if gives else player
        subject = player if card.who == "others" else seats[0]
        if card.then == "swap_hands":
            subject, receiver = player, seats[0]
        table.tell(event("rule_card", subject, None, receiver, moment.exit, number, line))
        facts = {"player": player, "receiver": receiver, "exit": moment.exit, "amount": card.amount}
        for seat in seats:
            facts["seat"] = seat
            effect(table, *map(facts.get, needs))
        if self._touchable(table) == before:  # so it is neither lit up nor counted
            table.events = events
            del (table.film or [])[frames:]
            table.say(f"{card.name or 'Rule card'}: nothing happens this time.")

    def _seats_named(self, table: AnyTable, who: str, moment: Moment) -> list[int]:
        if who == "others":
            return list(self.others(moment.player))
        if who in GROUPS:
            return getattr(self, who)(table, moment.player)  # type: ignore[no-any-return]
        if who == "next" and moment.when == "jam":
            return [self.seat_following(table, moment.player)]
        if who == "next":
            return [self.next_player(table)]
        seat = moment.player if who == "player" else moment.other
        return [] if seat is None else [seat]

    @cached_property
    def pricer(self) -> Pricer:
        return Pricer(self)

    @cached_property
    def suits_matter(self) -> bool:  # type: ignore[override]
        return len(set(self._kinds.values())) > len(SUITLESS)

    @cached_property
    def _kinds(self) -> dict[Card, Card]:
        def seen_as(rule: RuleCard, card: Card) -> tuple[int, bool]:
            # A driver is never in a hand.
            return card.rank, "suit" in rule.about and rule.when != "score" and rule.names(card)

        return (
            {card: card for card in new_deck()}
            if super().suits_matter
            else look_alikes(self.rule_cards, seen_as)
        )

    @cached_property
    def _heard(self) -> dict[str, set[Card]]:
        if self.has_own_code or self._tracks_streaks:  # any card counts towards a streak
            return super()._heard
        heard: dict[str, set[Card]] = {when: set() for when in WHENS}
        for rule in self.rule_cards:
            if EFFECTS[rule.then].call:
                heard[rule.when].update(filter(rule.names, new_deck()))
        return heard

    @cached_property
    def _tracks_targets(self) -> bool:  # type: ignore[override]
        return self.has_own_code or any("target" in card.about for card in self.rule_cards)

    @cached_property
    def _tracks_streaks(self) -> bool:  # type: ignore[override]
        return self.has_own_code or any("streak" in card.about for card in self.rule_cards)

    @cached_property
    def _tells_players_apart(self) -> bool:  # type: ignore[override]
        asked = {
            what for card in self.rule_cards if not EFFECTS[card.then].call for what in card.about
        }
        return self.has_own_code or not asked <= {"rank", "suit", "match", "target", "length"}


class WindowCards(ReadsCards[WindowTable], WindowEffects):
    _touchable = attrgetter("hands", "memory")

    def why_no_odds(self, view: View, knock: Action | None = None) -> str:
        """A jam shows that nobody could answer, and a forbidden knock that there was no other."""
        for number, card in enumerate(self.rule_cards):
            bars_knocks = (card.when, card.then) == ("knock", "forbid")
            if knock:
                if bars_knocks:
                    return "Some knocks are forbidden, so ask again when it is your turn to knock."
            elif bars_knocks and card.about.keys() & {"rank", "suit"}:
                knocks = [e.card for e in view.log if e.kind == "knock" and e.seat != view.seat]
                if any(map(card.names, knocks)):
                    return _SHOWN.format(card.title)
            elif card.when == "jam" and any(
                e.kind == "rule_card" and e.number == number for e in view.log
            ):
                return _SHOWN.format(card.title)
        return super().why_no_odds(view, knock)


class RushCards(ReadsCards[RushTable], RushEffects):
    _touchable = attrgetter("hands", "memory", "scores", "drivers", "gone", "exits")


CARD_MIXINS = {"window": WindowCards, "rush": RushCards}  # one class plays all of a game's cards


def _tell(number: int, line: str, table: Any, moment: Moment) -> None:
    table.tell(event("rule_card", moment.player, moment.card, None, moment.exit, number, line))
