"""The whole of cardlib on one page, for people who want no code."""

from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import anywidget
import ipywidgets
import traitlets

from cardlib.errors import BadInput
from cardlib.widgets.parts.look import javascript
from cardlib.widgets.parts.notice import explain


class Page(NamedTuple):
    title: str
    maker: str  # imported when the page is first opened, so that the cards come at once


PAGES = {
    "play": Page("Play", "widgets.LiveTable"),
    "learn": Page("Learn to play", "widgets.GuidedGame"),
    "lesson": Page("Lesson", "lessons.LessonPage"),
    "invent": Page("Invent a rule", "widgets.RuleTester"),
    "puzzles": Page("Puzzles", "widgets.Puzzles"),
    "window-odds": Page("Window odds", "widgets.WindowExplorer"),
    "rush-odds": Page("Rush Hour odds", "widgets.RushExplorer"),
    "lab": Page("Design lab", "widgets.DesignLab"),
    "class-log": Page("Class log", "widgets.ClassLog"),
    "projector": Page("Projector", "lessons.Projector"),
    "desk": Page("Teacher's desk", "lessons.Collector"),
    "deck-order": Page("Stack a deck", "lessons.DeckOrder"),
}
LONGEST_LINK = 20_000  # letters


class _Navigation(anywidget.AnyWidget):
    """Talks to the front page. In a notebook, which has none, it is a row of buttons."""

    _esm = javascript(Path(__file__).with_suffix(".js").read_text(encoding="utf-8"))
    titles = traitlets.Dict({name: page.title for name, page in PAGES.items()}).tag(sync=True)


class App(ipywidgets.VBox):  # type: ignore[misc]
    """Every page of the app. One that has been opened keeps its state while another shows."""

    def __init__(self) -> None:
        self._opened: dict[str, ipywidgets.VBox] = {}
        self._navigation = _Navigation()
        self._navigation.on_msg(self._asked)
        super().__init__([self._navigation])
        self.add_class("cardlib-app")

    def show(self, name: str, place: Mapping[str, str] | None = None) -> Any:
        """Show a page, at the place that a link gives or else as it was left. Gives its widget."""
        place = dict(place or {})
        if name not in PAGES:
            raise BadInput("This link leads to no page here.")
        if len(str(place)) > LONGEST_LINK:
            raise BadInput("This link is too long to be one of ours.")
        # Each lesson keeps its own half-finished work.
        key = f"{name} {place.get('number')}" if name == "lesson" else name
        if key not in self._opened or not place.items() <= self._place(key).items():
            self._replace(key, self._made(name, place))
        for each, holder in self._opened.items():
            holder.layout.display = None if each == key else "none"
        return self._opened[key].children[0]

    def _place(self, key: str) -> dict[str, str]:
        return getattr(self._opened[key].children[0], "place", {})

    def _made(self, name: str, place: dict[str, str]) -> Any:
        package, _, maker = PAGES[name].maker.partition(".")
        kind = getattr(import_module(f"cardlib.{package}"), maker)
        page = kind.at(place) if hasattr(kind, "at") else kind()

        def moved(change: Any) -> None:
            if any(
                page in box.children and not box.layout.display for box in self._opened.values()
            ):
                self._navigation.send({"kind": "moved", "page": name, "place": change.new})

        page.observe(moved, "place")
        return page

    def _replace(self, key: str, page: Any) -> None:
        if key not in self._opened:
            self._opened[key] = ipywidgets.VBox().add_class("cardlib-app-page")
            self.children += (self._opened[key],)
        old, self._opened[key].children = self._opened[key].children, [page]
        for each in old:
            each.close()

    def _asked(self, _: object, request: dict[str, Any], buffers: object) -> None:
        """The request comes from the page's address, so it is only ever looked up or parsed."""
        reply = {"kind": request["kind"], "ticket": request.get("ticket")}
        if request["kind"] == "open":
            try:
                page = self.show(request["page"], request["place"])
                reply["place"] = getattr(page, "place", {})
            except Exception as error:
                reply["refusal"] = explain(error)
        self._navigation.send(reply)
