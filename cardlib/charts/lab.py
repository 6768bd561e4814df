"""Charts of the lab's tables."""

from math import ceil
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from cardlib import intervals
from cardlib.charts import theme
from cardlib.charts.whiskers import LINES, sizes, whiskers
from cardlib.errors import BadInput, counted, in_words
from cardlib.games.actions import seat_letter
from cardlib.lab.findings import clear_changes, headline
from cardlib.lab.measures import EDGE, NOT_COMPARABLE, SHARES, winners
from cardlib.lab.rows import as_measured
from cardlib.lab.wording import amount, capital, check_table, figure, for_people, label, provenance

_PERCENT = {"tickformat": ".0%", "rangemode": "tozero"}
_MOST_BINS = 30
_ROW, _AXIS = 21, 64  # pixels
_ENDED = {
    "out": "with a player out",
    "deadlock": "stuck for good",
    "stalled": "by giving up",
    "gridlock": "in gridlock",
    "no_drivers": "out of drivers",
    "rule_card": "by a rule card",
}
_HEADLINES = {
    "gridlocks": "of rounds end in gridlock",
    "ties": "of games are tied",
    "out": "of games end with a player out",
}


def endings_chart(results: pd.DataFrame, height: int = 170) -> theme.Chart:
    """How the games of `simulate` ended."""
    _check_games(results, "ending")
    counts = results.ending.value_counts(sort=False)
    table = _shares(
        {str(ending): count for ending, count in counts.items()}, len(results), "ending"
    )
    top = table.value.idxmax()
    what = "last rounds" if "gridlocks" in results else "games"
    names = [theme.plain(f"{_ended(name)}: {value:.1%}") for name, value in table.value.items()]
    bars = go.Bar(
        x=table.value, y=names, orientation="h", error_x=whiskers(table), hoverinfo="skip"
    )
    return theme.chart(
        bars.update(marker_color=theme.SKY),
        f"{table.value[top]:.1%} of {what} end {_ended(top)}",
        f"{_source(results)} {LINES}",
        for_people(table.rename(index=_ended)),
        x=f"share of {what}",
        height=height,
        xaxis=_PERCENT | {"range": [0, 1.02]},
        yaxis={"autorange": "reversed", "type": "category"},
    )


