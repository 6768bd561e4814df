import re
from pathlib import Path

from playwright.sync_api import expect

from cardlib import read_playtests

LOG = Path(__file__).parents[1] / "formats" / "log-1" / "class.csv"


def test_a_class_log_is_uploaded_pasted_charted_and_downloaded(voila):
    app = voila(at="class-log")
    page = app.shown
    upload = page.get_by_role("button", name="Upload logs")
    app.upload(upload, {"huge.csv": b"," * 3_000_000})
    expect(page).to_contain_text("too large")
    app.upload(upload, {"class.csv": LOG.read_bytes() + b"6,window,12,,,,,A\n"})
    expect(page).to_contain_text("5 games read, with 1 problem")
    expect(page.locator(".js-plotly-plot:visible")).to_have_count(4)

    box = page.get_by_label("Or paste rows")
    for winner, total in (("A", 6), ("B", 7)):
        box.press_sequentially(f"game,players,winner\nrush,2,{winner}")
        page.get_by_role("button", name="Add these rows").click()
        expect(page).to_contain_text(f"{total} games read")
        expect(box).to_have_value("")
    remove = page.get_by_role("button", name="Remove")
    for sources in (3, 2):
        expect(remove).to_have_count(sources)
        remove.last.click()
        expect(page).to_contain_text(f"{3 + sources} games read")

    _, games = app.download(page.get_by_role("button", name="Download the games"))
    assert read_playtests(games).games.equals(read_playtests(LOG).games)
    expect(page.locator(".js-plotly-plot:visible")).to_have_count(4)
    _, charts = app.download(page.get_by_role("button", name="Download the charts"))
    assert re.search(rb'"showSendToCloud": ?false', charts)
    page.get_by_text("The games (5)").click()
    app.resize(390)
    app.page.wait_for_function("document.documentElement.scrollWidth <= innerWidth")
    assert app.axe(".cardlib-log") == []
    app.assert_no_errors()
