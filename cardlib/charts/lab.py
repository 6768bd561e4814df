"""Charts of the lab's tables."""

from math import ceil
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from cardlib import intervals
from cardlib.charts import theme
from cardlib.errors import counted, in_words
from cardlib.games.actions import seat_letter
from cardlib.lab.measures import EDGE, SHARES, winners
from cardlib.lab.wording import amount, check_table, figure, label, provenance

_PERCENT = {"tickformat": ".0%", "rangemode": "tozero"}
_BARS = "Lines are 95% intervals."
_MOST_BINS = 30
_HEADLINES = {
    "gridlocks": "of rounds end in gridlock",
    "ties": "of games are tied",
    "out": "of games end with a player out",
}


def endings_chart(results: pd.DataFrame, height: int = 170) -> theme.Chart:
    """How the games of `simulate` ended."""
    check_table(results, ("ending",), "simulate")
    counts = results.ending.value_counts(sort=False)
    table = _shares(
        {str(ending): count for ending, count in counts.items()}, len(results), "ending"
    )
    top = table.value.idxmax()
    what = "last rounds" if "gridlocks" in results else "games"
    names = [theme.plain(f"{name}: {value:.1%}") for name, value in table.value.items()]
    bars = go.Bar(x=table.value, y=names, orientation="h", error_x=_errors(table), hoverinfo="skip")
    return theme.chart(
        bars.update(marker_color=theme.SKY),
        f"{table.value[top]:.1%} of {what} end “{top}”",
        f"{_source(results)} {_BARS}",
        table,
        x=f"share of {what}",
        height=height,
        xaxis=_PERCENT | {"range": [0, 1.02]},
        yaxis={"autorange": "reversed", "type": "category"},
    )


