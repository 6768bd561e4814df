"""The scripts and styles of the lessons and the desk, and the widget that carries them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import traitlets

from cardlib.widgets.parts.kept import STORE
from cardlib.widgets.parts.look import Message, Scripted, javascript


def source(*names: str) -> str:
    return "".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)


def scripts(*names: str) -> str:
    return javascript(STORE + source("python.js", *names))


def page_head() -> str:
    """The start of a page that is handed in or handed back. It may run and fetch nothing."""
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        f"<style>\n{source('page.css')}</style>\n"
    )


class LessonScript(Scripted):
    """Its script draws `spec` and keeps what is typed, so it works with Python gone.

    Each message from it is acknowledged, and then goes to `act`.
    """

    _css = source("lesson.css")
    spec = traitlets.Dict().tag(sync=True)

    def __init__(self, act: Callable[[Message], None] = lambda message: None, **spec: Any) -> None:
        super().__init__(spec=spec)
        self._act = act

    def hear(self, message: Message) -> None:
        self.send({})  # so that the browser knows that Python is still there
        self._act(message)
