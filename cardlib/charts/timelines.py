"""A game from start to finish: hand sizes in the Window, and the exits in Rush Hour."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from cardlib.charts import marks, theme
from cardlib.charts.theme import Chart, plain
from cardlib.deck import RANK_SIGNS
from cardlib.errors import BadInput, counted, whole_number
from cardlib.games.actions import seat_letter
from cardlib.games.rush import RushHour, RushView
from cardlib.games.state import State

_RECORD = "A record of one game: nothing is estimated."


def hand_sizes(state: State, names: Sequence[str] | None = None) -> pd.DataFrame:
    """Return a table of each player's number of cards after each turn of a game.

    The game is the one that led to `state`. `names` has a name for each seat; without it they are
    A, B and so on. The column `window` is the length of a window just laid, or 0.

    >>> from cardlib import example
    >>> hand_sizes(example("huge-escape")).columns.tolist()
    ['turn', 'seat', 'player', 'cards', 'window']
    """
    if not isinstance(state, State):
        raise BadInput("Hand sizes over a game need a state, which remembers the moves before it.")
    rows: dict[tuple[int, int], dict[str, Any]] = {}
    for each in state.line():
        laid = {event.seat: event.number or 0 for event in each.events if event.kind == "escape"}
        for seat, hand in enumerate(each.hands):
            row = {"turn": each.turns, "seat": seat, "player": _name(seat, names)}
            window = laid.get(seat, 0) if laid.get(seat, 0) > 1 else 0
            rows.setdefault((each.turns, seat), row | {"cards": len(hand), "window": window})
    return pd.DataFrame(rows.values())


def hands_chart(table: pd.DataFrame, narrow: bool = False) -> Chart:
    """Return a line for each player's number of cards, with a star at each window.

    `table` is from `hand_sizes`. `narrow` fits it to the panel beside the live table.

    >>> from cardlib import example
    >>> hands_chart(hand_sizes(example("huge-escape"))).finding
    '2 windows: C shed most, 11 cards on turn 1'
    """
    windows, traces = table[table.window > 0], []
    for seat, part in table.groupby("seat"):
        name = plain(part.player.iloc[0][: 6 if narrow else 20])
        line = {"name": name, "x": part.turn, "y": part.cards} | theme.line(seat)
        traces.append(line | {"mode": "lines" if len(part) > 1 else "markers"})
    stars = marks.stars(windows.turn, windows.cards, 12, theme.INK, name="window")
    stars.update(text=windows.window, hovertemplate="%{text} cards on turn %{x}<extra></extra>")
    stars.update(mode="markers" if narrow else "markers+text", textposition="top right")
    turns = table.turn.nunique() - 1
    finding = f"No window in {counted(turns, 'turn')}" if turns else "Hand sizes at the start"
    if len(windows):
        best = windows.loc[windows.window.idxmax()]
        finding = (
            f"{counted(len(windows), 'window')}: {best.player} shed most, "
            f"{best.window} cards on turn {best.turn}"
        )
    return theme.chart(
        *([*traces, stars], finding, f"{_RECORD} Point at a star for the cards shed.", table),
        x="turns",
        y="cards in hand",
        height=300,
        legend_font_size=11 if narrow else 13,
        xaxis={"rangemode": "nonnegative", "dtick": None if table.turn.max() > 5 else 1},
        yaxis_rangemode="tozero",
    )


def exit_moves(
    seen: State | RushView, round: int | None = None, names: Sequence[str] | None = None
) -> pd.DataFrame:
    """Return a table with a row for each card that was an exit or a driver in one round.

    Arguments:
        seen: A state of Rush Hour, which shows every driver. Or a view, which shows its own and
            those that were declared.
        round: Counting from 0. By default, it is the latest.
        names: A name for each seat, in place of A, B and so on.

    >>> from cardlib import example
    >>> exit_moves(example("gridlock")).columns.tolist()
    ['kind', 'place', 'lane', 'card', 'from', 'to', 'points']
    """
    if not isinstance(seen, State | RushView) or not isinstance(seen.game, RushHour):
        raise BadInput("Exits belong to Rush Hour: pass a state or a view of that game.")
    round = whole_number("round", seen.round if round is None else round, 0, seen.round)
    if isinstance(seen, State):
        log = [event for each in seen.line() for event in each.events]
        drivers = dict(enumerate(seen.drivers))
    else:
        log, drivers = list(seen.log), {seen.seat: seen.driver}
    rows: list[dict[str, Any]] = []
    showing: dict[tuple[str, int], dict[str, Any]] = {}
    turn, this_round = 0, 0

    def show(kind: str, place: int, card: Any) -> dict[str, Any]:
        lane = f"exit {place + 1}" if kind == "exit" else _name(place, names)
        row = {"kind": kind, "place": place, "lane": lane, "card": _sign(card), "from": turn}
        rows.append(row | {"to": turn, "points": 0})
        showing[kind, place] = rows[-1]
        return rows[-1]

    for kind, seat, card, _, exit, number, *_ in log:
        if this_round == round:
            turn += kind in ("lay", "pass")
            for row in showing.values():
                row["to"] = turn
            if kind == "position":
                for each in range(seen.game.players):
                    show("driver", each, None)
            elif card and exit is not None and kind != "declare":
                show("exit", exit, card)
            elif kind == "driver" and seat is not None:
                show("driver", seat, card)
            elif kind == "declare" and seat is not None:
                showing.pop(("driver", seat)).update(card=_sign(card), points=number)
        this_round += kind == "round_over"
    for (kind, seat), row in showing.items():
        if kind == "driver" and round == seen.round and drivers.get(seat):
            row["card"] = _sign(drivers[seat])
    return pd.DataFrame(rows).sort_values(["kind", "place"], ascending=[False, True], kind="stable")


def lanes_chart(table: pd.DataFrame, narrow: bool = False) -> Chart:
    """Return a chart with a lane for each exit, and one for each player's drivers.

    `table` is from `exit_moves`. `narrow` fits it to the panel beside the live table.

    >>> from cardlib import example
    >>> lanes_chart(exit_moves(example("gridlock"))).finding
    'This round, the exits moved 6 times in 8 turns, for 2 points'
    """
    lanes = table.drop_duplicates(["kind", "place"])
    y = table.groupby(["kind", "place"], sort=False).ngroup()
    end, is_exit = table["to"].max(), table.kind == "exit"
    # Whatever is still showing runs on a little, so that the newest card has room for its rank.
    still = (table["to"] == end) & (table.points == 0) & ~y.duplicated(keep="last")
    spare = max(end / (8 if narrow else 25), 0.5)
    bars = {"type": "bar", "orientation": "h", "y": y, "base": table["from"], "text": table.card}
    bars |= {"x": table["to"] - table["from"] + still * spare, "showlegend": False}
    bars |= {"textposition": "inside", "insidetextanchor": "start", "textangle": 0}
    shades = is_exit.map({True: "#cfe7f5", False: "#fde3a7"})
    bars |= {"marker": {"color": shades, "line": {"color": theme.GREY, "width": 1}}}
    scored = table[table.points > 0].groupby([y, "to"]).agg({"points": "sum", "card": " ".join})
    lane, turn = map(scored.index.get_level_values, (0, 1))
    stars = marks.stars(turn, lane - 0.35, 11, theme.RED, mode="markers+text", textfont_size=10)
    stars.update(text=[f"×{n}" if n > 1 else "" for n in scored.points], hovertext=scored.card)
    stars.update(textposition="middle right", hoverinfo="text", showlegend=False)
    moves = is_exit.sum() - (lanes.kind == "exit").sum()
    return theme.chart(
        [bars | {"hoverinfo": "text"}, stars],
        f"This round, the exits moved {counted(moves, 'time')} in {counted(end, 'turn')}, "
        f"for {counted(table.points.sum(), 'point')}",
        f"{_RECORD} The lower lanes are drivers (a hidden one is ?), with a star for each point.",
        table.drop(columns="place"),
        x="turns into the round",
        height=min(60 + 30 * len(lanes), 300 if narrow else 900),
        uniformtext={"minsize": 9 if narrow else 11, "mode": "hide"},
        xaxis={"range": [-spare / 3, end + spare], "dtick": None if end > 5 else 1},
        yaxis=marks.rows([lane[: 8 if narrow else 20] for lane in lanes.lane]),
    )


def _name(seat: int, names: Sequence[str] | None) -> str:
    return names[seat] if names else seat_letter(seat)


def _sign(card: Any) -> str:
    return RANK_SIGNS[card.rank] if card else "?"
