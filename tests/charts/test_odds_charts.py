import pytest

from cardlib import BathroomWindow, Knock, RushHour, odds
from cardlib.charts import odds as charts
from cardlib.odds import tables


def test_long_chains_share_a_column_and_keep_their_rows():
    chain = odds.chain(RushHour().deal(1).view(0))
    chart = charts.chain_chart(tables.lengths({"now": chain}))
    assert chart.layout.xaxis.ticktext == ("0", "1", "2", "3", "4+")
    assert chart.data[0].y[-1] == pytest.approx(float(chain.at_least(4)))
    assert len(chart._table) == len(chain) > 5


def test_every_target_that_ties_for_safest_is_named():
    view = BathroomWindow().position(["7 2", "3 4", "5 6", "7 8 9 10"]).view(0)
    cases = {name: odds.after_knock(view, Knock(7, seat)) for seat, name in enumerate("BCD", 1)}
    assert charts.escapes_chart(tables.lengths(cases), "7")._finding.startswith("B and C are least")


def test_a_heat_maps_title_does_not_pick_one_of_several_equals():
    view = BathroomWindow().position(["7 7 2", "2 4", "5 6", "8 9"]).view(0)
    chart = charts.knock_chart(tables.knock_risks(view), "escape")
    assert "the 7 on B and 2 other knocks" in chart._finding
    view = RushHour(2).position(["2 4 8 8", "K"], "Q Q", "3 3 7 7 9 9").view(0)
    assert "the 2 or 4 (" in charts.lay_chart(tables.lay_risks(view))._finding
