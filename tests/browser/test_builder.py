"""The rule builder, the lab and the explorers, with real keys and clicks."""

import re

from playwright.sync_api import expect

from cardlib import BathroomWindow, RuleCard
from cardlib.saves.rule_codes import game_from_code


def button(page, name):
    return page.get_by_role("button", name=name).first


def assert_fits(app):
    """Nothing spills out sideways, and each chart has most of its column."""
    app.page.wait_for_function(
        """() => document.documentElement.scrollWidth <= innerWidth
            && [...document.querySelectorAll(".js-plotly-plot")].filter(plot => plot.offsetParent)
                .every(plot => {
                    const drawn = plot.querySelector(".main-svg")?.getBoundingClientRect();
                    return drawn?.width > 280 && Math.abs(drawn.width - plot.clientWidth) < 12;
                })"""
    )


def test_a_student_on_a_phone_invents_tests_and_prints_a_rule(voila):
    app = voila(at="invent", viewport={"width": 390, "height": 800})
    page, keys = app.shown, app.page.keyboard
    button(page, "Invent a rule").click()
    expect(page.get_by_label("When", exact=True)).to_be_focused()
    keys.press("ArrowUp")
    keys.press("ArrowUp")
    expect(page.locator(".cl-rule-text")).to_contain_text("When a player surrenders")
    page.get_by_label("Then", exact=True).select_option(label="discard cards")
    page.get_by_label("Name", exact=True).press_sequentially("Let <it> go")
    button(page, "Done").click()
    expect(button(page, "Edit: Let <it> go")).to_be_visible()
    card = RuleCard("surrender", then="discard", name="Let <it> go")
    page.get_by_text("Swap rules with another table").click()
    code = page.get_by_role("group", name="the rules code").inner_text()
    assert game_from_code(code) == BathroomWindow(players=2).with_rules(card)

    button(page, "Test my rules").click()
    expect(page.locator(".main-svg").first).to_be_visible(timeout=120_000)
    expect(page.locator(".cl-verdict")).to_contain_text("“Let <it> go” took effect")
    expect(page.locator(".cl-call")).to_contain_text("It works")
    assert_fits(app)
    assert app.axe(".cardlib-tester") == []
    button(page, "Watch a typical game").click()
    expect(page.locator(".cl-shown-table")).to_contain_text("A typical game")

    app.page.get_by_text("Show as Python").click()
    expect(page.get_by_role("group", name="the Python")).to_have_css("white-space", "pre")
    button(page, "Print the cards").click()
    expect(app.page.frame_locator(".cardlib-printed").locator("article")).to_have_count(6)
    button(page, "Show me").click()
    expect(page.locator(".cl-shown-table")).to_contain_text("One move before “Let <it> go”")
    app.assert_no_errors()


def test_the_lab_stops_and_replays_and_a_slider_moves_the_odds(voila):
    app = voila(at="lab", viewport={"width": 1024, "height": 768})
    page = app.shown
    page.get_by_label("Games to play").press("End")
    page.get_by_text("Ready-made house rules").click()
    page.get_by_label("Duel", exact=True).check()
    expect(page.locator(".cardlib-page")).to_contain_text("with Duel")
    button(page, "Stop").click()
    expect(page).to_contain_text("these results are partial")
    assert_fits(app)
    assert app.axe(".cardlib-lab") == []
    _, charts = app.download(button(page, "Download the charts"))
    assert charts.count(b"<summary") == 3 and re.search(rb'"showSendToCloud": ?false', charts)
    button(page, "Open on the table").click()
    expect(page.locator(".cl-shown-table .cardlib-table")).to_be_visible()

    page = app.go("window-odds")
    expect(page).to_contain_text("72%")
    app.received.clear()
    page.get_by_label("Target's cards").press("Home")
    expect(page).to_contain_text("can escape 8%")
    assert 0 < sum(map(len, app.received)) < 100_000
    page.get_by_label("My hand").press("End")
    app.page.keyboard.type(" 3h")
    expect(page.locator(".cl-little-cards").first).to_contain_text("3♥")
    app.resize(1920, 1000)
    assert_fits(app)
    assert app.axe(".cardlib-explorer") == []
    app.assert_no_errors()
