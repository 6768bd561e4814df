"""Which of the template's columns a heading means."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from functools import lru_cache

from cardlib.numbers import tidy
from cardlib.playtests.cells import SEATS, game_key

SCORES = [f"score {letter}" for letter in SEATS]
# The words that give a column away. "Which player won the game?" goes to the first that fits.
_WORDS = {
    "rules": "(house ?)?rules?( ?set| code| cards?)?|variants?|variations?|versions?",
    "winner": "winners?|won",
    "fun": "fun|rating",
    "minutes": "minutes?|mins|duration|time taken",
    "turns": "turns?",
    "rounds": "rounds?",
    "ending": "endings?|ended|how.* end",
    "players": "players?|people",
    "game": "games?",
}
COLUMNS = [*_WORDS, *SCORES]
_SOMETHING_ELSE = re.compile(r"\bnames?\b|^(counta?|sum|average|max|min) of\b")
_OURS, _NEARLY, _MENTIONS, _OTHER = range(4)


def headings(cells: Sequence[str]) -> list[str]:
    """A name for each column, or nothing if this is not a row of headings.

    A name is the template's if the heading is the closest to it, and else the heading's own.
    """
    whole = " ".join(cells).casefold()
    if "game" not in whole or not re.search("play|people", whole) or any(map(game_key, cells)):
        return []
    guesses = [_guess(tidy(text)) for text in cells]
    closest = dict(sorted(guesses, reverse=True))
    names: list[str] = []
    for place, (text, (name, distance)) in enumerate(zip(cells, guesses, strict=True), 1):
        # Rules may be spread over several columns, and to miss one would look like a stock game.
        if distance > max(closest[name], _NEARLY if name == "rules" else _OURS):
            name = tidy(text)
        taken = name in names and name not in COLUMNS
        names.append(f"{name} (column {place})" if taken and name else name or f"column {place}")
    return names if {"game", "players"} <= set(names) and {"winner", *SCORES} & set(names) else []


@lru_cache(maxsize=1024)
def _guess(words: str) -> tuple[str, int]:
    """The column that a heading may mean, and how far it is from that column's name."""
    seat = re.sub(r"\([^()]{2,}\)|scores?|points|player|seat|'s|\b(for|of)\b|\W", "", words)
    if re.search("score|points", words) and re.fullmatch(r"[a-h]\d*|[1-8]", seat):
        return SCORES[int(seat) - 1 if seat.isdigit() else SEATS.index(seat[0].upper())], _OURS
    bare = " ".join(re.sub(r"\([^()]*\)|[?:*-]|^#", " ", words).split())
    unnumbered = re.sub(r"[ .]?\d+$", "", bare)  # a form numbers the headings that it repeats
    if unnumbered in _WORDS:
        return unnumbered, _OURS
    if _SOMETHING_ELSE.search(bare) or len(bare) > 100:
        return words, _OTHER
    for name, said in _WORDS.items():
        if re.fullmatch(said, unnumbered if name == "rules" else bare):
            return name, _NEARLY
        if bare == unnumbered and re.search(rf"\b({said})\b", bare):
            return name, _MENTIONS
    misspelt = get_close_matches(bare, [name for name in _WORDS if len(name) > 4], 1, 0.8)
    return (misspelt[0], _NEARLY) if misspelt and bare == unnumbered else (words, _OTHER)
