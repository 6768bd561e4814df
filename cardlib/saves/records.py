"""A game as flat data (its rules, its start and its moves), and back again."""

from reprlib import repr as brief
from typing import Any

from cardlib.deck import RANK_SIGNS, SUIT_NAMES, Card
from cardlib.errors import BadInput, in_words
from cardlib.games.actions import Action, Escape, Knock, Lay, Pass, Surrender
from cardlib.games.base import NAMED_RULES, Game, Start, build_game, house_rules, rule_name
from cardlib.games.rush import RushHour
from cardlib.games.state import State
from cardlib.games.window import BathroomWindow

Record = dict[str, Any]

VERSION = 1
MOST_MOVES = 100_000
GAMES: dict[str, type[Game[Any]]] = {"window": BathroomWindow, "rush": RushHour}
_STOCK_MOVES = {kind.__name__: kind for kind in (Knock, Surrender, Escape, Lay, Pass)}


def opening(state: State) -> tuple[Record, tuple[Action, ...]]:
    """A game's record without its moves, and those moves."""
    if not isinstance(state, State):
        raise BadInput(f"Only a state can be saved, such as game.deal(), not {brief(state)}.")
    first = state.line()[0]
    start, history = first._cause, state.history
    if not isinstance(start, Start):
        raise BadInput("This state lost its past when it was pickled: save the original.")
    if len(history) > MOST_MOVES:
        raise BadInput(f"A saved game can have at most {MOST_MOVES:,} moves.")
    game = state.game
    base, mixins = game._recipe()
    record: Record = {"game": game.short_name, "options": game.option_values()}
    if base is not GAMES[game.short_name]:
        record["class"] = base.__name__
    if mixins:
        record["rules"] = [rule_name(mixin) or {"class": mixin.__name__} for mixin in mixins]
    record["start"] = {"seed": start.seed}
    if start.position:
        record["start"] |= {name: plain(value) for name, value in start.position.items()}
    else:
        record["start"]["number"] = start.number
    return record, history


def move_record(action: Action) -> Record:
    values = {name: plain(value) for name, value in action.field_values().items()}
    return {"move": type(action).__name__, **values}


def plain(value: Any) -> Any:
    """Cards as ASCII text, such as "7H 8S", which survives any editor."""
    if isinstance(value, Card):
        return RANK_SIGNS[value.rank] + (SUIT_NAMES[value.suit][0].upper() if value.suit else "")
    if isinstance(value, tuple) and all(isinstance(item, Card) for item in value):
        return " ".join(map(plain, value))
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value


def check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise BadInput(f"This saved game is damaged: {brief(version)} is not a format version.")
    if version > VERSION:
        raise BadInput(
            f"This game was saved in format {version}, by a newer cardlib than this one "
            f"(format {VERSION}): upgrade to open it."
        )


def restore(record: Record, own_game: Game[Any] | None) -> State:
    """Play a record's moves again, checking each against the rules."""
    game = _game(record, own_game)
    start, moves = _part(record, "start", dict), _part(record, "moves", list)
    if len(moves) > MOST_MOVES:
        raise BadInput(f"This saved game is too long: the limit is {MOST_MOVES:,} moves.")
    _part(start, "seed", int)  # without it, a deal would be a fresh one
    begin = game.position if "hands" in start else game.deal  # type: ignore[attr-defined]
    try:
        state: State = begin(**start)
    except TypeError:
        raise BadInput(
            f"This saved game is damaged: its start has {in_words(list(start))}."
        ) from None
    for number, move in enumerate(moves, 1):
        try:
            state = state.apply(_action(state, move))
        except BadInput as error:
            raise BadInput(f"This saved game is damaged at move {number}: {error}") from None
    return state


def _part(record: Record, name: str, kind: type, default: Any = None) -> Any:
    value = record.get(name, default)
    if not isinstance(value, kind):
        problem = f"is {brief(value)}" if name in record else "is missing"
        raise BadInput(f'This saved game is damaged: its "{name}" {problem}.')
    return value


def _game(record: Record, own_game: Game[Any] | None) -> Game[Any]:
    key, rules = _part(record, "game", str), _part(record, "rules", list, [])
    if key not in GAMES:
        raise BadInput(f'This saved game is of {brief(key)}, which is not "window" or "rush".')
    if own_game is not None and not isinstance(own_game, Game):
        raise BadInput(f"game= needs a game, such as MyRules(), not {brief(own_game)}.")
    if own_game and own_game.short_name != key:
        raise BadInput(f"This saved game is of {GAMES[key].title}, not {own_game.title}.")
    base, mixins = own_game._recipe() if own_game else (GAMES[key], ())
    offered = {c.__name__: c for c in (base, *mixins) if c is not GAMES[key] and not rule_name(c)}
    wanted = [
        _part(each, "class", str)
        for each in (record, *rules)
        if isinstance(each, dict) and "class" in each
    ]
    if any(name not in offered for name in wanted):
        raise BadInput(
            f"This game was played with {in_words(wanted)}, which is not part of cardlib: "
            "run the cell that defines it, then use load(..., game=your_game)."
        )
    extra = [name for name in offered if name not in wanted]
    extra += [name for name in map(rule_name, mixins) if name and name not in rules]
    if extra:
        raise BadInput(f"This game was played without {in_words(extra)}: load it without them.")
    added = []
    for rule in rules:
        if isinstance(rule, dict):
            added.append(offered[_part(rule, "class", str)])
        elif isinstance(rule, str) and rule in house_rules(GAMES[key]):
            added.append(NAMED_RULES[rule])
        else:
            raise BadInput(
                f"{GAMES[key].title} has no house rule {brief(rule)} in this cardlib: "
                "if the game was saved by a newer one, upgrade."
            )
    options, extras = _part(record, "options", dict), own_game._extras() if own_game else {}
    game: Game[Any] = build_game(base, tuple(dict.fromkeys(added)), options, extras)
    return game


def _action(state: State, move: object) -> Action:
    if isinstance(move, dict):
        values = dict(move)
        name = values.pop("move", None)
        for listed in state.legal_actions():
            if type(listed) not in _STOCK_MOVES.values() and move_record(listed) == move:
                return listed
        # Only the names of moves that the rules offer are ever looked up.
        kinds = _STOCK_MOVES | {type(each).__name__: type(each) for each in state.legal_actions()}
        try:
            return kinds[name](**values)
        except (KeyError, TypeError):
            pass
    raise BadInput(f"{brief(move)} is not a move of this game.")
