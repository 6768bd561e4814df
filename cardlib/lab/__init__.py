"""The design lab: change a rule, play it many times, and see what it did."""

from cardlib.lab.questions import compare, report_card, round_robin, sweep
from cardlib.lab.simulation import replay, simulate
from cardlib.lab.wording import readable

__all__ = ["compare", "readable", "replay", "report_card", "round_robin", "simulate", "sweep"]
