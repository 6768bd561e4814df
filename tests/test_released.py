"""Pickles made with the first release keep opening. Never edit their samples."""

import pickle
from pathlib import Path

from cardlib import BathroomWindow, Escape, Knock, Lay, Pass, RushHour, Surrender, bots, cards
from tests.games.playing import states

FORMATS = Path(__file__).parent / "formats"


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
