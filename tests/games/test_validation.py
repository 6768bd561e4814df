"""A student's mistake is never measured as a result."""

import linecache

import pytest

from cardlib import BathroomWindow, Knock, RuleCard, RushHour, Surrender, load, share_code, simulate
from cardlib.coach import hint
from cardlib.errors import BadInput
from tests.games.playing import finished

WINDOW, RUSH = BathroomWindow(players=2), RushHour(players=2)


def written(body, after="", keeps_source=True):
    """A class made as a notebook's cell makes it, or else by a bare `exec`."""
    source = "class Mine:\n    " + body.replace("\n", "\n    ") + "\n" + after
    name = f"<cell {hash(source)} {keeps_source}>"
    if keeps_source:
        linecache.cache[name] = len(source), None, source.splitlines(True), name
    exec(compile(source, name, "exec"), cell := {"__name__": "__main__"})
    return cell["Mine"]


ESCAPE = "def escape(self, t, k, a):\n    super().escape(t, k, a)\n"


@pytest.mark.parametrize(
    ("game", "body", "cause"),
    [
        (WINDOW, ESCAPE + "def next_knoker(self, t, k, to): return to", "be next_knocker"),
        (RUSH, "def pionts(self, driver): return 2", "should pionts be points"),
        (RUSH, "def score(self, driver): return 2", "should score be points"),
        (WINDOW, "def points(self, driver): return 2", "Mine.points is a rule of Rush Hour"),
        (RUSH, "def next_knocker(self, t, k, to): return to", "rule of Out the Bathroom Window"),
        (RUSH, "def can_draw(self, t): super().can_draw(t)", "Mine.can_draw .* `return`"),
        (RUSH, "def next_match(self, t, f): super().next_match(t, f)", "Mine.next_match .* `ret"),
        (RUSH, "def points(self, driver): 2 * super().points(driver)", "Mine.points .* `return`"),
        (WINDOW, "def straights(self, a): runs = super().straights(a)", "Mine.straights .* `ret"),
        (WINDOW, "def winners(self, t): super().winners(t)", "Mine.winners .* `return`"),
        (WINDOW, "def ending(self, t): super().ending(t)", "Mine.ending .* `return`"),
        (RUSH, "def points(driver): return 2", r"Mine.points .* def points\(self, driver\)"),
        (RUSH, "points = 2", r"Mine.points .* def points\(self, driver\)"),
        (WINDOW, "def next_knocker(self, t): return 0", "self, table, knocker, target"),
        (RUSH, "rules = 'Faces score 2'", "Mine.rules has a name needed by the game"),
        (RUSH, "rules = 3", "Mine.rules has a name needed by the game"),
        (RUSH, "changes = 'points'", "Mine.changes must be a set"),
        (RUSH, "changes = {'SCORING'}", "Mine.changes must be a set"),
    ],
)
def test_a_slip_is_refused_by_name(game, body, cause):
    with pytest.raises(BadInput, match=cause):
        game.with_rules(written(body))
    with pytest.raises(BadInput, match=cause):
        type("Whole", (written(body), type(game)), {})()


@pytest.mark.parametrize(
    ("game", "body", "cause"),
    [
        (RUSH, "def points(self, d):\n    if d.is_face: return 2", "Mine.points gave None.*`ret"),
        (RUSH, "def points(self, d): return 'two'", "Mine.points gave 'two', .* not a number"),
        (WINDOW, "def straights(self, a): return [3, 4, 5]", "Mine.straights gave"),
        (RUSH, "def winners(self, t): return 0", "Mine.winners gave 0, .* list of seats"),
        (RUSH, "def next_match(self, t, f): return True", "Mine.next_match gave True"),
        (RUSH, "def can_draw(self, t): super().can_draw(t)", "Mine.can_draw gave None.*`return`"),
        (WINDOW, "def winners(self, t): super().winners(t)", "Mine.winners gave None.*`return`"),
        (WINDOW, "def ending(self, t): super().ending(t)", "Mine.ending"),
        (WINDOW, "def surrender(self, t, k): t.say('Oh')", "Mine.surrender never calls super"),
        (WINDOW, "def surrender(self, t, k): t.say('Oh', 0, t.knock)", "never calls super"),
        (WINDOW, "def knock(self, t, a): pass", "Mine.knock never calls super"),
        (WINDOW, "def deal_hands(self, t): pass", "Mine.deal_hands never calls super"),
        (RUSH, "def lay(self, t, a): t.passes = 0", "Mine.lay never calls super"),
        (RUSH, "def declare(self, t, s, d, e): t.say('Oh')", "Mine.declare never calls super"),
    ],
)
def test_a_wrong_result_is_refused_at_first_use_by_class_and_method(game, body, cause):
    with pytest.raises(BadInput, match=cause):
        simulate(game.with_rules(written(body, keeps_source=False)), "greedy", 5)


