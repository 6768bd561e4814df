"""What a saved notebook shows in a table's place, once its Python has gone."""

from typing import Any

import ipywidgets
from IPython.display import display

from cardlib.drawing import still
from cardlib.widgets.table.board import Board
from cardlib.widgets.table.repaint import sight_of

# The words show only where no table is live, and there they replace Jupyter's "model not found".
_HOW_TO_WAKE = """<style>
.jp-OutputArea:has(.cardlib-live) .jp-OutputArea-child:has(.cardlib-wake),
.jp-OutputArea:has(.cardlib-wake):not(:has(.cardlib-live))
  .jp-OutputArea-child:has(.jupyter-widgets) { display: none }
</style><p class="cardlib-wake"><i>This table is not running. Click the cell above and press
Shift+Enter, and the table offers your last game back.</i></p>"""


class HoldsBoard(ipywidgets.Box):  # type: ignore[misc]
    """A widget with a board in it. It leaves a still picture, and says how to wake it."""

    board: Board

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        game, state = self.board.game, self.board.game.timeline.state
        words, picture = f"<A live table of {state.game.title}>", still(sight_of(game, state))
        live: dict[str, Any] = super()._repr_mimebundle_(**options)
        return live | {"text/plain": words, "text/html": picture}

    def _ipython_display_(self) -> None:
        show: Any = display
        self.add_class("cardlib-live")
        show(self._repr_mimebundle_(), raw=True)
        # Like a line of progress, it is left out of the notebooks that ship.
        show({"text/html": _HOW_TO_WAKE}, raw=True, metadata={"progress": True})
