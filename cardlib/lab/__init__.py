"""The design lab: change a rule, play it many times, and see what it did."""

from cardlib.lab.simulation import replay, simulate

__all__ = ["replay", "simulate"]
