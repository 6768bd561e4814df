import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlib.errors import BadInput
from cardlib.numbers import number_typed, whole_number_typed


def percent(text):
    return number_typed("My answer", text, 0, 100, "%")


def of_a_thousand(text):
    return number_typed("My answer", text, 0, 1000, "games", out_of=1000)


def some_cards(text):
    return number_typed("My answer", text, -13, 13, "cards")


def seed(text):
    return whole_number_typed("Seed", text, 0, 2**64 - 1)


READ = {
    percent: {
        200 / 3: ["66⅔", "66 2/3", "66 ⅔ %", "2/3", "⅔", "2 in 3", "two out of three"],
        66.667: ["66,667", "66.667%"],
        50: ["50 percent", "50 per cent", "50/50", "fifty-fifty", "50:50", "half", "５０％"],
        40: ["about 40", "~40%", "40ish", "40?", "Roughly 40 %.", "400 in 1,000"],
        2.5: ["2½", "2,5", "2.5"],
        0.4: ["0.4%", ".4 percent", "2/5%"],
        0: ["0", "none", "0/100"],
        1: ["1"],
    },
    of_a_thousand: {
        30: ["3%", "3 in 100", "3/100", "30 out of 1,000", "30 games", "30"],
        1000: ["1,000", "1 000", "1'000", "100%"],
        0.5: ["0.5 games"],
    },
    some_cards: {
        2.5: ["2½", "2 1/2", "two and a half", "5/2", "2.5 cards"],
        4: ["4 cards", "four", "4 out of 13", "4/13", "+4"],
        1: ["1 card"],
        -4: ["-4", "−4"],
    },
    seed: {1000: ["1,000", " 1000 ", "1_000", 1000, "1000.0"], 2**64 - 1: [str(2**64 - 1)]},
}


@pytest.mark.parametrize(
    ("read", "text", "number"),
    [(read, text, n) for read, rows in READ.items() for n, texts in rows.items() for text in texts],
)
def test_numbers_are_read_as_people_mean_them(read, text, number):
    assert read(text) == number
    assert type(read(text)) is type(number)


@pytest.mark.parametrize(
    ("read", "text", "reason"),
    [
        (percent, "0.4", "Type 40% or 0.4%"),
        (percent, "30/70", "such as 30%"),
        (of_a_thousand, "0.03", "Type 3% or 0.03 games"),
        (of_a_thousand, "1.000", "without the dot"),
        (percent, " ", "My answer: type a number from 0 to 100 first"),
        (seed, "my birthday", "Seed: type a whole number such as 7, not “my birthday”"),
        (seed, str(2**64), "to 18,446,744,073,709,551,615"),
        *[(seed, text, "a whole number") for text in ("1.5", "-1", "2k", "3 thousand", "10²")],
        *[(percent, text, "0 to 100") for text in ("101", "1,000", "1/0", "3 cards", "40-50")],
        *[(some_cards, text, "13, not") for text in ("5%", "3 or 4", "1 in 4", "nan", "9" * 9999)],
        (of_a_thousand, "1,234", "0 to 1,000"),
    ],
    ids=lambda value: str(value)[:20] if isinstance(value, str) else "",
)
def test_what_is_unclear_gets_a_sentence(read, text, reason):
    with pytest.raises(BadInput, match=reason):
        read(text)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*"015,./ '%½-٣", "000", " in ", "half"]), max_size=7))
def test_any_text_gives_a_number_in_range_or_a_sentence(pieces):
    for read, high in ((percent, 100), (of_a_thousand, 1000), (seed, 2**64)):
        try:
            assert 0 <= read("".join(pieces)) <= high
        except BadInput as error:
            assert str(error).startswith(("My answer: ", "Seed: "))
