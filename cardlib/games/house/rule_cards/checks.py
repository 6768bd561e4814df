"""Which combinations of words mean something. Each refusal says what to use instead."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from numbers import Integral
from reprlib import repr as brief
from typing import Any

from cardlib.errors import BadInput, in_words
from cardlib.games.house.rule_cards.words import (
    CONDITIONS,
    EFFECTS,
    STREAK_WHENS,
    WHENS,
    WHOS,
    amounts_for,
    split,
)

MOST_CARDS = 8
LONGEST_NAME = 40


def check_cards(cards: Sequence[object]) -> None:
    if len(cards) > MOST_CARDS:
        raise BadInput(f"A game can have at most {MOST_CARDS} rule cards, not {len(cards):,}.")


def tidy_name(name: object) -> str:
    if not isinstance(name, str):
        raise BadInput(f"A rule card's name must be text, not {brief(name)}.")
    words = " ".join(name.split())
    if len(words) > LONGEST_NAME:
        raise BadInput(
            f"A rule card's name can have at most {LONGEST_NAME} characters, not {len(words):,}."
        )
    if not words.replace("\u200d", "").isprintable():  # that mark joins emoji
        raise BadInput("A rule card's name has a character that cannot be shown: type it again.")
    return words


def tidy_conditions(only_if: Any) -> tuple[str, ...]:
    """No condition, one or a pair, each as it is spelt in saves."""
    given = only_if if isinstance(only_if, list | tuple) else [only_if]
    if len(given) > 2:
        raise BadInput(f"A rule card has at most two conditions, not {len(given):,}.")
    return tuple(_tidy_condition(each) for each in given if each not in (None, ""))


def _tidy_condition(condition: object) -> str:
    word, *numbers = str(condition).lower().split() or [""]
    word = word.upper() if word.upper() in CONDITIONS else word
    _check_word("only_if", word, CONDITIONS)
    allowed = CONDITIONS[word].numbers
    if not allowed and numbers:
        raise BadInput(f'"{word}" takes no number. For two conditions, give a pair.')
    if allowed and " ".join(numbers) not in map(str, allowed):
        raise BadInput(
            f'"{word}" needs a whole number from {allowed[0]} to {allowed[-1]}, '
            f'as in "{word} {CONDITIONS[word].offered[1]}".'
        )
    return " ".join([word, *numbers])


def check_words(when: str, conditions: tuple[str, ...], who: str, then: str, amount: int) -> None:
    _check_word("when", when, WHENS)
    _check_word("who", who, WHOS)
    _check_word("then", then, EFFECTS)
    if when not in EFFECTS[then].whens:
        raise BadInput(f'"{then}" goes with when={_any_of(EFFECTS[then].whens)}, not "{when}".')
    if who not in (whos := whos_for(when, then)):
        raise BadInput(f'With "{when}" and "{then}", who must be {_any_of(whos)}, not "{who}".')
    _check_amount(then, amount, amounts_for(when, then))
    if problem := conditions_problem(when, conditions) or effect_problem(when, conditions, then):
        raise BadInput(problem)


def whos_for(when: str, then: str) -> list[str]:
    missing = {"other": not WHENS[when].other, "next": when == "round_end"}
    return [who for who in EFFECTS[then].whos or ("player",) if not missing.get(who)]


def conditions_problem(when: str, conditions: tuple[str, ...]) -> str:
    """Why these conditions cannot be tested at that moment, or cannot both hold."""
    numbers = dict(map(split, conditions))
    for word in numbers:
        if when not in CONDITIONS[word].whens:
            return f'"{word}" goes with when={_any_of(CONDITIONS[word].whens)}, not "{when}".'
    if len({CONDITIONS[word].about for word in numbers}) < len(conditions):
        return f"{_all_of(conditions)} test the same thing: keep one of them."
    if numbers.get("hand_at_least", 0) > numbers.get("hand_at_most", 99):
        return f"{_all_of(conditions)} can never both be true."
    if "hand_at_most 0" in conditions and when in (*STREAK_WHENS, "choice", "jam"):
        return f'A player always has a card at "{when}", so "hand_at_most 0" is never true.'
    return ""


def effect_problem(when: str, conditions: tuple[str, ...], then: str) -> str:
    """Why a card that permits or forbids a move would change nothing under these conditions."""
    abouts = {CONDITIONS[split(each)[0]].about for each in conditions}
    if not EFFECTS[then].call and "hand_at_most 0" in conditions:
        return f'"{then}" is tested before the move, when "hand_at_most 0" is never true.'
    if (when, then) == ("knock", "forbid") and abouts.isdisjoint({"rank", "suit", "target"}):
        return 'A player has to knock, so say which knocks are forbidden, such as only_if="red".'
    if then in ("wild", "near") and "length" in abouts:
        return f'A {then} card answers on its own, so it cannot go with "length_at_least".'
    if then == "forbid" and "streak" in abouts:
        return '"streak_at_least" counts moves that were made, so it cannot go with "forbid".'
    return ""


def _check_word(part: str, word: object, table: Iterable[str]) -> None:
    if isinstance(word, str) and word in table:
        return
    if not word:
        raise BadInput(f'A rule card needs its "{part}": use {_any_of(table)}.')
    near = get_close_matches(str(word)[:40].lower(), list(table), 1, cutoff=0.75)
    advice = f'did you mean "{near[0]}"?' if near else f"use {_any_of(table)}."
    raise BadInput(f'A rule card\'s "{part}" cannot be {brief(word)}: {advice}')


def _check_amount(then: str, amount: object, allowed: Sequence[int]) -> None:
    if isinstance(amount, Integral) and not isinstance(amount, bool) and amount in (allowed or [1]):
        return
    if not allowed:
        raise BadInput(f'"{then}" takes no amount, so leave it out.')
    but = " other than 0" if min(allowed) < 0 else ""
    raise BadInput(
        f'The amount for "{then}" must be a whole number from {min(allowed)} to {max(allowed)}'
        f"{but}, not {brief(amount)}."
    )


def _any_of(words: Iterable[str]) -> str:
    return in_words([f'"{word}"' for word in words], "or")


def _all_of(words: Iterable[str]) -> str:
    return in_words([f'"{word}"' for word in words])
