"""The mix-ins that read a game's rule cards, and turn each into a clause."""

from collections.abc import Hashable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from cardlib.deck import Card, new_deck
from cardlib.games.base import AnyTable
from cardlib.games.caches import event
from cardlib.games.changes import Change
from cardlib.games.house.rule_cards.clauses import Clause
from cardlib.games.house.rule_cards.effects import Effects
from cardlib.games.house.rule_cards.in_rush import RushEffects
from cardlib.games.house.rule_cards.in_window import WindowEffects
from cardlib.games.house.rule_cards.moves import Choose
from cardlib.games.house.rule_cards.sentences import button, story_line
from cardlib.games.house.rule_cards.words import COLOURS, CONDITIONS, EFFECTS, Moment
from cardlib.games.rush import RushTable
from cardlib.games.window import WindowTable

if TYPE_CHECKING:
    from cardlib.games.house.rule_cards.card import RuleCard


class ReadsCards(Effects[AnyTable]):
    def clauses(self) -> list[Clause]:
        return [*super().clauses(), *map(self._clause, range(len(self.rule_cards)))]

    def card_chosen(self, move: Choose) -> "RuleCard | None":
        """The card that offers a choice, or None if a class of somebody's own does."""
        number = self._choices[move.number][1] - len(self._clauses) + len(self.rule_cards)
        return self.rule_cards[number] if number >= 0 else None

    def _seats_named(self, table: AnyTable, who: str, moment: Moment) -> list[int]:
        if who == "others":
            return list(self.others(moment.player))
        if who == "next":
            return [self.next_player(table)]
        seat = moment.player if who == "player" else moment.other
        return [] if seat is None else [seat]

    def _clause(self, number: int) -> Clause:
        card = self.rule_cards[number]
        line = f"{card.name or 'Rule card'}: {story_line(card)}."
        rule = f"{card.name}: {card}" if card.name else str(card)
        if card.then == "forbid":
            return Clause(card.when, forbids=card.matches, label=rule)
        if not EFFECTS[card.then].call:
            return Clause(card.when, partial(_tell, number, line), allows=card.matches, label=rule)
        label = button(card) if card.when == "choice" else rule
        only_if = card.matches if card.conditions else None
        return Clause(card.when, partial(self._fire, number, line), only_if, label=label)

    def _fire(self, number: int, line: str, table: AnyTable, moment: Moment) -> None:
        card = self.rule_cards[number]
        method, *needs = EFFECTS[card.then].call.split()
        seats, before = self._seats_named(table, card.who, moment), table.copy()
        frames = len(table.film or ())
        gives = card.then == "give" and card.who == "player"
        receiver = self.receiver(table, moment) if gives else moment.player
        if seats:
            subject = moment.player if card.who == "others" or "player" in needs else seats[0]
            target = seats[0] if "player" in needs else receiver
            table.tell(event("rule_card", subject, None, target, moment.exit, number, line))
        for seat in seats:
            facts = {"seat": seat, "amount": card.amount, "receiver": receiver}
            facts |= {"player": moment.player, "exit": moment.exit}
            getattr(self, method)(table, *[facts[name] for name in needs])
        if table == before:  # so it neither lights up nor is counted
            table.events = before.events
            del (table.film or [])[frames:]
            table.say(f"{card.name or 'Rule card'}: nothing happens this time.")

    # ---- Cards look at little, so fewer moves are listed and more answers reused ----

    @cached_property
    def suits_matter(self) -> bool:  # type: ignore[override]
        return len(set(self._kinds.values())) > 13

    @cached_property
    def _kinds(self) -> dict[Card, Hashable]:
        if super().suits_matter:
            return {card: card for card in new_deck()}
        kinds = {c: (c.rank, *[_seen_as(rule, c) for rule in self.rule_cards]) for c in new_deck()}
        places = {kind: place for place, kind in enumerate(kinds.values())}
        return {card: places[kind] for card, kind in kinds.items()}

    @cached_property
    def _heard(self) -> dict[str, set[Card]]:
        heard = super()._heard
        if not super().clauses():
            for when, cards in heard.items():
                rules = [r for r in self.rule_cards if r.when == when and EFFECTS[r.then].call]
                cards &= {card for card in cards if any(rule.names(card) for rule in rules)}
        return heard

    @cached_property
    def _about(self) -> set[str]:
        """What the conditions look at. Somebody's own clauses may look at anything."""
        if super().clauses():
            return {"seat", *(condition.about for condition in CONDITIONS.values())}
        return {about for card in self.rule_cards for about in card.about}

    def _standing(self, seat: int, hand: int, score: int) -> tuple[int, int, int]:
        about = self._about
        return (
            seat if "seat" in about else 0,
            hand if "few cards" in about or "many cards" in about else 0,
            score if "score" in about else 0,
        )


class WindowCards(ReadsCards[WindowTable], WindowEffects):
    @cached_property
    def deadlock_holds(self) -> bool:  # type: ignore[override]
        return Change.DEADLOCK not in self.changes

    @cached_property
    def _tracks_targets(self) -> bool:  # type: ignore[override]
        return "target" in self._about


class RushCards(ReadsCards[RushTable], RushEffects):
    pass


def _tell(number: int, line: str, table: Any, moment: Moment) -> None:
    table.tell(event("rule_card", moment.player, moment.card, None, moment.exit, number, line))


def _seen_as(rule: "RuleCard", card: Card) -> Hashable:
    """What a rule card can tell of the suit of a card in a hand."""
    about = rule.about
    is_named = "suit" in about and rule.when != "score" and rule.names(card)
    matching = {"same_suit": card.suit, "same_colour": COLOURS[card.suit]}
    return is_named, matching.get(about.get("match", ""))
