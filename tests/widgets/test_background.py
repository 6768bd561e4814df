import asyncio
import itertools
import threading
import time

import pytest

from cardlib import RushHour, simulate
from cardlib.errors import BadInput
from cardlib.running import in_steps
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


def test_stop_ends_a_plain_function_in_the_middle_of_a_game_with_no_thread(capsys, monkeypatch):
    monkeypatch.setattr(threading.Thread, "start", None)
    moves, shown, notice = [], [], Notice()

    def slow(view, rng):
        time.sleep(0.06)
        moves.append(view.turns)
        return view.legal_actions()[0]

    async def clicks():
        background = Background(notice)
        background.start(in_steps(lambda: simulate(RushHour(), slow)), shown.append)
        await until(lambda: moves)
        assert "0 of 10,000 games" in background.children[1].value
        background.stop()
        made = len(moves)
        await until(lambda: not background._tasks)
        assert len(moves) == made < 10

    asyncio.run(clicks())
    assert not (shown or notice.value or capsys.readouterr().out)


def test_jobs_take_turns():
    async def clicks():
        seen, jobs = set(), [Background(Notice()) for _ in "abc"]
        for job, name in zip(jobs, "abc", strict=True):
            job.start(itertools.repeat(name), seen.add)
        await until(lambda: len(seen) == 3)
        assert all(job.running for job in jobs)

    asyncio.run(clicks())


def test_the_bar_never_outlives_its_work():
    def leaves():
        yield 1
        raise asyncio.CancelledError

    async def clicks():
        ends, background = [], Background(Notice())
        background.start(leaves(), ends.append, ends.append)
        await until(lambda: not background._tasks)
        assert ends == [1, True] and background.layout.display == "none"

    asyncio.run(clicks())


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
