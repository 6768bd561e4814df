"""What both games share: options, dealing, typed positions, and adding house rules."""

from collections.abc import Iterable, Mapping
from dataclasses import MISSING, dataclass, fields
from difflib import get_close_matches
from functools import cache, cached_property
from reprlib import repr as brief
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from cardlib.chance import DEAL, LARGEST_SEED, Chance, fresh_seed
from cardlib.deck import SUITLESS, Hand, new_deck, spelled
from cardlib.errors import BadInput, in_words, whole_number
from cardlib.games.actions import Action
from cardlib.games.state import State
from cardlib.games.table import Table
from cardlib.games.view import View

AnyTable = TypeVar("AnyTable", bound=Table)

# Both are filled in by house.py.
NAMED_RULES: dict[str, type] = {}
CLASHES: dict[tuple[type, type], str] = {}  # two rules that cannot combine, and why


class Start(NamedTuple):
    """How a game began: a deal, or a typed position with its suits filled in."""

    seed: int
    number: int = 0
    position: Mapping[str, Any] | None = None


@dataclass(frozen=True, repr=False)
class Game(Generic[AnyTable]):
    """A game is its options and its rules. Each rule is a method that a house rule can replace."""

    players: int

    title: ClassVar[str]
    short_name: ClassVar[str]  # its name in saves

    def __new__(cls, /, *values: Any, **options: Any) -> Self:
        names = [field.name for field in fields(cls)]
        if unknown := [name for name in options if name not in names]:
            raise BadInput(
                f"{cls.title} has no option {brief(unknown[0])}: use {in_words(names, 'or')}."
            )
        for added in cls._added_classes():
            _check_for_slips(added, cls, names)
        return super().__new__(cls)

    def deal(self, seed: int | None = None, number: int = 0) -> State:
        """Shuffle and deal. One seed and game number always give the same cards."""
        return self._begin(fresh_seed() if seed is None else seed, number)

    def with_rules(self, *rules: str | type) -> Self:
        """The same game with house rules added, each a name or a mix-in class."""
        base, mixins = self._recipe()
        added = tuple(dict.fromkeys((*mixins, *map(self._mixin, rules))))
        return build_game(base, added, self.option_values(), self._extras())  # type: ignore[no-any-return]

    def deck(self) -> Hand:
        """Every card in the game."""
        return new_deck()

    def actions(self, table: AnyTable) -> Iterable[Action]:
        """The legal moves of the seat to move, one for each distinct effect."""
        raise NotImplementedError

    def perform(self, table: AnyTable, action: Action) -> None:
        """Carry out a legal move."""
        raise NotImplementedError

    def same_move(self, listed: Action, asked: Action) -> bool:
        """Is the move that someone typed this legal one?"""
        return listed == asked

    def left_of(self, seat: int) -> int:
        return (seat + 1) % self.players

    def reminder(self, view: View, seat: int) -> str:
        """A few words from a house rule, shown beside a seat's name."""
        return ""

    def why_not(self, view: View, action: Action) -> str:
        """A house rule's sentence on a move that it refuses."""
        return ""

    @cached_property
    def _copies(self) -> list[int]:
        """How many cards the deck has of each rank."""
        ranks = [card.rank for card in self.deck()]
        return [ranks.count(rank) for rank in range(14)]

    def _table_at(self, start: Start, film: list[Any] | None = None) -> AnyTable:
        raise NotImplementedError

    def _view(self, table: AnyTable, seat: int | None, shared: dict[str, Any]) -> View:
        raise NotImplementedError

    def _refusal(self, view: Any, action: Action) -> str:
        """Why a move is not legal, and what to do. Each game adds its own reasons."""
        for card in action.cards_used():
            if not any(card in (held, SUITLESS[held.rank]) for held in view.hand):
                return f"You hold no {card}. Your cards are {spelled(view.hand)}."
        legal = [repr(each) for each in view.legal_actions()]
        some = in_words(legal if len(legal) <= 5 else [*legal[:4], "others"], "or")
        reason = self.why_not(view, action) or f"These rules don't allow {action!r} now."
        return f"{reason} You can play {some or 'nothing'}."

    def _begin(self, seed: int, number: int, position: Mapping[str, Any] | None = None) -> State:
        seed = whole_number("seed", seed, 0, LARGEST_SEED)
        start = Start(seed, whole_number("number", number, 0, LARGEST_SEED), position)
        return State(self, self._table_at(start), start)

    def shuffled(self, cards: Hand, table: Table, round_number: int = 0) -> Hand:
        order = list(cards)
        Chance(table.seed, table.number, DEAL, round_number).shuffle(order)
        return tuple(order)

    def _settle_number(self, name: str, low: int, high: int, default: int | None = None) -> None:
        value = getattr(self, name)
        value = default if value is None else value
        object.__setattr__(self, name, whole_number(name, value, low, high))

    def option_values(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def _extras(self) -> dict[str, Any]:
        """What a student's own __init__ put on the game, besides its options."""
        return {
            name: value
            for name, value in vars(self).items()
            if name not in self.option_values()
            and not isinstance(getattr(type(self), name, None), cached_property)
        }

    def chosen_options(self) -> dict[str, Any]:
        """The players, and each option that is not its default."""
        defaults = {field.name: field.default for field in fields(self)} | self._usual()
        options = self.option_values().items()
        return {
            name: value for name, value in options if name == "players" or value != defaults[name]
        }

    def replace(self, **changes: Any) -> Self:
        """The same rules with other options. Defaults that follow from the others are redone."""
        options = self.chosen_options() | changes
        return build_game(*self._recipe(), options, self._extras())  # type: ignore[no-any-return]

    def _usual(self) -> dict[str, Any]:
        """The defaults that depend on other options."""
        return {}

    @classmethod
    def _recipe(cls) -> tuple[type, tuple[type, ...]]:
        """The class that `with_rules` started from, and the mix-ins it added."""
        if rule_name(cls):
            return cls.__bases__[0], (cls,)
        return vars(cls).get("_made_from", (cls, ()))  # type: ignore[no-any-return]

    @classmethod
    def _added_classes(cls) -> list[type]:
        """Each mix-in or subclass on top of the stock rules. Empty means the stock game."""
        stock = next(each for each in reversed(cls.__mro__) if "short_name" in vars(each))
        return [c for c in cls.__mro__ if c not in stock.__mro__ and "_made_from" not in vars(c)]

    def _mixin(self, rule: str | type) -> type:
        mixin = NAMED_RULES.get(rule) if isinstance(rule, str) else rule
        if (
            isinstance(mixin, type)
            and getattr(mixin, "short_name", self.short_name) == self.short_name
        ):
            return mixin
        names = in_words(list(house_rules(self)), "or")
        raise BadInput(f"{self.title} has no house rule {brief(rule)}: use {names}; or a class.")

    def __reduce__(self) -> tuple[Any, ...]:
        return build_game, (*self._recipe(), self.option_values(), self._extras())

    def __repr__(self) -> str:
        base, mixins = self._recipe()
        options = ", ".join(f"{name}={value!r}" for name, value in self.chosen_options().items())
        rules = ", ".join(repr(rule_name(m)) if rule_name(m) else m.__name__ for m in mixins)
        return f"{base.__name__}({options})" + (f".with_rules({rules})" if rules else "")


def house_rules(game: Game[Any] | type[Game[Any]]) -> dict[str, type]:
    """A game's named house rules: each name, and its mix-in."""
    if not hasattr(game, "short_name"):
        raise BadInput(f"{brief(game)} is not a game: use BathroomWindow() or RushHour().")
    return {name: rule for name, rule in NAMED_RULES.items() if rule.short_name == game.short_name}  # type: ignore[attr-defined]


def rule_name(mixin: type) -> str | None:
    """The name of one of our house rules; None for a student's own."""
    return next((name for name, rule in NAMED_RULES.items() if rule is mixin), None)


def rule_label(mixin: type) -> str:
    """What to call any house rule on screen."""
    return rule_name(mixin) or mixin.__name__


def _check_for_slips(added: type, game: type[Game[Any]], options: list[str]) -> None:
    """Refuse two kinds of house rule that would otherwise quietly change nothing."""
    own = [name for name in vars(added) if not name.startswith("_")]
    others = {name for each in game.__mro__ if each is not added for name in vars(each)}
    for name in own:
        if name in options and "__dataclass_fields__" not in vars(added):
            raise BadInput(
                f"{name} is an option, so {added.__name__} cannot set it: "
                f"give {name}=... when you make the game."
            )
        if others.isdisjoint(own) and (near := get_close_matches(name, others, 1, cutoff=0.85)):
            raise BadInput(f"{added.__name__} replaces no rule: should {name} be {near[0]}?")


def build_game(
    base: type, mixins: tuple[type, ...], options: dict[str, Any], extras: dict[str, Any]
) -> Any:
    """Make a game without calling __init__, which in a subclass may take other arguments."""
    mixed: Any = _mixed_class(base, mixins)
    game = mixed.__new__(mixed, **options)
    for each in fields(mixed):
        if each.default_factory is not MISSING:
            vars(game)[each.name] = each.default_factory()
    vars(game).update(extras | options)
    game.__post_init__()
    return game


@cache  # so that the same rules, added twice, make equal games
def _mixed_class(base: type, mixins: tuple[type, ...]) -> type:
    if not mixins:
        return base
    if len(mixins) == 1 and rule_name(mixins[0]) and mixins[0].__bases__ == (base,):
        return mixins[0]
    for pair, why in CLASHES.items():
        if all(any(issubclass(each, rule) for each in (base, *mixins)) for rule in pair):
            raise BadInput(f"{in_words(list(map(rule_name, pair)))} cannot be combined: {why}.")
    try:
        return type(base.__name__, (*reversed(mixins), base), {"_made_from": (base, mixins)})
    except TypeError:
        names = in_words([mixin.__name__ for mixin in mixins])
        raise BadInput(
            f"{names} cannot be added to {base.__name__}: one is built on another."
        ) from None
