"""The rule card, as frozen data and as an English sentence."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from reprlib import repr as brief
from typing import Any

from cardlib.deck import RANK_SIGNS, Card
from cardlib.errors import BadInput, counted
from cardlib.games.changes import Change
from cardlib.games.house.rule_cards.words import (
    CONDITIONS,
    EFFECTS,
    GROUPS,
    NEAR,
    ONCE_A_ROUND,
    RUSH_CONDITIONS,
    SAME_RANK,
    WHENS,
    WHOS,
    Condition,
    Moment,
    check_words,
    split,
    tidy_conditions,
    who_in_words,
)

MOST_CARDS = 8
LONGEST_NAME = 40
_USUAL_KINDS = {
    *("rank", "suit", "match", "target", "length", "own card"),
    *("streak", "no lay", "few cards", "many cards", "points held"),
}
_TITLES = {"window": "Out the Bathroom Window", "rush": "Rush Hour"}


@dataclass(frozen=True, repr=False)
class RuleCard:
    """A house rule with no code: when something happens, only if so, who does what.

    Give it to a game's `with_rules`. docs/rule-cards.md lists every word, and a combination that
    means nothing is refused with advice.

    Arguments:
        when: the moment that sets the card off, such as "knock", "lay" or "round_end".
        only_if: a condition such as "Q", "red" or "hand_at_most 3", or a pair that must both hold.
        who: whom it acts on: "player", "other", "next", "others", "everyone", "fewest" or "most".
        then: what happens, such as "draw", "skip", "points" or "forbid".
        amount: how many cards, turns, points or ranks.
        name: what to call the card, in at most 40 characters.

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
        vars(self).update(only_if=only_if, amount=int(self.amount), name=_tidy_name(self.name))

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

    @staticmethod
    def check_together(cards: Sequence[object]) -> None:
        """`with_rules` asks this of all of a game's cards."""
        if len(cards) > MOST_CARDS:
            raise BadInput(f"A game can have at most {MOST_CARDS} rule cards, not {len(cards):,}.")

    def changes(self, game: Any) -> frozenset[Change]:
        """What the card changes in this game, or class of game, for the odds, solver and W15."""
        when, then, found = self.when, self.then, set(EFFECTS[self.then].changes)
        if when == "choice":
            found.add(Change.MOVES)
        if (when, then) in (("surrender", "forbid"), ("pass", "forbid")):
            found.add(Change.HIDDEN_CARDS)  # to give in is then to show that you had no choice
        if game.short_name == "rush":
            if "stuck" in (when, *self.conditions) or (Change.CARDS in found and then != "discard"):
                found.add(Change.HIDDEN_CARDS)
            return frozenset(found)
        if when in ("escape", "window") and not EFFECTS[then].call:
            found.add(Change.ESCAPES)
        # In a deadlock everybody knocks and surrenders by turns, and nobody escapes.
        happens = when in ("knock", "surrender") and then not in ("reverse", "forbid")
        if happens or when == "choice" or then in ("wild", "near"):
            found.add(Change.DEADLOCK)
        return frozenset(found)

    def fits(self, game: Any) -> bool:
        """Can the card be added to this game, or class of game?"""
        return not self.why_unfit(game)

    def why_unfit(self, game: Any) -> str:
        """A sentence if the card is for the other game, or else ""."""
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
        """The card that `record` gave this for."""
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
    def new_conditions(self) -> list[str]:
        """Any conditions of a kind that the sentences and shortcuts have no special case for."""
        return [each for about, each in self.about.items() if about not in _USUAL_KINDS]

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
        new = [condition_label(each) for each in self.new_conditions]
        return f"If {' and '.join(new)}: {_sentence(self)}" if new else _sentence(self)

    def __repr__(self) -> str:
        given = [f"{name}={getattr(self, name)!r}" for name in self.record()]
        return f"RuleCard({', '.join(given)})"


def _tidy_name(name: object) -> str:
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


# ---- In English ----


def _sentence(card: RuleCard) -> str:
    """The whole card, as it is read out."""
    holding = _holding(card)
    player = f"A player with {holding}" if holding else "A player"
    if card.then == "forbid":
        return f"{player} may not {_move(card)}, unless they have no other move."
    if card.then in ("wild", "same_rank", "near"):
        return f"{player} may {_extra_move(card)}."
    if card.when == "choice":
        return f"{player} may give up their turn to {_offer(card)}."
    if card.when == "jam":
        holding = holding and f" and {who_in_words('jam', 'player')} has {holding}"
        return f"When the game is stuck{holding}, {_outcome(card)}."
    if card.when == "round_end" and card.who in GROUPS and not holding:
        return f"When a round ends, {_outcome(card)}."
    if card.when == "round_end":
        holding = holding and f" with {holding}"
    elif holding:
        holding = f" and {'then has' if WHENS[card.when].card else 'has'} {holding}"
    if "streak" in card.about and (times := split(card.about["streak"])[1]) > 1:
        moves = "surrenders" if card.when == "surrender" else "passes"
        holding += f", and that makes {times} {moves} in a row"
    return f"When a player {_third_person(_move(card))}{holding}, {_outcome(card)}."


