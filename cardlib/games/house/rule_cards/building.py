"""What each part of a rule card may be, given the parts chosen so far."""

from typing import Any

from cardlib.errors import counted
from cardlib.games.house.rule_cards.card import RuleCard, why_jam_stays, why_never
from cardlib.games.house.rule_cards.checks import (
    conditions_problem,
    effect_problem,
    tidy_conditions,
    whos_for,
)
from cardlib.games.house.rule_cards.sentences import condition_label
from cardlib.games.house.rule_cards.words import (
    CONDITIONS,
    EFFECTS,
    RUSH_CONDITIONS,
    WHENS,
    amounts_for,
    split,
    who_in_words,
)

Menus = dict[str, dict[Any, str]]


def menus(game: Any, **chosen: Any) -> Menus:
    """For each part of a card, in the order to ask: the values that make sense, with their labels.

    The parts are `when`, `only_if`, `and_if` (a second condition), `then`, `who` and `amount`.
    A part that is not chosen, or no longer makes sense, is taken to be the first in its menu.
    An empty menu means that the card has no such part.

    >>> from cardlib import RushHour
    >>> list(menus(RushHour(), when="round_end")["then"])
    ['points', 'points_per_card', 'win']
    """
    return _walk(game, chosen)[0]


def card_from_menus(game: Any, name: str = "", **chosen: Any) -> RuleCard:
    """The card that `menus` shows for these choices, which is always a valid one."""
    parts = _walk(game, chosen)[1]
    only_if = parts.pop("only_if"), parts.pop("and_if", None)
    return RuleCard(only_if=tidy_conditions(only_if), name=name, **parts)


def _walk(game: Any, chosen: dict[str, Any]) -> tuple[Menus, dict[str, Any]]:
    if isinstance(pair := chosen.get("only_if"), list | tuple):
        chosen = chosen | dict(zip(("only_if", "and_if"), (*pair, None, None), strict=False))
    offered: Menus = {}
    parts: dict[str, Any] = {}

    def ask(part: str, menu: dict[Any, str]) -> Any:
        offered[part] = menu
        if menu:
            parts[part] = chosen[part] if chosen.get(part, "") in menu else next(iter(menu))
        return parts.get(part)

    whens = {word: each.label for word, each in WHENS.items() if game.short_name in each.games}
    when = ask("when", whens)
    first = ask("only_if", _conditions(game, when, (), chosen.get("only_if")))
    second = ask("and_if", _conditions(game, when, (first,), chosen.get("and_if")) if first else {})
    then = ask("then", _effects(game, when, tidy_conditions((first, second))))
    whos = whos_for(when, then) if EFFECTS[then].whos else []
    ask("who", {who: who_in_words(when, who) for who in whos})
    ask("amount", {amount: _amount_label(then, amount) for amount in amounts_for(when, then)})
    return offered, parts


def _conditions(game: Any, when: str, earlier: tuple[str, ...], kept: Any) -> dict[Any, str]:
    """`kept` is a condition that the card already has, which the menus might not have offered."""
    menu: dict[Any, str] = {None: "nothing else" if earlier else "always"}
    kept = tidy_conditions(kept)
    for word, condition in CONDITIONS.items():
        numbers = {*condition.offered, *(n for each, n in map(split, kept) if each == word)}
        for each in [f"{word} {n}" for n in sorted(numbers)] if condition.numbers else [word]:
            pointless = why_never(game, when, "wild" if when == "escape" else "", each)
            wrong_game = word in RUSH_CONDITIONS and game.short_name != "rush"
            if wrong_game or conditions_problem(when, (*earlier, each)):
                continue
            if each in kept or not pointless:
                menu[each] = condition_label(each)
    return menu


def _effects(game: Any, when: str, conditions: tuple[str, ...]) -> dict[Any, str]:
    return {
        word: effect.label
        for word, effect in EFFECTS.items()
        if when in effect.whens
        and game.short_name in effect.games
        and not effect_problem(when, conditions, word)
        and not why_jam_stays(game, when, word)
    }


def _amount_label(then: str, amount: int) -> str:
    if then.startswith("points"):
        return f"{'gain' if amount > 0 else 'lose'} {counted(abs(amount), 'point')}"
    if then == "near":
        return f"up to {counted(amount, 'rank')} away"
    return counted(amount, "turn" if then == "skip" else "card")
