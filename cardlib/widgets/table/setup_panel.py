"""The tab that starts a new game without code."""

from collections.abc import Callable
from dataclasses import fields
from reprlib import repr as brief
from typing import Any

import ipywidgets

from cardlib.bots import BOTS
from cardlib.chance import fresh_seed
from cardlib.errors import BadInput
from cardlib.games import rush, window
from cardlib.games.actions import seat_letter
from cardlib.games.base import Game, house_rules, rule_label
from cardlib.games.state import State
from cardlib.running.referee import bot_name, checked_deal
from cardlib.saves.records import GAMES
from cardlib.widgets.parts.notice import Notice
from cardlib.widgets.table.felt import Felt
from cardlib.widgets.table.panel import Moment, Panel
from cardlib.widgets.table.sitting import Seat, Sitting

_MOST_PLAYERS = {"window": 8, "rush": 4}
_CHOICES: dict[str, dict[str, tuple[str, ...]]] = {
    "window": {"aces": window.ACES},
    "rush": {"aces": rush.ACES, "empty_pile": rush.EMPTY_PILE},
}
# The parts of a typed position besides the hands, each with an example.
_POSITION = {
    "window": {"set_aside": "(none)"},
    "rush": {"drivers": "7 K", "exits": "9 A A 5 5 J", "pile": "(the unused cards)"},
}


