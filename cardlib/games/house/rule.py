"""One kind of value for every house rule: a named one, a rule card, or a student's class."""

from dataclasses import dataclass, field
from functools import cache
from inspect import cleandoc
from reprlib import repr as brief
from types import FunctionType
from typing import Any

from cardlib.errors import BadInput, in_words
from cardlib.games.base import Game
from cardlib.games.changes import Change
from cardlib.games.house.bytecode import methods_of
from cardlib.games.house.effects import changes_of, original_of
from cardlib.games.house.named import CLASHES, GAMES, NAMED_RULES
from cardlib.games.house.rule_cards import CARD_MIXINS, RuleCard, check_cards


@dataclass(frozen=True, repr=False)
class Rule:
    """A house rule in one game. `game.rules` lists them, and `with_rules` takes them back.

    >>> from cardlib import RushHour
    >>> (rule,) = RushHour().with_rules("double_faces").rules
    >>> rule.label, [change.value for change in rule.changes]
    ('Double faces', ['the points'])
    """

    source: Any  # as it is given to `with_rules`: a name, a class or a RuleCard
    mixin: type
    label: str = field(compare=False)
    help: str = field(compare=False)
    changes: frozenset[Change] = field(compare=False)

    @property
    def name(self) -> str | None:
        """The name of one of cardlib's own named rules."""
        return self.source if isinstance(self.source, str) else None

    @property
    def is_own(self) -> bool:
        """Is it somebody's own code?"""
        return isinstance(self.source, type)

    @property
    def is_card(self) -> bool:
        return not self.name and not self.is_own

    @property
    def record(self) -> Any:
        """How a save names it."""
        if self.is_card:
            return {"card": self.source.record()}
        return self.name or {"class": self.mixin.__name__}

    def __repr__(self) -> str:
        return self.mixin.__name__ if self.is_own else repr(self.source)


def as_rule(source: Any, stock: Any) -> Rule:
    source = source.source if isinstance(source, Rule) else source
    mixin = NAMED_RULES.get(source) if isinstance(source, str) else source
    if isinstance(mixin, type) and getattr(mixin, "short_name", None) in (None, stock.short_name):
        return _class_as_rule(mixin, stock)
    if isinstance(source, RuleCard):
        if not source.fits(stock):
            raise BadInput(source.why_unfit(stock))
        mixin = CARD_MIXINS[stock.short_name]
        return Rule(source, mixin, source.title, str(source), source.changes(stock))
    names = in_words(list(house_rules(stock)), "or")
    raise BadInput(
        f"{stock.title} has no house rule {brief(source)}: use {names}; a rule card; or a class."
    )


def _class_as_rule(mixin: type, stock: type) -> Rule:
    name = next((name for name, rule in NAMED_RULES.items() if rule is mixin), None)
    label = name.replace("_", " ").capitalize() if name else mixin.__name__
    summary = " ".join(cleandoc(mixin.__doc__ or "").partition("\n\n")[0].split())
    is_signature = summary.startswith(f"{mixin.__name__}(")  # which dataclass writes for none
    changes = changes_of(added_classes(mixin, stock), stock)
    return Rule(name or mixin, mixin, label, "" if is_signature else summary, changes)


def added_classes(built: type, stock: type) -> tuple[type, ...]:
    """Each class that this one puts on top of the stock game."""
    added = [each for each in built.__mro__ if each not in stock.__mro__]
    return tuple(each for each in added if "_made_from" not in vars(each))


def own_classes(game: Any) -> tuple[type, ...]:
    """Those of a game's classes that somebody else wrote."""
    added = added_classes(type(game), GAMES[game.short_name])
    return tuple(each for each in added if not each.__module__.startswith("cardlib."))


def house_rules(game: Game[Any] | type[Game[Any]]) -> dict[str, type]:
    """A game's named house rules: each name, and its mix-in.

    >>> from cardlib import RushHour
    >>> house_rules(RushHour())["double_faces"].__doc__
    'A jack, queen or king driver is worth two points.'
    """
    if not hasattr(game, "short_name"):
        raise BadInput(f"{brief(game)} is not a game: use BathroomWindow() or RushHour().")
    return {name: rule for name, rule in NAMED_RULES.items() if rule.short_name == game.short_name}


def named_rules(game: Game[Any] | type[Game[Any]]) -> tuple[Rule, ...]:
    return tuple(as_rule(name, GAMES[game.short_name]) for name in house_rules(game))


def games_for(rule: Any) -> list[Any]:
    """The stock games that a rule is written for. A plain class goes by the methods it has."""
    source = rule.source if isinstance(rule, Rule) else rule
    source = NAMED_RULES.get(source, source) if isinstance(source, str) else source
    if not isinstance(source, type):
        return [
            game for game in GAMES.values() if isinstance(source, RuleCard) and source.fits(game)
        ]
    if hasattr(source, "short_name"):
        return [GAMES[source.short_name]]
    written = [item for each in source.__mro__ for item in methods_of(each).items()]
    used = {name for name, _ in written}
    if not any(used & _peculiar_to(game) for game in GAMES.values()):
        used = {name for _, method in written for name in method.__code__.co_names}
    fitting = [game for game in GAMES.values() if used & _peculiar_to(game)]
    return fitting or list(GAMES.values())


def rule_methods(stock: type) -> frozenset[str]:
    """The methods that a house rule may replace."""
    own = {name for name, value in vars(stock).items() if isinstance(value, FunctionType)}
    shared = {"same_move", "left_of", "reminder", "why_not", "shown_cards"}
    return frozenset(name for name in own | shared if name[0] != "_") - {"position", "refusal"}


def _peculiar_to(game: Any) -> set[str]:
    """The methods and parts of the table that the other game lacks."""
    ours, theirs = (
        {*rule_methods(each), *dir(each.table_class)}
        for each in sorted(GAMES.values(), key=lambda each: each is not game)
    )
    return ours - theirs


@cache  # so that the same rules, added twice, make equal games
def mixed_class(base: type, rules: tuple[Rule, ...]) -> type:
    if not rules:
        return base
    if len(rules) == 1 and rules[0].name and rules[0].mixin.__bases__ == (base,):
        return rules[0].mixin
    check_cards([rule.source for rule in rules if rule.is_card])
    cards_last = sorted(rules, key=lambda rule: rule.is_card)  # and so asked first
    mixins = tuple(dict.fromkeys(rule.mixin for rule in cards_last))
    written = (base, *(rule.mixin for rule in rules if not rule.is_card))
    present = {original_of(each) for added in written for each in added.__mro__[:-1]}
    for pair, why in CLASHES.items():
        if all(NAMED_RULES[name] in present for name in pair):
            raise BadInput(f"{in_words(pair)} cannot be combined: {why}.")
    try:
        return type(base.__name__, (*reversed(mixins), base), {"_made_from": (base, rules)})
    except TypeError:
        names = in_words([mixin.__name__ for mixin in mixins])
        raise BadInput(
            f"{names} cannot be added to {base.__name__}: one is built on another."
        ) from None


@cache
def recipe(built: Any) -> tuple[type, tuple[Rule, ...]]:
    """The class that `with_rules` started from, and the rules that it added."""
    if built in NAMED_RULES.values():
        return built.__bases__[0], (as_rule(built, built.__bases__[0]),)
    return vars(built).get("_made_from", (built, ()))  # type: ignore[no-any-return]
