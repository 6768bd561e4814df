"""The named house rules. Each is a mix-in: a class that replaces a few of a game's methods.

Saves name these rules, so what each one does can never change. See docs/house-rules.md.
"""

from collections.abc import Iterable

from cardlib.deck import Card, Hand, by_rank
from cardlib.games.actions import Action, Escape, Lay
from cardlib.games.base import CLASHES, NAMED_RULES
from cardlib.games.rush import RushHour, RushTable
from cardlib.games.view import View
from cardlib.games.window import BathroomWindow, Ranks, WindowTable


class MiddleAnswer(BathroomWindow):
    """The answer card may lie anywhere in the straight."""

    def straights(self, answer: int) -> Iterable[Ranks]:
        found = {frozenset(run): run for run in super().straights(answer)}
        for end in range(self.ranks, 0, -1):
            for run in super().straights(end):
                if answer in run:  # the answer card still goes down last
                    others = [rank for rank in run if rank != answer]
                    found.setdefault(frozenset(run), (*others, answer))
        return found.values()

    def same_move(self, listed: Action, asked: Action) -> bool:
        if isinstance(listed, Escape) and isinstance(asked, Escape):
            return Escape(tuple(sorted(listed.cards))) == Escape(tuple(sorted(asked.cards)))
        return super().same_move(listed, asked)


class TargetLeads(BathroomWindow):
    """Whoever was knocked on knocks next."""

    def next_knocker(self, table: WindowTable, knocker: int, target: int) -> int:
        return target


class SuitedStraights(BathroomWindow):
    """A straight must be all of one suit."""

    def escapes(self, hand: Hand, knock: Card) -> Iterable[Escape]:
        found: list[Escape] = []
        for suit in [card.suit for card in hand if card.rank == knock.rank]:
            one_suit = tuple([card for card in hand if card.suit == suit])
            found += [each for each in super().escapes(one_suit, knock) if each not in found]
        return found

    def why_not(self, view: View, action: Action) -> str:
        if isinstance(action, Escape) and len(action.cards) > 1:
            return "A straight must be all of one suit."
        return super().why_not(view, action)


class Reverse(BathroomWindow):
    """Each window turns the order of play round."""

    def escape(self, table: WindowTable, knock: Card, action: Escape) -> None:
        super().escape(table, knock, action)
        if len(action.cards) > 1:
            table.remember("reversed", not table.memory.get("reversed"))
            table.say("{seat}'s window turns the order of play round.", table.to_move)

    def next_knocker(self, table: WindowTable, knocker: int, target: int) -> int:
        if table.memory.get("reversed"):
            return (knocker - 1) % self.players
        return super().next_knocker(table, knocker, target)

    def reminder(self, view: View, seat: int) -> str:
        turned = view.memory.get("reversed") and seat == view.to_move
        return "play goes right" if turned else super().reminder(view, seat)


class Duel(BathroomWindow):
    """A second surrender in a row swaps the card for a blind one from the discards."""

    def surrender(self, table: WindowTable, knock: Card) -> None:
        super().surrender(table, knock)
        if table.surrenders > 1:
            seat = table.to_move
            table.take(seat, knock)
            table.discard(knock)
            if not table.pile:
                table.shuffle_in_discards()
            card = table.draw()
            table.give(seat, card)
            table.say("{seat} discards it, and draws {card}.", seat, card, secret=True)


class ExitCloses(RushHour):
    """An exit that scores is replaced from the pile."""

    def declare(self, table: RushTable, seat: int, driver: Card, exit: int) -> None:
        super().declare(table, seat, driver, exit)
        if self.can_draw(table):
            table.say("The exit that {seat} took closes.", seat)
            table.open_exit(exit, table.draw())


class DoubleFaces(RushHour):
    """A jack, queen or king driver is worth two points."""

    def points(self, driver: Card) -> int:
        return super().points(driver) * (2 if driver.is_face else 1)


class Signal(Action):
    """Show the card that you may lay on your next turn."""

    card: Card


class SignalFirst(RushHour):
    """End each turn by showing a card. Next turn, it is the only one that you may lay."""

    def actions(self, table: RushTable) -> Iterable[Action]:
        if ("signal", table.to_move) in table.memory:
            return super().actions(table)
        return map(Signal.of, by_rank(table.hands[table.to_move]).values())

    def playable(self, table: RushTable) -> Hand:
        return (table.memory["signal", table.to_move],)

    def perform(self, table: RushTable, action: Action) -> None:
        seat, this_round = table.to_move, table.round
        if isinstance(action, Signal):
            table.remember(("signal", seat), action.card)
            table.say("{seat} signals {card}.", seat, action.card)
            table.to_move = self.next_seat(table)
        else:
            table.forget(("signal", seat))
            super().perform(table, action)
            if table.round == this_round:
                table.to_move = seat  # who now signals
            else:
                table.forget(*[("signal", each) for each in range(self.players)])

    def is_gridlock(self, table: RushTable) -> bool:
        return table.passes >= 2 * self.players  # a pass is the way to change your signal

    def reminder(self, view: View, seat: int) -> str:
        card = view.memory.get(("signal", seat))
        return f"signals {card}" if card else super().reminder(view, seat)


class Detour(RushHour):
    """A player with no card that fits may lay any card on any exit."""

    def lays(self, table: RushTable) -> Iterable[Lay]:
        held = by_rank(self.playable(table)).values()
        usual = list(super().lays(table))
        return usual or [Lay.of(card, exit) for exit in range(self.exits) for card in held]


NAMED_RULES.update(
    middle_answer=MiddleAnswer,
    target_leads=TargetLeads,
    suited_straights=SuitedStraights,
    reverse=Reverse,
    duel=Duel,
    exit_closes=ExitCloses,
    double_faces=DoubleFaces,
    signal_first=SignalFirst,
    detour=Detour,
)
CLASHES[TargetLeads, Reverse] = (
    "when the target knocks next, there is no order of play to turn round"
)
