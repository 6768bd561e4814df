"""A rule card in English."""

import re
from typing import TYPE_CHECKING

from cardlib.deck import RANK_NAMES, RANK_SIGNS
from cardlib.errors import counted
from cardlib.games.house.rule_cards.words import (
    CONDITIONS,
    EFFECTS,
    GROUPS,
    WHENS,
    WHOS,
    split,
    who_in_words,
)

if TYPE_CHECKING:
    from cardlib.games.house.rule_cards.card import RuleCard

_NOUNS = {sign: RANK_NAMES[rank] for rank, sign in RANK_SIGNS.items()} | {"face": "face card"}


def sentence(card: "RuleCard") -> str:
    """The whole card, as it is read out."""
    holding = _holding(card)
    player = f"A player with {holding}" if holding else "A player"
    if card.then == "forbid":
        return f"{player} may not {_move(card)}, unless they have no other move."
    if card.then in ("wild", "same_rank", "near"):
        return f"{player} may {_extra_move(card)}."
    if card.when == "choice":
        return f"{player} may give up their turn to {offer(card)}."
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


def offer(card: "RuleCard") -> str:
    """What a `choice` lets a player do: "draw 2 cards"."""
    if card.then == "reverse":
        return "reverse the order of play"
    if card.then == "new_exits":
        return "cover every exit with a card from the pile"
    does = re.sub("give (.+) to them", r"give them \1", _does(card, "them"))
    return does if _player_does_it(card) else f"make {_who(card)} {does}"


def button(card: "RuleCard") -> str:
    """The words on a choice's button: "Swap my driver for a new one"."""
    words = offer(card)
    if _player_does_it(card):
        words = words.replace("their", "my")
    words = words.replace("give them", "give me")
    return words[0].upper() + words[1:]


def story_line(card: "RuleCard") -> str:
    """What the card did, for an event that fills in who did it and to whom."""
    if not EFFECTS[card.then].whos:
        return EFFECTS[card.then].words
    subject = "everyone but {seat}" if card.who == "others" else GROUPS.get(card.who, "{seat}")
    return f"{subject} {_third_person(_words(card, '{target}', '{target}'))}"


def condition_label(condition: str) -> str:
    word, number = split(condition)
    label = CONDITIONS[word].label
    amounts = {"cards": counted(number, "card"), "points": counted(number, "point")}
    return label.format(**amounts, number=number).replace(" 0 cards or fewer", " no cards")


def _outcome(card: "RuleCard") -> str:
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


def _player_does_it(card: "RuleCard") -> bool:
    return card.who == "player" or card.then == "swap_hands"


def _who(card: "RuleCard") -> str:
    return who_in_words(card.when, card.who)


def _does(card: "RuleCard", player: str) -> str:
    receiver = (WHENS[card.when].other or WHOS["next"]) if card.who == "player" else player
    return _words(card, _who(card), receiver)


def _words(card: "RuleCard", who: str, receiver: str) -> str:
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


def _move(card: "RuleCard") -> str:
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


def _extra_move(card: "RuleCard") -> str:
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
    noun = _NOUNS.get(rank, "card")
    if suit in ("red", "black"):
        noun = f"{suit} {noun}"
    elif suit and rank:
        return f"a jack, queen or king of {suit}" if rank == "face" else f"the {noun} of {suit}"
    elif suit:
        noun = suit.removesuffix("s")
    return f"{'an' if noun[0] in 'ae' else 'a'} {noun}"


def _holding(card: "RuleCard") -> str:
    """What the player must have: "3 cards or fewer"."""
    if "few cards" in card.about and "many cards" in card.about:
        least, most = sorted(number for _, number in map(split, card.conditions))
        return f"exactly {counted(most, 'card')}" if least == most else f"{least} to {most} cards"
    labels = map(condition_label, card.conditions)
    having = [each.removeprefix("they have ") for each in labels if each.startswith("they have ")]
    return " and ".join(having)
