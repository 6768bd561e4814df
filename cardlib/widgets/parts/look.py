"""One look for every widget, and the scripts that they all share."""

import json
from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets

# The sheet goes first in the page, so that a widget's own styles win a tie.
_WEAR = """
if (!document.getElementById("cardlib-look")) document.head.prepend(
  Object.assign(document.createElement("style"), { id: "cardlib-look", textContent: %s }));
"""


def asset(name: str) -> str:
    """A script or style sheet under widgets/."""
    return (Path(__file__).parents[1] / name).read_text(encoding="utf-8")


def javascript(source: str, controls: bool = False) -> str:
    """A widget's script, with the look, the guard on its keys and perhaps controls.js."""
    look = _WEAR % json.dumps(asset("parts/look.css"))
    return look + asset("parts/keys.js") + (asset("parts/controls.js") if controls else "") + source


class Look(anywidget.AnyWidget):  # type: ignore[misc]
    """Shows nothing. It brings the look to a widget made only of plain ipywidgets."""

    _esm = javascript("export default { render({ el }) { el.hidden = true; } };")


def stack(*children: ipywidgets.Widget, classes: str = "") -> Any:
    """A column with even gaps."""
    return with_style(ipywidgets.VBox(children), f"cl-stack {classes}")


def row(*children: ipywidgets.Widget, classes: str = "") -> Any:
    """A row that wraps."""
    return with_style(ipywidgets.HBox(children), f"cl-row {classes}")


def bench(first: ipywidgets.Widget, answer: ipywidgets.Widget, rest: ipywidgets.Widget) -> Any:
    """Controls beside their answer; or, on a phone, above and below it."""
    return with_style(ipywidgets.VBox([ipywidgets.Box([first, answer, rest])]), "cl-bench")


def with_style(widget: Any, classes: str = "") -> Any:
    """The same widget, wearing the look and these classes of look.css."""
    for name in ("cardlib", *classes.split()):
        widget.add_class(name)
    return widget


def reveal(widget: ipywidgets.Widget, shown: object) -> None:
    widget.layout.display = None if shown else "none"


def notices(sentences: Iterable[str], tone: str = "warn") -> str:
    """Plain sentences as HTML. `tone` is "info", "good", "warn" or "bad"."""
    role = "alert" if tone == "bad" else "status"
    return "".join(
        f'<div role="{role}" class="cl-notice cl-{tone}">{escape(each)}</div>' for each in sentences
    )
