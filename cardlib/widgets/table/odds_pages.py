"""What the odds panel can show of one moment: a chart, and the figures behind it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from cardlib import odds
from cardlib.charts import odds as charts
from cardlib.charts import timelines
from cardlib.charts.theme import Chart
from cardlib.deck import RANK_SIGNS, Card
from cardlib.errors import BadInput
from cardlib.games.actions import Lay, seat_letter
from cardlib.games.window import WindowView
from cardlib.odds import rush, tables, window
from cardlib.widgets.table.panel import Moment

HEAT_MAPS = {
    "Escape odds": "escape",
    "Window risk": "window",
    "Cards shed": "shed",
    "Going out": "out",
}
WINDOW_PAGES = [*HEAT_MAPS, "Hand sizes"]
RUSH_ODDS = ["Risk of a lay", "Routes", "Next driver"]
RUSH_PAGES = [*RUSH_ODDS, "Odds by turn", "Exit lanes"]
LATEST_TURNS = 300  # of a very long game, so that a redraw stays small


class Page(NamedTuple):
    chart: Chart
    subjects: Mapping[str, Any] = {}  # odds with `workings()`, by label


def pages_at(view: Any) -> list[str]:
    """Those that have something to show between two moves."""
    if isinstance(view, WindowView):
        if view.knock:
            return ["Escape odds", "Hand sizes"]
        return ["Hand sizes"] if view.seat is None or view.ending else WINDOW_PAGES
    if view.seat is None:
        return ["Exit lanes"]
    return ["Exit lanes", "Odds by turn"] if view.ending else RUSH_PAGES


def window_page(name: str, moment: Moment, when_able: bool) -> Page:
    view: Any = moment.view
    if name == "Hand sizes":
        table = timelines.hand_sizes(moment.state, moment.names)
        return Page(timelines.hands_chart(table[table.turn >= view.turns - LATEST_TURNS], True))
    if view.knock:
        who, escapes = moment.names[view.to_move], pending_knock(moment, when_able)
        table = tables.lengths({who: escapes})
        label = f"{RANK_SIGNS[view.knock.rank]} on {who}"
        if view.seat in (view.to_move, None):
            who = f"To an onlooker, {who}"
        return Page(charts.lengths_chart(table, True, who), {label: escapes})
    knocks = tables.every_knock(view, moment.names, when_able)
    rank = _rank_in_hand(view, moment.selected)
    if HEAT_MAPS[name] == "escape" and any(rank in each for each in knocks.values()):
        sign, cases = (
            RANK_SIGNS[rank],
            {who: each[rank] for who, each in knocks.items() if rank in each},
        )
        subjects = {f"{sign} on {who}": escapes for who, escapes in cases.items()}
        if len(cases) == 1:
            return Page(charts.lengths_chart(tables.lengths(cases), True, *cases), subjects)
        return Page(charts.escapes_chart(tables.lengths(cases), sign), subjects)
    subjects = {
        f"{RANK_SIGNS[rank]} on {who}": escapes
        for who, each in knocks.items()
        for rank, escapes in each.items()
    }
    return Page(charts.knock_chart(tables.risk_table(knocks), HEAT_MAPS[name], True), subjects)


def pending_knock(moment: Moment, when_able: bool) -> window.Escapes:
    """The knock on the table. Its target knows their own hand, so gets an onlooker's odds."""
    view: Any = moment.view
    target, rank = view.to_move, view.knock.rank
    if view.seat == target:
        view = moment.state.seen_by(None)
    return window.on_seat(view, target, (rank,), when_able, moment.names[target])[rank]


def rush_page(name: str, moment: Moment) -> Page:
    view: Any = moment.view
    if name == "Odds by turn":
        return Page(charts.wear_chart(tables.wear(moment.state, view.seat), True))
    if name == "Exit lanes":
        return Page(timelines.lanes_chart(timelines.exit_moves(view, names=moment.names), True))
    return rush_odds(name, view, moment.names, moment.selected, narrow=True)


def rush_odds(
    name: str, view: Any, names: Sequence[str] | None, selected: Card | None, narrow: bool
) -> Page:
    if name == "Routes":
        routes = odds.routes(view)
        subjects = {f"exit {route.exit + 1}": route for route in routes}
        return Page(charts.routes_chart(tables.route_table(routes), narrow), subjects)
    if name == "Next driver":
        chains = {"now": odds.chain(view)}
        if not view.pile_size and not (view.game.empty_pile == "recycle" and view.covered):
            raise BadInput("The pile is empty, so there is no next driver this round.")
        rank = _rank_in_hand(view, view.driver)
        if rank and rank not in [top.rank for top in view.exits]:
            for exit in rush.fitting(view, rank)[:1]:
                chains[f"after scoring on exit {exit + 1}"] = odds.chain(
                    view, Lay(Card(rank), exit)
                )
        return Page(charts.chain_chart(tables.lengths(chains), narrow), chains)
    picked, lays = _rank_in_hand(view, selected), tables.every_lay(view)
    chart = charts.lay_chart(tables.lay_risks(view, names), RANK_SIGNS.get(picked, ""), narrow)
    first = sorted(lays, key=lambda rank: (rank != picked, not rush.fitting(view, rank)))
    return Page(chart, {f"the {RANK_SIGNS[rank]}": lays[rank] for rank in first})


def seat_key(names: Sequence[str]) -> str:
    """The working of Rush Hour speaks of seats by letter."""
    named = [(seat_letter(seat), name) for seat, name in enumerate(names)]
    return " ".join(f"{letter} is {name}." for letter, name in named if name != letter)


def _rank_in_hand(view: Any, card: Card | None) -> int:
    return card.rank if card and card.rank in [each.rank for each in view.hand] else 0
