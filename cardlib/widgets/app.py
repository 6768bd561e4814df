"""The whole of cardlib on one page, for people who want no code."""

from importlib import import_module

import ipywidgets
import mistune

from cardlib.paths import shipped
from cardlib.widgets.parts.notice import Notice

# Each tab is imported and built when it is first opened, so that the cards come at once.
TABS = {
    "Play": ("table.live_table", "play"),
    "Rules": ("app", "rule_sheet"),
    "Puzzles": ("puzzles", "Puzzles"),
    "Window odds": ("explorers", "WindowExplorer"),
    "Rush Hour odds": ("explorers", "RushExplorer"),
    "Design lab": ("design_lab", "DesignLab"),
    "Class log": ("class_log", "ClassLog"),
}
_STYLE = """<style>
.cardlib-app .lm-TabBar-tabLabel { color: var(--jp-ui-font-color1) }
.cardlib-rules { max-width: 48em; font-size: 15px; line-height: 1.5 }
</style>"""


def rule_sheet() -> ipywidgets.HTML:
    sheet = (shipped("course") / "sheets" / "rules.md").read_text(encoding="utf-8")
    return ipywidgets.HTML(f'<div class="cardlib-rules">{mistune.html(sheet)!s}</div>')


class App(ipywidgets.Tab):  # type: ignore[misc]
    """Opens on a dealt game. A tab keeps its state while another is open."""

    def __init__(self) -> None:
        self._built: set[int] = set()
        self._style = ipywidgets.HTML(_STYLE, layout={"display": "none"})
        pages = [ipywidgets.VBox([ipywidgets.Label(f"Opening {name}…")]) for name in TABS]
        super().__init__(pages, titles=tuple(TABS))
        self.add_class("cardlib-app")
        self.observe(self._open, "selected_index")
        self._open()

    def _open(self, _: object = None) -> None:
        index = self.selected_index
        if index is None or index in self._built:
            return
        module, maker = list(TABS.values())[index]
        shown = notice = Notice()
        with notice.guard():
            shown = getattr(import_module(f"cardlib.widgets.{module}"), maker)()
            self._built.add(index)
        self.children[index].children = [shown, self._style]
