"""Long work that leaves a widget's buttons alive, with a progress bar and Stop."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from html import escape
from threading import Event
from typing import Any, TypeVar

import ipywidgets

from cardlib.running.watchdog import called_off
from cardlib.widgets.parts.notice import Notice, explain

Item = TypeVar("Item")

_NO_MORE: Any = object()


class Background(ipywidgets.HBox):  # type: ignore[misc]
    """Hidden until `start`. A kernel takes clicks only while it waits, so a thread works."""

    def __init__(self, notice: Notice) -> None:
        self._notice = notice
        self._bar = ipywidgets.HTML(layout={"flex": "1 1 0", "min_width": "0"})
        self._button = ipywidgets.Button(description="Stop", layout={"width": "5em"})
        self._button.on_click(lambda _: self.stop())
        self._stop: Event | None = None
        self._done: Callable[[bool], None] | None = None
        self._tasks: set[asyncio.Task[None]] = set()  # the loop holds its tasks only weakly
        super().__init__([self._button, self._bar], layout={"display": "none"})

    @property
    def running(self) -> bool:
        return self._stop is not None

    def start(
        self,
        steps: Iterable[Item],
        show: Callable[[Item], None],
        done: Callable[[bool], None] | None = None,
    ) -> None:
        """Call `show` on each step, then `done(stopped)`. An earlier run is dropped in silence.

        `steps` advances in another thread, so it must touch no widget.
        """
        if self._stop:
            self._stop.set()
        stop = self._stop = Event()
        self._done, self.layout.display = done, None
        self.progress(0, "")
        work = self._work(iter(steps), show, stop)
        try:
            task = asyncio.get_running_loop().create_task(work)
        except RuntimeError:  # a script has no loop, and no buttons to keep alive
            asyncio.run(work)
        else:
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    def progress(self, fraction: float, words: str) -> None:
        self._bar.value = (
            f'<progress aria-label="Progress" value="{fraction:.3f}"></progress> {escape(words)}'
        )

    def stop(self) -> None:
        self._end(self._stop, stopped=True)

    def close(self) -> None:
        if stop := getattr(self, "_stop", None):
            stop.set()
        super().close()

    async def _work(self, steps: Iterator[Item], show: Callable[[Item], None], stop: Event) -> None:
        called_off.set(stop)
        try:
            while not stop.is_set():
                item = await asyncio.to_thread(_advance, steps)
                if item is _NO_MORE or stop.is_set():
                    break
                show(item)
        except Exception as error:
            if not stop.is_set():
                self._notice.say(explain(error))
            self._end(stop, stopped=True)
        except KeyboardInterrupt:
            self._end(stop, stopped=True)
        self._end(stop, stopped=False)

    def _end(self, stop: Event | None, stopped: bool) -> None:
        if stop is None or stop is not self._stop:
            return
        stop.set()
        self._stop, self.layout.display = None, "none"
        try:
            if self._done:
                self._done(stopped)
        except Exception as error:
            self._notice.say(explain(error))


def _advance(steps: Iterator[Item]) -> Item:
    try:
        return next(steps, _NO_MORE)
    except KeyboardInterrupt:  # how the watchdog ends a game in the middle, after Stop
        return _NO_MORE  # type: ignore[no-any-return]
