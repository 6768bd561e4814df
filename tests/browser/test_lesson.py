"""A student works through lesson 3 and hands it in; the teacher collects it."""

import re
from pathlib import Path

from playwright.sync_api import expect

from cardlib import load
from cardlib.lessons import collect
from tests.browser.table import Table

LESSON = "lessons/3-does-the-game-end.ipynb"
STORED = Path(__file__).parents[1] / "formats" / "answers-1" / "storage.json"
NAME, RULE = "=李 <b>", "<script>alert(1)</script>\nKings burn."


def box(lab, call):
    """The output of the last cell that holds this text."""
    return lab.output(max(at for at, text in enumerate(lab.sources()) if call in text))


def press(area, name):
    area.get_by_role("button", name=name).click()


def test_a_lesson_from_the_first_guess_to_the_teachers_table(lab):
    lab.open(LESSON)
    box(lab, "lesson.start()").get_by_label("Your name").fill(NAME)

    area = box(lab, '"tally"')
    press(area, "One more: Stuck")
    press(area, "Show our tally")
    expect(area).to_contain_text("1 of 1 stuck")

    before = lab.sources()
    area.get_by_role("button", name="Show our tally").press_sequentially("ddxab")
    assert lab.sources() == before

    area = box(lab, '"two_and_two"')
    press(area, "Hint")
    expect(area).to_contain_text("Can either player ever answer")
    for choice, reply in (("A can force", "Not yet. A gets down to one"), ("Nobody can", "Right.")):
        area.get_by_label(choice).check()
        press(area, "Check")
        expect(area).to_contain_text(reply)

    at = next(at for at, text in enumerate(lab.sources()) if "def is_deadlock" in text)
    lab.edit(at, lab.sources()[at].replace("...", "return True"))
    lab.run(at)
    expect(lab.output(at)).to_contain_text("you give True. It is False")

    area = box(lab, '"nobody_out"')
    assert b"Nobody goes out in" not in b"".join(lab.received)
    area.get_by_label("My answer").fill("10 %")
    press(area, "Lock in and reveal")
    expect(area).to_contain_text("You guessed 10%. The answer: 6")
    expect(area.locator(".main-svg").first).to_be_visible()
    expect(area.get_by_label("My answer")).to_be_disabled()
    assert lab.axe(".jp-mod-active .cardlib-box") == []

    table = Table(box(lab, "play(ending")).rest()
    table.move()
    code = table.rest().code()
    area = box(lab, '"my_game"')
    area.get_by_label("Share code").fill(code)
    press(area, "Keep this game")
    expect(area).to_contain_text("Kept:")
    box(lab, '"my_fix"').get_by_label("My rule").fill(RULE)
    lab.assert_no_errors()

    # Binder has forgotten everything, so the student opens a fresh copy.
    lab.command("docmanager:save")
    lab.stop_kernel()
    lab.folder = lab.folder.with_name(f"{lab.folder.name}-again")
    lab.folder.mkdir()
    lab.open(LESSON)
    expect(box(lab, '"my_fix"').get_by_label("My rule")).to_have_value(RULE)
    area = box(lab, "lesson.hand_in()")
    expect(area.get_by_label("Your name")).to_have_value(NAME)
    lab.stop_kernel()
    name, page = lab.download(area.get_by_role("button", name="Hand in"))
    assert b"<script>" not in page
    ((_, row),) = collect([(name, page)]).students.iterrows()
    assert (row["name"], row.nobody_out, row["checks right"]) == (NAME, "10 %", 1)
    assert row.my_fix.startswith(RULE)
    assert "return True" in row.spot_a_deadlock
    assert load(row.my_game.split()[0]) == load(code)

    press(area, "Clear my answers")
    press(area, "Yes, clear them")
    expect(box(lab, '"my_fix"').get_by_label("My rule")).to_have_value("")
    area = box(lab, "lesson.start()")
    lab.upload(area.get_by_role("button", name="Carry on from a hand-in"), {name: page})
    expect(box(lab, '"my_fix"').get_by_label("My rule")).to_have_value(RULE)

    lab.command("docmanager:save")
    lab.open("teacher/0-teachers-desk.ipynb")
    area = box(lab, "Collector()")
    lab.upload(area.get_by_role("button", name="Choose hand-ins"), {name: page, "a.html": b"Hi"})
    expect(area).to_contain_text("1 hand-in read, from 2 files")
    expect(area).to_contain_text("<script>alert(1)</script>")
    area.get_by_text("What each column asked").click()
    questions = area.get_by_role("group", name="The questions")
    assert questions.bounding_box()["width"] <= area.bounding_box()["width"]
    _, sheet = lab.download(area.get_by_role("button", name="Download the table"))
    assert f"\r\n'{NAME},3," in sheet.decode()
    lab.assert_no_errors()


def test_answers_that_a_browser_stored_in_version_1_come_back(lab):
    lab.page.add_init_script(f"Object.assign(localStorage, {STORED.read_text('utf-8')})")
    lab.open(LESSON)
    expect(box(lab, "lesson.start()").get_by_label("Your name")).to_have_value("Table 1")
    expect(box(lab, '"tally"').get_by_role("textbox").last).to_have_value("1")
    expect(box(lab, '"two_and_two"').get_by_label("Nobody can")).to_be_checked()
    guess = box(lab, '"nobody_out"').get_by_label("My answer")
    expect(guess).to_have_value("10")
    expect(guess).to_be_disabled()
    expect(box(lab, '"my_fix"').get_by_label("My rule")).to_have_value("Kings burn.")


def test_run_all_before_python_has_started_says_so_and_works_the_next_time(lab):
    held = []
    lab.page.route(
        re.compile(r"/api/sessions(\?|$)"),
        lambda route: held.append(route) if route.request.method == "POST" else route.continue_(),
    )
    with lab.page.expect_request(
        lambda request: request.method == "POST" and "/api/sessions" in request.url
    ):
        lab.visit(lab.copy(LESSON))
    expect(lab.page.get_by_role("heading", name="Does the game end")).to_be_visible()
    lab.run()
    expect(lab.page.get_by_role("alert").get_by_text("is still initializing")).to_be_visible()
    held[0].continue_()
    lab.wait_until_idle()
    lab.run()
    expect(box(lab, "lesson.start()").get_by_label("Your name")).to_be_visible()
