import pytest

from cardlib import BathroomWindow, RushHour
from cardlib.charts.odds import calibration_chart
from cardlib.lab.calibration import calibration


def gap(table):
    """Observed less predicted, over every decision."""
    return ((table.observed - table.predicted) * table.decisions).sum() / table.decisions.sum()


@pytest.mark.parametrize("game", [BathroomWindow(), RushHour(rounds=1)], ids=repr)
@pytest.mark.slow
def test_the_odds_come_true_on_a_fresh_deal(game):
    table = calibration(game, "random", 1_500, first_turns=1)
    assert gap(table) == pytest.approx(0, abs=0.04)
    assert "1,500 simulated decisions" in calibration_chart(table)._caption


def test_what_is_called_certain_always_happens():
    table = calibration(BathroomWindow(3), "greedy", 600, escape_when_able=True)
    certain = table[table.predicted.isin([0, 1])]
    assert list(certain.observed) == [0, 1]
