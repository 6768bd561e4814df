"""The closed list of words that a rule card is made of.

The menus, sentences, checks, engine, Python classes and bots all read these tables. Saves and
rules codes hold the words, so what each one means can never change. See docs/rule-cards.md.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from cardlib.deck import RANK_NAMES, RANK_SIGNS, SUIT_NAMES, Card
from cardlib.games.changes import Change

WINDOW, RUSH, BOTH = ("window",), ("rush",), ("window", "rush")


class Moment(NamedTuple):
    """Something that happened, or a move that might be made, as everyone at the table sees it."""

    when: str
    player: int
    hand: int  # how many cards the player holds
    score: int = 0
    other: int | None = None
    card: Card | None = None
    under: Card | None = None  # the card that it answers, covers or exits by
    exit: int | None = None
    length: int = 0  # of an escape
    same_target: bool = False
    gap: int = 0  # how many ranks apart the two cards are
    streak: int = 0  # how many such moments there have been in a row, with this one
    stuck: bool = False  # the player has nothing to lay
    own_card: bool = False  # the scorer laid the matching card this turn


class When(NamedTuple):
    label: str
    games: tuple[str, ...]
    verb: str  # what a player does
    card: str = ""  # how the sentence brings in the card that conditions look at
    under: str = ""  # and the card that it is compared with
    other: str = ""


_SAME_AS_KNOCK = "of the same {} as the knock"
WHENS = {
    "knock": When("a player knocks", WINDOW, "knock", "with {}", other="the target"),
    "surrender": When("a player surrenders", WINDOW, "surrender", "to {}", other="the knocker"),
    "escape": When("a player escapes", WINDOW, "escape", "with {}", _SAME_AS_KNOCK, "the knocker"),
    "window": When(
        "a player goes out the window",
        WINDOW,
        "go out the window",
        "finishing on {}",
        _SAME_AS_KNOCK,
        "the knocker",
    ),
    "lay": When("a player lays a card", RUSH, "lay", "{}", "on a card of the same {}"),
    "pass": When("a player passes", RUSH, "pass"),
    "stuck": When("a player has nothing to lay", RUSH, "pass with nothing to lay"),
    "score": When(
        "a player scores",
        RUSH,
        "score",
        "with {}",
        "at an exit of the same {}",
        "whoever played last",
    ),
    "round_end": When("a round ends", RUSH, "finish a round"),
    "choice": When("a player chooses, in place of their turn", BOTH, "give up their turn"),
    "jam": When("the game is stuck", BOTH, ""),
}
GROUPS = {
    "everyone": "everyone",
    "fewest": "whoever has the fewest cards",
    "most": "whoever has the most cards",
}
WHOS = {
    "player": "that player",
    "other": "",
    "next": "the next player",
    "others": "everyone else",
    **GROUPS,
}
STREAK_WHENS = ("surrender", "pass", "stuck")

_EVER = tuple(WHENS)
_IN_PLAY = tuple(word for word in WHENS if word != "round_end")
_IN_RUSH = tuple(word for word, when in WHENS.items() if "rush" in when.games)
_WITH_A_CARD = tuple(word for word, when in WHENS.items() if when.card)
_WITH_TWO_CARDS = tuple(word for word, when in WHENS.items() if when.under)


class Condition(NamedTuple):
    label: str
    about: str  # a card has at most one condition about each thing
    whens: tuple[str, ...]
    test: Callable[[Any, int], bool]  # of a Moment, and the condition's number
    python: str
    numbers: Sequence[int] = ()
    offered: Sequence[int] = ()  # the numbers in the menus


def _rank(rank: int) -> Condition:
    label = f"the card is {'an' if rank in (1, 8) else 'a'} {RANK_NAMES[rank]}"
    python = f"moment.card.rank == {rank}"
    return Condition(label, "rank", _WITH_A_CARD, lambda m, _: m.card.rank == rank, python)


def _suits(name: str, *suits: str) -> Condition:
    python = f'moment.card.suit in "{"".join(suits)}"'
    label = f"the card is {name}"
    return Condition(label, "suit", _WITH_A_CARD, lambda m, _: m.card.suit in suits, python)


COLOURS = {"♥": "red", "♦": "red", "♠": "black", "♣": "black", None: None}
CONDITIONS = {
    **{sign: _rank(rank) for rank, sign in RANK_SIGNS.items()},
    "face": Condition(
        "the card is a jack, queen or king",
        "rank",
        _WITH_A_CARD,
        lambda m, _: m.card.is_face,
        "moment.card.is_face",
    ),
    "red": _suits("red", "♥", "♦"),
    "black": _suits("black", "♠", "♣"),
    **{name: _suits(f"a {name[:-1]}", suit) for suit, name in SUIT_NAMES.items()},
    "same_colour": Condition(
        "the two cards are the same colour",
        "match",
        _WITH_TWO_CARDS,
        lambda m, _: COLOURS[m.card.suit] == COLOURS[m.under.suit],
        '(moment.card.suit in "♥♦") == (moment.under.suit in "♥♦")',
    ),
    "same_suit": Condition(
        "the two cards are the same suit",
        "match",
        _WITH_TWO_CARDS,
        lambda m, _: m.card.suit == m.under.suit,
        "moment.card.suit == moment.under.suit",
    ),
    "same_target": Condition(
        "it is on the same player as last time",
        "target",
        ("knock",),
        lambda m, _: m.same_target,
        "moment.same_target",
    ),
    "stuck": Condition(
        "they have nothing to lay", "no lay", ("choice",), lambda m, _: m.stuck, "moment.stuck"
    ),
    "own_card": Condition(
        "they laid the matching card themselves",
        "own card",
        ("score",),
        lambda m, _: m.own_card,
        "moment.own_card",
    ),
    "streak_at_least": Condition(
        "that makes {number} in a row",
        "streak",
        STREAK_WHENS,
        lambda m, n: m.streak >= n,
        "moment.streak >= {}",
        range(1, 101),
        (2, 3, 4, 5, 10),
    ),
    "length_at_least": Condition(
        "they lay {cards} or more",
        "length",
        ("escape", "window"),
        lambda m, n: m.length >= n,
        "moment.length >= {}",
        range(2, 14),
        (4, 5, 6, 7),
    ),
    "hand_at_most": Condition(
        "they have {cards} or fewer",
        "few cards",
        _EVER,
        lambda m, n: m.hand <= n,
        "moment.hand <= {}",
        range(53),
        (0, 1, 2, 3, 5, 8),
    ),
    "hand_at_least": Condition(
        "they have {cards} or more",
        "many cards",
        _EVER,
        lambda m, n: m.hand >= n,
        "moment.hand >= {}",
        range(1, 53),
        (3, 5, 8, 10, 15),
    ),
    "score_at_least": Condition(
        "they have {points} or more",
        "points held",
        _IN_RUSH,
        lambda m, n: m.score >= n,
        "moment.score >= {}",
        range(1, 101),
        (2, 3, 5, 8, 10),
    ),
}

RUSH_CONDITIONS = ("score_at_least", "stuck")  # though they go with moments that Window has too

# Some cards have one of these conditions without saying so.
NEAR = Condition("", "", _WITH_TWO_CARDS, lambda m, n: 0 < m.gap <= n, "0 < moment.gap <= {}")
ONCE_A_ROUND = Condition("", "", ("round_end",), lambda m, _: m.player == 0, "moment.player == 0")
SAME_RANK = Condition(
    "",
    "",
    ("lay",),
    lambda m, _: m.card.rank == m.under.rank,
    "moment.card.rank == moment.under.rank",
)


class Effect(NamedTuple):
    label: str
    words: str  # what somebody does; a whole clause if there is no `who`
    whens: tuple[str, ...]
    changes: set[Change]
    call: str = ""  # the method that does it, and what it is given; "" if it permits or forbids
    whos: tuple[str, ...] = ()
    brings: tuple[int, str] | None = None  # to `who`, times the amount: bots put a price on it
    amounts: Sequence[int] = ()
    games: tuple[str, ...] = BOTH


_ANYONE, _UP_TO_5 = tuple(WHOS), range(1, 6)
_NO_GROUP = tuple(who for who in WHOS if who not in GROUPS)
_UP_OR_DOWN = (*range(1, 11), *range(-1, -11, -1))
_RUSH_PLAY = tuple(word for word in _IN_RUSH if word in _IN_PLAY)
_UNCHOSEN = tuple(word for word in _IN_PLAY if word != "choice")
_MOVES = ("knock", "surrender", "escape", "window", "lay", "pass")
_TURNS = {Change.TURN_ORDER, Change.ALTERNATION}
EFFECTS = {
    "draw": Effect(
        "draw cards", "draw {cards}", _IN_PLAY, {Change.CARDS},
        "draw seat amount", _ANYONE, (1, "card"), _UP_TO_5,
    ),
    "discard": Effect(
        "discard cards", "discard {cards}", _IN_PLAY, {Change.CARDS},
        "discard seat amount", _ANYONE, (-1, "card"), _UP_TO_5,
    ),
    "give": Effect(
        "give cards away", "give {cards} to {receiver}", _IN_PLAY, {Change.CARDS},
        "give seat receiver amount", _NO_GROUP, (-1, "card"), _UP_TO_5,
    ),
    "again": Effect(
        "take the next turn", "take the next turn", _UNCHOSEN, _TURNS,
        "again seat", ("player", "other"), (1, "turn"),
    ),
    "skip": Effect(
        "miss a turn", "miss their next {turns}", _IN_PLAY, _TURNS,
        "skip seat amount", _ANYONE, (-1, "turn"), range(1, 4),
    ),
    "reverse": Effect(
        "the order of play reverses", "the order of play reverses", _IN_PLAY, {Change.TURN_ORDER},
        "reverse",
    ),
    "swap_hands": Effect(
        "swap hands", "swap hands with {who}", _IN_PLAY, {Change.CARDS},
        "swap_hands player seat", ("other", "next"), (1, "card"),
    ),
    "points": Effect(
        "gain or lose points", "{gain} {points}", _IN_RUSH, {Change.SCORING},
        "add_points seat amount", _ANYONE, (1, "point"), _UP_OR_DOWN, RUSH,
    ),
    "points_per_card": Effect(
        "gain or lose points for each card in hand", "{gain} {points} for each card in their hand",
        _IN_RUSH, {Change.SCORING},
        "add_points_per_card seat amount", _ANYONE, (1, "point"), _UP_OR_DOWN, RUSH,
    ),
    "new_driver": Effect(
        "change driver", "swap their driver for a new one", _RUSH_PLAY, {Change.CARDS},
        "new_driver seat", _ANYONE, (1, "driver"), games=RUSH,
    ),
    "new_exits": Effect(
        "deal new exits", "every exit is covered with a card from the pile", _RUSH_PLAY,
        {Change.CARDS}, "new_exits", games=RUSH,
    ),
    "close_exit": Effect(
        "that exit closes", "that exit closes for the rest of the round",
        ("lay", "score"), {Change.MOVES},
        "close_exit exit", games=RUSH,
    ),
    "win": Effect(
        "win the game", "win the game", _EVER, {Change.WINNERS, Change.ENDING},
        "win seat", _ANYONE, (1, "win"),
    ),
    "forbid": Effect("that is not allowed", "", _MOVES, {Change.MOVES}),
    "wild": Effect("that card is wild", "{card} is wild", ("escape", "lay"), {Change.MOVES}),
    "same_rank": Effect(
        "it may also go on its own rank", "{card} goes on its own rank", ("lay",), {Change.MOVES},
        games=RUSH,
    ),
    "near": Effect(
        "a nearby rank will do", "{card} is near enough", ("escape", "lay"), {Change.MOVES},
        amounts=range(1, 4),
    ),
}  # fmt: skip


def amounts_for(when: str, then: str) -> Sequence[int]:
    """The amounts that a card may have. A card one rank from an exit goes on it anyway."""
    return EFFECTS[then].amounts[1:] if (when, then) == ("lay", "near") else EFFECTS[then].amounts


def who_in_words(when: str, who: str) -> str:
    """What a card's sentence calls the people that it acts on."""
    at_a_jam = {"player": "the player whose turn it is", "next": "the player after"}
    return (when == "jam" and at_a_jam.get(who)) or WHOS[who] or WHENS[when].other


def split(condition: str) -> tuple[str, int]:
    """A condition's word, and its number (0 if it has none)."""
    word, _, number = condition.partition(" ")
    return word, int(number or 0)
