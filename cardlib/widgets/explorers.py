"""Type or click some cards, move the sliders, and the odds follow. No code is needed."""

from functools import partial
from typing import Any

import ipywidgets

from cardlib import odds
from cardlib.charts import odds as charts
from cardlib.deck import RANK_SIGNS, SUITLESS, Hand, by_rank, cards, in_order, one_card, spelled
from cardlib.errors import BadInput, counted
from cardlib.games import rush, window
from cardlib.games.positions import from_deck
from cardlib.odds import tables
from cardlib.odds.evidence import typed_view
from cardlib.widgets.parts.chart_box import ChartBox
from cardlib.widgets.parts.notice import Notice
from cardlib.widgets.parts.slider import Slider
from cardlib.widgets.parts.working_box import WorkingBox, refill
from cardlib.widgets.table.odds_pages import HEAT_MAPS, RUSH_ODDS, Page, rush_odds

__all__ = ["RushExplorer", "WindowExplorer"]


class _Explorer(ipywidgets.Box):  # type: ignore[misc]
    """Controls on the left and the chart on the right. Bad input leaves the last good chart up."""

    def __init__(self, typed: list[ipywidgets.Text], others: list[ipywidgets.Widget]) -> None:
        self.notice, self.chart = Notice(), ChartBox()
        self.working, self._busy = WorkingBox(self.notice), False
        self.into = ipywidgets.Dropdown(options=[(box.description, box) for box in typed])
        self.into.description = "Clicks go to"
        self.buttons = {
            sign: _key(sign, partial(self._click, sign)) for sign in RANK_SIGNS.values()
        }
        self.buttons["Undo"] = _key("Undo", partial(self._click, ""), width="53px")
        self.buttons["Clear"] = _key("Clear", self._clear, width="53px")
        keypad = ipywidgets.Box(list(self.buttons.values()), layout={"flex_flow": "row wrap"})
        for control in (*typed, self.into, *others):
            if not isinstance(control, Slider):
                control.layout.width, control.style.description_width = "auto", "104px"
        for control in (*typed, *others):
            control.observe(self._redraw, "value")
        left = ipywidgets.VBox([*typed, self.into, keypad, *others], layout={"flex": "0 1 310px"})
        right = ipywidgets.VBox([self.notice, self.chart, self.working])
        right.layout = {"flex": "1 1 300px", "min_width": "0", "margin": "0 0 0 12px"}
        super().__init__([left, right], layout={"flex_flow": "row wrap"})
        self.add_class("cardlib-explorer")
        self._redraw(None)

    def _page(self) -> Page:
        raise NotImplementedError

    def _click(self, sign: str, _: Any) -> None:
        box = self.into.value
        with self.notice.guard():
            before = [] if sign and box.description == "My driver" else list(cards(box.value))
            box.value = f"{spelled(before)} {sign}".strip() if sign else spelled(before[:-1])

    def _clear(self, _: Any) -> None:
        self.into.value.value = ""

    def _redraw(self, _: Any) -> None:
        if not self._busy:
            self._busy = True  # one control may move another, which calls this again
            with self.notice.guard():
                self.chart.add_class("cardlib-stale")
                page = self._page()
                self.chart.show(page.chart)
                self.chart.remove_class("cardlib-stale")
                self.working.offer(page.subjects)
            self._busy = False

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return {**self.chart._repr_mimebundle_(), **super()._repr_mimebundle_(**options)} | {
            "text/plain": type(self).__name__
        }


