"""The app, as Voilà serves it."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cardlib import load, read_playtests
from tests.browser.table import Table

LOG = Path(__file__).parents[1] / "formats" / "log-1" / "class.csv"


def tab(app, title):
    app.page.get_by_role("tab", name=title, exact=True).click()
    return app.page.locator(".cardlib-app > .widget-tab-contents > :visible")


def test_two_browsers_get_their_own_games_with_no_code_in_sight(voila):
    one, other = voila(), voila()
    first, second = (Table(app.page).rest() for app in (one, other))
    assert load(first.code()) != load(second.code())
    first.move()
    expect(first.rest().turn).not_to_have_text("Turn 0")
    expect(second.turn).to_have_text("Turn 0")
    assert "import" not in one.page.inner_text("body")
    expect(tab(other, "Rules")).to_contain_text("Rush Hour")
    tab(other, "Play")
    _, saved = one.download(first.tab("Save").get_by_role("button", name="Save to a file"))
    other.upload(second.tab("Save").get_by_role("button", name="Open a saved"), {"a.json": saved})
    expect(second.turn).to_have_text(first.turn.inner_text())
    assert "password_input" in one.server.ask("/", signed=False)  # the page that asks for a token


def test_a_class_log_is_uploaded_charted_and_downloaded(voila):
    app = voila()
    page = tab(app, "Class log")
    upload = page.get_by_role("button", name="Upload logs")
    app.upload(upload, {"huge.csv": b"," * 11_000_000})
    expect(page).to_contain_text("too large")
    app.upload(upload, {"class.csv": LOG.read_bytes() + b"6,window,12,,,,,A\n"})
    expect(page).to_contain_text("5 games read, with 1 problem")
    expect(page.locator(".js-plotly-plot:visible")).to_have_count(4)
    _, games = app.download(page.get_by_role("button", name="Download the games"))
    assert read_playtests(games).games.equals(read_playtests(LOG).games)
    _, chart = app.download(page.get_by_role("button", name="Download the fun chart"))
    assert re.search(rb'"showSendToCloud": ?false', chart)
    assert app.axe(".cardlib-log") == []
    app.assert_no_errors()


def test_the_lab_compares_a_ticked_rule_stops_and_replays(voila):
    app = voila()
    page = tab(app, "Design lab")
    expect(page).to_contain_text("games played in all")
    page.get_by_role("button", name="code of duel").click()
    expect(page.get_by_text("class Duel(")).to_be_visible()
    page.get_by_role("button", name="Close").click()
    page.get_by_label("games", exact=True).press("End")
    page.get_by_label("duel", exact=True).check()
    expect(page.locator(".cardlib-page:visible")).to_contain_text("duel")
    page.get_by_role("button", name="Stop").click()
    expect(page).to_contain_text("these results are partial")
    page.get_by_role("button", name="Open on the table").click()
    expect(Table(page).narration).to_contain_text("Out of cards")
    page.get_by_label("games", exact=True).press("Home")
    page.get_by_role("tab", name="Compare").click()
    expect(page.get_by_role("cell", name="higher").first).to_be_visible()
    assert app.axe(".cardlib-bench") == []
    app.assert_no_errors()


@pytest.mark.parametrize("width", [1024, 1920])
def test_every_tabs_charts_fit_the_window(voila, width):
    app = voila(viewport={"width": width, "height": 900})
    Table(app.page).rest()
    for title in ("Puzzles", "Window odds", "Rush Hour odds", "Design lab", "Play"):
        chart = tab(app, title).locator(".main-svg:visible").first
        expect(chart).to_be_visible()
        app.page.wait_for_function(
            """() => [...document.querySelectorAll(".js-plotly-plot")]
                .filter(plot => plot.offsetParent)
                .every(plot => {
                    const drawn = plot.querySelector(".main-svg")?.getBoundingClientRect();
                    return drawn?.width > 200 && drawn.height > 80 && drawn.right <= innerWidth
                        && Math.abs(drawn.width - plot.clientWidth) < 12;
                })"""
        )
    app.assert_no_errors()


def test_a_slider_moves_the_odds_with_a_small_message(voila):
    app = voila()
    Table(app.page).rest()
    page = tab(app, "Window odds")
    expect(page).to_contain_text("72%")
    app.received.clear()
    page.get_by_label("Target's cards").press("Home")
    expect(page).to_contain_text("can escape 8%")
    assert 0 < sum(map(len, app.received)) < 100_000
    assert app.axe(".cardlib-explorer") == []
