"""A student works through a lesson, in a notebook and as a page. Their teacher marks a class."""

import csv
import io
import re
import zipfile
from pathlib import Path

from playwright.sync_api import expect

from cardlib.lessons import collect, marking
from cardlib.lessons.script import script
from cardlib.saves.rule_codes import game_from_code
from tests.browser.storage import stored, with_stored

LESSON = "lessons/3-does-the-game-end.ipynb"
FORMATS = Path(__file__).parents[1] / "formats"
NAME, RULE = "=李 <b>", "fun 4\n2nd game\n<script>alert(1)</script>"
# The cells of a copy that a student made from the first release.
CELLS = [
    "from cardlib import BathroomWindow, simulate\nfrom cardlib.lessons import Lesson\n"
    "lesson = Lesson(3)\nlesson.start()",
    'lesson.ask("tally")',
    'lesson.ask("two_and_two")',
    marking.cell(script(3).questions["spot_a_deadlock"], solved=False),
    'lesson.ask("nobody_out", lambda: simulate(BathroomWindow(2), "greedy", 50, engine="python"))',
    'lesson.ask("my_fix")',
    "lesson.hand_in()",
]
START, TALLY, EXERCISE, CODE, GUESS, WRITE, HAND_IN = range(7)


def press(area, name):
    area.get_by_role("button", name=name).first.click()


def carry_on(window, area, file):
    window.upload(area.get_by_role("button", name="Carry on from a hand-in"), {"a.html": file})


def test_a_lesson_in_a_notebook_from_the_first_key_to_the_next_student(lab):
    lab.scratch(*CELLS)
    keys = lab.page.keyboard
    lab.output(START).get_by_label("Your name").press_sequentially(NAME)

    area = lab.output(TALLY)
    area.get_by_role("button", name="One more").last.click()
    area.get_by_role("button", name="Show").press("Enter")
    expect(area.locator(".cardlib-reply")).to_contain_text("1")
    keys.type("ddxab")
    assert lab.sources() == CELLS

    area = lab.output(EXERCISE)
    press(area, "Hint")
    choices = area.get_by_role("radio")
    for choice, reply in ((choices.first, "Not yet."), (choices.last, "Right.")) * 2:
        choice.check()
        expect(area.locator(".cardlib-reply")).to_be_hidden()
        press(area, "Check")
        expect(area).to_contain_text(reply)

    lab.edit(CODE, CELLS[CODE].replace("...", "return True"))
    lab.run(CODE)
    expect(lab.output(CODE)).to_contain_text("Not yet.")

    area = lab.output(GUESS)
    area.get_by_label("My answer").press_sequentially("1 in 10")
    expect(area).to_contain_text("Read as 10%.")
    assert b"The answer" not in b"".join(lab.received)
    area.get_by_role("button", name="Lock in and reveal").dblclick()
    expect(area).to_contain_text("You guessed 10%. The answer:")
    expect(area.locator(".main-svg").first).to_be_visible()
    expect(area.get_by_label("My answer")).to_be_disabled()
    expect(area.get_by_text("Run All Cells")).to_be_hidden()
    assert lab.axe(".jp-mod-active .cardlib-box") == []

    text = lab.output(WRITE).get_by_role("textbox").first
    text.click()
    for line, key in zip(RULE.splitlines(), ("Enter", "Shift+Enter", "End"), strict=True):
        keys.type(line)
        keys.press(key)
    keys.press("Backspace")
    keys.press("Control+z")
    expect(text).to_have_value(RULE)
    lab.assert_no_errors()

    lab.command("docmanager:save")
    lab.page.reload()
    lab.wait_until_idle()
    expect(lab.output(WRITE).get_by_role("textbox").first).to_have_value(RULE)
    expect(lab.output(GUESS)).to_contain_text("You guessed 10%.")

    # Binder stops the kernel. Handing in still works, and everything else says how to carry on.
    expect(lab.output(HAND_IN).get_by_label("Your name")).to_have_value(NAME)
    lab.stop_kernel()
    name, page = lab.download(lab.output(HAND_IN).get_by_role("button", name="Hand in"))
    assert b"<script>" not in page
    students, _, (hand_in,) = collect([(name, page)])
    row = students.iloc[0]
    assert (row["name"], row.nobody_out, row["checks right"]) == (NAME, "1 in 10", 1)
    assert hand_in.answer("my_fix").values[0] == RULE
    assert hand_in.answer("two_and_two").first == (["A can force a win"], "Not yet.")
    assert "return True" in row.spot_a_deadlock
    press(lab.output(TALLY), "Show")
    expect(lab.output(TALLY).get_by_role("alert")).to_contain_text("Run All Cells")

    lab.page.reload()
    lab.wait_until_idle()
    area = lab.output(WRITE)
    expect(area.get_by_text("To bring this back")).to_be_visible()
    expect(area.get_by_text("model not found")).to_be_attached()
    expect(area.get_by_text("model not found")).to_be_hidden()
    lab.run()
    expect(lab.output(WRITE).get_by_role("textbox").first).to_have_value(RULE)
    expect(lab.output(EXERCISE).get_by_role("listitem")).to_have_count(1)

    area = lab.output(HAND_IN)
    press(area, "Clear my answers")
    press(lab.page.get_by_role("dialog"), "Yes, clear them")
    expect(lab.output(WRITE).get_by_role("textbox").first).to_have_value("")
    expect(lab.output(EXERCISE).get_by_role("listitem")).to_have_count(0)
    expect(lab.output(EXERCISE)).not_to_contain_text("Right.")

    # The last student's code is still in its cell.
    lab.run()
    expect(lab.output(CODE).get_by_text("Someone else left this code")).to_be_visible()
    assert "return True" not in stored(lab)
    press(lab.output(CODE), "I wrote it")
    expect(lab.output(CODE).get_by_text("Someone else left this code")).to_be_hidden()
    assert "return True" in stored(lab)

    with_stored(lab, "answers-1")
    expect(lab.output(START).get_by_label("Your name")).to_have_value("Table 1")
    expect(lab.output(TALLY).get_by_role("textbox").last).to_have_value("1")
    expect(lab.output(EXERCISE).get_by_role("radio").last).to_be_checked()
    expect(lab.output(GUESS).get_by_label("My answer")).to_have_value("10")
    expect(lab.output(GUESS).get_by_label("My answer")).to_be_disabled()

    # Someone else's hand-in, of version 1, in which that guess was never made.
    sample = (FORMATS / "hand-in-1" / "lesson-3.html").read_bytes().replace(b"10 %", b"")
    for answer, written in (("Cancel", "Kings burn."), ("Someone else", re.compile("<script>"))):
        carry_on(lab, lab.output(START), sample)
        expect(lab.page.get_by_role("dialog")).to_contain_text("Table 1")
        press(lab.page.get_by_role("dialog"), answer)
        expect(lab.output(WRITE).get_by_role("textbox").first).to_have_value(written)
    expect(lab.output(GUESS).get_by_label("My answer")).to_have_value("")
    expect(lab.output(GUESS).get_by_label("My answer")).to_be_enabled()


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
    expect(lab.page.get_by_label("Your name").first).to_be_attached()


