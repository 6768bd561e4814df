"""Hints, reviews and puzzles. See docs/coach.md."""

from cardlib.coach.endgames import puzzle
from cardlib.coach.forecasts import check_chances
from cardlib.coach.hints import hint
from cardlib.coach.reviews import review

__all__ = ["check_chances", "hint", "puzzle", "review"]
