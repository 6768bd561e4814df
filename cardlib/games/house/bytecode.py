"""Reading a class's methods without running them. A notebook's class may have no source to read."""

import dis
import inspect
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import CodeType, FunctionType
from typing import Any

from cardlib.deck import Card

_JUMPS = {*dis.hasjrel, *dis.hasjabs}
_OPERATORS = ("BINARY_OP", "COMPARE_OP", "CONTAINS_OP", "IS_OP", "UNARY_", "POP_JUMP", "RETURN")


@dataclass
class Reach:
    """All that a method mentions, with the helpers that it calls."""

    reads: set[str] = field(default_factory=set)  # attributes: `take` in `table.take(...)`
    writes: set[str] = field(default_factory=set)  # and those that it assigns to
    outside: dict[str, Any] = field(default_factory=dict)  # global and enclosing names
    functions: list[FunctionType] = field(default_factory=list)


def methods_of(added: type) -> dict[str, FunctionType]:
    """The functions written in this class itself."""
    found = {name: _function(value) for name, value in vars(added).items() if name[:2] != "__"}
    return {name: function for name, function in found.items() if function}


def reach_of(method: FunctionType, helpers: dict[str, FunctionType]) -> Reach:
    """`helpers` are the methods of its class that replace no rule."""
    reach = Reach(functions=[method])
    for function in reach.functions:  # the list grows as helpers are met
        scopes = {"LOAD_GLOBAL": function.__globals__, "LOAD_DEREF": _enclosed(function)}
        for step in _steps(function.__code__):
            called = None
            if step.opname in ("STORE_ATTR", "DELETE_ATTR"):
                reach.writes.add(step.argval)
            elif step.opname in ("LOAD_ATTR", "LOAD_METHOD", "LOAD_SUPER_ATTR"):
                reach.reads.add(step.argval)
                called = helpers.get(step.argval)
            elif step.opname in scopes:
                value = reach.outside[step.argval] = scopes[step.opname].get(step.argval)
                beside = getattr(value, "__globals__", None) is function.__globals__
                called = value if beside and isinstance(value, FunctionType) else None
            if called and called not in reach.functions:
                reach.functions.append(called)
    return reach


def always_calls(method: FunctionType, name: str) -> bool:
    """Does every way through this method come to `.name`, as in `super().name(...)`?"""
    furthest = 0
    for step in dis.get_instructions(method):
        if step.opcode in dis.hasname and step.argval == name:
            return furthest <= step.offset
        if step.opname.startswith("RETURN"):
            return False
        if step.opcode in _JUMPS:
            furthest = max(furthest, step.argval)
    return False


def gives_nothing(method: FunctionType) -> bool:
    """Does it give None, whichever way it goes?"""
    steps = list(dis.get_instructions(method))
    given = [
        step if step.opname == "RETURN_CONST" else before
        for before, step in zip([steps[0], *steps], steps, strict=False)
        if step.opname == "RETURN_CONST" or step.opname == "RETURN_VALUE"
    ]
    chooses = any(step.opname == "RETURN_VALUE" and step.is_jump_target for step in steps)
    only_none = all("CONST" in step.opname and step.argrepr == "None" for step in given)
    return bool(given) and only_none and not chooses and not inspect.isgeneratorfunction(method)


def fingerprint(added: type) -> int:
    """The same for a copy of a class, whatever its name, comments and layout, on one Python."""
    methods = methods_of(added)
    parts: list[object] = [_settings(vars(added))]
    for name, method in sorted(methods.items()):
        reach = reach_of(method, {})
        parts += [name, _settings(reach.outside)]
        for function in reach.functions:
            parts += [plain_text(function.__defaults__), *map(_meaning, _steps(function.__code__))]
    return zlib.crc32(repr([part for part in parts if part is not None]).encode())


def plain_text(value: object) -> str | None:
    """Numbers, text, cards and collections of them as text that is the same on every run."""
    if value is None or isinstance(value, int | float | str | Card):
        return repr(value)
    if isinstance(value, dict):
        return plain_text(list(value.items()))
    if isinstance(value, list | tuple | set | frozenset):
        items = [str(plain_text(item)) for item in value]
        return str(sorted(items) if isinstance(value, set | frozenset) else items)
    return None


def _settings(named: Any) -> list[tuple[str, str]]:
    texts = {name: plain_text(value) for name, value in named.items() if name[:2] != "__"}
    return sorted((name, text) for name, text in texts.items() if text not in (None, "None"))


def _meaning(step: dis.Instruction) -> object:
    if step.opcode in dis.hasconst or step.opname == "LOAD_SMALL_INT":
        return plain_text(step.argval)
    if step.opcode in dis.hasname or step.opname == "LOAD_COMMON_CONSTANT":
        return step.argval if step.opcode in dis.hasname else step.argrepr
    if step.opcode in dis.haslocal or step.opname.startswith(_OPERATORS):
        return step.opname, None if step.opcode in _JUMPS else step.arg
    return None


def _steps(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _steps(inner)


def _enclosed(function: FunctionType) -> dict[str, Any]:
    try:
        return dict(inspect.getclosurevars(function).nonlocals)
    except ValueError:  # a name that its enclosing function has yet to assign
        return {}


def _function(value: Any) -> FunctionType | None:
    value = getattr(value, "fget", None) or getattr(value, "__func__", value)
    value = inspect.unwrap(value) if callable(value) else value
    return value if isinstance(value, FunctionType) else None
