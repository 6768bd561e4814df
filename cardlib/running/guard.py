"""Stops a student's code that runs for too long. A browser has no threads or signals to do it
with, so Python's trace function looks at the clock on each of the student's own lines."""

import linecache
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dis import Bytecode, hasjrel
from functools import lru_cache
from time import perf_counter
from traceback import walk_tb
from types import CodeType, FrameType
from typing import Any, NamedTuple, TypeVar

from cardlib.errors import BadInput

Result = TypeVar("Result")

_excused_seconds = 0.0  # all the time spent off the clock


class TooSlow(BadInput):
    """A student's code went past its time. `what` is the sentence, less its subject."""

    @property
    def what(self) -> str:
        return str(self.args[0])

    def __str__(self) -> str:
        return f"Your code {self.what}"


class _Overdue(BaseException):
    """Not an Exception, so that the `except Exception` in a student's loop lets it through."""

    def __init__(self, if_swallowed: Callable[[], None]) -> None:
        self.if_swallowed = if_swallowed

    def __del__(self) -> None:
        self.if_swallowed()


class _Stopwatch:
    """One guarded call's clock, and the trace functions that read it."""

    def __init__(self, seconds: float) -> None:
        self.start, self.seconds, self.running = _clock(), seconds, True

    def traced(self, function: Callable[..., Result], *arguments: Any, **named: Any) -> Result:
        earlier = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            return function(*arguments, **named)
        finally:
            sys.settrace(earlier)

    def _on_call(self, frame: FrameType, event: str, value: object) -> Any:
        if id(frame.f_globals) in _library(len(sys.modules)):
            return None
        frame.f_trace_opcodes = _jumps_on_the_spot(frame.f_code)
        return self._on_line

    def _on_line(self, frame: FrameType, event: str, value: object) -> Any:
        if self.running and event != "exception" and _clock() - self.start > self.seconds:
            raise _Overdue(lambda: self._trace_again(frame))
        return self._on_line

    def _trace_again(self, frame: FrameType) -> None:
        # Raising switches the trace off, so a bare `except:` would loop on unwatched.
        if self.running:
            frame.f_trace = self._on_line
            sys.settrace(self._on_call)


_stopwatch: ContextVar[_Stopwatch | None] = ContextVar("stopwatch", default=None)


def guarded(
    function: Callable[..., Result], *arguments: Any, seconds: float = 2, marked: bool = False
) -> Result:
    """Call a function that runs a student's code, and raise TooSlow if it takes too long.

    Tracing makes all code about three times slower. If the student's code is reached only through
    `Marked` functions, say `marked=True`, and nothing else is traced.

    >>> guarded(max, 2, 3)
    3
    """
    token = _stopwatch.set(stopwatch := _Stopwatch(seconds))
    try:
        return function(*arguments) if marked else stopwatch.traced(function, *arguments)
    except _Overdue as overdue:
        took, place = _clock() - stopwatch.start, students_line(overdue)
        what = f"was stopped after {took:.0f} seconds{place}. Is there an endless loop?"
        raise TooSlow(what) from None
    finally:
        stopwatch.running = False
        _stopwatch.reset(token)


class Marked(NamedTuple):
    """A student's function that switches the trace on, whenever it is called under `guarded`."""

    function: Callable[..., Any]

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        if stopwatch := _stopwatch.get():
            return stopwatch.traced(self.function, *arguments, **named)
        return self.function(*arguments, **named)


@contextmanager
def off_the_clock() -> Iterator[None]:
    """For slow work of our own, such as compiling, that a student's bot may set off."""
    global _excused_seconds
    start, tracer = _clock(), sys.gettrace()
    sys.settrace(None)
    try:
        yield
    finally:
        _excused_seconds += _clock() - start
        sys.settrace(tracer)


def is_ours(function: object) -> bool:
    """Is this bot or class part of cardlib, and so in need of no guard?"""
    return str(getattr(function, "__module__", "")).partition(".")[0] == "cardlib"


def students_line(error: BaseException) -> str:
    """Such as " in Tens.points, at `return driver.rnak`"; empty if no line was a student's."""
    library = _library(len(sys.modules))
    steps = [each for each in walk_tb(error.__traceback__) if id(each[0].f_globals) not in library]
    # Past the student's own file lie only the libraries that it called.
    own = [
        (frame.f_code, line) for frame, line in steps if frame.f_globals is steps[0][0].f_globals
    ]
    if not own:
        return ""
    code, line = own[-1]
    named = [part for part in code.co_qualname.split(".<locals>.") if not part.startswith("<")]
    source = linecache.getline(code.co_filename, line or 0).strip()
    return "".join(f" in {name}" for name in named[-1:]) + (f", at `{source}`" if source else "")


@lru_cache(maxsize=1_000)
def _jumps_on_the_spot(code: CodeType) -> bool:
    """`while True: pass`, all on one line, never starts a new line, so it needs a closer watch."""
    return any(step.opcode in hasjrel and step.argval == step.offset for step in Bytecode(code))


def _clock() -> float:
    return perf_counter() - _excused_seconds


@lru_cache(maxsize=1)
def _library(modules_loaded: int) -> frozenset[int]:
    """Identifies the globals of each module of cardlib's or Python's own."""
    packages = sys.stdlib_module_names | {"cardlib"}
    modules = [each for name, each in sys.modules.copy().items() if name.split(".")[0] in packages]
    return frozenset(id(getattr(module, "__dict__", None)) for module in modules)
