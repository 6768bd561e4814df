"""What holds of the two links, under Voilà and on the static site alike."""

import re

from playwright.sync_api import expect


def check_the_students_link(app):
    page = app.page
    assert app.server.teachers.removeprefix("teacher-") not in page.content()
    links = page.locator("#front a").evaluate_all("all => all.map(a => a.getAttribute('href'))")
    assert "#lessons" in links
    assert [link for link in links if re.search("teacher|desk|projector", link)] == []
    app.go("play")
    for address in ("desk", "projector?number=7", "teachers"):
        app.go(address)
        expect(page.locator("#refusal")).to_be_visible()
        expect(app.shown).to_have_count(0)


def check_the_teachers_link(app):
    page, server = app.page, app.server
    token = f"?token={server.token}" if server.token else ""
    page.goto(f"{server.url}/{server.teachers}{token}")  # as typed, with no slash at the end
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Answers", exact=True).first.click()
    key = opened.value
    expect(key).to_have_title(re.compile("Key to lesson 7"))
    key.get_by_role("link", name="Worksheet").click()
    expect(key).to_have_title(re.compile("Can you fix this game"))
    key.close()

    def copied(button):
        page.get_by_role("button", name=button).first.click()
        expect(page.locator("#copied")).to_be_visible()
        return page.evaluate("navigator.clipboard.readText()")

    assert copied("Copy the students' link") == f"{server.url}/{token}#lesson?number=7"
    page.get_by_role("link", name="Projector", exact=True).first.click()
    expect(app.wait().shown.get_by_label("Go to")).to_be_visible()
    expect(page.get_by_role("button", name="Copy link")).to_have_count(0)
    expect(app.go("desk").get_by_role("button", name="simulated class")).to_be_visible()
    app.go("lessons")
    assert copied("Copy link") == f"{server.url}/{token}#lessons"
