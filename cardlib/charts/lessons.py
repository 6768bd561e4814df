"""The two plain charts that lessons use: labelled bars, and lines."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from cardlib.charts import theme
from cardlib.intervals import Interval

Figures = Mapping[Any, Interval | float]


def bars(
    finding: str, caption: str, figures: Figures, x: str, form: str = ".0%", fair: float = 0
) -> theme.Chart:
    """A bar for each figure, with its interval if it has one. `fair` draws a line to beat."""
    table = _table(figures)
    places = list(range(len(table)))  # labels may repeat once escaped, or look like numbers
    labels = [f"{theme.plain(k)}  <b>{value:{form}}</b> " for k, value in table["value"].items()]
    trace = go.Bar(x=table["value"], y=places, orientation="h", error_x=_whiskers(table))
    trace.update(marker_color=theme.SKY, hoverinfo="skip")
    figure = theme.chart(
        [trace], finding, caption, table, x=x, height=80 + 28 * max(len(table), 2),
        margin_t=24,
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
    """A line of shares for each series."""
    tables = {name: _table(figures).rename_axis(x) for name, figures in series.items()}
    traces = [
        go.Scatter(
            x=list(table.index), y=table["value"], error_y=_whiskers(table), name=theme.plain(name),
            mode="lines+markers", marker={"symbol": symbol, "size": 8},
        )
        for (name, table), symbol in zip(tables.items(), theme.SYMBOLS, strict=False)
    ]  # fmt: skip
    table = pd.concat(tables, names=["line"])
    shares = {"tickformat": ".0%", "rangemode": "tozero"}
    return theme.chart(traces, finding, caption, table, x=x, y=y, yaxis=shares, **layout)


def _table(figures: Figures) -> pd.DataFrame:
    rows = [
        each._asdict() if isinstance(each, Interval) else {"value": float(each)}
        for each in figures.values()
    ]
    return pd.DataFrame(rows, index=pd.Index(list(figures), name="what"))


def _whiskers(table: pd.DataFrame) -> dict[str, Any]:
    if "low" not in table:
        return {"visible": False}
    above, below = table["high"] - table["value"], table["value"] - table["low"]
    return {"array": above, "arrayminus": below, "thickness": 1.5}