def length_chart(results: pd.DataFrame, height: int = 260) -> theme.Chart:
    """How long the games of `simulate` lasted."""
    check_table(results, ("turns",), "simulate")
    tally = results.turns.value_counts().sort_index()
    typical, long = (intervals.quantile(tally.to_dict(), below) for below in (0.5, 0.9))
    width = max(1, ceil((tally.index[-1] - tally.index[0] + 1) / _MOST_BINS))
    binned = tally.groupby(tally.index // width * width).sum()
    table = _shares(binned.to_dict(), len(results), "turns from")
    bars = go.Bar(x=table.index + (width - 1) / 2, y=table.value, width=width * 0.9)
    return theme.chart(
        bars.update(hovertemplate="about %{x:.0f} turns: %{y:.1%}<extra></extra>"),
        f"Half the games are over in {typical.value:,.0f} turns, nine in ten in {long.value:,.0f}",
        f"{_source(results)} With 95% intervals: {typical.text(',.0f')} and {long.text(',.0f')}.",
        table,
        x="length in turns",
        y="share of games",
        height=height,
        yaxis=_PERCENT,
    )


def seats_chart(results: pd.DataFrame, height: int = 260) -> theme.Chart:
    """How often each seat won in `simulate`."""
    check_table(results, ("win_0", "win_1"), "simulate")
    wins = results.filter(regex=r"^win_\d$")
    counts = {seat_letter(seat): int(wins[f"win_{seat}"].sum()) for seat in range(wins.shape[1])}
    table = _shares(counts, len(results), "seat")
    most, least = table.value.idxmax(), table.value.idxmin()
    finding = f"No seat is clearly ahead after {counted(len(results), 'game')}"
    if not np.any(winners(wins)):
        finding = "Nobody won any of these games"
    elif table.low[most] > table.high[least]:  # strict, as these two were picked for differing
        finding = (
            f"Seat {most} wins {table.value[most]:.1%}, seat {least} only {table.value[least]:.1%}"
        )
    bars = go.Bar(x=table.index, y=table.value, error_y=_errors(table), marker_color=theme.SKY)
    return theme.chart(
        bars.update(hovertemplate="%{x}: %{y:.1%}<extra></extra>"),
        finding,
        f"{_source(results)} A tie counts for each winner. {_BARS}",
        table,
        x="seat (A starts)",
        y="share of games won",
        height=height,
        yaxis=_PERCENT,
    )


def report_chart(card: pd.DataFrame) -> theme.Chart:
    """The measures of a report card that are shares."""
    check_table(card, ("value", "meaning"), "report_card")
    shares = card[card.unit.isin(SHARES)]
    check_table(shares, (), "report_card that measures a share")
    seen = shares.dropna(subset="value")
    found = [
        f"{seen.value[name]:.0%} {words}"
        for name, words in _HEADLINES.items()
        if name in seen.index
    ] or [f"{label(name)}: {value:.0%}" for name, value in seen.value.head(2).items()]
    return _dots(
        shares,
        "value",
        in_words(found[:2]) or "No data yet",
        f"{provenance(card)} {_sizes(shares)} {_BARS}",
        x="share of games, rounds, turns or wins",
        xaxis=_PERCENT | {"range": [-0.02, 1.02]},
    )


def compare_chart(comparison: pd.DataFrame) -> theme.Chart:
    """What changed: the shares in a comparison, or failing any, its measures in one unit."""
    check_table(comparison, ("difference", "verdict"), "compare")
    shown, scale, unit = comparison[comparison.unit.isin(SHARES)], 100, "percentage points"
    if shown.empty:
        unit = comparison.unit.iloc[0]
        shown, scale = comparison[comparison.unit == unit], 1
    clear = shown[shown.verdict.isin(("higher", "lower"))]
    finding = "Can't tell yet: no change here is clear of luck"
    if (comparison.verdict == "no difference").all():
        finding = "No difference: every game came out the same"
    elif len(clear):
        name = clear.difference.abs().idxmax()
        old, new = (figure(clear.at[name, when], clear.unit[name]) for when in ("before", "after"))
        finding = f"The biggest clear change is in {label(name)}, from {old} to {new}"
    chart = _dots(
        shown.assign(**{name: shown[name] * scale for name in ("difference", "low", "high")}),
        "difference",
        finding,
        f"{provenance(comparison)} {_sizes(shown)} {_BARS} A filled dot is clear of zero; "
        "luck alone does that to one measure in twenty.",
        x=f"after less before, in {unit}",
        table=comparison.drop(columns="meaning"),
    )
    return chart.add_vline(0, line_color=theme.GREY)  # type: ignore[no-any-return]


def sweep_chart(swept: pd.DataFrame, height: int = 320) -> theme.Chart:
    """The first option along the bottom, and a line for each value of the second."""
    check_table(swept, ("value", "unit", "bots"), "sweep")
    options, unit = list(swept.columns[: swept.columns.get_loc("value")]), swept.unit.iloc[0]
    check_table(swept[options], (), "sweep")
    first, name = options[0], label(swept.attrs.get("measure", "value"))
    in_order = pd.api.types.is_integer_dtype(swept[first])
    groups = swept.groupby(options[1], sort=False) if options[1:] else [("", swept)]
    lines = [
        go.Scatter(
            x=part[first] if in_order else part[first].map(theme.plain),
            y=part.value,
            error_y=_errors(part, colour=None),
            name=theme.plain(f"{options[-1]} {value}"),
            mode="lines+markers" if in_order else "markers",
            marker={"symbol": theme.SYMBOLS[place % 8], "size": 9},
            line={"dash": theme.DASHES[place % 8]},
            offsetgroup=place,
        )
        for place, (value, part) in enumerate(groups)
    ]

    def point(row: pd.Series) -> str:
        setting = ", ".join(f"{option} {row[option]}" for option in options)
        return f"{amount(row.value, unit)} ({setting})"

    ranked = swept.dropna(subset="value").sort_values("value", kind="stable")
    finding = f"No clear effect of {in_words(options, 'or')} on {name}"
    if len(ranked) and ranked.iloc[-1].low > ranked.iloc[0].high:
        finding = (
            f"{name[0].upper()}{name[1:]}: from {point(ranked.iloc[0])} to {point(ranked.iloc[-1])}"
        )
    meaning = swept.attrs.get("meaning", "")
    who = in_words(list(dict.fromkeys(swept.bots)), "or")
    return theme.chart(
        lines,
        finding,
        f"{meaning} {provenance(swept)} Bots: {who}. {_sizes(swept)} {_BARS}",
        swept,
        x=first,
        y=unit,
        height=height,
        xaxis={"tickvals": sorted(set(swept[first]))} if in_order else {"type": "category"},
        yaxis={"tickformat": ".1~%"} if unit in (*SHARES, EDGE) else {},
        scattermode="overlay" if in_order else "group",
        scattergap=0.7,
    )


def round_robin_chart(matches: pd.DataFrame) -> theme.Chart:
    """A row for each bot alone, and a column for each table of rivals."""
    check_table(matches, ("bot", "rival", "fair"), "round_robin")
    names, fair = list(dict.fromkeys([*matches.bot, *matches.rival])), matches.fair.iloc[0]
    marks = matches.verdict.map({"better": "▲ ", "worse": "▼ "}).fillna("")
    words = marks + matches.value.map(lambda value: figure(value, SHARES[0]))
    if len(names) <= 6:
        words += [f"<br>{row.low:.0%} to {row.high:.0%}" for row in matches.itertuples()]
    cells = matches.assign(words=words).pivot(index="bot", columns="rival")
    shown = [theme.plain(name) for name in names]
    grid = go.Heatmap(
        z=cells["value"].reindex(index=names, columns=names).to_numpy(float),
        text=cells["words"].reindex(index=names, columns=names).fillna("").to_numpy().tolist(),
        texttemplate="%{text}",
        textfont={"color": theme.INK},
        hovertemplate="%{y} among %{x}: %{text}<extra></extra>",
        colorscale=[[0, theme.ORANGE], [fair, "#f2f2f2"], [1, theme.SKY]],
        **{"x": shown, "y": shown, "zmin": 0, "zmax": 1, "xgap": 2, "ygap": 2, "showscale": False},
    )
    beaten = matches[matches.verdict == "better"].bot.value_counts(sort=False)
    finding = "Can't tell yet: no bot is clearly better than another"
    if len(beaten):
        best = beaten.index[beaten == beaten.max()].tolist()
        verb = "each clearly beat" if best[1:] else "clearly beats"
        finding = f"{in_words(best)} {verb} {beaten.max()} of {counted(len(names) - 1, 'rival')}"
    return theme.chart(
        grid,
        finding,
        f"{provenance(matches)} {_sizes(matches)} Seats rotate. A cell is the share of decided "
        f"games won, with its 95% interval; ▲ and ▼ are clear of a fair {fair:.0%}.",
        matches,
        x="against a table of",
        y="one bot",
        height=70 + min(50 * len(names), 700),
        xaxis={"type": "category", "showgrid": False},
        yaxis={"type": "category", "showgrid": False, "autorange": "reversed"},
    )


def _dots(
    rows: pd.DataFrame, column: str, finding: str, caption: str, **layout: Any
) -> theme.Chart:
    table = layout.pop("table", rows.drop(columns="meaning"))
    hollow = ~rows.verdict.isin(("higher", "lower")) if "verdict" in rows else [False] * len(rows)
    dots = go.Scatter(
        x=rows[column],
        y=[theme.plain(label(name)) for name in rows.index],
        error_x=_errors(rows, column, theme.BLUE),
        mode="markers",
        marker={"size": 10, "symbol": ["circle-open" if each else "circle" for each in hollow]},
        hovertext=rows.meaning.map(theme.plain),
        hoverinfo="text",
    )
    yaxis = {"type": "category", "range": [len(rows) - 0.5, -0.5], "dtick": 1}
    return theme.chart(
        dots, finding, caption, table, height=64 + 21 * len(rows), yaxis=yaxis, **layout
    )


def _shares(counts: dict[Any, int], games: int, name: str) -> pd.DataFrame:
    rows = [intervals.share(count, games) for count in counts.values()]
    return pd.DataFrame(rows, index=pd.Index(list(counts), name=name))


def _errors(table: pd.DataFrame, column: str = "value", colour: str | None = theme.INK) -> Any:
    above, below = table.high - table[column], table[column] - table.low
    lengths = [each.replace(np.inf, np.nan).tolist() for each in (above, below)]
    return {"array": lengths[0], "arrayminus": lengths[1], "color": colour, "thickness": 1.5}


def _source(results: pd.DataFrame) -> str:
    return f"{provenance(results)} {counted(len(results), 'game')}.".strip()


def _sizes(table: pd.DataFrame) -> str:
    fewest, most = table.n.min(), table.n.max()
    return f"n = {fewest:,}." if fewest == most else f"n = {fewest:,} to {most:,}."
