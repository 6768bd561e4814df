"""Slips in a student's class, caught before they can be measured as a result."""

import sys
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from functools import cached_property
from inspect import signature
from numbers import Integral, Real
from reprlib import repr as brief
from types import BuiltinFunctionType, FunctionType
from typing import Any

from cardlib.errors import BadInput, BrokenRule
from cardlib.games.actions import Action
from cardlib.games.base import Game
from cardlib.games.house.bytecode import gives_nothing, methods_of, plain_text, reach_of
from cardlib.games.house.effects import ACTING, reaches
from cardlib.games.house.named import GAMES
from cardlib.games.house.rule import rule_methods
from cardlib.games.house.rule_cards.clauses import Clauses
from cardlib.games.house.rule_cards.in_rush import RushEffects

_MEANT = {
    **dict.fromkeys(("score", "scores", "scoring", "worth", "value"), ("points",)),
    **dict.fromkeys(("next_player", "next_turn"), ("next_knocker", "next_seat")),
    **dict.fromkeys(("legal_actions", "legal_moves", "moves"), ("actions",)),
}
# Without super(), a method must itself do one of these things, or its move never happens.
_MUST_TOUCH = {
    **dict.fromkeys(("knock", "surrender", "escape"), ("knock",)),
    **dict.fromkeys(("deal_hands", "deal_round"), ("deal", "give", "give_openly", "hands")),
    **dict.fromkeys(("perform", "end_turn"), ("to_move",)),
    "lay": ("take", "hands", "cover", "exits"),
    "declare": ("drivers",),
}
_FIELDS = {"to_move", "hands", "drivers", "exits", "knock"}  # to read one is not to touch it
_MAY_GIVE_NONE = ("reminder", "why_not", "ending", "round_ending", "is_gridlock")


def refuse_slips(classes: Iterable[type], stock: Any, options: Iterable[str]) -> None:
    """Raise for what no rule could mean."""
    classes = list(classes)
    for added in classes:
        for name in options:
            if name in vars(added) and "__dataclass_fields__" not in vars(added):
                raise BadInput(
                    f"{name} is an option, so {added.__name__} cannot set it: "
                    f"give {name}=... when you make the game."
                )
        for name in sorted(rule_methods(stock) & vars(added).keys()):
            _refuse_wrong_shape(added, name, stock)
    read = reaches(classes, stock)
    replaced = {name for _, name, *_ in read}
    for added, name in _idle_methods(classes, stock):
        _refuse_idle(f"{added.__name__}.{name}", name, stock, replaced)
    for added, name, method, reach in read:
        where = f"{added.__name__}.{name}"
        answers = name == "can_draw" or (name in rule_methods(stock) and name not in ACTING)
        forgot = gives_nothing(method) and (name in reach.reads or name not in _MAY_GIVE_NONE)
        if answers and forgot:
            raise BadInput(f"{where} gives nothing back: is `return` missing?")
        done = reach.writes | reach.reads - (_FIELDS - {name})
        if name in _MUST_TOUCH and done.isdisjoint({*_MUST_TOUCH[name], *ACTING}):
            raise BadInput(
                f"{where} never calls super().{name}(...), so the usual rule is skipped and the "
                "game cannot go on: add that call."
            )


def refuse_taken_names(built: Any, classes: Iterable[type]) -> None:
    """Raise for a name that would hide a part of every game, or be hidden by the rule cards."""
    of_games = {name for name, value in vars(Game).items() if isinstance(value, cached_property)}
    card_classes = (Clauses, RushEffects)
    of_cards = {name for each in card_classes if each in built.__mro__ for name in methods_of(each)}
    of_cards -= {*dir(GAMES[built.short_name])}
    for added in classes:
        hidden = {name for name in of_cards & vars(added).keys() if not issubclass(added, Clauses)}
        for name in sorted(of_games & vars(added).keys() | hidden):
            user = "the rule cards" if name in hidden else "the game"
            raise BadInput(f"{added.__name__}.{name} has a name needed by {user}: rename it.")


def warnings_on(classes: Iterable[type], stock: Any, has_own_fields: bool) -> Iterator[str]:
    """What changes nothing, but may be meant."""
    classes = list(classes)
    for added, name in _idle_methods(classes, stock):
        yield (
            f"{added.__name__}.{name} replaces no rule of {stock.title}, and the class never "
            "calls it, so it changes nothing."
        )
    for added in classes:
        beside = [method.__globals__ for method in methods_of(added).values()]
        beside = beside or [getattr(sys.modules.get(added.__module__), "__dict__", {})]
        outside = [
            name
            for name in sorted(rule_methods(stock) - vars(added).keys())
            if isinstance(function := beside[0].get(name), FunctionType)
            and function.__code__.co_varnames[:1] == ("self",)
        ]
        for name in outside:
            yield f"def {name} is outside {added.__name__}, so it changes nothing: indent it."
        empty = not any(name[:2] != "__" for name in vars(added)) and "__init__" not in vars(added)
        if empty and not outside and len(added.__bases__) == 1 and not has_own_fields:
            yield (
                f"{added.__name__} has nothing in it, so it changes nothing. "
                "Is each def indented inside the class?"
            )


