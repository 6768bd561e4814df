"""The named house rules. Each is a mix-in: a class that replaces a few of a game's methods.

Saves name these rules, so what each one does can never change. See docs/house-rules.md.
"""

from collections.abc import Iterable
from typing import Any

from cardlib.deck import Card, Hand, by_rank
from cardlib.games.actions import Action, Escape, Lay
from cardlib.games.base import Game
from cardlib.games.changes import Change
from cardlib.games.rule import CLASHES, NAMED_RULES
from cardlib.games.rush import RushHour, RushTable
from cardlib.games.view import View
from cardlib.games.window import BathroomWindow, Ranks, WindowTable


class MiddleAnswer(BathroomWindow):
    """The answer card may lie anywhere in the straight."""

    changes = {Change.RUNS}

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

    changes = {Change.TURN_ORDER}

    def next_knocker(self, table: WindowTable, knocker: int, target: int) -> int:
        return target


class SuitedStraights(BathroomWindow):
    """A straight must be all of one suit."""

    changes = {Change.ESCAPES}

    def escapes(self, hand: Hand, knock: Card) -> Iterable[Escape]:
        found: list[Escape] = []
        for suit in [card.suit for card in hand if card.rank == knock.rank]:
            one_suit = tuple([card for card in hand if card.suit == suit])
            found += [each for each in super().escapes(one_suit, knock) if each not in found]
        return found

    def why_not(self, view: View, action: Action) -> str:
        if isinstance(action, Escape) and len(action.cards) > 1:
            return super().why_not(view, action) or "A straight must be all of one suit."
        return super().why_not(view, action)


class Reverse(BathroomWindow):
    """Each window turns the order of play round."""

    changes = {Change.TURN_ORDER}

    def escape(self, table: WindowTable, knock: Card, action: Escape) -> None:
        super().escape(table, knock, action)
        if len(action.cards) > 1:
            table.remember("reversed", not table.memory.get("reversed"))
            table.say("{seat}'s window turns the order of play round.", table.to_move)

    def next_knocker(self, table: WindowTable, knocker: int, target: int) -> int:
        step = super().next_knocker(table, knocker, target) - knocker
        return (knocker - step if self._mirrors_order(table) else knocker + step) % self.players

    def _mirrors_order(self, table: WindowTable) -> bool:
        return bool(table.memory.get("reversed"))

    def reminder(self, view: View, seat: int) -> str:
        turned = view.memory.get("reversed") and seat == view.to_move
        return "play goes right" if turned else super().reminder(view, seat)


class Duel(BathroomWindow):
    """Knock again after a surrender. The game's first escape is six cards at most."""

    changes = {Change.TURN_ORDER, Change.ALTERNATION, Change.DEADLOCK, Change.ESCAPE_LIMIT}
    longest_first_escape = 6

    def next_knocker(self, table: WindowTable, knocker: int, target: int) -> int:
        if table.surrenders and table.hands[knocker]:
            table.say("{seat} knocks again.", knocker)
            return knocker
        return super().next_knocker(table, knocker, target)

    def escape_limit(self, table: WindowTable | View) -> int:
        return super().escape_limit(table) if self.any_gone(table) else self.longest_first_escape

    def why_not(self, view: View, action: Action) -> str:
        most = self.longest_first_escape
        if isinstance(action, Escape) and len(action.cards) > most and not self.any_gone(view):
            return f"The game's first escape is {most} cards at most."
        return super().why_not(view, action)


class ExitCloses(RushHour):
    """An exit that scores is replaced from the pile."""

    changes = {Change.CARDS, Change.HIDDEN_CARDS}

    def declare(self, table: RushTable, seat: int, driver: Card, exit: int) -> None:
        super().declare(table, seat, driver, exit)
        if self.can_draw(table):
            table.say("The exit that {seat} took closes.", seat)
            table.open_exit(exit, table.draw())


