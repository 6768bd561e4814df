"""A named house rule as code that a student can paste into a cell and edit."""

import inspect
import re

from cardlib.errors import one_of
from cardlib.games.house.named import NAMED_RULES, Signal

_IMPORTS = {
    "collections.abc": "Iterable",
    "cardlib": "Action BathroomWindow Card Escape Knock Lay Pass RushHour Surrender",
    "cardlib.games": "Hand Ranks RushTable View WindowTable by_rank",
}


def rule_source(name: str) -> str:
    """The rule's class, after the imports and the new move that it needs."""
    one_of("The house rule's name", name, list(NAMED_RULES))
    rule = inspect.getsource(NAMED_RULES[name])
    moves = [move for move in (Signal,) if re.search(rf"\b{move.__name__}\b", rule)]
    code = "\n\n".join([*map(inspect.getsource, moves), rule])
    words = set(re.findall(r"\w+", code))
    imports = [
        f"from {module} import {', '.join(used)}"
        for module, names in _IMPORTS.items()
        if (used := [each for each in names.split() if each in words])
    ]
    return "\n".join(imports) + "\n\n\n" + code
