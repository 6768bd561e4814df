"""Before and after, in the few measures that matter most: for one rule set, or for many."""

from math import inf
from textwrap import wrap
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from cardlib.charts import theme
from cardlib.charts.whiskers import LINES, sizes, whiskers
from cardlib.errors import counted
from cardlib.lab.findings import clear_changes, headline
from cardlib.lab.measures import NOT_COMPARABLE, SHARES
from cardlib.lab.wording import capital, check_table, for_people, label, provenance, rounded

_PLAIN = ("turns", "win_0", "comebacks", "skill")
_CALLS = {
    "fixes": "works",
    "mixed": "works, at a cost",
    "safe": "no harm",
    "unused": "never happened",
    "unsure": "too few games",
    "hurts": "makes it worse",
    "breaks": "breaks the game",
}
_FILLS = {True: "circle", False: "circle-open"}
_READING = "A line is the 95% interval of the change: if it spans the grey figure, it may be luck."


def verdict_chart(comparison: pd.DataFrame) -> theme.Chart:
    """A pair of bars for each of a few measures. It fits a phone."""
    check_table(comparison, ("difference", "verdict"), "compare")
    known = comparison[(comparison.verdict != NOT_COMPARABLE) & comparison.difference.notna()]
    flaw = [name for name in ("gridlocks", "finished", "out") if name in known.index][:1]
    plainest = [comparison.attrs.get("about"), *(row.Index for row in clear_changes(comparison))]
    plainest = [name for name in plainest if name][:1]
    names = [name for name in dict.fromkeys([*flaw, *plainest, *_PLAIN]) if name in known.index]
    rows = _around_after(known.loc[names or known.index[:5]])
    scale = rows[["before", "after"]].abs().max(axis=1).mask(rows.unit.isin(SHARES), 1)
    scale = scale.replace(0, 1)
    bars = rows[["before", "after", "low", "high"]].div(scale, axis=0)
    places = pd.Series(range(len(rows)), rows.index)
    traces, notes = [], []
    for side, colour, drop in (("before", theme.GREY, 0.42), ("after", theme.SKY, 0.72)):
        traces.append(
            go.Bar(x=bars[side], y=places + drop, name=side, marker_color=colour, width=0.26)
        )
        notes += [
            _note(
                rounded(row[side], row.unit, bare=" " in row.unit and row.unit not in SHARES),
                1,
                places[name] + drop,
                "right",
            )
            for name, row in rows.iterrows()
        ]
    traces[1].error_x = whiskers(bars, "after") | {"width": 3}
    notes += [_note(capital(label(name)), 0, at + 0.12, "left") for name, at in places.items()]
    return theme.chart(
        [trace.update(orientation="h", hoverinfo="skip") for trace in traces],
        headline(comparison),
        f"Simulated. {sizes(rows if len(rows) else comparison)} {_READING}",
        for_people(comparison.loc[rows.index].drop(columns="meaning")),
        height=40 + 60 * len(rows),
        barmode="overlay",
        annotations=notes,
        xaxis={"visible": False, "range": [min([0, *bars.before, *bars.after]), 1.4]},
        yaxis={"visible": False, "range": [len(rows), -0.1]},
    )


