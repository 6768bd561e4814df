"""The lab's four questions. Each study lists the runs it needs, and sums them up at any time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import permutations, product
from math import prod
from reprlib import repr as brief
from time import perf_counter
from typing import Any, Self, TypeVar

import numpy as np
import pandas as pd

from cardlib.bots import Bot, find_bot
from cardlib.errors import BadInput, in_words
from cardlib.games.base import Game, rule_label
from cardlib.lab.measures import NOT_COMPARABLE, Measure, ending_measure, measures_of, winners
from cardlib.lab.rows import turn_by_turn
from cardlib.lab.runs import Bots, Run, check_game, how_many, who_played
from cardlib.lab.workers import fill
from cardlib.running import Progress, Steps, finish
from cardlib.running.referee import bot_name

Names = str | Sequence[str] | None

SAMPLE = 200  # games replayed turn by turn, at the least; a long run replays one in a hundred
FIRST_CHART_SECONDS = 0.2
MOST_SETTINGS, MOST_BOTS = 200, 40
_STUCK_MEASURES = ("deadlock", "stalled", "turns", "typical_turns", "long_turns", "choices")


class Study:
    runs: list[Run]

    def table(self) -> pd.DataFrame:
        """What the games finished so far show."""
        raise NotImplementedError

    def steps(self, n_jobs: int = 1) -> Steps[Self]:
        """Play all its games, as long work."""
        for _ in fill(self.runs, n_jobs):
            yield self.progress()
        return self

    def live(self) -> Iterator[Progress | Self]:
        """For a widget: progress, and the study itself whenever it is worth drawing again.

        That is soon, then ever less often as a chart settles, and last when it is complete.
        """
        due, gap = perf_counter() + FIRST_CHART_SECONDS, 0.4
        for progress in self.steps():
            yield progress
            if (now := perf_counter()) > due and progress.fraction < 1 and self.has_results():
                yield self
                drawing = perf_counter() - now  # slow on an old laptop, and in a browser
                due, gap = perf_counter() + max(gap, 4 * drawing), min(1.5 * gap, 2)
        yield self

    def has_results(self) -> bool:
        return all(run.done for run in self.runs)

    def progress(self) -> Progress:
        done, games = sum(run.done for run in self.runs), sum(run.games for run in self.runs)
        return Progress(done / games, f"{done:,} of {games:,} games")

    def _labelled(self, table: pd.DataFrame, **facts: Any) -> pd.DataFrame:
        partial = any(run.done < run.games for run in self.runs)
        table.attrs = {"seed": self.runs[0].recipe.seed, "partial": partial, **facts}
        return table


AnyStudy = TypeVar("AnyStudy", bound=Study)


def answer(study: AnyStudy, n_jobs: int = 1) -> AnyStudy:
    """Play a study's games from a cell or a script. An interrupt keeps those that are finished."""
    try:
        return finish(study.steps(n_jobs), f"{type(study).__name__} of {study.runs}")
    except KeyboardInterrupt:
        if not all(run.done for run in study.runs):
            raise
        print(f"Stopped after {study.progress().words}: these results are partial.")
        return study


class Simulation(Study):
    """The table of `simulate`."""

    def __init__(self, game: Game[Any], bots: Bots, games: int, seed: int, engine: str) -> None:
        self.runs = [Run(game, bots, games, seed, engine)]

    def table(self) -> pd.DataFrame:
        return self.runs[0].table()


