"""Stops code that runs for too long, even in the middle of an endless loop."""

import ctypes
import sys
from contextvars import ContextVar
from threading import Event, Lock, Thread, get_ident
from traceback import walk_stack
from typing import Self

TICK = 0.1  # seconds; counting ticks, not the clock, lets a laptop sleep in the middle of a run

# A widget's Stop button sets this event, which ends the work that the widget started.
called_off: ContextVar[Event | None] = ContextVar("called_off", default=None)


class Overdue(BaseException):
    """Not an Exception, so that the `except Exception` in a student's loop lets it through."""


class Watchdog:
    """Inside `with Watchdog() as dog:`, set `dog.doing = (seconds allowed, anything new)`.

    If it stays the same for that long, Overdue is raised in the thread that set it. An alarm
    signal would be simpler, but works neither on Windows nor in a widget's or a worker's thread.
    """

    doing: tuple[float, object] | None = None

    def __enter__(self) -> Self:
        self._finished, self._lock = Event(), Lock()
        Thread(target=self._watch, args=(get_ident(), called_off.get()), daemon=True).start()
        return self

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._finished.set()

    def _watch(self, thread: int, stop: Event | None) -> None:
        seen, ticks = None, 0
        while not self._finished.wait(TICK):
            doing = self.doing
            if _is_loading(thread):
                continue
            seen, ticks = doing, ticks + 1 if doing is seen else 0
            if stop and stop.is_set():
                self._raise_in(thread, KeyboardInterrupt)
            elif doing and ticks * TICK >= doing[0]:
                self._raise_in(thread, Overdue)
                ticks -= 5  # time to report it, before trying again

    def _raise_in(self, thread: int, error: type[BaseException]) -> None:
        with self._lock:
            if not self._finished.is_set():
                interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
                interrupt(ctypes.c_ulong(thread), ctypes.py_object(error))


def _is_loading(thread: int) -> bool:
    """A first import or compile is slow through no fault of the caller, and must not be cut off."""
    frame = sys._current_frames().get(thread)
    for each, _ in walk_stack(frame) if frame else ():
        if each.f_code.co_name == "compile_ahead":
            return True
        if str(each.f_globals.get("__name__")).startswith(("numba.", "importlib.")):
            return True
        if each.f_globals.get("__name__") == "cardlib.running.referee":
            break
    return False
