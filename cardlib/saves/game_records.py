"""The part of a record that says which game it is: its options, rules and anybody's own code."""

import sys
import zlib
from reprlib import repr as brief
from typing import Any

from cardlib.errors import BadInput, in_words
from cardlib.games import GAMES, Game
from cardlib.games.base import build_game
from cardlib.games.house.bytecode import fingerprint, plain_text
from cardlib.games.house.rule import house_rules, own_classes
from cardlib.games.house.rule_cards import RuleCard

# Any later option is written only when it is chosen, so that older releases open the rest.
_ALWAYS_WRITTEN = {
    *("players", "aces", "hand_size", "decks", "min_straight", "ranks", "stall_limit"),
    *("rounds", "must_play", "empty_pile", "exits"),
}


def game_record(game: Game[Any]) -> dict[str, Any]:
    later = {option.name for option in game.declared_options} - _ALWAYS_WRITTEN
    left_out = later - game.chosen_options().keys()
    options = {name: value for name, value in game.option_values().items() if name not in left_out}
    record: dict[str, Any] = {"game": game.short_name, "options": options}
    if game.base_class is not game.stock_class:
        record["class"] = game.base_class.__name__
    if game.rules:
        record["rules"] = [rule.record for rule in game.rules]
    if game.has_own_code:
        record["code"] = _code_of(game)
        if game.short_name == "window":
            record["deadlock"] = game.stops_at_deadlock  # type: ignore[attr-defined]
    return record


def game_from(record: dict[str, Any], own: Any, anyway: bool) -> Game[Any]:
    """`own` is a game with the classes that the record names, or those classes themselves."""
    short_name, rules = part(record, "game", str), part(record, "rules", list, [])
    if short_name not in GAMES:
        raise BadInput(
            f'This saved game is of {brief(short_name)}, which is not "window" or "rush".'
        )
    stock = GAMES[short_name]
    classes, own_settings = _classes_offered(own, stock, rules)
    wanted = [
        part(e, "class", str) for e in (record, *rules) if isinstance(e, dict) and "class" in e
    ]
    if any(name not in classes for name in wanted):
        raise BadInput(
            f"This game was played with {in_words(wanted)}, which is not part of cardlib: "
            "run the cell that defines it, then use load(..., game=your_game)."
        )
    if extra := [name for name in classes if name not in wanted]:
        raise BadInput(f"This game was played without {in_words(extra)}: load it without them.")
    base = classes[record["class"]] if "class" in record else stock
    if not issubclass(base, stock):
        raise BadInput(f"This game was played with a {base.__name__} built on {stock.__name__}.")
    added = [_rule_from(rule, stock, classes) for rule in rules]
    game: Any = build_game(base, added, part(record, "options", dict), own_settings)
    if "code" in record and not anyway:
        _check_code(part(record, "code", dict), game, wanted)
    # Version 1 has no such part: W15 was off under every class.
    plays_on = wanted and short_name == "window" and not record.get("deadlock")
    return game.playing_on if plays_on else game  # type: ignore[no-any-return]


def part(record: dict[str, Any], name: str, kind: type, default: Any = None) -> Any:
    value = record.get(name, default)
    if not isinstance(value, kind):
        problem = f"is {brief(value)}" if name in record else "is missing"
        raise BadInput(f'This saved game is damaged: its "{name}" {problem}.')
    return value


def _classes_offered(own: Any, stock: Any, rules: list[Any]) -> tuple[dict[str, Any], Any]:
    if not isinstance(own, Game):
        listed = own if isinstance(own, list | tuple) else [] if own is None else [own]
        if not all(isinstance(each, type) and each not in GAMES.values() for each in listed):
            raise BadInput(f"game= needs a game, such as MyRules(), not {brief(own)}.")
        return {each.__name__: each for each in listed}, {}
    if own.stock_class is not stock:
        raise BadInput(f"This saved game is of {stock.title}, not {own.title}.")
    if extra := [r.name or r.label for r in own.rules if not r.is_own and r.record not in rules]:
        raise BadInput(f"This game was played without {in_words(extra)}: load it without them.")
    return {r.mixin.__name__: r.mixin for r in own.all_rules if r.is_own}, own.own_settings()


def _rule_from(rule: Any, stock: Any, classes: dict[str, type]) -> Any:
    if isinstance(rule, dict) and "card" in rule:
        return RuleCard.from_record(part(rule, "card", dict))
    if isinstance(rule, dict):
        return classes[part(rule, "class", str)]
    if isinstance(rule, str) and rule in house_rules(stock):
        return rule
    raise BadInput(
        f"{stock.title} has no house rule {brief(rule)} in this cardlib: "
        "if the game was saved by a newer one, upgrade."
    )


def _code_of(game: Game[Any]) -> dict[str, Any]:
    """Fingerprints compare only within one version of Python, so that is written beside them."""
    marks = sorted(map(fingerprint, own_classes(game)))
    text = f"{marks} {plain_text(game.own_settings())}"
    return {"python": "{}.{}".format(*sys.version_info), "fingerprint": zlib.crc32(text.encode())}


def _check_code(saved: dict[str, Any], game: Game[Any], names: list[str]) -> None:
    now = _code_of(game)
    if saved.get("python") == now["python"] and saved != now:
        raise BadInput(
            f"This game was saved under a different {in_words(names, 'or')}: the code has changed "
            "since. Put it back as it was, or use load(..., anyway=True)."
        )
