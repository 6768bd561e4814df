"""Charts in a notebook keep their size, whatever JupyterLab does around them."""

import pytest

SIZES = """() => [...document.querySelectorAll(".jp-Notebook .js-plotly-plot")].map(chart => ({
    high: chart.querySelector(".svg-container").clientHeight,
    overflow: Math.abs(chart.querySelector(".main-svg").clientWidth - chart.clientWidth),
}))"""
REDRAW = 1500  # milliseconds; plotly redraws on a timer, and gives no sign when nothing changes


@pytest.mark.parametrize("name", ["03-window-odds", "04-rush-hour-odds", "07-coach-and-puzzles"])
def test_charts_keep_their_height_after_another_tab_a_new_theme_and_a_resize(lab, name):
    page = lab.open(f"{name}.ipynb").page

    def sizes():
        page.wait_for_timeout(REDRAW)
        return page.evaluate(SIZES)

    before = sizes()
    assert len(before) >= 3
    assert min(chart["high"] for chart in before) > 150
    for notebook in (lab.copy("00-start-here.ipynb").name, f"{name}.ipynb"):
        lab.command("docmanager:open", path=f"{lab.folder.name}/{notebook}")
        page.wait_for_timeout(REDRAW)
    assert sizes() == before
    lab.run()
    lab.theme("dark")
    assert sizes() == before
    lab.resize(1024)
    assert sizes() == before
