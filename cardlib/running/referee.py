"""Plays bots and house rules that may be broken, and says what broke and where."""

import linecache
from collections import Counter
from collections.abc import Callable, Sequence
from reprlib import repr as brief
from traceback import walk_tb
from typing import Any, NoReturn

from cardlib.bots import Bot, simple
from cardlib.deck import spelled
from cardlib.errors import BadInput, IllegalMove
from cardlib.games.actions import Action, seat_letter
from cardlib.games.base import Game
from cardlib.games.state import State
from cardlib.running.watchdog import Overdue, Watchdog
from cardlib.saves.codes import share_code
from cardlib.saves.records import MOST_MOVES

RULE_SECONDS, BOT_SECONDS = 2, 10  # for one move
MOVES_SHOWN = 500  # of a game that never ends


class BrokenGame(BadInput):
    """A rule or a bot went wrong. `code` is a share code of the position, if there was a deal."""

    code: str | None = None


class Referee(Watchdog):
    """Use as `with Referee() as referee:`, for as many games as you like."""

    def deal(self, game: Game[Any], seed: int, number: int = 0) -> State:
        self.doing = RULE_SECONDS, number
        try:
            state = game.deal(seed, number)
            state.legal_actions()
        except (Exception, Overdue) as error:
            where = f"game.deal(seed={seed}, number={number})"
            raise BrokenGame(f"{_trouble('A rule', error, RULE_SECONDS)}, in {where}.") from None
        check_position(state)
        return state

    def ask(self, state: State, bot: Bot) -> Action:
        """The bot's move, which is legal."""
        seat = state.to_move
        assert seat is not None
        view = state.view(seat)
        self.doing = BOT_SECONDS, view
        try:
            action = bot(view, state.bot_chance(seat))
        except (Exception, Overdue, SystemExit) as error:
            _report(state, _trouble(_who(bot, seat), error, BOT_SECONDS))
        if id(action) in map(id, state.legal_actions()):
            return action
        if action is None:
            _report(state, f"{_who(bot, seat)} returned None, not a move: is `return` missing?")
        try:
            return state.legal_form(action)
        except (Exception, Overdue) as error:
            _report(state, f"{_who(bot, seat)} made an illegal move, {brief(action)}: {error}")

    def apply(self, state: State, action: Action) -> State:
        """The next state, with its moves listed."""
        self.doing = RULE_SECONDS, state
        try:
            after = state.apply(action)
            moves = after.to_move in range(state.game.players) and after.legal_actions()
        except (Exception, Overdue) as error:
            if isinstance(error, IllegalMove) and action not in state.legal_actions():
                raise
            _check_cards(state)
            _report(state, f"{_trouble('A rule', error, RULE_SECONDS)}, on the move {action!r}")
        if not moves:
            check_position(after)
        elif getattr(after._table, "round", 0) != getattr(state._table, "round", 0):
            _check_cards(state)  # a new round would hide what this one lost
        return after

    def play_game(self, game: Game[Any], bots: Sequence[Bot], seed: int, number: int) -> State:
        """One whole game, with a bot in each seat."""
        state = self.deal(game, seed, number)
        luck = [state.bot_chance(seat) for seat in range(game.players)]
        for move in range(most_moves(game)):
            if (seat := state.to_move) is None:
                break
            if bots[seat] is simple.random:  # the same choice, without the cost of a view
                action = luck[seat].at_move(move).choice(state.legal_actions())
            else:
                action = self.ask(state, bots[seat])
            state = self.apply(state, action)
        if not state.is_over:
            _check_cards(state)
            early = state.line()[MOVES_SHOWN]
            problem = f"These rules never end: the game was still going after {move + 1:,} moves"
            _report(early, problem, f"Its first {MOVES_SHOWN} moves")
        return state


def checked_deal(game: Game[Any], seed: int, number: int = 0) -> State:
    with Referee() as referee:
        return referee.deal(game, seed, number)


def checked_apply(state: State, action: Action) -> State:
    with Referee() as referee:
        after = referee.apply(state, action)
    check_position(after)
    return after


def bot_move(state: State, bot: Bot) -> Action:
    with Referee() as referee:
        return referee.ask(state, bot)


def play_game(game: Game[Any], bots: Sequence[Bot], seed: int, number: int = 0) -> State:
    with Referee() as referee:
        return referee.play_game(game, bots, seed, number)


def bot_name(bot: Callable[..., Any]) -> str:
    return str(getattr(bot, "__name__", type(bot).__name__))


def most_moves(game: Game[Any]) -> int:
    """Many times the length of any game that can end."""
    if not game._added_classes():
        return 10**9  # the stock rules always end
    allowed = 5_000 + 20 * getattr(game, "stall_limit", 0) + 800 * getattr(game, "rounds", 0)
    return min(allowed, MOST_MOVES)


def check_position(state: State) -> None:
    _check_cards(state)
    seat, seats = state._table.to_move, range(state.game.players)
    if state.ending:
        if not all(winner in seats for winner in state.winners):
            _report(state, f"These rules name {brief(state.winners)} as winners, but not by seat")
    elif not isinstance(seat, int) or seat not in seats:
        _report(state, f"These rules give the turn to {brief(seat)}, which is not a seat")
    elif not state.legal_actions():
        _report(state, f"These rules leave {_seat(seat)} no move, but the game has not ended")


def _check_cards(state: State) -> None:
    """Counting cards is slow, so it is done now and then, looking back for the move to blame."""
    wanted = Counter(state.game.deck())
    if Counter(state._table.all_cards()).items() == wanted.items():
        return
    while state.previous and Counter(state.previous._table.all_cards()) != wanted:
        state = state.previous
    found = Counter(state._table.all_cards())
    lost, made = spelled((wanted - found).elements()), spelled((found - wanted).elements())
    change = f"lost {lost}" if lost else f"made an extra {made}"
    when = f"on the move {state._cause!r}" if state.previous else "in the deal"
    _report(state, f"These rules {change} {when}: every card must be in exactly one place")


def _seat(seat: int) -> str:
    return f"seat {seat} ({seat_letter(seat)})"


def _who(bot: Bot, seat: int) -> str:
    return f"The bot {bot_name(bot)} in {_seat(seat)}"


def _trouble(who: str, error: BaseException, seconds: int) -> str:
    """What went wrong, and the last line of the student's own code to run."""
    own = [
        (frame.f_code, line)
        for frame, line in walk_tb(error.__traceback__)
        if not str(frame.f_globals.get("__name__")).startswith("cardlib.")
    ]
    place = ""
    if own:
        code, line = own[-1]
        source = linecache.getline(code.co_filename, line).strip()
        place = f" in {code.co_name}" + (f", at `{source}`" if source else f", line {line}")
    if isinstance(error, Overdue):
        return f"{who} was stopped after {seconds} seconds{place} (an endless loop?)"
    return f"{who} raised {type(error).__name__} ({str(error)[:300]}){place}"


def _report(state: State, problem: str, shown: str = "The position") -> NoReturn:
    table, code = state._table, share_code(state)
    stop = "" if problem.endswith((".", "?")) else "."
    broken = BrokenGame(
        f"{problem}{stop} It is game {table.number} of seed {table.seed}. "
        f"{shown}, as a share code that reveals every hand: {code}"
    )
    broken.code = code
    raise broken from None
