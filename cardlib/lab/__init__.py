"""The design lab: change a rule, play it many times, and see what it did."""

from cardlib.lab.calibration import calibration as check_odds
from cardlib.lab.comparisons import Comparison
from cardlib.lab.goals import aims
from cardlib.lab.questions import (
    compare,
    compare_many,
    find_rules,
    report_card,
    round_robin,
    sweep,
    verdict,
)
from cardlib.lab.round_robins import RoundRobin
from cardlib.lab.rule_sets import RuleSets
from cardlib.lab.searches import RuleSearch
from cardlib.lab.simulation import replay, simulate
from cardlib.lab.studies import ReportCard, Simulation, Study
from cardlib.lab.sweeps import Sweep
from cardlib.lab.verdicts import Verdict
from cardlib.lab.wording import readable

__all__ = [
    "Comparison",
    "ReportCard",
    "RoundRobin",
    "RuleSearch",
    "RuleSets",
    "Simulation",
    "Study",
    "Sweep",
    "Verdict",
    "aims",
    "check_odds",
    "compare",
    "compare_many",
    "find_rules",
    "readable",
    "replay",
    "report_card",
    "round_robin",
    "simulate",
    "sweep",
    "verdict",
]
