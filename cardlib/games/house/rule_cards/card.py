"""The rule card: one sentence, as frozen data."""

from dataclasses import dataclass, fields
from functools import cached_property
from reprlib import repr as brief
from typing import Any

from cardlib.deck import RANK_SIGNS, Card
from cardlib.errors import BadInput
from cardlib.games.changes import Change
from cardlib.games.house.rule_cards.changing import changes_of
from cardlib.games.house.rule_cards.checks import check_words, tidy_conditions, tidy_name
from cardlib.games.house.rule_cards.sentences import sentence
from cardlib.games.house.rule_cards.words import (
    CONDITIONS,
    EFFECTS,
    GROUPS,
    NEAR,
    ONCE_A_ROUND,
    RUSH_CONDITIONS,
    SAME_RANK,
    WHENS,
    Condition,
    Moment,
    split,
)

_TITLES = {"window": "Out the Bathroom Window", "rush": "Rush Hour"}


@dataclass(frozen=True, repr=False)
class RuleCard:
    """A house rule with no code: when something happens, only if so, who does what.

    >>> print(RuleCard(when="knock", only_if="Q", then="reverse", name="About turn"))
    When a player knocks with a queen, the order of play reverses.
    >>> print(RuleCard(when="escape", who="other", then="draw", amount=2))
    When a player escapes, the knocker draws 2 cards.
    """

    when: str = ""
    only_if: str | tuple[str, ...] | None = None
    who: str = "player"
    then: str = ""
    amount: int = 1
    name: str = ""

    def __post_init__(self) -> None:
        conditions = tidy_conditions(self.only_if)
        check_words(self.when, conditions, self.who, self.then, self.amount)
        only_if = conditions[0] if len(conditions) == 1 else conditions or None
        vars(self).update(only_if=only_if, amount=int(self.amount), name=tidy_name(self.name))

    @property
    def conditions(self) -> tuple[str, ...]:
        """`only_if` as a tuple of none, one or two."""
        return (self.only_if,) if isinstance(self.only_if, str) else self.only_if or ()

    @property
    def title(self) -> str:
        """What to call the card: its name, or else its sentence."""
        return self.name or str(self).removesuffix(".")

    def matches(self, moment: Moment) -> bool:
        """Is this the moment that the card is about?"""
        if moment.when != self.when:
            return False
        for condition, number in self.tests:  # noqa: SIM110 (twice as fast as all())
            if not condition.test(moment, number):
                return False
        return True

    def names(self, card: Card) -> bool:
        """Does a playing card have the rank and suit that the conditions ask for, if any?"""
        tests = [CONDITIONS[self.about[key]].test for key in ("rank", "suit") if key in self.about]
        return all(test(Moment(self.when, 0, 0, card=card), 0) for test in tests)

    def changes(self, game: Any) -> frozenset[Change]:
        """What the card changes in the stock game."""
        return changes_of(self, game.short_name)

    def fits(self, game: Any) -> bool:
        """Can the card be added to this game, or class of game?"""
        return not self.why_unfit(game)

    def why_unfit(self, game: Any) -> str:
        games = set(WHENS[self.when].games) & set(EFFECTS[self.then].games)
        if any(split(each)[0] in RUSH_CONDITIONS for each in self.conditions):
            games &= {"rush"}
        if game.short_name in games:
            return ""
        return f"“{self.title}” is a rule card for {_TITLES[games.pop()]}, not {game.title}."

    def warning(self, game: Any) -> str:
        """A sentence if the game's options leave this card nothing to do, or else ""."""
        whys = [why_never(game, self.when, self.then, each) for each in self.conditions]
        whys += [why_jam_stays(game, self.when, self.then), self._why_order_stands(game)]
        why = next(filter(None, whys), "")
        return why and f"“{self.title}” changes nothing here: {why}."

    def _why_order_stands(self, game: Any) -> str:
        if self.then == "reverse" and any(rule.name == "target_leads" for rule in game.rules):
            return "the target knocks next, so there is no order to turn round"
        if game.players > 2:
            return ""
        if self.then == "reverse":
            return "two players take turns the same either way round"
        if (self.then, self.only_if) == ("forbid", "same_target"):
            return "with two players there is nobody else to knock on"
        is_target = game.short_name == "window" and (self.who == "other") == (self.when == "knock")
        reorders = [
            r for r in game.all_rules if Change.ALTERNATION in r.changes and r.source != self
        ]
        if self.then == "again" and is_target and not reorders:
            return "with two players the target takes the next turn anyway"
        return ""

    def record(self) -> dict[str, Any]:
        """The fields that are not their defaults, ready for JSON."""
        given = {each.name: getattr(self, each.name) for each in fields(self)}
        return {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in given.items()
            if value != getattr(RuleCard, name)
        }

    @classmethod
    def from_record(cls, record: object) -> "RuleCard":
        if not isinstance(record, dict):
            raise BadInput(f"{brief(record)} is not a rule card.")
        if unknown := [key for key in record if key not in {each.name for each in fields(cls)}]:
            raise BadInput(f"A rule card has no part called {brief(unknown[0])}.")
        return cls(**record)

    @cached_property
    def about(self) -> dict[str, str]:
        """The conditions, by what each is about, such as "rank" or "suit"."""
        return {CONDITIONS[split(each)[0]].about: each for each in self.conditions}

    @cached_property
    def tests(self) -> list[tuple[Condition, int]]:
        """Each thing that must be so, with its number."""
        stated = [(CONDITIONS[word], number) for word, number in map(split, self.conditions)]
        if self.when == "round_end" and self.who in GROUPS and not stated:
            return [(ONCE_A_ROUND, 0)]
        unstated = {"same_rank": [(SAME_RANK, 0)], "near": [(NEAR, self.amount)]}
        return stated + unstated.get(self.then, [])

    def __reduce__(self) -> tuple[Any, ...]:
        return RuleCard.from_record, (self.record(),)

    def __str__(self) -> str:
        return sentence(self)

    def __repr__(self) -> str:
        given = [f"{name}={getattr(self, name)!r}" for name in self.record()]
        return f"RuleCard({', '.join(given)})"


def why_jam_stays(game: Any, when: str, then: str) -> str:
    """Why an effect is no use when the game is stuck, or "" if it may be."""
    no_use = ("again", "reverse", "skip") if game.short_name == "rush" else ("again", "reverse")
    return "that cannot free a stuck game" if when == "jam" and then in no_use else ""


def why_never(game: Any, when: str, then: str, condition: str) -> str:
    """Why a condition cannot hold with this game's deck, or "" if it can."""
    ranks = {card.rank for card in game.deck()}
    missing = [sign for rank, sign in RANK_SIGNS.items() if rank not in ranks]
    if condition in missing or (condition == "face" and max(ranks) <= 10):
        return "this deck has no such card"
    pair = (when != "lay" and then not in ("wild", "near")) or then == "same_rank"
    wilds = when == "escape" and any(card.then in ("wild", "near") for card in game.rule_cards)
    if condition == "same_suit" and pair and not wilds and getattr(game, "decks", 1) == 1:
        return "with one deck, two cards of a rank never share a suit"
    return ""
