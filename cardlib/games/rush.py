"""Rush Hour. R1 to R13 are the rules in docs/rules.md."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from reprlib import repr as brief
from typing import Any, ClassVar

from cardlib.chance import RESHUFFLE, Chance
from cardlib.deck import SUITLESS, Card, Hand, Typed, cards, in_order, new_deck
from cardlib.errors import BadInput, counted, in_words, whole_number
from cardlib.games.actions import Action, Lay, Pass
from cardlib.games.base import Game, Start
from cardlib.games.events import event
from cardlib.games.options import option
from cardlib.games.positions import from_deck, one_a_seat
from cardlib.games.rush_table import RushTable as RushTable
from cardlib.games.rush_table import RushView as RushView
from cardlib.games.state import State
from cardlib.games.table import changed

ACES = {"low": "next to the 2", "high": "next to the king", "wrap": "next to both"}
EMPTY_PILE = {
    "wait": "play on with no driver",
    "end_round": "end the round",
    "recycle": "reuse the covered cards",
}
_PASS = Pass()


@dataclass(frozen=True, repr=False)
class RushHour(Game[RushTable]):
    """Nudge the exits toward your secret driver, while everyone else nudges them toward theirs.

    This makes the game, which is its rules. `deal` or `position` then gives a state to play from.

    Arguments:
        players: how many sit at the table, from 2 to 4.
        rounds: how many rounds the points add up over.
        aces: whether an ace is next to the 2 ("low"), the king ("high") or both ("wrap").
        must_play: whether a player who can lay a card has to.
        empty_pile: what follows when no driver is left to draw: "wait", "end_round" or "recycle".
        exits: how many cards lie face up.
        hand_size: how many cards each player is dealt.

    >>> state = RushHour(players=2, exits=2).position(["8 2", "4"], drivers="8 K", exits="9 5")
    >>> state.apply(Lay("8", exit=0)).scores[0] > 0
    True
    """

    players: int = option(3, "Players", "How many people sit at the table.", low=2, high=4)
    rounds: int = option(
        3, "Rounds", "Points add up over the rounds.", low=1, high=100, offered=range(1, 11)
    )
    aces: str = option("low", "Aces", "Which cards an ace is next to.", choices=ACES)
    must_play: bool = option(False, "Must play", "You may pass only when you have no card to lay.")
    empty_pile: str = option(
        "wait", "When the pile runs out", "What happens with no driver to draw.", choices=EMPTY_PILE
    )
    exits: int = option(
        6, "Exits", "How many cards lie face up.", low=1, high=48, offered=range(1, 13)
    )
    hand_size: int = option(
        9, "Cards each", "How many each player is dealt.", low=1, high=24, offered=range(1, 16)
    )

    title: ClassVar[str] = "Rush Hour"
    short_name: ClassVar[str] = "rush"
    table_class: ClassVar[type[RushTable]] = RushTable

    def __post_init__(self) -> None:
        super().__post_init__()
        needed = self.players * (self.hand_size + 1) + self.exits
        if needed > len(self.deck()):
            raise BadInput(
                f"{self.players} drivers, {self.exits} exits and hands of {self.hand_size} take "
                f"{needed} cards, but the deck has {len(self.deck())}: lower exits or hand_size."
            )

    def position(
        self,
        hands: Sequence[Typed],
        drivers: Typed | Sequence[Typed | None],
        exits: Typed,
        pile: Typed | None = None,
        to_move: int = 0,
        seed: int = 0,
    ) -> State:
        """Return a first round with typed `hands` and `drivers`, one a seat, and `exits`.

        `pile` has its top card first. Without it, the unused cards are shuffled into one by `seed`.
        Seat `to_move` plays first.

        >>> RushHour(players=2, exits=2).position(["8 2", "4"], "8 K", "9 5").scores
        (0, 0)
        """
        listed = drivers if isinstance(drivers, list | tuple) else cards(drivers)  # type: ignore[arg-type]
        each_driver = one_a_seat("drivers", listed, self.players)
        if any(len(driver) > 1 for driver in each_driver):
            raise BadInput("Each seat has one driver, or None.")
        if len(exits := cards(exits)) != self.exits:
            raise BadInput(f"This game has {counted(self.exits, 'exit')}, not {len(exits)}.")
        groups = [exits, *one_a_seat("hands", hands, self.players), *each_driver]
        (shown, *seats, stack), _ = from_deck(self.deck(), [*groups, () if pile is None else pile])
        typed = {
            "hands": seats[: self.players],
            "drivers": seats[self.players :],
            "exits": shown,
            "pile": None if pile is None else stack,
            "to_move": whole_number("to_move", to_move, 0, self.players - 1),
        }
        return self._begin(seed, 0, typed)

    # ---- The rules ----

    def deal_round(self, table: RushTable) -> None:
        """A secret driver each, then the exits, then the hands. The rest is the pile (R1)."""
        for seat in range(self.players):
            self.draw_driver(table, seat)
        for exit in range(self.exits):
            card = table.draw()
            table.exits += (card,)
            table.tell(event("exit", card=card, exit=exit))
        table.deal(self.hand_size)

    def actions(self, table: RushTable) -> Iterable[Action]:
        """Lay a card, or pass (R3, R9)."""
        lays = [*self.lays(table)]
        return tuple(lays) if self.must_play and lays else (*lays, _PASS)

    def lays(self, table: RushTable) -> Iterable[Lay]:
        """Each card that you can lay, exit by exit (R3)."""
        held: list[Card | None] = [None] * 14
        for card in self.playable(table):
            held[card.rank] = card
        lays, fits, lay_on = [], self._neighbours_of, _every_lay(len(table.exits))
        for exit, top in enumerate(table.exits):
            for rank in fits[top.rank]:
                if (fitting := held[rank]) is not None:
                    lays.append(lay_on[exit][fitting])
        return lays

    def playable(self, table: RushTable) -> Hand:
        """You may lay any card of your hand (R3)."""
        return table.hands[table.to_move]

    def neighbours(self, rank: int) -> Iterable[int]:
        """The ranks that can be laid on this one: one below and one above (R3, R4)."""
        return _neighbours(rank, self.aces)

    def perform(self, table: RushTable, action: Action) -> None:
        """Carry out a lay or a pass, and end the turn."""
        if isinstance(action, Lay):
            self.lay(table, action)
        elif isinstance(action, Pass):
            table.passes += 1
            table.tell(event("pass", table.to_move))
        self.end_turn(table)

    def lay(self, table: RushTable, action: Lay) -> None:
        """The card becomes that exit (R3)."""
        seat, card, exit = table.to_move, action.card, action.exit
        table.take(seat, card)
        table.cover(exit, card)
        table.passes = 0
        table.tell(event("lay", seat, card, None, exit))

    def end_turn(self, table: RushTable) -> None:
        """Score every match, then move on to the next seat or the next round (R11)."""
        table.turns += 1
        self.declare_all(table)
        self._move_on(table)

    def next_seat(self, table: RushTable) -> int:
        """The turn moves left (R13)."""
        return self._seat_after(table, table.to_move)

    def declare_all(self, table: RushTable) -> None:
        """Starting with whoever just played, each declares while their driver matches (R7)."""
        seat = table.to_move
        while match := self.next_match(table, seat):
            seat, driver = match
            self.declare(table, seat, driver, self.matching_exit(table, driver))
            self.draw_driver(table, seat)

    def next_match(self, table: RushTable, first: int) -> tuple[int, Card] | None:
        """The nearest seat, leftward from `first`, whose driver's rank is on an exit (R6)."""
        showing, drivers = [False] * 14, table.drivers
        for top in table.exits:
            showing[top.rank] = True
        for seat in self._leftward[first]:
            driver = drivers[seat]
            if driver is not None and showing[driver.rank]:
                return seat, driver
        return None

    def matching_exit(self, table: RushTable, driver: Card) -> int:
        """The exit that a matching driver takes: the first with its rank."""
        return [top.rank for top in table.exits].index(driver.rank)

    def declare(self, table: RushTable, seat: int, driver: Card, exit: int) -> None:
        """Show the driver and keep it as a point. The exit stays where it is (R5, R6)."""
        points = self.points(driver)
        table.drivers = changed(table.drivers, seat, None)
        table.scores = changed(table.scores, seat, table.scores[seat] + points)
        table.discard(driver)
        table.tell(event("declare", seat, driver, exit=exit, number=points))

    def points(self, driver: Card) -> int:
        """What a declared driver is worth (R5)."""
        return 1

    def draw_driver(self, table: RushTable, seat: int) -> None:
        """Take a new secret driver, if the pile has one (R5, R8)."""
        if self.can_draw(table):
            driver = table.draw()
            table.drivers = changed(table.drivers, seat, driver)
            table.tell(event("driver", seat, driver, secret=True))
        else:
            table.draw_failed = True
            table.tell(event("no_driver", seat))

    def can_draw(self, table: RushTable) -> bool:
        """Is there a card to draw? Under "recycle", an empty pile is first made anew."""
        if not table.pile and table.covered and self.empty_pile == "recycle":
            self.recycle(table)
        return bool(table.pile)

    def recycle(self, table: RushTable) -> None:
        """Shuffle the covered exit cards into a new pile."""
        pile = list(table.covered)
        Chance(table.seed, table.number, RESHUFFLE, table.round, table.reshuffles).shuffle(pile)
        table.pile, table.covered = tuple(pile), ()
        table.reshuffles += 1
        table.tell(event("recycle", number=len(pile)))

    def round_ending(self, table: RushTable) -> str | None:
        """How the round has ended, or None if it goes on (R10, R11)."""
        if not all(table.hands):
            return "out"
        if table.draw_failed and self.empty_pile == "end_round":
            return "no_drivers"
        return "gridlock" if self.is_gridlock(table) else None

    def is_gridlock(self, table: RushTable) -> bool:
        """Everyone has passed in a row (R11)."""
        return table.passes >= self.players

    def winners(self, table: RushTable) -> Iterable[int]:
        """The most points in total; equal scores share the win (R12, R13)."""
        return [seat for seat, score in enumerate(table.scores) if score == max(table.scores)]

    # ---- Behind the rules ----

    @cached_property
    def _neighbours_of(self) -> list[tuple[int, ...]]:
        return [
            (),
            *(tuple(r for r in self.neighbours(rank) if r in SUITLESS) for rank in SUITLESS),
        ]

    @cached_property
    def _leftward(self) -> list[list[int]]:
        """From each seat, all the seats in their order of play."""
        seats = range(self.players)
        return [[(first + step) % self.players for step in seats] for first in seats]

    def _move_on(self, table: RushTable) -> None:
        if ending := self.round_ending(table):
            self._end_round(table, ending)
        else:
            table.to_move = self.next_seat(table)

    def _open_round(self, table: RushTable) -> None:
        if ending := self.round_ending(table):  # a round can end at its deal
            self._end_round(table, ending)

    def _end_round(self, table: RushTable, ending: str) -> None:
        table.round_endings += (ending,)
        table.tell(event("round_over", number=table.round, text=ending))
        if table.round + 1 == self.rounds:
            self._end_game(table, ending)
        else:
            table.round += 1
            self._new_round(table)
            self.declare_all(table)
            self._open_round(table)

    def _end_game(self, table: RushTable, ending: str) -> None:
        table.ending, table.winners = ending, tuple(sorted(self.winners(table)))
        table.tell(event("game_over", text=ending))

    def _new_round(self, table: RushTable) -> None:
        table.hands, table.drivers = ((),) * self.players, (None,) * self.players
        table.exits = table.covered = table.gone = ()
        table.passes, table.reshuffles, table.draw_failed = 0, 0, False
        table.pile = self.shuffled(self.deck(), table, table.round)
        table.to_move = table.round % self.players
        table.tell(event("shuffle", number=table.round))
        self.deal_round(table)

    def _table_at(self, start: Start, film: list[Any] | None = None) -> RushTable:
        scores, seed, number = (0,) * self.players, start.seed, start.number
        table = RushTable(hands=(), drivers=(), scores=scores, seed=seed, number=number, film=film)
        if typed := start.position:
            table.hands, table.exits = tuple(map(in_order, typed["hands"])), typed["exits"]
            table.drivers = tuple(driver[0] if driver else None for driver in typed["drivers"])
            table.pile, table.to_move = typed["pile"] or (), typed["to_move"]
            _, table.gone = from_deck(self.deck(), [table.all_cards()])
            if typed["pile"] is None:
                table.pile, table.gone = self.shuffled(table.gone, table), ()
            table.tell(event("position"))
            for exit, card in enumerate(table.exits):
                table.tell(event("exit", card=card, exit=exit))
        else:
            self._new_round(table)
        self.declare_all(table)
        self._open_round(table)
        return table

    def refusal(self, view: RushView, action: Action) -> str:
        if isinstance(action, Lay) and action.exit not in range(self.exits):
            return f"There is no exit {brief(action.exit)}: in code they are 0 to {self.exits - 1}."
        if self.why_not(view, action):
            return super().refusal(view, action)
        if isinstance(action, Pass) and self.must_play:
            return "You must play: you can pass only when you have no card to lay."
        if isinstance(action, Lay):
            top = view.exits[int(action.exit)]
            fits = [SUITLESS[rank] for rank in self._neighbours_of[top.rank]]
            if fits and SUITLESS[action.card.rank] not in fits:
                return f"{action.card} can't go on {top}, which takes only {in_words(fits, 'or')}."
        return super().refusal(view, action)


@cache  # making the moves anew each turn would take most of its time
def _every_lay(exits: int) -> list[dict[Card, Lay]]:
    """For each exit, the lay of each card on it."""
    deck = (*new_deck(), *SUITLESS.values())
    return [{card: Lay(card, exit) for card in deck} for exit in range(exits)]


@cache
def _neighbours(rank: int, aces: str) -> tuple[int, ...]:
    low = list(range(1, 14))
    line = {"low": low, "high": [*low[1:], 1], "wrap": [*low, 1]}[aces]
    pairs = set(pairwise(line))
    return tuple(other for other in low if (rank, other) in pairs or (other, rank) in pairs)
