"""The rules column: "as written", "Shortest straight 4, Duel", "aces=wrap", or a rules code."""

import re
from functools import cache, lru_cache
from typing import Any

from cardlib.errors import BadInput
from cardlib.games import GAMES, Game, named_rules
from cardlib.numbers import tidy, whole_number_typed
from cardlib.saves.rule_codes import find_rules_code, game_from_code

DEFAULT_RULES = "default"

_STOCK = (
    "defaults?|as written|as is|usual|standard|normal|stock|original|regular|ordinary|classic|"
    "basic|base|unchanged|none|n a|no changes?|no house|no$"
)
_NUMBER = r"(\d{1,9}|one|two|three|four|five|six|seven|eight|nine|ten)"
_FILLER = f"({_STOCK}|the|rules?|game|and|with|plus|house)"
_NOT_DENIED = "(?! (?:no|none)$)"  # "duel: no" is not Duel
_NOT_WORDS = re.compile(r"""(?:[ ,;:=&+/.!()'"“”]|-(?!\d))+""")  # "duel?" and "-5" stay unknown


@lru_cache(maxsize=1024)
def known_rules(key: str, players: int, text: str) -> Game[Any] | None:
    """The game that a cell describes, or None. Bad codes and options raise `BadInput`."""
    code = find_rules_code(text)
    game = game_from_code(code, players) if code else GAMES[key](players=players)
    if game.short_name != key:
        raise BadInput(f"That code is for {game.title}.")
    words, options, rules = _words(text.replace(code or "\0", " ")), {"players": players}, set()
    while words:
        for phrase, name, value in _phrases(key):
            if found := phrase.match(words):
                value = whole_number_typed(name, found[1], 0, 10**9) if value is int else value
                if name == "rule":
                    rules.add(value)
                elif name and options.setdefault(name, value) != value:
                    return None
                words = words[found.end() :].lstrip()
                break
        else:
            return game if code else None  # words beside a code are its name
    return game.replace(**options).with_rules(*sorted(rules - {each.name for each in game.rules}))


def rules_label(game: Game[Any]) -> str:
    """One spelling for options and named rules. Players and rounds have columns of their own."""
    options = game.chosen_options().items()
    words = [f"{name}={value}" for name, value in options if name not in ("players", "rounds")]
    return ", ".join([*words, *(str(rule.name) for rule in game.rules)]) or DEFAULT_RULES


def _words(text: str) -> str:
    return _NOT_WORDS.sub(" ", tidy(text)).strip()


@cache
def _phrases(key: str) -> list[tuple[re.Pattern[str], str, Any]]:
    """Each thing that can be said, the option that it sets (or "rule"), and the value."""

    def either(*spellings: Any) -> str:
        return f"(?:{'|'.join(_words(str(each)) for each in spellings)})"

    game = GAMES[key](players=2)
    phrases: list[tuple[str, str, Any]] = [
        (either(rule.name, rule.label), "rule", rule.name) for rule in named_rules(game)
    ]
    for option in game.declared_options:
        called = either(option.name, option.label, option.label.removesuffix("s"))
        for value, words in [*option.choices.items()][::-1]:  # "low or high" before "low"
            phrases.append((f"{called} {either(words, value)}", option.name, value))
        if option.default is False:
            phrases.append((called, option.name, True))
        elif not option.choices:
            phrases.append((f"{called} {_NUMBER}", option.name, int))
            phrases.append((f"{_NUMBER} {called}", option.name, int))
    phrases = [(said + _NOT_DENIED, name, value) for said, name, value in phrases]
    phrases.append((_FILLER, "", None))
    return [(re.compile(rf"{said}\b"), name, value) for said, name, value in phrases]
