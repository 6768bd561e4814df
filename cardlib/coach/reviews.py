"""Looking back over a finished game: each seat's chances, and where they turned."""

from dataclasses import dataclass
from reprlib import repr as brief

import numpy as np
from numpy.typing import NDArray

from cardlib.bots import Bot
from cardlib.coach.judging import Judge, TurningPoint, result_of
from cardlib.coach.measuring import Steps, Trials, chance_of, finish
from cardlib.coach.reasons import Names, seat_names
from cardlib.errors import BadInput, counted
from cardlib.games.state import State
from cardlib.intervals import Interval

MOST_MOVES = 1_000
_ALWAYS_SHOWN = 4
_SUSPECTS = 6  # of each kind, that get a second look
_BATCHES = 160


@dataclass(frozen=True, repr=False)
class Review:
    """A finished game's chances over time, and its turning points in order."""

    names: tuple[str, ...]
    states: tuple[State, ...]  # from the start to the end
    chances: tuple[tuple[Interval, ...], ...]  # by state, then by seat; the last is the result
    turning_points: tuple[TurningPoint, ...]
    headline: str
    basis: str

    def __repr__(self) -> str:
        lines = [f"{point.title}. {point.story}" for point in self.turning_points]
        return "\n".join([self.headline, *lines, self.basis])


def review(
    state: State,
    playouts: int | None = None,
    bot: str | Bot | None = None,
    seed: int = 0,
    names: Names | None = None,
) -> Review:
    """Review a finished game. `playouts` is the budget, and `bot` is how all seats play on."""
    return finish(review_steps(state, playouts, bot, seed, names))


def review_steps(
    state: State,
    playouts: int | None = None,
    bot: str | Bot | None = None,
    seed: int = 0,
    names: Names | None = None,
) -> Steps[Review]:
    states = _line_to(state)
    names = seat_names(names, state.game.players)
    trials = Trials(state.game, bot, playouts, _BATCHES, seed)
    count, chances, unfinished = max(trials.budget * 3 // 10 // len(states), 1), [], 0
    for each in states[:-1]:
        (wins,) = yield from trials.run(each, [None], count)
        chances.append(tuple(map(chance_of, wins.T)))
        unfinished += int((~wins.any(axis=1)).sum())
    chances.append(result_of(state))

    judge = Judge(trials, states, names)
    swings = np.abs(np.diff([[seat.value for seat in row] for row in chances], axis=0)).max(axis=1)
    regrets = np.array((yield from judge.screen(trials.budget * 4 // 10)))
    suspects = {*_largest(swings, _SUSPECTS), *_largest(regrets, _SUSPECTS)}
    for seat in range(state.game.players) if judge.screened else ():
        its_moves = np.array([each.to_move == seat for each in states[:-1]])
        suspects.update(_largest(swings * its_moves, 1), _largest(regrets * its_moves, 1))
    points = []
    for place in sorted(suspects):
        if point := (yield from judge.look_again(place, trials.budget * 3 // 10 // len(suspects))):
            points.append(point)
    points = _worth_showing(points)

    headline = "No move stands out from the sampling noise."
    if points:
        headline = f"The biggest turning point came on turn {points[0].turn}: {points[0].blame}."
    basis = (
        f"Simulated with all hands open: {counted(count, 'playout')} after each move, with 95% "
        f"intervals. Assumes that everyone plays on like the {trials.bot_name} bot. Decisions "
        "are judged only on what their seat knew. A tie counts as a win."
    )
    if unfinished:
        basis += f" Nobody won {unfinished:,} of the {count * (len(states) - 1):,} playouts."
    if not judge.screened:
        basis += " With so few playouts, only the moves at the largest swings were judged."
    in_order = tuple(sorted(points, key=lambda point: point.place))
    return Review(names, states, tuple(chances), in_order, headline, basis)


def _line_to(state: State) -> tuple[State, ...]:
    if not isinstance(state, State):
        raise BadInput(f"A review needs the last state of a game, not {brief(state)}.")
    if not state.is_over:
        raise BadInput("A review looks at every hand, so finish the game first.")
    states = tuple(state.line())
    if len(states) == 1:
        raise BadInput("This game has no moves to review.")
    if len(states) - 1 > MOST_MOVES:
        raise BadInput(f"This game has {len(states) - 1:,} moves: the limit is {MOST_MOVES:,}.")
    return states


def _largest(sizes: NDArray[np.float64], count: int) -> list[int]:
    return [int(place) for place in (-sizes).argsort(kind="stable")[:count] if sizes[place] > 0]


def _worth_showing(points: list[TurningPoint]) -> list[TurningPoint]:
    """The largest few, and each seat's own largest, so that every player learns something."""
    points = sorted(points, key=lambda point: -point.size)
    movers = [point.before.to_move for point in points]
    return [
        point
        for rank, point in enumerate(points)
        if rank < _ALWAYS_SHOWN or movers.index(movers[rank]) == rank
    ]
