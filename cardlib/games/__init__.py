"""The rules of both games."""

from cardlib.games import house  # noqa: F401  (it names the house rules)