def length_chart(results: pd.DataFrame, height: int = 260) -> theme.Chart:
    """How long the games of `simulate` lasted."""
    _check_games(results, "turns")
    recipe = getattr(results.attrs.get("game"), "recipe", None)
    turns = (
        as_measured(results, recipe.game).turns if recipe and "ending" in results else results.turns
    )
    note = " A stuck game is counted up to its last escape." * (
        bool((turns != results.turns).any())
    )
    tally = turns.value_counts().sort_index()
    typical, long = (intervals.quantile(tally.to_dict(), below) for below in (0.5, 0.9))
    width = max(1, ceil((tally.index[-1] - tally.index[0] + 1) / _MOST_BINS))
    binned = tally.groupby(tally.index // width * width).sum()
    table = _shares(binned.to_dict(), len(results), "turns from")
    stuck = results.ending.isin(("deadlock", "stalled")).sum() if "ending" in results else 0
    bars = go.Bar(x=table.index + (width - 1) / 2, y=table.value, width=width * 0.9)
    return theme.chart(
        bars.update(hovertemplate="about %{x:.0f} turns: %{y:.1%}<extra></extra>"),
        f"Half the games {'stop' if stuck else 'are over'} within "
        f"{counted(int(typical.value), 'turn')}, nine in ten within {long.value:,.0f}"
        + (f"; {stuck:,} of {len(results):,} stop with nobody out" if stuck else ""),
        f"{_source(results)} With 95% intervals: {typical.text(',.0f')} and {long.text(',.0f')}."
        + note,
        for_people(table),
        x="length in turns",
        y="share of games",
        height=height,
        yaxis=_PERCENT,
    )


def seats_chart(results: pd.DataFrame, height: int = 260) -> theme.Chart:
    """How often each seat won in `simulate`."""
    _check_games(results, "win_0", "win_1")
    wins = results.filter(regex=r"^win_\d$").fillna(False)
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
    bars = go.Bar(x=table.index, y=table.value, error_y=whiskers(table), marker_color=theme.SKY)
    return theme.chart(
        bars.update(hovertemplate="%{x}: %{y:.1%}<extra></extra>"),
        finding,
        f"{_source(results)} A tie counts for each winner. {LINES}",
        for_people(table),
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
    chart = _dots(
        {"share of games, rounds, turns or wins": shares},
        "value",
        in_words(found[:2]) or "No data yet",
        f"{provenance(card)} {sizes(shares)} {LINES}",
        shares,
    )
    return chart.update_xaxes(_PERCENT, range=[-0.02, 1.02])  # type: ignore[no-any-return]


def compare_chart(comparison: pd.DataFrame) -> theme.Chart:
    """What changed: shares in percentage points, and under them the rest in per cent."""
    check_table(comparison, ("difference", "verdict"), "compare")
    shown = comparison[comparison.verdict != NOT_COMPARABLE]
    shown = shown.assign(clear=shown.index.isin([row.Index for row in clear_changes(comparison)]))
    is_share = shown.unit.isin((*SHARES, EDGE))
    scale = 100 / shown.before.abs().replace(0, np.nan).mask(is_share, 1)
    shown = shown.assign(**{name: shown[name] * scale for name in ("difference", "low", "high")})
    panels = {
        "change, in percentage points": shown[is_share],
        "change, in per cent": shown[~is_share],
    }
    chart = _dots(
        {title: rows for title, rows in panels.items() if len(rows)},
        "difference",
        headline(comparison),
        f"{provenance(comparison)} {sizes(comparison)} {LINES} A filled dot is a change too "
        "big to be luck, even with this many measures to pick from.",
        comparison,
    )
    return chart.update_xaxes(zeroline=True, zerolinecolor=theme.GREY, rangemode="tozero")  # type: ignore[no-any-return]


def sweep_chart(swept: pd.DataFrame, height: int = 320) -> theme.Chart:
    """The first option along the bottom, and a line for each value of the second."""
    check_table(swept, ("value", "unit", "bots"), "sweep")
    options, unit = list(swept.columns[: swept.columns.get_loc("value")]), swept.unit.iloc[0]
    check_table(swept[options], (), "sweep")
    first, name = options[0], label(swept.attrs.get("measure", "value"))
    labels = {option: option for option in options} | swept.attrs.get("labels", {})

    def words(option: str, value: object) -> str:
        return str(swept.attrs.get("words", {}).get(option, {}).get(str(value), value))

    in_order = pd.api.types.is_integer_dtype(swept[first])
    groups = swept.groupby(options[1], sort=False) if options[1:] else [("", swept)]
    lines = [
        go.Scatter(
            x=part[first] if in_order else [theme.plain(words(first, x)) for x in part[first]],
            y=part.value,
            error_y=whiskers(part, colour=None),
            name=theme.plain(f"{labels[options[-1]]}: {words(options[-1], value)}"),
            mode="lines+markers" if in_order else "markers",
            marker={"symbol": theme.SYMBOLS[place % 8], "size": 9},
            line={"dash": theme.DASHES[place % 8]},
            offsetgroup=place,
        )
        for place, (value, part) in enumerate(groups)
    ]

    def point(row: pd.Series) -> str:
        setting = ", ".join(f"{labels[each].lower()}: {words(each, row[each])}" for each in options)
        return f"{amount(row.value, unit)} ({setting})"

    ranked = swept.dropna(subset="value").sort_values("value", kind="stable")
    finding = f"No clear effect of {in_words([*labels.values()], 'or').lower()} on {name}"
    if len(ranked) and ranked.iloc[-1].low > ranked.iloc[0].high:
        finding = f"{capital(name)}: from {point(ranked.iloc[0])} to {point(ranked.iloc[-1])}"
    meaning = swept.attrs.get("meaning", "")
    who = in_words(list(dict.fromkeys(swept.bots)), "or")
    return theme.chart(
        lines,
        finding,
        f"{meaning} {provenance(swept)} Bots: {who}. {sizes(swept)} {LINES}",
        for_people(swept),
        x=labels[first],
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
        f"{provenance(matches)} {sizes(matches)} Seats rotate. A cell is the share of decided "
        f"games won, with its 95% interval; ▲ and ▼ are clear of a fair {fair:.0%}.",
        for_people(matches),
        x="against a table of",
        y="one bot",
        height=70 + min(50 * len(names), 700),
        xaxis={"type": "category", "showgrid": False},
        yaxis={"type": "category", "showgrid": False, "autorange": "reversed"},
    )


def _dots(
    panels: dict[str, pd.DataFrame], column: str, finding: str, caption: str, table: pd.DataFrame
) -> theme.Chart:
    """A dot and its interval for each measure, in one panel or two, each by its axis title."""
    height = max(sum(_ROW * len(rows) + _AXIS for rows in panels.values()), 2 * _AXIS)
    axes: dict[str, Any] = {}
    traces, top = [], height - _AXIS
    for number, (title, rows) in zip(("", "2"), panels.items(), strict=False):
        filled = rows.get("clear", [True] * len(rows))
        dots = go.Scatter(
            x=rows[column],
            y=[theme.plain(_row_label(row)) for _, row in rows.iterrows()],
            error_x=whiskers(rows, column, theme.BLUE),
            mode="markers",
            marker={"size": 10, "symbol": ["circle" if each else "circle-open" for each in filled]},
            hovertext=rows.meaning.map(theme.plain),
            hoverinfo="text",
        )
        traces.append(dots.update(marker_color=theme.BLUE, xaxis=f"x{number}", yaxis=f"y{number}"))
        domain = [(top - _ROW * len(rows)) / (height - _AXIS), top / (height - _AXIS)]
        axes[f"xaxis{number}"] = {"title_text": title, "anchor": f"y{number}"}
        axes[f"yaxis{number}"] = {"type": "category", "range": [len(rows) - 0.5, -0.5], "dtick": 1}
        axes[f"yaxis{number}"] |= {"domain": domain, "anchor": f"x{number}"}
        top -= _ROW * len(rows) + _AXIS
    table = for_people(table.drop(columns="meaning"))
    return theme.chart(
        traces, finding, caption, table, height=height, least_width=520, showlegend=False, **axes
    )


def _row_label(row: pd.Series) -> str:
    if "before" not in row:
        return label(row.name)
    return f"{label(row.name)}: {figure(row.before, row.unit)} → {figure(row.after, row.unit)}"


def _ended(ending: str) -> str:
    return _ENDED.get(ending, f"with “{ending}”")


def _check_games(results: pd.DataFrame, *columns: str) -> None:
    check_table(results, columns, "simulate")
    if results[list(columns)].isna().any(axis=None):
        raise BadInput(
            f"This table has blanks under {columns[0]}: for a log, use cardlib.charts.playtests."
        )


def _shares(counts: dict[Any, int], games: int, name: str) -> pd.DataFrame:
    rows = [intervals.share(count, games) for count in counts.values()]
    return pd.DataFrame(rows, index=pd.Index(list(counts), name=name))


def _source(results: pd.DataFrame) -> str:
    return f"{provenance(results)} {counted(len(results), 'game')}.".strip()
