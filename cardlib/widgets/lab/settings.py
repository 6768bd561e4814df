"""The lab's controls, and the rule set that they describe."""

from collections.abc import Callable, Iterable, Sequence
from inspect import getdoc
from reprlib import repr as brief
from typing import Any, NamedTuple

import anywidget
import traitlets

from cardlib.bots import BOTS, Bot, find_bot
from cardlib.errors import BadInput
from cardlib.games import rule_source
from cardlib.games.base import Game, house_rules, rule_name
from cardlib.lab.runs import check_game
from cardlib.running.referee import bot_name
from cardlib.saves.records import GAMES
from cardlib.widgets.parts.files import asset

Field = dict[str, Any]

USUAL = "usual"  # an option that follows from the others
OPTIONS: dict[str, dict[str, Sequence[Any]]] = {
    "window": {
        "players": range(2, 9),
        "min_straight": range(2, 14),
        "ranks": range(2, 14),
        "hand_size": (*range(1, 27), USUAL),
        "stall_limit": (2, 5, 10, 20, 50, 100, 200, 1000),
        "aces": ("low", "high", "both", "wrap"),
        "decks": (USUAL, 1, 2),
    },
    "rush": {
        "players": range(2, 5),
        "rounds": range(1, 11),
        "exits": range(1, 13),
        "hand_size": range(1, 16),
        "aces": ("low", "high", "wrap"),
        "empty_pile": ("wait", "end_round", "recycle"),
        "must_play": (False, True),
    },
}
USUAL_GAMES = 2_000
_GAMES_TO_PLAY = (100, 200, 500, 1_000, 2_000, 5_000, 10_000, 20_000, 50_000, 100_000)
_TITLES = {"Bathroom Window": "window", "Rush Hour": "rush"}


class Form(anywidget.AnyWidget):  # type: ignore[misc]
    """Labelled inputs. `values` has each one's value by name."""

    _esm, _css = asset("parts/keys.js") + asset("lab/old_form.js"), asset("lab/old_form.css")
    fields = traitlets.List().tag(sync=True)  # type: ignore[var-annotated]
    values = traitlets.Dict().tag(sync=True)

    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__()
        self._quiet = False
        self.observe(lambda _: None if self._quiet else changed(), "values")

    def lay_out(self, fields: Iterable[Field]) -> None:
        """Show other fields, without calling it a change."""
        self._quiet, listed = True, list(fields)
        with self.hold_sync():
            self.values = {each["name"]: each["value"] for each in listed if "value" in each}
            self.fields = listed
        self._quiet = False


def field(kind: str, name: str, value: Any, options: Iterable[Any] = (), **more: Any) -> Field:
    listed = list(options)
    if listed and value not in listed:  # the game that was passed in may be off the usual scale
        listed.append(value)
        listed.sort(key=lambda each: (isinstance(each, str), each))
    return {"kind": kind, "name": name, "label": name, "value": value, "options": listed} | more


def typed_number(name: str, text: object) -> int:
    digits = str(text).strip().replace(",", "")
    if not (digits.isdecimal() and len(digits) <= 20):
        raise BadInput(f"The {name} must be a whole number, such as 7, not {brief(text)}.")
    return int(digits)


class Choice(NamedTuple):
    game: Game[Any]
    bot: Bot
    games: int
    seed: int


class Settings:
    """The column of controls at the lab's left."""

    def __init__(
        self,
        game: Game[Any] | None,
        rules: Sequence[type],
        bots: Sequence[Bot],
        changed: Callable[[], None],
    ) -> None:
        if game is None:
            keys = [rule.short_name for rule in rules if hasattr(rule, "short_name")]
            game = GAMES[keys[0] if keys else "window"](players=2)
        check_game(game)
        fitting = [
            rule
            for rule in rules
            if getattr(rule, "short_name", game.short_name) == game.short_name
        ]
        given = [*game._recipe()[1], *map(game._mixin, fitting)]
        self._own_rules = [rule for rule in (*given, *rules) if not rule_name(rule)]
        self._starts = {key: kind(players=2) for key, kind in GAMES.items()} | {
            game.short_name: game
        }
        self.bots = dict(BOTS)
        for bot in map(find_bot, bots):
            if bot not in self.bots.values():
                self.bots[_unused(bot_name(bot), self.bots)] = bot
        self.form = Form(changed)
        self._lay_out(game.short_name, given, {"bots": "greedy", "games": USUAL_GAMES, "seed": "0"})

    def choice(self) -> Choice:
        if _TITLES[self.form.values["game"]] != self._key:
            key = _TITLES[self.form.values["game"]]
            self._lay_out(key, self._starts[key]._recipe()[1], self.form.values)
        values, start = self.form.values, self._starts[self._key]
        options = start.chosen_options() | {name: values[name] for name in OPTIONS[self._key]}
        game = start._recipe()[0](**{k: value for k, value in options.items() if value != USUAL})
        ticked = [rule for name, rule in self.rules.items() if values[f"rule {name}"]]
        bot, seed = self.bots[values["bots"]], typed_number("seed", values["seed"])
        return Choice(game.with_rules(*ticked), bot, values["games"], seed)

    def _lay_out(self, key: str, ticked: Sequence[type], kept: dict[str, Any]) -> None:
        self._key, game = key, self._starts[key]
        self.rules = house_rules(game)
        for rule in self._own_rules:
            if getattr(rule, "short_name", key) == key and rule not in self.rules.values():
                self.rules[_unused(rule.__name__, self.rules)] = rule
        now = game.option_values() | dict.fromkeys(game._usual(), USUAL) | game.chosen_options()
        players, *options = [
            field(_kind(values), name, now[name], values) for name, values in OPTIONS[key].items()
        ]
        title = next(title for title in _TITLES if _TITLES[title] == key)
        self.form.lay_out(
            [
                field("menu", "game", title, _TITLES),
                players,
                field("menu", "bots", kept["bots"], self.bots),
                field("slider", "games", kept["games"], _GAMES_TO_PLAY),
                {"kind": "section", "label": "House rules"},
                *[_rule_box(name, rule, rule in ticked) for name, rule in self.rules.items()],
                {"kind": "section", "label": "Options"},
                *options,
                field("number", "seed", kept["seed"], help="One seed always gives the same deals."),
            ]
        )


def _kind(values: Sequence[Any]) -> str:
    if isinstance(values[0], bool):
        return "tick"
    return "menu" if isinstance(values[0], str) else "slider"


def _rule_box(name: str, rule: type, ticked: bool) -> Field:
    summary = (getdoc(rule) or "").partition("\n")[0] if rule.__doc__ else ""
    box = field("tick", f"rule {name}", ticked, label=name, help=summary)
    if rule_name(rule):
        lab = "from cardlib.widgets.design_lab import DesignLab\n"
        imports, _, classes = rule_source(name).partition("\n\n")
        box["code"] = f"{imports}\n{lab}\n{classes}\n\nDesignLab(rules=[{rule.__name__}])\n"
    return box


def _unused(name: str, taken: dict[str, Any]) -> str:
    return _unused(f"{name} (yours)", taken) if name in taken else name