class Challenge(Study):
    """One bot alone among rivals. It plays every deal from every seat."""

    def __init__(
        self, game: Game[Any], bot: str | Bot, rival: str | Bot, games: int, seed: int, engine: str
    ) -> None:
        seats, deals = range(game.players), -(-how_many(games) // game.players)
        seatings = [[bot if seat == own else rival for seat in seats] for own in seats]
        self.runs = [Run(game, bots, deals, seed, engine) for bots in seatings]

    def table(self) -> pd.DataFrame:
        """A row a deal: the games that had a winner, and the bot's wins, with ties split."""
        deals = min(run.done for run in self.runs)
        won, decided = np.zeros(deals), np.zeros(deals)
        for seat, run in enumerate(self.runs if deals else ()):
            games = run.table()[:deals]
            sharing = winners(games)
            won += games[f"win_{seat}"].to_numpy() / np.maximum(sharing, 1)
            decided += sharing > 0
        return pd.DataFrame({"won": won, "decided": decided})


class ReportCard(Study):
    def __init__(
        self, game: Game[Any], bots: Bots, games: int, seed: int, engine: str, names: Names = None
    ) -> None:
        self.results = Run(game, bots, games, seed, engine)
        self.game, self._everything = game, names is None
        self.bots = who_played(self.results.recipe.bots)
        self._measures = measures_of(game, names)
        self._sources: dict[str, Run | Challenge] = {}
        self.runs = []
        needed, games = {each.source for each in self._measures.values()}, self.results.games
        if "results" in needed:
            self._sources["results"] = self.results
            self.runs.append(self.results)
        if "sample" in needed:
            size = min(games, max(SAMPLE, games // 100)) if "results" in needed else games
            sample = self._sources["sample"] = Run(game, bots, size, seed, engine, turn_by_turn)
            self.runs.append(sample)
        if "skill" in needed:
            either = "python" if engine == "python" else "auto"
            skill = self._sources["skill"] = Challenge(
                game, "counter", "random", games, seed, either
            )
            self.runs += skill.runs

    def evidence(self) -> dict[str, pd.DataFrame]:
        return {name: source.table() for name, source in self._sources.items()}

    def measures(self, also: Iterable[str] = ()) -> dict[str, Measure]:
        """Those asked for. A full card also counts the endings that a house rule brings."""
        endings = [*self.results.endings, *also] if self._everything else []
        return {ending: ending_measure(ending) for ending in endings} | self._measures

    def who(self, measure: Measure) -> str:
        return "counter among random" if measure.source == "skill" else self.bots

    def table(self) -> pd.DataFrame:
        evidence = self.evidence()
        rows = {
            name: measure.estimate(evidence[measure.source])._asdict()
            | {"unit": measure.unit, "bots": self.who(measure), "meaning": measure.meaning}
            for name, measure in self.measures().items()
        }
        return self._labelled(_by_measure(rows), game=repr(self.game), bots=self.bots)


class Comparison(Study):
    def __init__(self, before: ReportCard, after: ReportCard) -> None:
        if before.game.short_name != after.game.short_name:
            raise BadInput(
                f"{before.game.title} and {after.game.title} have no deals in common: "
                "compare two versions of one game, or make a report card for each."
            )
        self.before, self.after, self.runs = before, after, before.runs + after.runs

    def table(self) -> pd.DataFrame:
        old, new = self.before.evidence(), self.after.evidence()
        measures = self.before.measures(also=self.after.results.endings)
        rows = {}
        for name, later in self.after.measures(also=self.before.results.endings).items():
            if earlier := measures.get(name):
                rows[name] = later.change(old[later.source], new[later.source], earlier)
                rows[name] |= {"bots": self.after.who(later), "meaning": later.meaning}
        games = {"before": repr(self.before.game), "game": repr(self.after.game)}
        table = self._labelled(_by_measure(rows), **games, bots=self.after.bots)
        if (skewed := table.index.isin(_STUCK_MEASURES)).any() and self._only_one_plays_on():
            table.loc[skewed, "verdict"] = NOT_COMPARABLE
            table.attrs["note"] = (
                "Only one of these rule sets stops at a deadlock (W15). The other plays on until "
                "it stalls, so their lengths and those two endings are not comparable: see “out”."
            )
        return table

    def _only_one_plays_on(self) -> bool:
        """Did one side's games stall, where the other's would have been called a deadlock?"""
        cards = self.before, self.after
        play_on = [card for card in cards if not getattr(card.game, "_stops_at_deadlock", False)]
        if len(play_on) != 1 or not play_on[0].results.done:
            return False
        return any(play_on[0].results.table().ending == "stalled")


class Sweep(Study):
    def __init__(
        self,
        game: Game[Any],
        measure: str,
        bots: Bots,
        games: int,
        seed: int,
        engine: str,
        options: Mapping[str, Iterable[Any]],
        skip: bool = False,
    ) -> None:
        """With `skip`, a setting that makes no game (too few cards, say) is left out."""
        check_game(game)
        if not isinstance(measure, str):
            raise BadInput(f'A sweep follows one measure, such as "ties", not {brief(measure)}.')
        if len(options) not in (1, 2):
            raise BadInput("Name one or two options to sweep, such as players=[2, 3, 4].")
        axes = {name: _listed(name, values, MOST_SETTINGS) for name, values in options.items()}
        if prod(map(len, axes.values())) > MOST_SETTINGS:
            raise BadInput(f"A sweep can have at most {MOST_SETTINGS} settings in all.")
        self.game, self.measure = game, measure
        self.settings = [dict(zip(axes, each, strict=True)) for each in product(*axes.values())]
        if skip:
            self.settings = [
                each for each in self.settings if _is_game(game, each)
            ] or self.settings
        self.cards = [
            ReportCard(_varied(game, each), each.get("bot", bots), games, seed, engine, measure)
            for each in self.settings
        ]
        self.runs = [run for card in self.cards for run in card.runs]

    def table(self) -> pd.DataFrame:
        rows = []
        for setting, card in zip(self.settings, self.cards, strict=True):
            measure = card.measures()[self.measure]
            found = measure.estimate(card.evidence()[measure.source])._asdict()
            shown = {name: _shown(name, value) for name, value in setting.items()}
            rows.append(shown | found | {"unit": measure.unit, "bots": card.who(measure)})
        varying = f"{self.game!r}, varying {in_words(list(self.settings[0]))}"
        facts = {"game": varying, "measure": self.measure, "meaning": measure.meaning}
        return self._labelled(pd.DataFrame(rows), **facts)


class RoundRobin(Study):
    def __init__(
        self,
        game: Game[Any],
        bots: Sequence[str | Bot] | Mapping[str, str | Bot],
        games: int,
        seed: int,
        engine: str,
    ) -> None:
        check_game(game)
        self.game, named = game, _named(bots)
        self.challenges: dict[tuple[str, str], Challenge] = {}
        for bot, rival in permutations(named, 2):
            challenge = Challenge(game, named[bot], named[rival], games, seed, engine)
            if game.players == 2 and (rival, bot) in self.challenges:  # the very same games
                challenge.runs = self.challenges[rival, bot].runs[::-1]
            self.challenges[bot, rival] = challenge
        self.runs = list(dict.fromkeys(r for each in self.challenges.values() for r in each.runs))

    def table(self) -> pd.DataFrame:
        measure, fair = measures_of(self.game)["skill"], 1 / self.game.players
        rows = []
        for (bot, rival), challenge in self.challenges.items():
            deals = challenge.table()
            wins, played = measure.estimate(deals), len(deals) * self.game.players
            verdict = (
                "better" if wins.low > fair else "worse" if wins.high < fair else "can't tell yet"
            )
            rows.append(
                {"bot": bot, "rival": rival, **wins._asdict(), "n": played, "fair": fair}
                | {"undecided": played - int(deals.decided.sum()), "verdict": verdict}
            )
        return self._labelled(pd.DataFrame(rows), game=repr(self.game))


def _by_measure(rows: dict[str, dict[str, Any]]) -> pd.DataFrame:
    return pd.DataFrame(list(rows.values()), index=pd.Index(list(rows), name="measure"))


def _listed(name: str, values: Any, most: int) -> list[Any]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise BadInput(f"{name} must be a list, in square brackets, not {brief(values)}.")
    listed = [value for value, _ in zip(values, range(most + 1), strict=False)]
    if not 0 < len(listed) <= most:
        raise BadInput(f"{name} must list at least one thing, and at most {most}.")
    return listed


def _rules(setting: Any) -> Sequence[Any]:
    return setting if isinstance(setting, list | tuple) else () if setting is None else (setting,)


def _varied(game: Game[Any], setting: dict[str, Any]) -> Game[Any]:
    options = {name: value for name, value in setting.items() if name not in ("rules", "bot")}
    return game.replace(**options).with_rules(*_rules(setting.get("rules")))


def _is_game(game: Game[Any], setting: dict[str, Any]) -> bool:
    try:
        _varied(game, setting)
    except BadInput:
        return False
    return True


def _shown(name: str, value: Any) -> Any:
    if name == "rules":
        names = [r if isinstance(r, str) else rule_label(r) for r in _rules(value)]
        return " + ".join(names) or "none"
    return bot_name(find_bot(value)) if name == "bot" else value


def _named(bots: Sequence[str | Bot] | Mapping[str, str | Bot]) -> dict[str, Bot]:
    named: dict[str, Bot] = {}
    for each in _listed("bots", bots, MOST_BOTS):
        bot = find_bot(bots[each] if isinstance(bots, Mapping) else each)  # type: ignore[call-overload,unused-ignore]
        name = str(each) if isinstance(bots, Mapping) else bot_name(bot)
        named[f"{name} ({len(named) + 1})" if name in named else name] = bot
    if len(named) < 2:
        raise BadInput('A round-robin needs two bots or more, such as ["greedy", "counter"].')
    return named
