import asyncio
import itertools
import threading
import time

import pytest

from cardlib import RushHour, simulate
from cardlib.errors import BadInput
from cardlib.widgets.parts.background import Background
from cardlib.widgets.parts.notice import Notice


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.005)


def test_a_script_runs_to_the_end_at_once():
    seen, background = [], Background(Notice())
    background.start(range(3), seen.append, seen.append)
    assert seen == [0, 1, 2, False] and not background.running


def test_a_new_run_replaces_the_old_and_stop_ends_it():
    async def clicks():
        old, new, ends, background = [], [], [], Background(Notice())
        background.start(itertools.count(), old.append, ends.append)
        await until(lambda: old)
        background.start(itertools.count(), new.append, ends.append)
        shown = len(old)
        await until(lambda: len(new) > 3)
        background.children[0].click()
        stopped_at = len(new)
        await until(lambda: not background._tasks)
        assert (len(old), len(new), ends) == (shown, stopped_at, [True])

    asyncio.run(clicks())


def test_stop_ends_a_game_in_the_middle_of_a_move(capsys):
    thinking, notice = threading.Event(), Notice()

    def slow(view, rng):
        while True:
            thinking.set()
            time.sleep(0.01)

    async def clicks():
        background = Background(notice)
        background.start((simulate(RushHour(), slow) for _ in "1"), print)
        await until(thinking.is_set)
        background.stop()
        await until(lambda: not background._tasks)

    asyncio.run(clicks())
    assert not notice.value and not capsys.readouterr().out


@pytest.mark.parametrize(
    "error", [BadInput("No."), pytest.param(KeyError("No."), marks=pytest.mark.handler_fails)]
)
def test_an_error_is_shown_and_ends_the_run(error):
    def steps():
        yield 1
        raise error

    seen, notice = [], Notice()
    Background(notice).start(steps(), seen.append, seen.append)
    assert seen == [1, True] and "No." in notice.value