class DoubleFaces(RushHour):
    """A jack, queen or king driver is worth two points."""

    changes = {Change.SCORING}

    def points(self, driver: Card) -> int:
        return super().points(driver) * (2 if driver.is_face else 1)


class Signal(Action):
    """Show the card that you may lay on your next turn."""

    card: Card


class SignalFirst(RushHour):
    """End each turn by showing a card. Next turn, it is the only one that you may lay."""

    changes = {
        Change.MOVES,
        Change.HIDDEN_CARDS,
        Change.TURN_ORDER,
        Change.ALTERNATION,
        Change.ENDING,
    }

    def actions(self, table: RushTable) -> Iterable[Action]:
        if ("signal", table.to_move) in table.memory:
            return super().actions(table)
        return map(Signal.of, by_rank(table.hands[table.to_move]).values())

    def playable(self, table: RushTable) -> Hand:
        rank = table.memory["signal", table.to_move].rank
        return tuple([card for card in super().playable(table) if card.rank == rank])

    def perform(self, table: RushTable, action: Action) -> None:
        if isinstance(action, Signal):
            table.remember(("signal", table.to_move), action.card)
            table.say("{seat} signals {card}.", table.to_move, action.card)
            table.to_move = self.next_seat(table)
        else:
            table.forget(("signal", table.to_move))
            super().perform(table, action)

    def next_seat(self, table: RushTable) -> int:
        has_signalled = ("signal", table.to_move) in table.memory
        return super().next_seat(table) if has_signalled else table.to_move

    def is_gridlock(self, table: RushTable) -> bool:
        return table.passes >= 2 * self.players  # passing is how you change your signal

    def deal_round(self, table: RushTable) -> None:
        table.forget(*[("signal", seat) for seat in range(self.players)])
        super().deal_round(table)

    def shown_cards(self, view: View, seat: int) -> Hand:
        card = view.memory.get(("signal", seat))
        return (card,) if card else super().shown_cards(view, seat)

    def reminder(self, view: View, seat: int) -> str:
        card = view.memory.get(("signal", seat))
        return f"signals {card}" if card else super().reminder(view, seat)

    def why_not(self, view: View, action: Action) -> str:
        card = view.memory.get(("signal", view.seat))
        if not card:
            return "Signal a card for your next turn."
        if isinstance(action, Signal) or (
            isinstance(action, Lay) and action.card.rank != card.rank
        ):
            return f"You signalled {card}, so lay that or pass."
        return super().why_not(view, action)


class Detour(RushHour):
    """With no card that fits, you may lay one that is within two ranks of an exit."""

    changes = {Change.DETOURS}

    def lays(self, table: RushTable) -> Iterable[Lay]:
        if usual := tuple(super().lays(table)):
            return usual
        held = by_rank(self.playable(table))
        detours = []
        for exit, top in enumerate(table.exits):
            reach: set[int] = set()
            for step in self.neighbours(top.rank):
                reach.update(self.neighbours(step))
            for rank in held:
                if rank in reach:
                    detours.append(Lay.of(held[rank], exit))
        return detours

    def why_not(self, view: View, action: Action) -> str:
        rule = "A card must be one rank from its exit, or within two when you have no such card."
        return super().why_not(view, action) or (rule if isinstance(action, Lay) else "")


GAMES: dict[str, type[Game[Any]]] = {"window": BathroomWindow, "rush": RushHour}

# To add a rule, write its class above and name it here.
NAMED_RULES |= {
    "middle_answer": MiddleAnswer,
    "target_leads": TargetLeads,
    "suited_straights": SuitedStraights,
    "reverse": Reverse,
    "duel": Duel,
    "exit_closes": ExitCloses,
    "double_faces": DoubleFaces,
    "signal_first": SignalFirst,
    "detour": Detour,
}
CLASHES |= {
    ("target_leads", "reverse"): "when the target knocks next, there is no order to turn round",
    ("target_leads", "duel"): "they disagree about who knocks after a surrender",
}
