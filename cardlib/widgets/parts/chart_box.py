"""A place in a widget for a chart that changes."""

from html import escape
from typing import Any

import ipywidgets

from cardlib.charts.theme import CONFIG, PLOTLY_TYPE, Chart, data_table, drawn

# Plotly takes no colours from the page, so a dark theme turns the picture's lightness over.
_STYLE = """<style>
.cardlib-chart > * { margin: 0; flex: none; min-width: 0 }
.cardlib-chart .widget-html-content { line-height: 1.3; min-width: 0; overflow-wrap: anywhere }
.cardlib-chart .jp-OutputArea-prompt { display: none }
.cardlib-chart .jp-OutputArea-child, .cardlib-chart .jp-OutputArea-output { padding: 0; margin: 0 }
/* On a resize, plotly forgets its height and takes its parent's. */
.cardlib-chart .widget-output :is(.jp-OutputArea, .jp-OutputArea-child, .jp-RenderedPlotly) {
  display: block; height: 100%; min-height: 0; overflow: hidden }
.cardlib-chart td, .cardlib-chart th { padding: 1px 6px; text-align: right; white-space: nowrap }
.cardlib-stale .jp-OutputArea { opacity: 0.35 }
.cardlib-caption { font-size: 0.88em; color: var(--jp-ui-font-color1) }
[data-jp-theme-light="false"] .cardlib-chart .plot-container {
  filter: invert(0.933) hue-rotate(180deg) }
</style>"""


class ChartBox(ipywidgets.VBox):  # type: ignore[misc]
    """The title and caption are page text here, so they wrap to any width and can be read aloud."""

    def __init__(self, figure: Chart | None = None) -> None:
        self.figure: Chart | None = None
        self._above, self._below = ipywidgets.HTML(), ipywidgets.HTML()
        self._plot = ipywidgets.Output(layout={"overflow": "hidden"})
        super().__init__([self._above, self._plot, self._below], layout={"width": "100%"})
        self.add_class("cardlib-chart")
        if figure is not None:
            self.show(figure)

    def show(self, figure: Chart) -> None:
        self.figure, picture = figure, drawn(figure)
        layout = picture["layout"]
        picture["config"] = CONFIG | {"displayModeBar": False}  # it would cover a small chart
        above = layout.pop("meta")["above"]
        del layout["title"]
        layout["height"] -= above
        layout["margin"]["t"] -= above
        self._above.value = f"{_STYLE}<b>{escape(figure._finding)}</b>"
        self._plot.layout.height = f"{layout['height']}px"  # so that nothing jumps as it redraws
        self._plot.outputs = (
            {"output_type": "display_data", "data": {PLOTLY_TYPE: picture}, "metadata": {}},
        )
        self._below.value = (
            f'<div class="cardlib-caption">{escape(figure._caption)}{data_table(figure)}</div>'
        )

    def clear(self, words: str = "") -> None:
        """Show no chart, and perhaps a calm sentence in its place."""
        self.figure, self._plot.outputs, self._plot.layout.height = None, (), "0"
        self._above.value, self._below.value = words and _STYLE + escape(words), ""

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """The chart itself is the still, for a notebook that is not running."""
        still = {} if self.figure is None else self.figure._repr_mimebundle_()
        return {**super()._repr_mimebundle_(**options), **still}