def _offer(card: RuleCard) -> str:
    """What a `choice` lets a player do: "draw 2 cards"."""
    if card.then == "reverse":
        return "reverse the order of play"
    if card.then == "new_exits":
        return "cover every exit with a card from the pile"
    does = re.sub("give (.+) to them", r"give them \1", _does(card, "them"))
    return does if _player_does_it(card) else f"make {_who(card)} {does}"


def button(card: RuleCard) -> str:
    """The words on a choice's button: "Swap my driver for a new one"."""
    words = _offer(card)
    if _player_does_it(card):
        words = words.replace("their", "my")
    words = words.replace("give them", "give me")
    return words[0].upper() + words[1:]


def story_line(card: RuleCard) -> str:
    """What the card did, for an event that fills in who did it and to whom."""
    if not EFFECTS[card.then].whos:
        return EFFECTS[card.then].words
    subject = "everyone but {seat}" if card.who == "others" else GROUPS.get(card.who, "{seat}")
    return f"{subject} {_third_person(_words(card, '{target}', '{target}'))}"


def condition_label(condition: str) -> str:
    """A condition in the menus: "they have 3 cards or fewer"."""
    word, number = split(condition)
    label = CONDITIONS[word].label
    amounts = {"cards": counted(number, "card"), "points": counted(number, "point")}
    return label.format(**amounts, number=number).replace(" 0 cards or fewer", " no cards")


def _outcome(card: RuleCard) -> str:
    if not EFFECTS[card.then].whos:
        return EFFECTS[card.then].words
    if card.when == "jam":
        player = who_in_words("jam", "player")
        subject = player if _player_does_it(card) else _who(card)
        return f"{subject} {_third_person(_does(card, player))}"
    does = _does(card, "that player")
    if (card.when, card.who, card.then) == ("score", "player", "give"):
        does += " or, if that was themselves or nobody, to the next player after them"
    return f"they {does}" if _player_does_it(card) else f"{_who(card)} {_third_person(does)}"


def _player_does_it(card: RuleCard) -> bool:
    return card.who == "player" or card.then == "swap_hands"


def _who(card: RuleCard) -> str:
    return who_in_words(card.when, card.who)


def _does(card: RuleCard, player: str) -> str:
    receiver = (WHENS[card.when].other or WHOS["next"]) if card.who == "player" else player
    return _words(card, _who(card), receiver)


def _words(card: RuleCard, who: str, receiver: str) -> str:
    size = abs(card.amount)
    return EFFECTS[card.then].words.format(
        cards="a card" if size == 1 else f"{size} cards",
        turns="turn" if size == 1 else f"{size} turns",
        points=counted(size, "point"),
        gain="gain" if card.amount > 0 else "lose",
        who=who,
        receiver=receiver,
    )


def _third_person(words: str) -> str:
    verb, space, rest = words.partition(" ")
    return verb + ("es" if verb.endswith(("s", "sh", "o")) else "s") + space + rest


def _move(card: RuleCard) -> str:
    """What the player does: "knock with a red queen"."""
    when, about = WHENS[card.when], card.about
    parts = [when.verb]
    if "target" in about:
        parts.append("on the same player as last time")
    if "length" in about:
        parts.append(f"by laying {split(about['length'])[1]} cards or more")
    match = when.under.format(_matching(about)) if "match" in about else ""
    if "rank" in about or "suit" in about or card.when == "lay" or match.startswith("of"):
        bring_in = WHENS["window"].card if "length" in about else when.card
        parts.append(bring_in.format(_noun(about)))
    own = "by laying the matching card themselves" if "own card" in about else ""
    return " ".join(filter(None, [*parts, match, own]))


def _extra_move(card: RuleCard) -> str:
    about = card.about
    noun, match = _noun(about), _matching(about)
    if card.then == "same_rank":
        return f"also lay {noun} on an exit of the same rank{match and f' and {match}'}"
    same = match and f" of the same {match}"
    if card.then == "near":
        away = "one rank away" if card.amount == 1 else f"up to {card.amount} ranks away"
        if card.when == "lay":
            return f"also lay {noun} on an exit{same} {away}"
        return f"also answer a knock with {noun}{same} {away}, on its own"
    if card.when == "lay":
        return f"lay {noun} on any exit{same}"
    return f"answer any knock with {noun}{same}, on its own"


def _matching(about: dict[str, str]) -> str:
    return about.get("match", "").removeprefix("same_")


def _noun(about: dict[str, str]) -> str:
    """The card that the conditions describe: "a red queen", "a heart", "the ace of spades"."""
    rank, suit = about.get("rank", ""), about.get("suit", "")
    noun = CONDITIONS[rank].noun if rank else "card"
    if suit in ("red", "black"):
        noun = f"{suit} {noun}"
    elif suit and rank:
        return f"a jack, queen or king of {suit}" if rank == "face" else f"the {noun} of {suit}"
    elif suit:
        noun = suit.removesuffix("s")
    return f"{'an' if noun[0] in 'ae' else 'a'} {noun}"


def _holding(card: RuleCard) -> str:
    """What the player must have: "3 cards or fewer"."""
    if "few cards" in card.about and "many cards" in card.about:
        least, most = sorted(number for _, number in map(split, card.conditions))
        return f"exactly {counted(most, 'card')}" if least == most else f"{least} to {most} cards"
    labels = [condition_label(c) for c in card.conditions if c not in card.new_conditions]
    having = [each.removeprefix("they have ") for each in labels if each.startswith("they have ")]
    return " and ".join(having)
