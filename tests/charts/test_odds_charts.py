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
