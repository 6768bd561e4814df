"""The one place where a widget's errors go, so that no button fails in silence."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape

import ipywidgets

from cardlib.errors import BadInput

_log = logging.getLogger("cardlib")
_log.addHandler(logging.NullHandler())

_STYLE = (
    "border-left: 4px solid #d55e00; background: #d55e0022; padding: 4px 8px;"
    "line-height: 1.35; overflow-wrap: anywhere"
)


def explain(error: Exception) -> str:
    """One sentence for the reader. Anything but bad input is also logged, which fails a test."""
    if isinstance(error, BadInput):
        return str(error)
    _log.error("A widget's handler failed", exc_info=error)
    return f"Something went wrong, and nothing was lost. {type(error).__name__}: {error}"


class Notice(ipywidgets.HTML):  # type: ignore[misc]
    """A line that is empty until something is refused."""

    def say(self, text: str) -> None:
        self.value = text and f'<div role="alert" style="{_STYLE}">{escape(text)}</div>'

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Put every handler inside `with notice.guard():`."""
        self.say("")
        try:
            yield
        except Exception as error:
            self.say(explain(error))

    def button(self, label: str, act: Callable[[], None], **layout: str) -> ipywidgets.Button:
        """A button whose errors show here."""

        def pressed(_: object) -> None:
            with self.guard():
                act()

        button = ipywidgets.Button(description=label, layout=layout)
        button.on_click(pressed)
        return button
