"""The two plain charts that lessons use: labelled bars, and lines."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from cardlib.charts import marks, theme
from cardlib.intervals import Interval

Figures = Mapping[Any, Interval | float]


def bars(
    finding: str, caption: str, figures: Figures, x: str, form: str = ".0%", fair: float = 0
) -> theme.Chart:
    """Return a chart with a labelled bar for each figure.

    Arguments:
        finding: The title, which says what the chart shows.
        caption: Where the numbers came from.
        figures: A number under each label. An `Interval` is drawn with its whiskers.
        x: What the axis measures.
        form: How to write the numbers, as for `format`.
        fair: Where to draw a dashed line marked "a fair share", unless it is 0.

    >>> chart = bars("Red is commoner", "Exact.", {"red": 0.75, "black": 0.25}, "share of cards")
    >>> chart.layout.yaxis.ticktext[0]
    'red  <b>75%</b> '
    """
    table = _table(figures)
    places = list(range(len(table)))  # labels may repeat once escaped, or look like numbers
    labels = [f"{theme.plain(k)}  <b>{value:{form}}</b> " for k, value in table["value"].items()]
    figure = theme.chart(
        marks.bars(table, places, colour=None), finding, caption, table, x=x,
        height=80 + 28 * max(len(table), 2), margin_t=24,
        xaxis={"tickformat": form, "rangemode": "tozero"},
        yaxis={"tickvals": places, "ticktext": labels, "autorange": "reversed", "showgrid": False},
    )  # fmt: skip
    if fair:
        figure.add_vline(
            fair, line_dash="dash", annotation_text="a fair share", annotation_position="top"
        )
    return figure


def lines(
    finding: str, caption: str, series: Mapping[str, Figures], x: str, y: str, **layout: Any
) -> theme.Chart:
    """Return a chart with a line of shares for each series.

    Arguments:
        finding: The title, which says what the chart shows.
        caption: Where the numbers came from.
        series: Under each line's name, a share or an `Interval` for each place along the bottom.
        x: What runs along the bottom.
        y: What the shares are of.
        layout: Any further settings for plotly's layout.

    >>> chart = lines("It halves", "Exact.", {"all heads": {1: 0.5, 2: 0.25}}, "coins", "chance")
    >>> chart.data[0].name
    'all heads'
    """
    tables = {name: _table(figures).rename_axis(x) for name, figures in series.items()}
    traces = [
        marks.curve(table, list(table.index), name, marker={"symbol": symbol, "size": 8})
        for (name, table), symbol in zip(tables.items(), theme.SYMBOLS, strict=False)
    ]
    table = pd.concat(tables, names=["line"])
    return theme.chart(traces, finding, caption, table, x=x, y=y, yaxis=marks.PERCENT, **layout)


def _table(figures: Figures) -> pd.DataFrame:
    rows = [
        each._asdict() if isinstance(each, Interval) else {"value": float(each)}
        for each in figures.values()
    ]
    return pd.DataFrame(rows, index=pd.Index(list(figures), name="what"))
