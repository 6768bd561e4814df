"""Players as plain functions: a bot takes a view and some luck, and returns a move."""

from collections.abc import Callable
from reprlib import repr as brief
from typing import Any

from cardlib.bots.counting import counter
from cardlib.bots.searching import search, searcher
from cardlib.bots.simple import greedy, random
from cardlib.bots.spoiling import spoiler
from cardlib.chance import Chance
from cardlib.errors import BadInput, in_words
from cardlib.games.actions import Action

__all__ = ["counter", "greedy", "random", "search", "searcher", "spoiler"]

Bot = Callable[[Any, Chance], Action]

BOTS: dict[str, Bot] = {
    "random": random,
    "greedy": greedy,
    "counter": counter,
    "spoiler": spoiler,
    "search": search,
}
_LABELS = {"counter": "card-counting", "search": "look-ahead"}


def bot_label(bot: str | Bot) -> str:
    """What to call a bot on screen."""
    name = bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)
    return f"{_LABELS.get(name, name.replace('_', ' '))} bot"


def find_bot(bot: str | Bot) -> Bot:
    """The bot with this name. A function is taken to be a bot already."""
    if callable(bot):
        return bot
    if isinstance(bot, str) and bot in BOTS:
        return BOTS[bot]
    names = in_words([repr(name) for name in BOTS], "or")
    raise BadInput(f"There is no bot {brief(bot)}: use {names}, or a function (view, rng).")
