import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlib import Card, cards
from cardlib.deck import new_deck, spelled
from cardlib.errors import BadInput


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("9", "9"),
        ("4d", "4♦"),
        ("C8", "8♣"),
        ("10S Td", "10♠ 10♦"),
        ("5♦ 5♦\ufe0f 5♢", "5♦ 5♦ 5♦"),
        ("🂡 🃝", "A♠ Q♣"),
        ("9s", "9♠"),
        ("Nine of Clubs and jack", "9♣ J"),
        ("KING k", "K K"),
        ("a 1 11 12 13", "A A J Q K"),
        ("8-9-10", "8 9 10"),
        ("8–9", "8 9"),
        ("789", "7 8 9"),
        ("8910J", "8 9 10 J"),
        ("QhJc10d", "Q♥ J♣ 10♦"),
        ("2, 5 and K.", "2 5 K"),
        ("\t 9  8\u00a07\n", "9 8 7"),
        ("５ Ｋ", "5 K"),
        ("['3', '4']", "3 4"),
        ("a queen", "Q"),
        ("A jack", "J"),
        ("an 8 and an ace", "8 A"),
        ("a 4 and a 10", "4 10"),
        ("A 4, a 6 & a K.", "4 6 K"),
        ("4, 6 and a 10", "4 6 10"),
        ("a queen, a 3", "Q 3"),
        ("the 4 of clubs and a 6 of spades", "4♣ 6♠"),
        ("a 4 and a 6 of spades", "4 6♠"),
        ("A 4", "A 4"),
        ("a k", "A K"),
        ("a 2 3", "A 2 3"),
        ("A 2 and 3", "A 2 3"),
        ("a, 2 and a", "A 2 A"),
        ("a of spades", "A♠"),
        ("4 5 6 of clubs", "4♣ 5♣ 6♣"),
        ("a 2 3 of ♦", "A♦ 2♦ 3♦"),
        ("4, 5 and 6 clubs, J-Q of hearts, K", "4♣ 5♣ 6♣ J♥ Q♥ K"),
        ("4d 5 6 of clubs", "4♦ 5♣ 6♣"),
        ("3 9s", "3 9♠"),
        ("  ", ""),
        (12, "Q"),
        (np.int64(4), "4"),
        ([7, "Q♥ 2", Card(1)], "7 Q♥ 2 A"),
    ],
)
def test_cards_are_read_as_people_type_them(typed, meant):
    assert spelled(cards(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("4-9", "two cards, or the run from 4 to 9"),
        ("4 to 9", "two cards, or the run from 4 to 9"),
        ("a 4", "one card, or an ace too"),
        ("a 4 and 6", "one card, or an ace too"),
        ("4d of clubs", "Which card"),
        ("15", "no such rank"),
        ("0", "no such rank"),
        ("-3", "no such rank"),
        ("111", "no such rank"),
        ("9z", "no such suit"),
        ("Joker", "jokers"),
        ("🃏", "jokers"),
        ("two 7s", "could be a count"),
        ("queens", "how many"),
        ("7 " * 2_000, "too long"),
        (14, "from 1 to 13"),
        (True, "from 1 to 13"),
        (3.0, "is not cards"),
        (None, "is not cards"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_bad_cards_are_refused_with_the_cause(typed, cause):
    with pytest.raises(BadInput, match=cause):
        cards(typed)


@pytest.mark.slow
@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("0123456789ajqkthsdc♥🂷 ,-.of", max_size=10) | st.text(max_size=10))
def test_any_text_is_refused_or_gives_cards_that_read_back(typed):
    try:
        found = cards(typed)
    except BadInput:
        return
    assert cards(spelled(found)) == found


def test_cards_compare_by_rank_then_suit():
    assert Card("7h") == Card(7, "hearts") != Card("7s") != Card(7)
    assert Card(7).suit is None
    assert sorted(cards("K 2d A 2s")) == list(cards("A 2s 2d K"))


def test_a_card_is_frozen_and_survives_pickling():
    with pytest.raises(AttributeError):
        Card(7).rank = 8
    assert pickle.loads(pickle.dumps(new_deck())) == new_deck()
