"""The one place that works out what a rule written as a class changes.

A method changes what its name decides, and whatever it does to the table. Where that cannot be
told, the answer errs towards more change, so that the odds decline and are never wrong.
"""

from collections.abc import Sequence
from functools import cache
from random import Random
from types import FunctionType, ModuleType

from cardlib.games.changes import Change
from cardlib.games.house.bytecode import Reach, always_calls, fingerprint, methods_of, reach_of
from cardlib.games.house.named import NAMED_RULES, NARROWER

_ORDER = {Change.TURN_ORDER, Change.ALTERNATION}
_CARDS = {Change.CARDS, Change.HIDDEN_CARDS, Change.DEADLOCK}
_ENDING = {Change.ENDING, Change.DEADLOCK}
_LAYS = {Change.MOVES, Change.HIDDEN_CARDS}  # what a player may lay can give their hand away

# What replacing each of these methods changes.
_DECIDES: dict[str, set[Change]] = {
    **{name: set() for name in ("reminder", "why_not", "same_move", "shown_cards", "title")},
    **dict.fromkeys(("next_knocker", "next_seat", "left_of", "_mirrors_order"), _ORDER),
    **dict.fromkeys(("ending", "round_ending", "is_gridlock"), _ENDING),
    **dict.fromkeys(("lays", "playable"), _LAYS),
    **{name: {Change.RUNS} for name in ("straights", "neighbours")},
    "points": {Change.SCORING},
    "winners": {Change.WINNERS},
    "knocks": {Change.MOVES},
    **{name: {Change.ESCAPE_LIMIT} for name in ("escape_limit", "any_gone")},
    "escapes": {Change.ESCAPES},
    "responses": {Change.ESCAPES, Change.DEADLOCK},
    "actions": {Change.ESCAPES, Change.DEADLOCK, *_LAYS},
    "next_match": {Change.DECLARING},
}
# These act. One that always calls super() changes only what it does besides.
ACTING = {
    *("perform", "end_turn", "deal_hands", "knock", "surrender", "escape"),
    *("deal_round", "lay", "declare", "declare_all", "draw_driver", "can_draw", "recycle"),
}
_MOVES_CARDS = {
    *("give", "give_openly", "take", "draw", "deal", "discard", "shuffle_in_discards"),
    *("cover", "open_exit", "tell", "__dict__", "__setattr__", *ACTING),
}
_WRITING: dict[str, set[Change]] = {
    "memory": set(),
    "scores": {Change.SCORING},
    "to_move": {*_ORDER, Change.DEADLOCK},
    "winners": {Change.WINNERS},
    "drivers": {Change.DECLARING, *_CARDS},
    **dict.fromkeys(("ending", "passes", "surrenders", "turns"), _ENDING),
}
_VARIES_IN_A_DEADLOCK = {"hands", "known", "turns", "moves", "surrenders", "events", "chance"}
# The odds ask for the limit before the knock is made, and of a view, which has few of these.
_UNSETTLED_BEFORE_A_KNOCK = {
    *("hands", "known", "pile", "set_aside", "knock", "knocker", "to_move", "memory"),
    *("moves", "events", "chance", "all_cards"),
}


@cache
def changes_of(classes: tuple[type, ...], stock: type) -> frozenset[Change]:
    """What these classes change in that game. A copy of a named rule counts as the original."""
    originals = [original_of(each) for each in classes]
    declared = [NARROWER[each] for each in originals if each in NARROWER]
    others = [each for each in originals if each not in NARROWER]
    return frozenset(_worked_out(others, stock).union(*declared))


@cache
def original_of(added: type) -> type:
    """The named rule that this class is an unchanged copy of, or else the class itself."""
    if added.__module__.startswith("cardlib."):
        return added
    mark = fingerprint(added)
    return next((rule for rule in NAMED_RULES.values() if fingerprint(rule) == mark), added)


def reaches(classes: Sequence[type], stock: type) -> list[tuple[type, str, FunctionType, Reach]]:
    """Each method of the stock game that these classes replace, and all that it mentions."""
    written = [(each, *item) for each in classes for item in methods_of(each).items()]
    helpers = {name: method for _, name, method in written if not hasattr(stock, name)}
    return [
        (each, name, method, reach_of(method, helpers))
        for each, name, method in written
        if name not in helpers
    ]


def _worked_out(classes: Sequence[type], stock: type) -> set[Change]:
    found: set[Change] = set()
    read = reaches(classes, stock)
    for _, name, method, reach in read:
        changes = _by_name(name, method) | _by_deeds(name, reach)
        if name == "next_knocker" and (reach.reads & _VARIES_IN_A_DEADLOCK or _rolls_dice(reach)):
            changes |= {Change.DEADLOCK}
        if Change.ESCAPE_LIMIT in changes and reach.reads & _UNSETTLED_BEFORE_A_KNOCK:
            changes |= {Change.ESCAPES}
        # In a deadlock nobody escapes, so what an escape does cannot matter.
        found |= changes - {Change.DEADLOCK} if name == "escape" else changes
    watches_knocks = any(
        name in ("perform", "end_turn", "knock", "surrender") for _, name, *_ in read
    )
    if watches_knocks and Change.TURN_ORDER in found:
        found.add(Change.DEADLOCK)
    for each in classes:  # a rule's method replaced by something that is not a plain function
        for name in vars(each).keys() - methods_of(each).keys():
            if name[:2] != "__" and isinstance(getattr(stock, name, None), FunctionType):
                found |= set(Change)
    return found


def _rolls_dice(reach: Reach) -> bool:
    """What `from random import randint` gives is a method of a hidden generator."""
    owners = (getattr(value, "__self__", value) for value in reach.outside.values())
    return any(isinstance(owner, Random) for owner in owners)


def _by_name(name: str, method: FunctionType) -> set[Change]:
    if name in _DECIDES:
        return _DECIDES[name]
    if name in ACTING and always_calls(method, name):
        return set()
    skips_declaring = name in ("declare_all", "end_turn")
    return _CARDS | _ORDER | ({Change.DECLARING} if skips_declaring else set())


def _by_deeds(name: str, reach: Reach) -> set[Change]:
    found = set().union(*(_WRITING.get(each, _CARDS) for each in reach.writes))
    unread = [
        value
        for value in reach.outside.values()
        if isinstance(value, FunctionType | ModuleType) and value not in reach.functions
    ]
    homes = {getattr(each, "__module__", each.__name__).partition(".")[0] for each in unread}
    out_of_sight = homes - {"cardlib", "math", "itertools"} or "setattr" in reach.outside
    return found | _CARDS if out_of_sight or reach.reads - {name} & _MOVES_CARDS else found
