"""Long work: the referee, the guard on students' code, and steps that can be stopped."""

from cardlib.running.budgets import BUDGET_NOTE, budget, in_browser
from cardlib.running.guard import guarded
from cardlib.running.steps import Progress, Steps, finish, in_steps

__all__ = [
    "BUDGET_NOTE",
    "Progress",
    "Steps",
    "budget",
    "finish",
    "guarded",
    "in_browser",
    "in_steps",
]