class SetupPanel(Panel):
    """It opens on the settings of the game at the table."""

    def __init__(self, go_to: Callable[[State], None], felt: Felt) -> None:
        super().__init__(go_to)
        self._felt, self._notice = felt, Notice()
        self._deal = ipywidgets.Button(description="Start this game")
        self._deal.add_class("cardlib-start").on_click(self._start)
        self._copy_table()

    def show(self, moment: Moment) -> None:
        if self._copied is not self._felt.sitting:
            self._copy_table()

    def _copy_table(self) -> None:
        sitting = self._copied = self._felt.sitting
        game = sitting.timeline.state.game
        titles = [(kind.title, key) for key, kind in GAMES.items()]
        self._key = ipywidgets.Dropdown(description="Game", options=titles, value=game.short_name)
        self._key.observe(self._game_chosen, "value")
        self._seed = ipywidgets.Text(description="Seed", placeholder="blank for a new deal")
        self._seats: list[tuple[Any, Any]] = []
        self._seat_rows = ipywidgets.VBox()
        self._fill(game)

    def _game_chosen(self, change: dict[str, Any]) -> None:
        with self._notice.guard():
            playing = self._copied.timeline.state.game
            self._fill(playing if playing.short_name == change["new"] else GAMES[change["new"]]())  # type: ignore[call-arg]

    def _fill(self, game: Game[Any]) -> None:
        self._base, mixins = game._recipe()
        counts = range(2, _MOST_PLAYERS[game.short_name] + 1)
        self._players = ipywidgets.Dropdown(
            description="Players", options=counts, value=game.players
        )
        self._players.observe(self._list_seats, "value")
        self._list_seats()
        self._options = {
            each.name: _option_box(game, each.name)
            for each in fields(game)
            if each.name != "players"
        }
        self._rules = {
            rule: ipywidgets.Checkbox(
                rule in mixins,
                description=rule_label(rule).replace("_", " "),
                tooltip=(rule.__doc__ or "").partition("\n")[0],
                indent=False,
            )
            for rule in dict.fromkeys((*mixins, *house_rules(game).values()))
        }
        self._hands = ipywidgets.Textarea(
            description="Hands", placeholder="A line a seat:\n3 9 K\n3 4 5 6 Q", rows=4
        )
        self._typed = {
            name: ipywidgets.Text(description=_label(name), placeholder=example)
            for name, example in _POSITION[game.short_name].items()
        }
        sections = {
            "Options": self._options.values(),
            "House rules": self._rules.values(),
            "Type a position": (self._hands, *self._typed.values(), self._first),
        }
        more = ipywidgets.Accordion(
            [ipywidgets.VBox(list(boxes)) for boxes in sections.values()], titles=list(sections)
        )
        top = ipywidgets.VBox([self._deal, self._notice]).add_class("cardlib-sticky")
        seed_note = ipywidgets.HTML(
            "<small>A seed repeats a deal, so it reveals every hand.</small>"
        )
        self.children = [
            top,
            self._key,
            self._players,
            self._seat_rows,
            self._seed,
            seed_note,
            more,
        ]

    def _list_seats(self, _: object = None) -> None:
        players, sitting = self._players.value, self._copied
        choices: list[tuple[str, Seat]] = [("person", "human"), *((f"{n} bot", n) for n in BOTS)]
        choices += [(bot_name(bot), bot) for bot in dict.fromkeys(sitting.seats) if callable(bot)]
        for seat in range(len(self._seats), players):
            letter, seated = seat_letter(seat), seat < len(sitting.seats)
            typed = sitting.names[seat] if seated and sitting.names[seat] != letter else ""
            name = ipywidgets.Text(
                typed, description=f"Name of {letter}", placeholder=f"{letter} (or a name)"
            )
            who = sitting.seats[seat] if seated else "greedy"
            plays = ipywidgets.Dropdown(
                description=f"Who plays {letter}", options=choices, value=who
            )
            self._seats.append((name, plays))
        self._seat_rows.children = [
            ipywidgets.HBox(row).add_class("cardlib-seat") for row in self._seats[:players]
        ]
        if not hasattr(self, "_first"):
            self._first = ipywidgets.Dropdown(description="To move")
        self._first.options = [(seat_letter(seat), seat) for seat in range(players)]
        self._first.value = 0

    def _start(self, _: object) -> None:
        with self._notice.guard():
            options = {name: _value(name, box.value) for name, box in self._options.items()}
            chosen = {name: value for name, value in options.items() if value is not None}
            game = self._base(players=self._players.value, **chosen)
            game = game.with_rules(*(rule for rule, box in self._rules.items() if box.value))
            rows = self._seats[: game.players]
            seats, names = [plays.value for _, plays in rows], [name.value for name, _ in rows]
            self._copied = Sitting(self._first_state(game), seats, names)
            self._felt.seat(self._copied)

    def _first_state(self, game: Any) -> State:
        seed = _number("The seed", self._seed.value)
        seed = fresh_seed() if seed is None else seed
        hands = [line for line in self._hands.value.splitlines() if line.strip()]
        typed = {name: box.value for name, box in self._typed.items() if box.value.strip()}
        if not hands and not typed:
            return checked_deal(game, seed)
        for name in ("drivers", "exits"):
            if name in self._typed and name not in typed:
                raise BadInput(f"A typed position needs its {name} too.")
        state: State = game.position(hands=hands, to_move=self._first.value, seed=seed, **typed)
        return state


def _label(name: str) -> str:
    return name.replace("_", " ").capitalize()


def _option_box(game: Game[Any], name: str) -> Any:
    value, label = getattr(game, name), _label(name)
    if choices := _CHOICES[game.short_name].get(name):
        options = [(choice.replace("_", " "), choice) for choice in choices]
        return ipywidgets.Dropdown(description=label, options=options, value=value)
    if isinstance(value, bool):
        return ipywidgets.Checkbox(value, description=label, indent=False)
    typed = str(game.chosen_options().get(name, ""))
    usual = "as the rules say" if name in game._usual() or typed else str(value)
    return ipywidgets.Text(typed, description=label, placeholder=usual)


def _value(name: str, entered: Any) -> Any:
    is_choice = any(name in choices for choices in _CHOICES.values())
    return entered if is_choice or isinstance(entered, bool) else _number(_label(name), entered)


def _number(label: str, typed: str) -> int | None:
    try:
        return int(typed) if typed.strip() else None
    except ValueError:
        raise BadInput(f"{label} must be a whole number, or blank, not {brief(typed)}.") from None