class WindowExplorer(_Explorer):
    """One knock, on a target who holds the known cards and an even draw from the unseen."""

    def __init__(
        self,
        hand: str = "A 2 2 4 5 7 9 9 10 J Q K K",
        seen: str = "",
        knock: str = "7",
        players: int = 4,
    ) -> None:
        self._game = window.BathroomWindow(players)
        self.hand, self.seen = _cards_box("My hand", hand), _cards_box("Out of play", seen)
        self.known = _cards_box("Target took", "")
        self.show = ipywidgets.Dropdown(
            options=["Length of escape", *HEAT_MAPS], description="Show"
        )
        sign = RANK_SIGNS[one_card(knock).rank]
        self.knock = Slider("Knock with", [sign], sign)
        self.size = Slider("Target's cards", range(1, 41), self._game.hand_size)
        self.players = Slider("Players", range(2, 9), self._game.players)
        self.shortest = Slider("Least straight", range(2, 8), 3)
        self.aces = ipywidgets.Dropdown(options=window.ACES, description="Aces")
        others = [self.show, self.knock, self.size, self.players, self.shortest, self.aces]
        super().__init__([self.hand, self.seen, self.known], others)

    def _page(self) -> Page:
        game = window.BathroomWindow(
            self.players.value, aces=self.aces.value, min_straight=self.shortest.value
        )
        if game.players != self._game.players:
            self.size.value = game.hand_size
        self._game = game
        (hand, _, known), unseen = from_deck(
            game.deck(), [_read(box) for box in (self.hand, self.seen, self.known)]
        )
        if not hand:
            raise BadInput("Type or click at least one card for your hand, to knock with.")
        ranks = list(by_rank(in_order(hand)))
        refill(self.knock, [RANK_SIGNS[rank] for rank in ranks])
        ask = partial(odds.longest_escape, unseen=unseen, known=known, game=game)
        knock, size = self.knock.value, self.size.value
        chosen = {f"the {knock}": ask(knock, size)}
        if self.show.value not in HEAT_MAPS:
            return Page(charts.lengths_chart(tables.lengths(chosen), who="The target"), chosen)
        nearby = range(max(len(known), 1), len(known) + len(unseen) + 1)
        sizes = [each for each in range(size - 4, size + 5, 2) if each in nearby]
        knocks = {f"a hand of {n}": {rank: ask(rank, n) for rank in ranks} for n in sizes}
        subjects = {
            f"{SUITLESS[rank]} on {name}": escapes
            for name, each in knocks.items()
            for rank, escapes in each.items()
        }
        chart = charts.knock_chart(tables.risk_table(knocks), HEAT_MAPS[self.show.value])
        return Page(chart, chosen | subjects)


class RushExplorer(_Explorer):
    """One turn. The opponents' drivers have stayed hidden while the `seen` exits were showing."""

    def __init__(
        self,
        hand: str = "2 3 4 6 8 8 10 J Q",
        driver: str = "7",
        exits: str = "9 A A 5 5 K",
        seen: str = "",
        players: int = 3,
    ) -> None:
        self.hand, self.driver = _cards_box("My hand", hand), _cards_box("My driver", driver)
        self.exits, self.seen = _cards_box("Exits", exits), _cards_box("Earlier exits", seen)
        self.show = ipywidgets.Dropdown(options=RUSH_ODDS, description="Show")
        self.players = Slider("Players", range(2, 5), rush.RushHour(players).players)
        self.size = Slider("Others hold", range(1, 10), 9)
        self.aces = ipywidgets.Dropdown(options=rush.ACES, description="Aces")
        others = [self.show, self.players, self.size, self.aces]
        super().__init__([self.hand, self.driver, self.exits, self.seen], others)

    def _page(self) -> Page:
        game = rush.RushHour(self.players.value, aces=self.aces.value)
        hand, driver, exits, seen = map(_read, (self.hand, self.driver, self.exits, self.seen))
        if len(driver) != 1:
            raise BadInput(f"A driver is one card, not {counted(len(driver), 'card')}.")
        view = typed_view(game, hand, driver, exits, seen, self.size.value)
        return rush_odds(self.show.value, view, None, None, narrow=False)


def _cards_box(label: str, typed: Any) -> ipywidgets.Text:
    text = typed if isinstance(typed, str) else spelled(cards(typed))
    return ipywidgets.Text(text, description=label, placeholder="such as 7 8 Q")


def _read(box: ipywidgets.Text) -> Hand:
    try:
        return cards(box.value)
    except BadInput as error:
        raise BadInput(f"{box.description}: {error}") from None


def _key(label: str, press: Any, width: str = "34px") -> ipywidgets.Button:
    key = ipywidgets.Button(description=label, layout={"width": width, "padding": "0"})
    key.on_click(press)
    return key