def test_a_lesson_as_a_page_keeps_a_rule_card_over_a_reload_and_hands_it_in(voila):
    window = voila(at="lesson?number=7")
    page, parts = window.page, window.shown.get_by_role("navigation")
    with_stored(window, "answers-2")
    expect(page.get_by_label("Your name")).to_have_value("Zoë <b>")
    press(page, "Next: Learn the game")
    expect(page.get_by_label("Lay the 7 on the 8")).to_be_checked()
    expect(page.get_by_text("✓ Right.")).to_be_visible()
    press(parts, "Invent a rule")
    tester = page.locator(".cardlib-tester")
    press(tester, "Edit")
    name = tester.get_by_label("Name", exact=True)
    expect(name).to_have_value("Snap")
    name.press("End")
    name.press_sequentially("py")
    name.press("Tab")
    page.wait_for_function("JSON.stringify(localStorage).includes('Snappy')")

    window.resize(390)
    page.reload()
    window.wait()
    expect(tester).to_contain_text("Snappy")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    press(parts, "Hand in")
    file = window.download(page.locator(".cardlib-name").get_by_role("button", name="Hand in"))
    (hand_in,) = collect([file]).hand_ins
    (card,) = game_from_code(hand_in.answer("my_card").values[0]).rule_cards
    assert (card.name, hand_in.answer("scoring_move").first.note) == ("Snappy", "Not yet.")
    assert window.axe(".cardlib-lesson") == []

    # The student's own older hand-in replaces newer words only if they agree.
    press(parts, "Start")
    carry_on(window, page, (FORMATS / "hand-in-2" / "lesson-7.html").read_bytes())
    expect(page.get_by_text("would replace 1 answer")).to_be_visible()
    press(page, "Use the file's")
    press(parts, "Invent a rule")
    expect(tester.get_by_text("Snap", exact=True).first).to_be_visible()
    window.assert_no_errors()


def test_a_teacher_marks_a_class_by_keyboard_and_carries_on_after_a_reload(voila):
    window = voila(at="desk")
    page, keys = window.page, window.page.keyboard
    press(page, "Try it with a simulated class")
    expect(page.get_by_text("30 hand-ins read")).to_be_visible()
    expect(page.get_by_text("The commonest wrong idea").first).to_be_visible()
    assert window.axe(".cardlib-desk") == []
    press(page.locator(".cl-tabs"), "Mark")
    keys.type("c=Say why, 2 times.\n23")
    keys.press("ArrowLeft")
    keys.type("1")
    assert window.axe(".cardlib-desk") == []

    page.reload()
    window.wait()
    marks = page.locator(".cardlib-strip button")
    expect(marks.nth(0)).to_have_text("2")
    expect(marks.nth(1)).to_have_text("1")
    marks.nth(2).click()
    keys.type("3" * 60)
    expect(page.get_by_text("Everything is marked.")).to_be_visible()
    name, data = window.download(page.get_by_role("button", name="Download marks and feedback"))
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        assert (name, len(archive.namelist())) == ("simulated-lesson-7-marks.zip", 32)
        first, *_ = csv.DictReader(io.StringIO(archive.read("gradebook.csv").decode("utf-8-sig")))
    assert (first["Total"], first["The flaw: comment"]) == ("5", "'=Say why, 2 times.")

    sample = (FORMATS / "hand-in-2" / "lesson-7.html").read_bytes()
    files = {"a.HTML": sample, "jam.html": b"<![ x", "photo.jpg": bytes(6_000_000)}
    window.upload(page.get_by_role("button", name="Choose hand-ins"), files)
    expect(page.get_by_text("1 hand-in read, from 3 files")).to_be_visible()
    with_stored(window, "marks-1")
    press(page, "One student")
    press(page.locator(".cl-tabs"), "Mark")
    expect(marks).to_have_text(["2"])
    press(page, "See which")
    press(page, "Remove photo.jpg")
    expect(page.get_by_text("1 hand-in read, from 2 files")).to_be_visible()
    _, sheet = window.download(page.get_by_role("button", name="Download the table"))
    assert "\r\nZoë <b>,7," in sheet.decode()
    page.get_by_label("Hide names").check()
    press(page, "One student")
    expect(page.locator(".cardlib-desk")).not_to_contain_text("Zoë")
    window.assert_no_errors()
