"""Programs and pickles made with the first release keep working. Never edit their samples."""

import inspect
import json
import pickle
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

from cardlib import (
    BathroomWindow,
    Escape,
    Knock,
    Lay,
    Pass,
    RushHour,
    Surrender,
    bots,
    cards,
    read_playtests,
)
from cardlib._moved import MOVED
from tests.games.playing import states

FORMATS = Path(__file__).parent / "formats"
NAMES = json.loads((FORMATS / "api-1" / "names.json").read_bytes())


@pytest.mark.parametrize("path", NAMES)
def test_a_released_name_is_still_there_with_its_arguments_in_order(path):
    module, name = path.split(":")
    found = reduce(getattr, name.split("."), import_module(module))
    if not NAMES[path]:
        return
    now = list(
        inspect.signature(found.__init__ if inspect.isclass(found) else found).parameters.values()
    )
    now = now[inspect.isclass(found) :]
    named = [each for each in NAMES[path] if each[0] != "*"]
    assert [each.name for each in now[: len(named)]] == [each.split("=")[0] for each in named]
    for old, new in zip(named, now, strict=False):
        default = old.partition("=")[2]
        assert default in ("", repr(new.default)) or (
            default == "..." and new.default is not new.empty
        )
    added = now[len(named) :]
    assert all(each.default is not each.empty or str(each)[0] == "*" for each in added)
    assert any(each.kind is each.VAR_KEYWORD for each in added) >= any(
        "**" in e for e in NAMES[path]
    )


@pytest.mark.parametrize("old", MOVED)
def test_a_moved_module_still_imports_from_its_old_path(old):
    offered = {name for name in vars(import_module(MOVED[old])) if name[0] != "_"}
    assert offered and offered <= vars(import_module(old)).keys()


def test_the_first_releases_pickles_open_and_play_on():
    old = pickle.loads((FORMATS / "pickles-1" / "things.pickle").read_bytes())
    window = BathroomWindow(players=2).with_rules("duel", "reverse")
    rush = RushHour(players=2).with_rules("signal_first")
    assert old["games"] == [BathroomWindow(), window, rush]
    for game, state, view in zip((window, rush), old["states"], old["views"], strict=True):
        dealt = game.deal(7)
        again = dealt.apply(dealt.legal_actions()[0])
        assert (state, view) == (again, again.view(1))
        assert list(states(state, "counter")) == list(states(again, "counter"))
    assert old["moves"][:5] == [Knock(7, 1), Escape("5 4 3"), Surrender(), Lay(8, 0), Pass()]
    assert old["cards"] == cards("7H Q")
    assert old["bots"] == [bots.greedy, bots.counter, bots.spoiler, bots.random, bots.searcher(50)]
    assert old["solution"].winners == (0,)


def test_a_rule_set_still_answers_to_its_first_name():
    log = read_playtests('game,players,rules,winner\nwindow,2,"aces=wrap, target_leads",B')
    beside_simulation = import_module("cardlib.lab.playtest_sets").beside_simulation
    played, _ = beside_simulation(log, "Window (2 players, aces=wrap, target_leads)", games=2)
    assert played.game == BathroomWindow(2, aces="wrap").with_rules("target_leads")
