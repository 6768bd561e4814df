"""The lessons' boxes, the hand-ins, and the teacher's desk. See docs/teaching.md."""

from cardlib.lessons.desk import Collector, DeckOrder, deck_order
from cardlib.lessons.experiments import watch
from cardlib.lessons.handins import collect
from cardlib.lessons.lesson import AnswerKey, Lesson

__all__ = ["AnswerKey", "Collector", "DeckOrder", "Lesson", "collect", "deck_order", "watch"]
