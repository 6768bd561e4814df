"""Rule cards at the table: what lights up, what is said, and what can be clicked."""

import re

import pytest

from cardlib import BathroomWindow, Knock, RuleCard, RushHour, load, play, rule_cards
from cardlib.chance import Chance
from cardlib.drawing import pictures, svg
from cardlib.games import first_effect
from tests.widgets.clicking import at_rest, choices, click, rest, tab, words_in

WINDOW, RUSH = BathroomWindow(2), RushHour(2, rounds=1)
GALLERY = [
    game.with_rules(card)
    for game in (BathroomWindow(3, ranks=6), RushHour(3, rounds=2, hand_size=3))
    for card in rule_cards(type(game)()).values()
    if not {"J", "Q", "K"} & set(card.conditions) or isinstance(game, RushHour)
]


def lit(table):
    return re.findall(r'class=\\"lit\\"[^>]*>★ (.*?)</li>', words_in(table))


def spot(table, id):
    return next(each for each in table.board.repaint["spots"] if each["id"] == id)


def test_the_card_that_fires_lights_up_until_the_next_move_and_the_story_says_what_it_did():
    game = BathroomWindow(3).with_rules(
        RuleCard("escape", who="other", then="draw", name="Caught"),
        RuleCard("knock", "Q", then="reverse", name="<i>Turn</i>"),
    )
    table = at_rest(game.position(["3 Q", "4 5", "4 9"]), ["human"] * 3, show_all=True)
    assert "Caught" in words_in(table)
    assert lit(table) == []
    click(table, "card-1", "seat-1", "move-0")
    rest(table)
    (card,) = lit(table)
    assert card.startswith("<b>&lt;i&gt;Turn")
    assert re.search("<mark>&lt;i&gt;Turn.*reverses", tab(table, "Story").text.value)
    click(table, "card-0", "seat-0")
    assert lit(table) == []


def test_a_forbidden_suit_is_refused_by_name_and_its_twin_is_played():
    game = WINDOW.with_rules(RuleCard("knock", "red", then="forbid", name="No reds"))
    table = at_rest(game.position(["7H 7S 7C", "7D 9S"]), ["human", "human"], show_all=True)
    place = {str(card): f"card-{at}" for at, card in enumerate(table.state.hands[0])}
    assert not spot(table, place["7♥"])["live"]
    assert "No reds" in spot(table, place["7♥"])["tip"]
    assert len(lit(table)) == 1
    for card in ("7♠", "7♣"):
        click(table, place[card], "seat-1")
        assert str(table.state.knock) == card
        click(table, "undo")


@pytest.mark.parametrize(("then", "words"), [("give", "to give to B"), ("discard", "to discard")])
def test_the_cards_that_a_rule_asks_for_are_chosen_by_clicking_them(then, words):
    game = WINDOW.with_rules(RuleCard("surrender", then=then, amount=2))
    table = at_rest(game.position(["3H 3S 9H KH", "4S 9S QS"], to_move=1).apply(Knock("4", 0)))
    click(table, "move-0")
    now = rest(table)
    assert (now["prompt"], now["buttons"]) == (f"Your turn. Pick 2 cards {words}.", [])
    second_three = table.state.hands[0][1]
    click(table, "card-1")
    assert second_three not in table.state.hands[0]
    assert f"Pick a card {words}" in rest(table)["prompt"]


def test_a_wild_card_is_offered_as_an_answer():
    game = WINDOW.with_rules(RuleCard("escape", "2", then="wild"))
    table = at_rest(game.position(["2H 9H KH", "7S 9S QS"], to_move=1).apply(Knock("7", 0)))
    assert [button["name"] for button in table.board.repaint["buttons"]] == [
        "Surrender",
        "Answer 2",
    ]
    click(table, "card-0")
    rest(table)
    assert re.search("answers with the 2♥.*the 2♥ is wild", tab(table, "Story").text.value)


def test_a_closed_exit_and_a_negative_score_are_drawn_and_explained():
    game = RUSH.with_rules(
        RuleCard("lay", then="close_exit"), RuleCard("lay", then="points", amount=-1)
    )
    start = game.position(["8 K", "6 7"], "Q Q", "9 A A 5 5 3")
    table = at_rest(start, ["human", "human"], show_all=True)
    click(table, "card-0", "exit-0")
    rest(table)
    assert spot(table, "exit-0")["name"].endswith("closed")
    assert "closed" in spot(table, "card-1")["tip"].lower()
    assert all(words in svg(table.state) for words in ("CLOSED", "−1 point<"))
    assert "Closed: exit 1" in pictures(table.state)["text/plain"]


def test_a_win_by_a_card_names_the_card():
    game = WINDOW.with_rules(RuleCard("knock", "K", then="win", name="Crown"))
    table = at_rest(game.position(["3 K", "3 9"]))
    click(table, "card-1", "seat-1")
    assert rest(table)["narration"] == "A wins! “Crown” ended the game after 1 turn."


def test_a_card_added_in_set_up_is_played_and_shown():
    table, card = at_rest(WINDOW, seed=1), RuleCard("escape", who="other", then="draw")
    panel = tab(table, "Set up")
    panel.rules.builder.add(card)
    panel.start.click()
    assert table.state.game.rule_cards == (card,)
    before = first_effect(table.state.game, card)
    panel.show_me(before, card)
    assert (table.state, lit(table)) == (before, [])
    while not lit(table):
        assert click(table, "forward")["move"] == before.moves + 1


@pytest.mark.slow
@pytest.mark.parametrize("game", GALLERY, ids=lambda game: game.rule_cards[0].name)
def test_every_card_of_the_gallery_can_be_played_to_the_end_in_plain_words(game):
    table, luck = play(game, ["human", "human", "greedy"], seed=3), Chance(0)
    while "again" not in (live := choices(now := rest(table))):
        tips = [each["tip"] + each["name"] for each in now["spots"] + now["buttons"]]
        assert not re.search(r"[{}_=]|None", " ".join([now["narration"], now["prompt"], *tips]))
        click(table, luck.choice(live))
        assert table.board.notice.value == ""
    assert not re.search(r"[{}_]|None", tab(table, "Story").text.value)
    assert load(table.board.saved["code"]) == table.state
