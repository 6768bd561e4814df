"""What a rule card can do in both games: one short method for each effect."""

from collections.abc import Iterable

from cardlib.errors import counted
from cardlib.games.base import AnyTable
from cardlib.games.caches import event, leftward
from cardlib.games.house.rule_cards.clauses import Clauses
from cardlib.games.house.rule_cards.moves import (
    AGAIN,
    BACKWARDS,
    NEW_SKIPS,
    OWED,
    SKIPS,
    WON,
    Debt,
)
from cardlib.games.house.rule_cards.words import Moment
from cardlib.games.table import changed
from cardlib.games.view import View


class Effects(Clauses[AnyTable]):
    # ---- What happens ----

    def again(self, table: AnyTable, seat: int) -> None:
        """The seat takes the next turn, and play goes on from there."""
        table.remember(AGAIN, seat)

    def skip(self, table: AnyTable, seat: int, turns: int) -> None:
        """The seat misses its next turns."""
        skips = table.memory.get(NEW_SKIPS, (0,) * self.players)
        table.remember(NEW_SKIPS, changed(skips, seat, skips[seat] + turns))

    def reverse(self, table: AnyTable) -> None:
        """The order of play turns round."""
        if BACKWARDS in table.memory:
            table.forget(BACKWARDS)
        else:
            table.remember(BACKWARDS, True)

    def draw(self, table: AnyTable, seat: int, cards: int) -> None:
        """The seat draws in secret, for as long as there are cards to draw."""
        for _ in range(cards):
            if not self._stock_pile(table):
                table.say("There is nothing left to draw.")
                return
            table.give(seat, card := table.draw())
            table.tell(event("draw", seat, card, text="{seat} picks up {card}.", secret=True))
            self._cards_moved(table)

    def discard(self, table: AnyTable, seat: int, cards: int) -> None:
        """The seat chooses cards to put out of play, before any later clause takes effect."""
        self._owe(table, Debt(seat, min(cards, len(table.hands[seat]))))

    def give(self, table: AnyTable, seat: int, receiver: int, cards: int) -> None:
        """The seat chooses cards to hand over, before any later clause takes effect."""
        if receiver != seat:
            self._owe(table, Debt(seat, min(cards, len(table.hands[seat])), receiver))

    def swap_hands(self, table: AnyTable, seat: int, other: int) -> None:
        """Two seats exchange all their cards."""
        if seat != other:
            self._exchange(table, seat, other)
            size, line = len(table.hands[seat]), "{seat} takes {cards} from {target}."
            table.tell(event("swap", seat, target=other, number=size, text=line))
            self._cards_moved(table, between_hands=True)

    def win(self, table: AnyTable, seat: int) -> None:
        """The seat wins, and the game ends there."""
        table.remember(WON, frozenset({*table.memory.get(WON, ()), seat}))

    # ---- Who it happens to ----

    def next_player(self, table: AnyTable) -> int:
        """Who would take the next turn. A skip handed out in this turn does not count yet."""
        seat = table.memory[AGAIN] if AGAIN in table.memory else self._usual_next(table)
        return self._past_skips(table, seat, list(table.memory.get(SKIPS, ())))[-1]

    def others(self, seat: int) -> Iterable[int]:
        """Everyone else, starting on the seat's left."""
        return leftward(seat, self.players)[1:]

    def everyone(self, table: AnyTable, first: int) -> list[int]:
        """All the players, leftward from `first`."""
        return list(leftward(first, self.players))

    def fewest(self, table: AnyTable, first: int) -> list[int]:
        """The players who hold the fewest cards, leftward from `first`."""
        size = min(map(len, table.hands))
        return [seat for seat in self.everyone(table, first) if len(table.hands[seat]) == size]

    def most(self, table: AnyTable, first: int) -> list[int]:
        """The players who hold the most cards, leftward from `first`."""
        size = max(map(len, table.hands))
        return [seat for seat in self.everyone(table, first) if len(table.hands[seat]) == size]

    def receiver(self, table: AnyTable, moment: Moment) -> int:
        """Who the player gives to: the other, or else the next seat."""
        if moment.other is None or moment.other == moment.player:
            return self.seat_following(table, moment.player)
        return moment.other

    def seat_following(self, table: AnyTable, seat: int) -> int:
        """The next seat in the order of play. A view will do for the table."""
        after = self._seat_after(table, seat)
        return (2 * seat - after) % self.players if self._mirrors_order(table) else after

    # ---- Behind the effects ----

    def winners(self, table: AnyTable) -> Iterable[int]:
        return table.memory[WON] if WON in table.memory else super().winners(table)  # type: ignore[misc, no-any-return]

    def reminder(self, view: View, seat: int) -> str:
        words = [super().reminder(view, seat)]
        if BACKWARDS in view.memory and seat == view.to_move:
            # Two reversals undo each other, and so do their reminders.
            words = [] if self._mirrors_order(view) else [*words, "play goes right"]  # type: ignore[arg-type]
        if missed := sum(
            view.memory[key][seat] for key in (SKIPS, NEW_SKIPS) if key in view.memory
        ):
            words.append("misses a turn" if missed == 1 else f"misses {missed} turns")
        for debt in view.memory.get(OWED, ()):
            if debt.seat == seat:
                verb = "discard" if debt.receiver is None else "give"
                words.append(f"must {verb} {counted(debt.cards, 'card')}")
        return ", ".join(filter(None, words))

    def _stock_pile(self, table: AnyTable) -> bool:
        """Make the pile anew if it is empty and the rules allow. Is there a card to draw?"""
        raise NotImplementedError

    def _usual_next(self, table: AnyTable) -> int:
        raise NotImplementedError

    def _exchange(self, table: AnyTable, seat: int, other: int) -> None:
        hands = table.hands
        table.hands = changed(changed(hands, seat, hands[other]), other, hands[seat])

    def _owe(self, table: AnyTable, debt: Debt) -> None:
        if debt.cards:
            table.remember(OWED, (*table.memory.get(OWED, ()), debt))

    def _seat_after(self, table: AnyTable, seat: int) -> int:
        after = super()._seat_after(table, seat)
        return (2 * seat - after) % self.players if BACKWARDS in table.memory else after

    def _pass_turn(self, table: AnyTable, usual: int) -> int:
        """Who really takes the next turn, spending the `again` and the skips that decide it."""
        memory = table.memory
        if AGAIN not in memory and SKIPS not in memory and NEW_SKIPS not in memory:
            return usual
        none = (0,) * self.players
        skips = list(
            map(sum, zip(memory.get(SKIPS, none), memory.get(NEW_SKIPS, none), strict=True))
        )
        *missing, seat = self._past_skips(table, memory.get(AGAIN, usual), skips)
        table.forget(AGAIN, SKIPS, NEW_SKIPS)
        if any(skips):
            table.remember(SKIPS, tuple(skips))
        for each in missing:
            table.say("{seat} sits this turn out.", each)
        return seat

    def _past_skips(self, table: AnyTable, seat: int, skips: list[int]) -> list[int]:
        """The seats that the turn comes to, ending with the first that has no skip to spend."""
        seats = [seat]
        while skips and skips[seats[-1]]:
            skips[seats[-1]] -= 1
            seats.append(self.seat_following(table, seats[-1]))
        return seats
