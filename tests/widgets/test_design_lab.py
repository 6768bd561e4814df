import io

import pandas as pd
import pytest

from cardlib import BathroomWindow, RushHour, house_rules, simulate
from cardlib.bots import greedy
from cardlib.errors import BadInput
from cardlib.widgets.design_lab import DesignLab
from cardlib.widgets.lab import settings as lab_form


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    monkeypatch.setattr(lab_form, "USUAL_GAMES", 12)


def choose(form, **values):
    form.values = form.values | {name.replace("rule_", "rule "): v for name, v in values.items()}


def open_tab(lab, title):
    lab._tabs.selected_index = lab._tabs.titles.index(title)
    return lab._page


def test_the_controls_describe_the_game_that_is_played():
    lab = DesignLab()
    choose(lab._settings.form, players=5, aces="wrap", rule_reverse=True, seed=" 1,000 ")
    game = BathroomWindow(players=5, aces="wrap").with_rules("reverse")
    assert lab.table.equals(simulate(game, "greedy", games=12, seed=1_000))
    choose(lab._settings.form, game="Rush Hour")
    assert lab.table.equals(simulate(RushHour(players=2), "greedy", games=12, seed=1_000))


def test_a_game_passed_in_keeps_its_class_rules_and_options():
    class Mine(RushHour):
        pass

    game = Mine(players=3, exits=14, must_play=True).with_rules("detour")
    assert DesignLab(game)._settings.choice().game == game


@pytest.mark.parametrize("name", [*house_rules(BathroomWindow), *house_rules(RushHour)])
def test_a_rules_code_runs_as_copied_and_plays_the_same(name):
    game = (BathroomWindow if name in house_rules(BathroomWindow) else RushHour)(players=2)
    fields = lab_form.Settings(game, [], [], print).form.fields
    *lines, last = next(each["code"] for each in fields if each["label"] == name).splitlines()
    exec("\n".join([*lines, f"lab = {last}"]), cell := {"__name__": "__main__"})
    expected = simulate(game.with_rules(name), "greedy", games=12)
    assert cell["lab"].table.win_0.equals(expected.win_0)


def test_every_tab_draws_and_downloads_what_it_shows():
    def mine(view, rng):
        return greedy(view, rng)

    lab = DesignLab(RushHour(players=2, rounds=1, must_play=True), bots=[mine])
    for title in lab._tabs.titles[::-1]:
        page = open_tab(lab, title)
        _, content = page._downloads.children[0].make()
        saved = pd.read_csv(io.BytesIO(content))
        assert len(saved) == len(lab.table) and set(saved.source) == {"simulated"}
        assert page.box.figure and not lab._notice.value
    assert "mine" in set(lab._pages[-1].table.bot)


def test_compare_can_keep_a_rule_set_as_its_baseline():
    lab = DesignLab()
    page = open_tab(lab, "Compare")
    assert page.table is None
    choose(lab._settings.form, aces="wrap")
    page.keep_button.click()
    choose(lab._settings.form, aces="high")
    assert "wrap" in lab.table.attrs["before"] and "high" in lab.table.attrs["game"]


def test_a_sweep_leaves_out_settings_that_make_no_game():
    lab = DesignLab(BathroomWindow(players=4))
    choose(open_tab(lab, "Sweep").form, varying="hand_size")
    assert lab.table.hand_size.max() == 13 and not lab._notice.value


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"rule_reverse": True, "rule_target_leads": True}, "cannot be combined"),
        ({"players": 4, "hand_size": 26}, "hand_size must be"),
        ({"seed": "seven"}, "seed must be a whole number"),
    ],
)
def test_a_bad_choice_gets_a_sentence_and_no_stale_chart(values, words):
    lab = DesignLab()
    good = lab._settings.form.values
    choose(lab._settings.form, **values)
    assert words in lab._notice.value and lab._page.box.figure is None
    lab._settings.form.values = good
    assert lab._page.box.figure and not lab._notice.value


def test_a_broken_rule_is_explained_and_can_be_unticked():
    class Loses(BathroomWindow):
        def surrender(self, table, knock):
            table.knock = None

    lab = DesignLab(rules=[Loses])
    assert "lost" in lab._notice.value and "cardlib1-" in lab._notice.value
    choose(lab._settings.form, rule_Loses=False)
    assert len(lab.table) == 12


def test_a_row_opens_on_the_live_table():
    lab = DesignLab()
    lab._games.open_button.click()
    assert lab._table_box.children[-1].state.turns == lab.table.turns.max()
    choose(lab._games.picker, number="12")
    lab._games.open_button.click()
    assert "numbered 0 to 11" in lab._notice.value


@pytest.mark.parametrize("arguments", [{"game": "rush"}, {"rules": [3]}, {"bots": ["clever"]}])
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(BadInput):
        DesignLab(**arguments)
