"""A log's games gathered by rule set, each beside a simulation of the same rules."""

from reprlib import repr as brief
from typing import Any, NamedTuple

import pandas as pd

from cardlib.errors import BadInput, counted, in_words
from cardlib.games.base import Game
from cardlib.games.rush import RushHour
from cardlib.lab.runs import Bots
from cardlib.lab.simulation import simulate
from cardlib.playtests.cells import DEFAULT_RULES, known_rules
from cardlib.playtests.log import PlaytestLog

SIMULATED_GAMES = 500

_SHORT_TITLES = {"window": "Window", "rush": "Rush Hour"}


class RuleSet(NamedTuple):
    """The games that share a game, a number of players, rules and rounds."""

    name: str
    games: pd.DataFrame
    game: Game[Any] | None  # None for rules that cardlib does not know

    @property
    def who(self) -> str:
        return who_played(self.games)


class Beside(NamedTuple):
    played: RuleSet
    simulated: pd.DataFrame


def who_played(games: pd.DataFrame) -> str:
    """So that the shipped example is never passed off as people's games."""
    is_example = "source" in games and games["source"].eq("simulated").any()
    return "the simulated example" if is_example else "the class"


def rule_sets(log: PlaytestLog) -> dict[str, RuleSet]:
    """Each rule set by its name, the most played first."""
    if not isinstance(log, PlaytestLog):
        raise BadInput(f"This needs a log from read_playtests, not {brief(log)}.")
    games, found = log.games, []
    # Window has no rounds, and a blank in Rush Hour means the usual number.
    rounds = games["rounds"].fillna(RushHour.rounds).where(games["game"] == "rush", 0)
    labels = games["rules"].str.casefold()
    for (key, players, _, count), rows in games.groupby(["game", "players", labels, rounds]):
        label = rows["rules"].iloc[0]
        game = known_rules(key, int(players), label)
        words = [counted(players, "player")]
        if count:
            words.append(counted(count, "round"))
            game = game and game.replace(rounds=int(count))
        words.append("as written" if label == DEFAULT_RULES else label)
        found.append(RuleSet(f"{_SHORT_TITLES[key]} ({', '.join(words)})", rows, game))
    return {each.name: each for each in sorted(found, key=lambda each: -len(each.games))}


def beside_simulation(
    log: PlaytestLog, name: str | None = None, bots: Bots = "greedy", games: int = SIMULATED_GAMES
) -> Beside:
    """One of `rule_sets(log)` with bots' games of it; by default, the most played that is known."""
    played, game = known_set(log, name)
    return Beside(played, simulate(game, bots, games))


def known_set(log: PlaytestLog, name: str | None) -> tuple[RuleSet, Game[Any]]:
    """A rule set and its game, or a sentence on why it cannot be simulated."""
    sets = rule_sets(log)
    if not sets:
        raise BadInput("This log has no games yet.")
    if name is None:
        name = next((each.name for each in sets.values() if each.game), next(iter(sets)))
    if name not in sets:
        names = in_words([repr(each) for each in list(sets)[:5]], "or")
        raise BadInput(f"This log has no rule set {brief(name)}: use one such as {names}.")
    played = sets[name]
    if played.game is None:
        raise BadInput(
            f"cardlib does not know the rules {brief(played.games['rules'].iloc[0])}, "
            "so no simulation would be a fair comparison."
        )
    return played, played.game
