"""The scripts and styles of the lessons and the desk, and the widget that carries them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from cardlib.widgets.parts.kept import STORE
from cardlib.widgets.parts.look import javascript

Message = dict[str, Any]


def source(*names: str) -> str:
    return "".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)


def scripts(*names: str) -> str:
    return javascript(STORE + source("python.js", *names), controls=True)


def page_head() -> str:
    """The start of a page that is handed in or handed back. It may run and fetch nothing."""
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        f"<style>\n{source('page.css')}</style>\n"
    )


class Scripted(anywidget.AnyWidget):  # type: ignore[misc]
    """A script draws `spec`, and sends messages to `hear`."""

    _css = source("lesson.css")
    spec = traitlets.Dict().tag(sync=True)

    def __init__(self, hear: Callable[[Message], None], **spec: Any) -> None:
        super().__init__(spec=spec)
        self.hear = hear
        self.on_msg(self._heard)

    def _heard(self, _: object, message: Message, buffers: object) -> None:
        self.send({})  # so that the browser knows that Python is still there
        self.hear(message)
