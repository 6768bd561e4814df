"""The kernel's side of the table, driven by the messages that the browser sends."""

import json
import re

import pytest

from cardlib import BathroomWindow, RushHour, house_rules, load, play, share_code
from cardlib.chance import Chance
from cardlib.widgets.table.odds_pages import RUSH_PAGES, WINDOW_PAGES

START = BathroomWindow(2).position(["3 9 K", "3 4 5 6 Q"])
SHORT = BathroomWindow(2, ranks=6), RushHour(3, rounds=1)


def click(table, *ids, value=None):
    felt = table._felt
    for id in ids:
        felt.receive({"id": id, "value": value} | {k: felt.screen[k] for k in ("stamp", "paint")})
    return felt.screen


def rest(table):
    while table._felt.screen["wait"]:
        click(table, "tick")
    return click(table, "rested")


def choices(screen):
    return [each["id"] for each in screen["spots"] + screen["buttons"] if each["live"]]


def at_rest(*arguments, **options):
    table = play(*arguments, **options)
    rest(table)
    return table


@pytest.mark.parametrize(
    "game",
    [*SHORT, *(game.with_rules(name) for game in SHORT for name in house_rules(game))],
    ids=repr,
)
def test_random_clicks_on_what_is_live_finish_a_game(game):
    table, luck = play(game, ["human", "human", "counter"][: game.players], seed=2), Chance(0)
    table._open("Story")
    while "again" not in (live := choices(rest(table))):
        assert all(spot["live"] or spot["tip"] for spot in table._felt.screen["spots"])
        click(table, luck.choice(live))
        assert table._felt.notice.value == ""
    assert table.state.is_over
    assert load(table._felt.saved["code"]) == table.state


@pytest.mark.parametrize("game", SHORT, ids=repr)
def test_no_screen_of_a_whole_game_names_a_card_that_the_seat_has_not_seen(game):
    table, luck = play(game, seed=5), Chance(0)
    while "again" not in choices(screen := table._felt.screen):
        view = table.state.view(0)
        seen = {str(event.card) for event in view.log}
        named = re.findall(r"(?:10|[2-9AJQK])[♠♥♦♣]", json.dumps(screen, ensure_ascii=False))
        assert set(named) <= seen
        click(table, "tick" if screen["wait"] else luck.choice(choices(screen)))
    assert named


def test_a_late_click_is_dropped():
    table = at_rest(START, ["human", "human"], show_all=True)
    old = click(table, "card-0")
    click(table, "seat-1")
    table._felt.receive({"id": "move-0", "stamp": old["stamp"], "paint": old["paint"]})
    assert len(table.state.history) == 1


def test_a_person_gets_to_press_exit():
    state = RushHour(2, rounds=1).position(["7 2", "2 4"], "7 K", "8 A A 5 5 J", pile="3 10")
    table = at_rest(state)
    click(table, "card-1", "exit-0")
    assert choices(rest(table)) == ["declare"]
    assert click(table, "declare")["narration"].startswith("Exit! A's driver")


def test_the_odds_and_the_story_keep_up_while_the_table_waits_for_exit():
    table = at_rest(RushHour(rounds=1), seed=0)
    assert choices(table._felt.screen) == ["declare"]
    assert table._panels["Odds"].chart.figure._finding.startswith("The next driver scores at once")
    table._tabs["Story"].click()
    story = table._panels["Story"].children[0]
    assert "shuffled" in story.value
    assert "Exit! A" not in story.value
    click(table, "declare")
    rest(table)
    assert "Exit! A" in story.value


@pytest.mark.parametrize("game", [BathroomWindow(ranks=7), RushHour(rounds=2)], ids=repr)
@pytest.mark.parametrize("seed", range(4))
def test_there_is_a_chart_wherever_the_table_waits_for_a_person(game, seed):
    table, luck = play(game, seed=seed), Chance(seed)
    while "again" not in (live := choices(rest(table))):
        assert table._panels["Odds"].chart.figure is not None
        click(table, luck.choice(live))


def steps_back_into_moves(game, **options):
    table = at_rest(game, ["greedy"] * game.players, seed=3, **options)
    timeline = table._felt.sitting.timeline
    while timeline.move or timeline.frame:
        click(table, "back", "rested")
        if not timeline.between_moves:
            yield timeline, table._panels["Odds"]


def test_stepping_back_into_an_escape_shows_the_odds_of_its_knock():
    shown = [(line.state.previous, p._moment) for line, p in steps_back_into_moves(SHORT[0])]
    assert all(before is (moment and moment.state) for before, moment in shown)
    assert any(before and before.knock for before, _ in shown)


@pytest.mark.parametrize("show_all", [False, True])
def test_inside_a_move_of_rush_hour_no_chart_is_left_from_another_position(show_all):
    game, findings = RushHour(2, rounds=2, hand_size=3), set()
    for timeline, panel in steps_back_into_moves(game, show_all=show_all):
        if panel.chart.figure is not None:
            assert panel._moment.state is timeline.shown
            findings.add(panel.chart.figure._finding[:15])
    assert findings == {"This round, the", "The next driver"}


