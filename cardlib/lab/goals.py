"""What a search for rules may aim at, and the ways in which a rule can wreck a game."""

from math import isnan, log, sqrt
from statistics import fmean, median
from typing import Any, NamedTuple

from cardlib.games.base import Game
from cardlib.lab.auditions import Audition

SHORTEST, LONGEST = 0.5, 2  # a sound game's length, over what it was
MORE_UNFINISHED = 0.05  # the share of games, over what it was, that may get stuck or given up
SEAT_ADVANTAGE = 0.12  # the share of wins, over a fair one, that a seat may have
MOST_GIVEN_UP = 1 / 3  # the share of turns that may go on a card's choice, in place of playing
SKILL_KEPT = 0.5  # the part of a skilled player's advantage that must be left

OVER_AT_ONCE, DRAGS = "ended games too soon", "made games drag or stall"
UNFAIR, NO_SKILL = "let one seat win too often", "left too little skill"
TAKES_OVER = "took the place of the game"


class Aim(NamedTuple):
    """A measure to move: far enough is `goal`, plus `of_usual` times what it was."""

    label: str
    measure: str
    goal: float
    of_usual: float = 0
    games: tuple[str, ...] = ("window", "rush")
    early_sign: str = ""  # a measure that rises with it, and shows in fewer games

    def distance(self, usual: float) -> float:
        return self.goal + self.of_usual * usual - usual


AIMS = {
    "finish": Aim("Games finish", "finished", 1, games=("window",)),
    "gridlock": Aim("Less gridlock", "gridlocks", 0, games=("rush",)),
    "shorter": Aim("Shorter games", "turns", 0, of_usual=0.65),
    "comebacks": Aim("More comebacks", "comebacks", 0.25, of_usual=1, early_sign="lead_changes"),
}


def aims(game: Game[Any]) -> dict[str, str]:
    """What `find_rules` can aim at in this game: each aim's name, and its words.

    >>> from cardlib import RushHour
    >>> list(aims(RushHour()))
    ['gridlock', 'shorter', 'comebacks']
    """
    return {name: aim.label for name, aim in AIMS.items() if game.short_name in aim.games}


def wreck(tried: Audition, usual: Audition, doubt: bool) -> str:
    """How a card spoils the game, or "". With `doubt`, allow for having seen only a few games."""
    slack = 0.8 / sqrt(len(tried.rows)) if doubt else 0
    turns, was = tried.column("turns"), usual.column("turns")
    if median(turns) < (SHORTEST - slack / 2) * median(was) or _cuts_rounds(tried, usual, slack):
        return OVER_AT_ONCE
    stuck = tried.unfinished() - usual.unfinished()
    if fmean(turns) > (LONGEST + slack) * fmean(was) or stuck > MORE_UNFINISHED + slack:
        return DRAGS
    if sum(tried.column("given_up")) > (MOST_GIVEN_UP + slack) * sum(turns):
        return TAKES_OVER
    fair = 1 / tried.game.players
    if tried.top_seat() > max(fair + SEAT_ADVANTAGE, usual.top_seat()) + slack:
        return UNFAIR
    if tried.contests and tried.skill() - fair < SKILL_KEPT * (usual.skill() - fair):
        return NO_SKILL
    return ""


def merit(tried: Audition, usual: Audition, aim: Aim) -> float:
    """How much of the way to the aim a card gets, less a little for all else that it changes."""
    was, now = usual.average(aim.measure), tried.average(aim.measure)
    gain = 0 if isnan(now) else min((now - was) / aim.distance(was), 1)
    if aim.early_sign:
        trust = len(tried.rows) / len(usual.rows)
        sign = log((tried.average(aim.early_sign) + 0.5) / (usual.average(aim.early_sign) + 0.5))
        gain = trust * gain + (1 - trust) * min(sign, 1)
    return gain - _upset(tried, usual, aim)


def _upset(tried: Audition, usual: Audition, aim: Aim) -> float:
    """How much a card changes that it was not asked to. The gentlest cure is the best."""
    feel = {"turns", "windows" if tried.game.short_name == "window" else "points"} - {aim.measure}
    averages = [[abs(each.average(name)) + 0.1 for each in (tried, usual)] for name in feel]
    drift = sum(min(abs(log(new / old)), 1) for new, old in averages)
    return 0.12 * drift + 0.3 * (tried.top_seat() - 1 / tried.game.players)


def _cuts_rounds(tried: Audition, usual: Audition, slack: float) -> bool:
    """Ending the game just before a round would gridlock is no cure."""
    if tried.game.short_name != "rush":
        return False
    cut = [fmean(end == "rule_card" for end in each.column("ending")) for each in (tried, usual)]
    return cut[0] - cut[1] > 0.5 + slack