def checked_methods(game: Any, classes: Iterable[type]) -> dict[str, Callable[..., Any]]:
    """The game's methods that a student replaced, each made to check what it gives."""
    owners = {name: added for added in reversed(list(classes)) for name in methods_of(added)}
    return {
        name: _checked(game, f"{added.__name__}.{name}", name)
        for name, added in owners.items()
        if name in _RESULTS and name in rule_methods(GAMES[game.short_name])
    }


def _idle_methods(classes: list[type], stock: type) -> list[tuple[type, str]]:
    """Those that replace nothing, and that no other method mentions."""
    written = [(added, *item) for added in classes for item in methods_of(added).items()]
    inits = [vars(added).get("__init__") for added in classes]
    used = {
        name for init in inits if isinstance(init, FunctionType) for name in init.__code__.co_names
    }
    for _, name, method in written:
        used |= reach_of(method, {}).reads - {name}
    return [
        (added, name)
        for added in classes
        for name, value in vars(added).items()
        if (name in methods_of(added) or isinstance(value, BuiltinFunctionType))
        and name not in used
        and not any(hasattr(each, name) for each in (stock, *_our_parents(added)))
    ]


def _our_parents(added: type) -> list[type]:
    return [each for each in added.__mro__ if each.__module__.startswith("cardlib.")]


def _refuse_wrong_shape(added: type, name: str, stock: type) -> None:
    written, takes = vars(added)[name], list(signature(getattr(stock, name)).parameters)
    advice = f"{added.__name__}.{name} must be written as def {name}({', '.join(takes)})."
    if plain_text(written):
        raise BadInput(advice)
    if isinstance(written, FunctionType):
        try:
            signature(written, follow_wrapped=False).bind(*takes)
        except TypeError:
            raise BadInput(advice) from None


def _refuse_idle(where: str, name: str, stock: Any, replaced: set[str]) -> None:
    ours = rule_methods(stock)
    other = next(game for game in GAMES.values() if game is not stock)
    if name in rule_methods(other):
        if replaced <= rule_methods(other):  # or else it is written for both games
            raise BadInput(f"{where} is a rule of {other.title}, not of {stock.title}.")
        return
    near = [*_MEANT.get(name, ()), *get_close_matches(name.lower(), ours, 1, cutoff=0.8)]
    if meant := [each for each in near if each in ours - replaced]:
        raise BadInput(f"{where} replaces no rule: should {name} be {meant[0]}?")


def _is_seat(game: Any, value: Any) -> bool:
    return isinstance(value, Integral) and 0 <= int(value) < game.players


def _is_rank(game: Any, value: Any) -> bool:
    return isinstance(value, Integral)


def _is_run(game: Any, value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def _is_match(game: Any, value: Any) -> bool:
    return not value or (isinstance(value, tuple | list) and len(value) == 2)


Test = Callable[[Any, Any], bool]
# For each method: what it must give, a test of that, and whether it gives a list of them.
_RESULTS: dict[str, tuple[str, Test, bool]] = {
    **dict.fromkeys(("next_knocker", "next_seat", "left_of"), ("a seat", _is_seat, False)),
    **dict.fromkeys(
        ("actions", "knocks", "responses", "escapes", "lays"),
        ("a list of moves", lambda _, move: isinstance(move, Action), True),
    ),
    **dict.fromkeys(
        ("ending", "round_ending"),
        ("a word or None", lambda _, word: not word or isinstance(word, str), False),
    ),
    **dict.fromkeys(
        ("points", "escape_limit"), ("a number", lambda _, value: isinstance(value, Real), False)
    ),
    "matching_exit": ("an exit", _is_rank, False),
    "next_match": ("a seat and its driver, or None", _is_match, False),
    "winners": ("a list of seats", _is_seat, True),
    "neighbours": ("a list of ranks", _is_rank, True),
    "straights": ("a list of runs of ranks", _is_run, True),
    "playable": ("a list of cards", lambda _, card: hasattr(card, "rank"), True),
}


def _checked(game: Any, where: str, name: str) -> Callable[..., Any]:
    method, (wanted, fits, is_list) = getattr(game, name), _RESULTS[name]

    def checking(*values: Any, **named: Any) -> Any:
        given = method(*values, **named)
        if is_list and isinstance(given, Iterator):
            given = list(given)
        if not is_list and fits(game, given):
            return given
        if is_list and isinstance(given, Iterable) and all(fits(game, each) for each in given):
            return given
        cause = " Is a `return` missing?" if given is None else ""
        raise BrokenRule(f"{where} gave {brief(given)}, which is not {wanted}.{cause}")

    return checking