def test_an_exit_behind_the_cover_gets_a_chart_that_names_no_driver():
    table = at_rest(RushHour(2, rounds=1), ["human", "human"], seed=0)
    assert choices(table._felt.screen) == ["declare"]
    lanes = table._panels["Odds"].chart.figure._table
    assert set(lanes[lanes.kind == "driver"].card) == {"?"}


def test_a_hand_is_covered_while_another_person_presses_exit():
    start = RushHour(2, rounds=1).position(["7 2", "2 4"], "K 7", "8 A A 5 5 J", pile="3 10")
    table = at_rest(start, ["human", "human"])
    assert str(start.drivers[0]) in click(table, "uncover")["text"]
    click(table, "card-1", "exit-0")
    screen = rest(table)
    assert choices(screen) == ["declare"]
    assert "► B" in "".join(screen["parts"])
    assert not any(str(card) in str(screen) for card in (start.drivers[0], start.hands[0][0]))


def test_a_typed_position_is_tried_again_and_a_deal_is_dealt_again():
    start = BathroomWindow(2).position(["5", "9 K"])
    table = at_rest(start)
    click(table, "card-0", "seat-1")
    assert rest(table)["buttons"][0]["name"] == "Try again"
    click(table, "again")
    assert table.state is start
    dealt = at_rest(SHORT[1], ["greedy"] * 3, seed=1)
    assert dealt._felt.screen["buttons"][0]["name"] == "Deal again"


def test_the_menu_offers_only_what_applies_and_returns_to_the_page_picked():
    table = at_rest(START, ["human", "human"], show_all=True)
    panel = table._panels["Odds"]
    panel.page.value = "Cards shed"
    click(table, "card-0", "seat-1")
    rest(table)
    assert (panel.page.value, len(panel.page.options)) == ("Escape odds", 2)
    assert panel.chart.figure._finding.startswith("To an onlooker, B can escape")
    click(table, "move-0")
    rest(table)
    assert panel.page.value == "Cards shed"


def test_guess_first_gives_no_figure_away_at_an_exit():
    table = at_rest(RushHour(rounds=1), seed=0)
    table._panels["Odds"].ask_first.value = True
    assert table._panels["Odds"].chart.figure is None


def test_a_damaged_code_leaves_the_game_on_screen():
    table = at_rest(START)
    click(table, "open", value=share_code(RushHour().deal(1))[:-4])
    assert 'role="alert"' in table._felt.notice.value
    assert table.state is START


@pytest.mark.handler_fails
def test_a_failing_handler_is_shown_and_the_game_is_intact(monkeypatch):
    table = at_rest(START)
    monkeypatch.setattr(table._felt.sitting, "make", lambda action: 1 / 0)
    click(table, "card-0", "seat-1")
    assert "ZeroDivisionError" in table._felt.notice.value
    assert table.state is START


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"seats": ["human"]}, "4 players, but 1 seat"),
        ({"seats": ["human", "clever", "human", "human"]}, "no bot 'clever'"),
        ({"names": ["X", "X"]}, "Two players are called X"),
        ({"game": START, "seed": 1}, "already dealt"),
        ({"game": "window"}, "play needs a game"),
    ],
)
def test_a_bad_set_up_says_why(options, cause):
    with pytest.raises(ValueError, match=cause):
        play(**options)


def test_set_up_takes_a_typed_position_and_refuses_an_impossible_one():
    table = at_rest(START)
    table._open("Set up")
    panel = table._panels["Set up"]
    panel._hands.value = "7 7 7\n7 7"
    panel._deal.click()
    assert table.state is START
    assert "5 cards of rank 7" in panel._notice.value
    panel._hands.value = "7 7 7\nseven, Q"
    panel._deal.click()
    assert [[card.rank for card in hand] for hand in table.state.hands] == [[7, 7, 7], [7, 12]]


@pytest.mark.parametrize(("game", "pages"), [(SHORT[0], WINDOW_PAGES), (SHORT[1], RUSH_PAGES)])
def test_every_page_of_odds_follows_the_timeline(game, pages):
    table = at_rest(game, ["greedy"] * game.players, seed=3)
    panel, moves = table._panels["Odds"], len(table.state.history)
    for page in pages:
        click(table, "jump", "rested", value=0)
        panel.page.value, drawn = page, set()
        for move in (0, 3, 4, moves):
            click(table, "jump", "rested", value=move)
            drawn.add(panel.chart.figure.to_json())
        assert len(drawn) > 2


def test_a_teacher_reveals_the_odds_and_then_the_hand():
    table = at_rest(BathroomWindow(), seed=7)
    panel = table._panels["Odds"]
    panel.ask_first.value = True
    guess = panel.guess
    assert (panel.chart.figure, guess.truth.value, "%" in guess.words.value) == (None, "", False)
    guess.to_odds.click()
    assert "The class said 50%. Exact: <b>72%" in guess.words.value
    assert guess.truth.value == ""
    guess.to_hand.click()
    assert str(table.state.hands[1][0]) in guess.truth.value


def test_the_odds_decline_rules_that_they_do_not_know():
    table = at_rest(BathroomWindow().with_rules("suited_straights"), seed=7)
    chart = table._panels["Odds"].chart
    assert chart.figure is None
    assert "suited_straights" in chart.children[0].value
