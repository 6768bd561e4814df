"""What users keep must work for ever. Add files to tests/formats/, but never change one."""

import json
from pathlib import Path

import pytest

from cardlib import BathroomWindow, load
from cardlib.saves.files import saved_text
from cardlib.saves.records import VERSION, plain
from tests.games.playing import NAMED, states

FORMATS = Path(__file__).parents[1] / "formats"
SAVES = sorted(FORMATS.glob("save-*/*.json"))


def transcript(start):
    """A game of the bot `random`: each move, its place among the legal ones, and its events."""
    lines = []
    for state in states(start):
        if state.previous:
            legal = state.previous.legal_actions()
            lines.append(f"\n{legal.index(state.history[-1]) + 1}/{len(legal)}")
        for event in state.events:
            if event.kind != "note":  # a house rule's wording may improve
                facts = event.seat, event.card, event.target, event.exit, event.number
                told = [str(plain(fact)) for fact in facts if fact is not None]
                lines.append(f" {' '.join([event.kind, *told])};")
    return f"{''.join(lines).strip()}\n{state.ending} {list(state.winners)}\n"


@pytest.mark.parametrize("path", SAVES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_seed_a_save_and_a_code_all_give_the_game_they_always_did(path):
    saved = load(path)
    *_, start = saved._back_to_start()
    assert transcript(start) == path.with_suffix(".txt").read_text("ascii")
    *_, played = states(start)
    assert saved == played == load(path.with_suffix(".code"))
    assert saved.view(0).log == played.view(0).log


def test_todays_format_has_samples_of_every_house_rule_and_writes_them_unchanged():
    todays = [path for path in SAVES if path.parent.name == f"save-{VERSION}"]
    records = [json.loads(path.read_bytes()) for path in todays]
    assert {rule for each in records for rule in each.get("rules", [])} == {n for _, n in NAMED}
    assert [json.loads(saved_text(load(path))) for path in todays] == records


class OwnGame(BathroomWindow):
    def next_knocker(self, table, knocker, target):
        return target


class OwnRule:
    def straights(self, answer):
        return [run for run in super().straights(answer) if len(run) < 4]


@pytest.mark.parametrize("name", ["classes.json", "classes.code"])
def test_a_save_with_a_note_and_its_writers_own_classes_still_opens(name):
    game = OwnGame(3, ranks=6).with_rules(OwnRule)
    *_, played = states(game.deal(1))
    assert load(FORMATS / "save-1" / "own" / name, game=game) == played