@pytest.mark.parametrize(
    ("body", "after", "warning"),
    [
        ("def gloat(self): return 1", "", "Mine.gloat replaces no rule"),
        ('"""Nothing yet."""', "", "Mine has nothing in it"),
        (ESCAPE, "def next_knocker(self, t, k, to): return to", "def next_knocker is outside Mine"),
    ],
)
def test_what_may_be_meant_gets_a_warning_and_still_plays_and_loads(body, after, warning):
    game = WINDOW.with_rules(written(body, after))
    (said,) = game.warnings()
    assert warning in said
    end = finished(game, 1)
    assert load(share_code(end), game=game) == end


@pytest.mark.parametrize(
    "body",
    [
        "def score(self, d): return 2\ndef points(self, d): return self.score(d)",
        "def next_seat(self, t): return 1 - t.to_move\ndef next_knocker(self, t, k, to): return to",
        "def next_match(self, t, f): return super().next_match(t, f) if t.turns else None",
        "def reminder(self, view, seat): pass",
        "@staticmethod\ndef points(driver): return 2",
        "def points(self, *given, worth=2): return worth",
        "def lay(self, t, a):\n    t.take(t.to_move, a.card)\n    t.cover(a.exit, a.card)",
    ],
    ids=["a helper", "for both games", "sometimes None", "no reminder", "static", "spare", "own"],
)
def test_sound_code_is_not_refused(body):
    assert finished(RUSH.with_rules(written(body)), 1).is_over


def test_a_helper_that_a_rule_card_would_hide_is_refused_only_beside_a_card():
    body = "def skip(self, t): t.say('Oh')\n" + ESCAPE + "    self.skip(t)"
    game = WINDOW.with_rules(written(body))
    assert finished(game, 1).is_over
    with pytest.raises(BadInput, match=r"Mine\.skip has a name needed by the rule cards"):
        game.with_rules(RuleCard(when="escape", then="draw"))


def test_writing_straight_into_memory_leaves_earlier_states_alone():
    body = "def surrender(self, t, k):\n    super().surrender(t, k)\n    t.memory['n'] = {}"
    knocked = WINDOW.with_rules(written(body.format(1))).position(["3 9", "3 4"]).apply(Knock(9, 1))
    after = knocked.apply(Surrender())
    assert [state.view(0).memory for state in after.line()] == [{}, {}, {"n": 1}]
    with pytest.raises(BadInput, match=r"is a list.*table\.remember"):
        finished(WINDOW.with_rules(written(body.format([]))), 1)


def test_a_hint_reports_an_endless_rule(monkeypatch):
    monkeypatch.setattr("cardlib.bots.playouts.RULE_SECONDS", 0.2)
    body = "def surrender(self, t, k):\n    super().surrender(t, k)\n    while k:\n        t.say"
    with pytest.raises(BadInput, match=r"Mine\.surrender.*endless loop"):
        hint(BathroomWindow().with_rules(written(body)).deal(1).view(0))


def test_w15_never_stops_a_game_that_a_roll_of_the_dice_could_free():
    body = "def next_knocker(self, t, k, to): return k if randint(1, 1000) == 1 else to"
    game = WINDOW.with_rules(written(body, "from random import randint"))
    assert not game.position(["2 5 K", "3 9 J"]).is_over
