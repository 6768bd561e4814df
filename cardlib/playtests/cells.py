"""What people type in one cell of a playtest log."""

import re
from contextlib import suppress
from functools import lru_cache
from reprlib import repr as brief
from typing import Any
from unicodedata import normalize

from cardlib.errors import BadInput, in_words
from cardlib.games.base import Game, house_rules, rule_name
from cardlib.saves.records import GAMES

SEATS = "ABCDEFGH"
DEFAULT_RULES = "default"

_GAME_NAMES = {
    "window": re.compile(r"((out )?(the )?(bathroom ?)?window|bathroom|o?t?bw)"),
    "rush": re.compile(r"rush( ?hour)?|rh"),
}
_ENDINGS = {
    "out": "out|went out|going out",
    "deadlock": "dead ?lock(ed)?",
    "stalled": "stall(ed)?",
    "gridlock": "grid ?lock(ed)?",
    "no_drivers": "no drivers",
    "time": "time( ?out| up|'s up| ran out)?|(ran )?out of time|(the )?bell",
}
_NOBODY = ("nobody", "none", "no one", "noone", "no winner")
_STOCK = ("", "default", "defaults", "as written", "standard", "normal", "stock", "none")
_SPELT = "zero one two three four five six seven eight nine ten".split()
_NUMBER = re.compile(
    r"(?:~|≈|about|approx\.?|around|ca?\.)? ?(?P<digits>[+-]?\d{1,9}(?:[.,]\d{1,20})?) ?"
    r"(?P<unit>ish|\?|turns?|rounds?|players?|points?|pts?|m|mins?\.?|minutes?|/ ?5|stars?)?"
)
_UNITS = {"turns": "t", "rounds": "r", "players": "pl", "score": "p", "minutes": "m", "fun": "/ s"}
_DATE = re.compile(r"\d+[-/. ][a-z]{3}\b|^[a-z]{3}[-/]\d+|\d+[-/.]\d+[-/.]\d+")


def tidy(text: str) -> str:
    """Without the differences of case, width and spacing that mean nothing."""
    plain = normalize("NFKC", text).replace("’", "'").replace("_", " ")
    return " ".join(re.sub("[\u200b-\u200f\ufeff]", "", plain).casefold().split())


def game_key(text: str) -> str | None:
    words = tidy(text).replace("-", " ").strip(".!")
    return next((key for key, names in _GAME_NAMES.items() if names.fullmatch(words)), None)


def ending(text: str) -> str | None:
    words = tidy(text).replace("-", " ").strip(".!")
    return next((name for name, said in _ENDINGS.items() if re.fullmatch(said, words)), None)


def number(text: str, what: str, low: int, high: int, whole: bool = True) -> float:
    words = tidy(text).lstrip("'").replace("−", "-")
    found = _NUMBER.fullmatch(str(_SPELT.index(words)) if words in _SPELT else words)
    unit = found and found["unit"]
    fits = ("ish", "?", *_UNITS[what].split())
    if not found or (unit and not unit.startswith(fits)):
        hint = " It looks like a date: retype it in a cell formatted as a number."
        raise BadInput(f"{brief(text)} is not a number.{hint if _DATE.search(words) else ''}")
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", found["digits"]):
        raise BadInput(f"{brief(text)} could be thousands or decimals: write it without the mark.")
    value = float(found["digits"].replace(",", "."))
    if not low <= value <= high or (whole and not value.is_integer()):
        kind = "a whole number" if whole else "a number"
        raise BadInput(f"{what.title()} must be {kind} from {low} to {high:,}, not {brief(text)}.")
    return int(value) if whole else value


def seats(text: str, players: int) -> tuple[int, ...]:
    """The winners, from letters or from numbers that count from 1."""
    words = tidy(text).replace("-", " ").strip(".!")
    if re.fullmatch(r"\d+ ?[-–:] ?\d+", tidy(text)):
        raise BadInput(f"{brief(text)} could be a score or a tie: write the winners' letters.")
    if words in _NOBODY:
        return ()
    if words in ("all", "everyone") or (players == 2 and words in ("both", "tie", "tied")):
        return tuple(range(players))
    if re.fullmatch("[A-H]+", text) and list(text) == sorted(set(text)):  # "AC", but not "Ed"
        words = " ".join(words)
    words = re.sub(r"\b(players?|seats?|p(?=\d)|and\b|tied?\b)|[&+,;/():]|[.,]0+\b", " ", words)
    words = re.sub(r"(?<=\d) 0+\b", "", words)  # what is left of 3,0
    places = {
        name: seat for seat, letter in enumerate(SEATS.lower()) for name in (letter, str(seat + 1))
    }
    if not words.split() or any(word not in places for word in words.split()):
        raise BadInput(
            f"{brief(text)} is not a seat: write {in_words(SEATS[:players], 'or')} "
            f"(or 1 to {players}), each winner of a tie, or nobody."
        )
    named = sorted({places[word] for word in words.split()})
    if named[-1] >= players:
        raise BadInput(f"A game of {players} players has no seat {SEATS[named[-1]]}.")
    return tuple(named)


@lru_cache(maxsize=1024)
def known_rules(key: str, players: int, text: str) -> Game[Any] | None:
    """The game that options and house rules such as "aces=wrap, duel" name; None for any other."""
    stock = GAMES[key](players=players)
    words = re.sub(r" ?[=:] ?", "=", tidy(text).replace("-", " ").strip("."))
    if words.removesuffix(" rules") in _STOCK:
        return stock
    words = re.sub(r"\baces (?=\w)", "aces=", words)
    for name in (*stock.option_values(), *house_rules(stock), "end_round"):
        words = words.replace(name.replace("_", " "), name)
    options: dict[str, Any] = {"players": players}
    rules = set()
    for word in re.sub(r"\band\b|[,;+&'\"]", " ", words).split():
        name, _, typed = word.partition("=")
        switch = {"": True, "true": True, "yes": True, "false": False, "no": False}
        value = int(typed) if re.fullmatch("[0-9]{1,9}", typed) else switch.get(typed, typed)
        if word in house_rules(stock):
            rules.add(word)
        elif name not in stock.option_values() or options.setdefault(name, value) != value:
            return None
    with suppress(BadInput):
        return GAMES[key](**options).with_rules(*sorted(rules))
    return None


def rules_label(game: Game[Any]) -> str:
    """One spelling for one rule set. Players and rounds have columns of their own."""
    options = game.chosen_options().items()
    words = [f"{name}={value}" for name, value in options if name not in ("players", "rounds")]
    return ", ".join([*words, *(str(rule_name(m)) for m in game._recipe()[1])]) or DEFAULT_RULES
