"""Things that a person opens: the table, the labs and the explorers. No rule lives in them."""

from importlib.metadata import version

from cardlib._lazy import lazy_names
from cardlib.errors import BadInput

if int(version("ipywidgets").split(".")[0]) < 8:
    raise BadInput(
        f"cardlib's widgets need ipywidgets 8 or later, but this Jupyter has "
        f"{version('ipywidgets')}: open the notebook on Binder, or with python start.py."
    )

_HOMES = {
    "App": "cardlib.site.app",  # only its public address: the library never imports it from here
    "ClassLog": "cardlib.widgets.class_log",
    "DesignLab": "cardlib.widgets.design_lab",
    "GuidedGame": "cardlib.widgets.guided_game",
    "LiveTable": "cardlib.widgets.table.live_table",
    "Puzzles": "cardlib.widgets.puzzles",
    "RuleTester": "cardlib.widgets.rule_tester",
    "RushExplorer": "cardlib.widgets.explorers",
    "WindowExplorer": "cardlib.widgets.explorers",
    "play": "cardlib.widgets.table.live_table",
}
__all__ = list(_HOMES)
__getattr__ = lazy_names(__name__, _HOMES)
