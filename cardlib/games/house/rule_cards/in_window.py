"""Clauses in Out the Bathroom Window."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from cardlib.chance import RESHUFFLE, Chance
from cardlib.deck import Card, in_order
from cardlib.games.actions import Action, Escape, Knock, Surrender
from cardlib.games.changes import Change
from cardlib.games.events import event
from cardlib.games.house.rule_cards.clauses import Clauses
from cardlib.games.house.rule_cards.moves import (
    AGAIN,
    JAMMED,
    STREAKS,
    WAITING,
    WON,
    Choose,
)
from cardlib.games.house.rule_cards.shortcuts import Memo, memo
from cardlib.games.house.rule_cards.words import Moment
from cardlib.games.table import changed
from cardlib.games.view import View
from cardlib.games.window import BathroomWindow, WindowTable, every_knock

MOST_TURNS = 1_000
LAST_TARGET, RESHUFFLES = "last knocked on by", "times the discards were shuffled"


class WindowEffects(Clauses[WindowTable], BathroomWindow):
    """The base of a class that does what rule cards do in Out the Bathroom Window.

    List each `Clause` in `clauses`, and call effects such as `draw` and `skip` from them.
    `as_python` writes such a class from any cards, and docs/rule-cards.md explains it.
    Its options are `BathroomWindow`'s: players, decks, aces, min_straight, ranks, hand_size and
    stall_limit.

    >>> from cardlib.games import Clause
    >>> class Backwards(WindowEffects):
    ...     def clauses(self):
    ...         return [Clause("knock", then=lambda table, moment: self.reverse(table))]
    >>> start = BathroomWindow(3).with_rules(Backwards).position(["5 6", "7", "8"])
    >>> start.apply(Knock("5", 1)).apply(Surrender()).to_move
    2
    """

    deadlock_holds = False  # True keeps W15 on for a class that has no `changes` line

    def moments(self, table: Any, action: Any, hand: int) -> Sequence[Moment]:
        seat, knock, kind = table.to_move, table.knock, type(action)
        if kind is Knock and not knock:
            return (_knocking(seat, hand, self.last_target(table), action.card, action.target),)
        if kind is Surrender and knock:
            return (Moment("surrender", seat, hand, 0, table.knocker, knock),)
        if kind is Escape and knock:
            length = len(action.cards)
            escape = self._escaping(seat, hand, table.knocker, knock, action.cards[-1], length)
            return (escape, escape._replace(when="window")) if length > 1 else (escape,)
        return (Moment("choice", seat, hand),) if kind is Choose else ()

    def _escaping(
        self, seat: int, hand: int, knocker: int | None, knock: Card, answer: Card, length: int
    ) -> Moment:
        gap = self._gaps[knock.rank][answer.rank]
        return Moment("escape", seat, hand, 0, knocker, answer, knock, None, length, gap=gap)

    def last_target(self, table: WindowTable | View) -> int | None:
        """Who the seat to move last knocked on."""
        return table.memory.get((LAST_TARGET, table.to_move))

    # ---- Listing moves ----

    def knocks(self, table: WindowTable) -> Iterable[Action]:
        if not self.suits_matter:
            return super().knocks(table)
        knocks, twins = list(super().knocks(table)), self._twins(table.hands[table.to_move])
        # Going by the knocks listed, a rule beneath that bars one bars its twins.
        listed = {(each.card.rank, each.target) for each in knocks if type(each) is Knock}
        more = [each for card in twins for each in every_knock(self.players, table.to_move)[card]]
        return knocks + [each for each in more if (each.card.rank, each.target) in listed]

    def responses(self, table: WindowTable, knock: Card) -> Iterable[Action]:
        moves, hand = list(super().responses(table, knock)), table.hands[table.to_move]
        if self.suits_matter and len(moves) > 1:
            answers = [card for card in hand if card.rank == knock.rank]
            if len({self._kinds[card] for card in answers}) > 1:
                moves += self._other_answers(table, knock, answers, moves)
        if self._allowing:
            is_wild = self._wild(self._standing(table.to_move, len(hand)), knock)
            wild = self._distinct(tuple(filter(is_wild, hand)))
            moves += [Escape.of((card,)) for card in wild if card.rank != knock.rank]
        return moves

    def _other_answers(
        self, table: WindowTable, knock: Card, answers: list[Card], listed: list[Action]
    ) -> list[Action]:
        """List again with each answer card in turn, so that other rules can judge its suit."""

        def effect(move: Action) -> tuple[Any, ...]:
            return move, *[self._kinds[card] for card in move.cards_used()[-1:]]

        seat, trial, found = table.to_move, table.copy(), {effect(move): move for move in listed}
        usual = len(found)
        for answer in answers:
            hand = [card for card in table.hands[seat] if card is answer or card not in answers]
            trial.hands = changed(table.hands, seat, tuple(hand))
            for move in super().responses(trial, knock):
                found.setdefault(effect(move), move)
        return list(found.values())[usual:]

    def _may_choose(self, table: WindowTable, usual: Sequence[Action]) -> bool:
        return not table.knock

    def _allowed(self, table: WindowTable, moves: Sequence[Any]) -> list[Action]:
        if table.knock and self._forbidding.keys() == {"knock"}:
            return list(moves)
        if table.knock:
            return super()._allowed(table, moves)
        seat, hand = table.to_move, len(table.hands[table.to_move])
        barred = self._barred(self._standing(seat, hand), self.last_target(table))
        return [
            move
            for move in moves
            if not (
                barred(move.card, move.target)
                if type(move) is Knock
                else self._forbidder(table, move, hand)
            )
        ]

    @cached_property
    def _barred(self) -> Memo:
        def is_barred(standing: Any, last_target: int | None, card: Card, target: int) -> bool:
            moment = _knocking(standing[0], standing[1], last_target, card, target)
            return any(clause.forbids(moment) for clause in self._forbidding.get("knock", ()))

        return memo(is_barred)

    @cached_property
    def _wild(self) -> Memo:
        def answers_alone(standing: Any, knock: Card, card: Card) -> bool:
            return bool(
                self._allower(self._escaping(standing[0], standing[1], None, knock, card, 1))
            )

        return memo(answers_alone)

    # ---- Taking effect ----

    def perform(self, table: WindowTable, action: Action) -> None:
        super().perform(table, action)
        if type(action) is Choose:
            table.knocker = table.to_move
            self.end_turn(table)

    def knock(self, table: WindowTable, action: Knock) -> None:
        seat = table.to_move
        if action.card in self._heard["knock"]:
            self._notice(table, self.moments(table, action, len(table.hands[seat]) - 1))
        if self._tracks_targets:
            table.remember((LAST_TARGET, seat), action.target)
        super().knock(table, action)

    def surrender(self, table: WindowTable, knock: Card) -> None:
        if knock in self._heard["surrender"]:
            hand = len(table.hands[table.to_move])
            self._notice(table, self.moments(table, Surrender.of(), hand + 1))
        super().surrender(table, knock)

    def escape(self, table: WindowTable, knock: Card, action: Escape) -> None:
        hand, length, answer = len(table.hands[table.to_move]), len(action.cards), action.cards[-1]
        if self._allowing and answer.rank != knock.rank:
            self._credit_allower(table, self.moments(table, action, hand)[0])
        if answer in self._heard["escape"] or (length > 1 and answer in self._heard["window"]):
            self._notice(table, self.moments(table, action, hand - length))
        if STREAKS in table.memory:
            table.forget(STREAKS)
        super().escape(table, knock, action)

    def end_turn(self, table: WindowTable) -> None:
        if WAITING not in table.memory or self._take_effect(table, "end_turn"):
            super().end_turn(table)

    def next_knocker(self, table: WindowTable, knocker: int, target: int) -> int:
        if AGAIN in table.memory or knocker == target:  # the second is a choice, with no target
            usual = self.seat_following(table, knocker)
        else:
            usual = super().next_knocker(table, knocker, target)
        is_over = WON in table.memory or not all(table.hands)
        return usual if is_over else self._pass_turn(table, usual)

    def ending(self, table: WindowTable) -> str | None:
        if WON in table.memory:
            return "rule_card"
        return super().ending(table) or ("stalled" if table.turns >= MOST_TURNS else None)

    def _check_end(self, table: WindowTable) -> None:
        may_jam = "jam" in self._listening and JAMMED not in table.memory
        if may_jam and WON not in table.memory and super().ending(table) in self.unfinished_endings:
            seat = table.to_move
            table.remember(JAMMED, seat)
            self._notice(table, [Moment("jam", seat, len(table.hands[seat]))])
            self._after_jam(table)
        else:
            super()._check_end(table)

    def _after_jam(self, table: WindowTable) -> None:
        """Play goes on if the jam cards changed the hands or the next knocker."""
        if not self._take_effect(table, "_after_jam"):
            return
        table.to_move = self._pass_turn(table, table.to_move)
        is_freed = table.memory[JAMMED] != table.to_move
        table.forget(JAMMED)
        if is_freed:
            table.surrenders = 0
        # A freed game gets its turn, even if that can only lead to another jam.
        if not (is_freed and table.turns < MOST_TURNS and self.ending(table) == "deadlock"):
            super()._check_end(table)

    def _is_deadlock(self, table: WindowTable) -> bool:
        if "jam" not in self._listening:
            return super()._is_deadlock(table)
        trial = table.copy()  # W15 may try some turns, in which no jam card must fire
        trial.remember(JAMMED, None)
        return super()._is_deadlock(trial)

    def _cards_moved(self, table: WindowTable, between_hands: bool = False) -> None:
        if JAMMED in table.memory:
            table.remember(JAMMED, None)

    def any_gone(self, table: WindowTable | View) -> bool:
        return RESHUFFLES in table.memory or super().any_gone(table)

    @cached_property
    def stops_at_deadlock(self) -> bool:
        vouched = self.deadlock_holds and not self.rule_cards
        return self.players == 2 and (vouched or Change.DEADLOCK not in self.changes)

    def _usual_next(self, table: WindowTable) -> int:
        assert table.knocker is not None
        if table.knocker == table.to_move:
            return self.seat_following(table, table.knocker)
        trial = table.copy()  # asking may tell an event, or spend a note
        trial.film, trial.memory = None, dict(table.memory)
        return super().next_knocker(trial, table.knocker, table.to_move)

    def _stock_pile(self, table: WindowTable) -> bool:
        if not table.pile and table.gone:
            # Not table.chance(), whose luck would change with the number of lines in the story.
            pile, times = list(in_order(table.gone)), table.memory.get(RESHUFFLES, 0)
            Chance(table.seed, table.number, RESHUFFLE, 0, times).shuffle(pile)
            table.pile, table.gone = tuple(pile), ()
            table.remember(RESHUFFLES, times + 1)
            line = "The discards are shuffled into a pile of {cards}."
            table.tell(event("reshuffle", number=len(pile), text=line))
        return bool(table.pile)

    def _exchange(self, table: WindowTable, seat: int, other: int) -> None:
        super()._exchange(table, seat, other)
        known = table.known
        table.known = changed(changed(known, seat, known[other]), other, known[seat])


def _knocking(seat: int, hand: int, last_target: int | None, card: Card, target: int) -> Moment:
    return Moment("knock", seat, hand, 0, target, card, None, None, 0, target == last_target)