def rule_sets_chart(table: pd.DataFrame) -> theme.Chart:
    """A row for each rule set of `compare_many`: does it end well, how long is it, is it fair?"""
    check_table(table, ("name", "measure", "call"), "compare_many")
    rows = _around_after(table).set_index("name")
    gridlocks = rows[rows.measure == "gridlocks"]
    finished = rows[(rows.measure == "finished") & ~rows.index.isin(gridlocks.index)]
    ends_well = pd.concat([finished, _the_rest(gridlocks)]).sort_values("after", ascending=False)
    ends_well = ends_well.sort_values("call", key=lambda c: c.map([*_CALLS].index), kind="stable")
    kinds = {"games that finish": finished, "rounds with no gridlock": gridlocks}
    panels = {
        ", or<br>".join(kind for kind, part in kinds.items() if len(part)): ends_well,
        "length in turns": rows[rows.measure == "turns"].loc[ends_well.index],
        "seat A's lead in wins": rows[rows.measure == "first_seat_edge"].loc[ends_well.index],
    }
    names = [
        theme.plain(f"{name[:24]}{'…' * (len(name) > 24)} ({_CALLS[call]})")
        for name, call in ends_well.call.items()
    ]
    places, traces, axes = list(range(len(names))), [], dict[str, Any]()
    for at, (title, part) in enumerate(panels.items()):
        number = at + 1 if at else ""
        shared = {"y": places, "mode": "markers", "xaxis": f"x{number}"}
        tick = {"symbol": "line-ns", "size": 14, "line": {"color": theme.GREY, "width": 3}}
        dot = {"size": 10, "color": theme.BLUE, "symbol": part.clear.map(_FILLS).tolist()}
        traces += [
            go.Scatter(
                x=part.before, name="no house rules", marker=tick, hoverinfo="skip", **shared
            ),
            go.Scatter(
                x=part.after,
                name="with the rules",
                marker=dot,
                error_x=whiskers(part, "after", theme.BLUE) | {"width": 0},
                hovertext=part.rules.map(theme.plain),
                hoverinfo="text",
                **shared,
            ),
        ]
        axes[f"xaxis{number}"] = {
            "title_text": title,
            "domain": [at * 0.35, at * 0.35 + 0.3],
            "tickformat": (".0%", ",", "+.0%")[at],
            "rangemode": "tozero",
            "nticks": 4,
            "side": "top",  # a whole class runs off the bottom of the screen
        }
    work, broken = (int(ends_well.call.isin(c).sum()) for c in (("fixes", "mixed"), ("breaks",)))
    return theme.chart(
        traces,
        f"{work} of {counted(len(names), 'rule set')} {'works' if work == 1 else 'work'}"
        + (f", and {broken} {'breaks' if broken == 1 else 'break'} the game" if broken else ""),
        f"{provenance(table)} {sizes(table)} Grey is without the rules, and a dot is with them. "
        f"{_READING} A filled dot is a clear change.",
        for_people(
            table[
                ["name", "game", "rules", "call", "finding", "effects", "warnings"]
            ].drop_duplicates()
        ),
        height=110 + 24 * len(names),
        least_width=600,
        showlegend=False,
        margin={"t": 64},
        yaxis={"tickvals": places, "ticktext": names, "range": [len(names) - 0.5, -0.5]},
        **axes,
    )


def finds_chart(table: pd.DataFrame) -> theme.Chart:
    """Each card that `find_rules` offers: its figure in the search, and on fresh deals."""
    check_table(table, ("rule", "deals", "value"), "find_rules")
    rules, unit = list(dict.fromkeys(table.rule)), table.unit.iloc[0]
    places = table.rule.map(rules.index)
    looks = {"search": ("in the search", theme.GREY), "fresh": ("on fresh deals", theme.BLUE)}
    traces = [
        go.Scatter(
            x=part.value,
            y=places[part.index] + 0.68 + 0.17 * at,
            error_x=whiskers(part, colour=looks[deals][1]) | {"width": 0},
            name=looks[deals][0],
            mode="markers",
            marker={"size": 10, "color": looks[deals][1], "symbol": theme.SYMBOLS[1 - at]},
            hoverinfo="x+name",
        )
        for at, (deals, part) in enumerate(table.groupby("deals", sort=False))
    ]
    notes = [_note(rule, 0, at + 0.3, "left") for at, rule in enumerate(rules)]
    fresh, name = table[table.deals == "fresh"].value, label(table.attrs["measure"])
    finding = "No card has passed every test"
    if len(fresh) > 1:
        old, new = rounded(fresh.iloc[0], unit), rounded(fresh.iloc[1], unit)
        finding = f"{capital(name)}: from {old} to {new}, with one card"
    shares = {"tickformat": ".0%", "range": [-0.03, 1.03]}
    return theme.chart(
        traces,
        finding,
        f"{provenance(table)} {sizes(table)} {LINES} Trust the figure from fresh deals.",
        for_people(table),
        x=name if unit in SHARES else f"{name}, in {unit}",
        height=90 + 100 * len(rules),
        annotations=notes,
        xaxis=shares if unit in SHARES else {"rangemode": "tozero"},
        yaxis={"visible": False, "range": [len(rules), 0]},
    )


def _around_after(changes: pd.DataFrame) -> pd.DataFrame:
    """Move each change's interval from around the difference to around the later figure."""
    low, high = changes.before + changes.low, changes.before + changes.high
    is_share = changes.unit.isin(SHARES) & (high < inf)
    return changes.assign(
        low=low.mask(is_share, low.clip(0)), high=high.mask(is_share, high.clip(0, 1))
    )


def _the_rest(shares: pd.DataFrame) -> pd.DataFrame:
    ends = {"low": 1 - shares.high, "high": 1 - shares.low}
    return shares.assign(before=1 - shares.before, after=1 - shares.after, **ends)


def _note(words: str, x: float, y: float, anchor: str) -> dict[str, Any]:
    place = {"x": x, "xref": "paper", "y": y, "xanchor": anchor}
    font = {"weight": 600 if anchor == "left" else 400}
    text = "<br>".join(map(theme.plain, wrap(words, 38)))
    return {"text": text, "showarrow": False, "align": anchor, "font": font, **place}
