"""Work outlasts a reload, stays with its student, and can be handed in when storage fails."""

import re

import pytest
from playwright.sync_api import expect

from cardlib import BathroomWindow, RuleCard, load, share_code
from cardlib.chance import Chance
from cardlib.coach.endgames import all_puzzles
from cardlib.lessons import collect
from cardlib.saves import game_from_code, rules_code
from cardlib.solver import perfect
from tests.browser.storage import FORMATS, stored, with_stored
from tests.browser.table import Table

THEIRS = BathroomWindow(players=2).with_rules(RuleCard("surrender", then="discard", name="Theirs"))
FILL_STORAGE = """for (let size = 2 ** 22, n = 0; size >= 1; ) {
    try { localStorage[n++] = "x".repeat(size) } catch { size /= 2 } }"""
BLOCK_STORAGE = """for (const area of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, area, { get() { throw new DOMException("No") } })"""


def press(area, name):
    area.get_by_role("button", name=name).first.click()


def reload(app):
    app.page.reload()
    return app.wait().shown


def go_to_part(app, title):
    press(app.shown.get_by_role("navigation"), title)
    expect(app.shown.get_by_role("heading", level=2).first).to_contain_text(title)


def type_name(app, name, key="Tab"):
    box = app.shown.get_by_label("Your name")
    box.click()
    box.press("Control+a")
    box.press_sequentially(name)
    if key:
        box.press(key)


def invent(page, name):
    press(page.locator(".cardlib-tester"), "Invent a rule")
    page.get_by_label("Name", exact=True).press_sequentially(name)
    page.get_by_role("button", name="Done", exact=True).click()
    expect(card(page, name)).to_be_visible()


def card(page, name):
    return page.get_by_role("button", name=f"Edit: {name}")


def hand_in(app):
    go_to_part(app, "Hand in")
    return app.download(app.shown.locator(".cardlib-name").get_by_role("button", name="Hand in"))


def read(file):
    (found,) = collect([file]).hand_ins
    return found


def carry_on(app, file):
    go_to_part(app, "Start")
    app.upload(app.shown.get_by_role("button", name="Carry on from"), dict([file]))


def test_rule_cards_follow_a_student_and_a_link_replaces_none_unasked(voila):
    app = voila(at="invent")
    invent(app.shown, "Mine")
    app.go("rules")
    reload(app)
    expect(card(app.go("invent"), "Mine")).to_be_visible()
    expect(card(app.go("lab"), "Mine")).to_be_visible()

    # Each game keeps its own cards, and the lab's edits show in Invent a rule.
    app.shown.get_by_text("Rush Hour", exact=True).click()
    expect(card(app.shown, "Mine")).to_be_hidden()
    expect(app.go("invent").get_by_label("Rush Hour", exact=True)).to_be_checked()

    link = f"invent?rules={rules_code(THEIRS)}"
    question = app.shown.get_by_role("status").filter(has_text=str(THEIRS.rule_cards[0])[-30:])
    app.go("rules")
    reload(app)
    app.go(link)
    expect(question).to_be_in_viewport()
    press(app.shown, "Keep mine")
    expect(question).to_be_hidden()
    expect(card(reload(app), "Mine")).to_be_visible()
    expect(question).to_be_hidden()
    press(app.go(link), "Add their cards")
    expect(card(app.shown, "Theirs")).to_be_visible()
    page = app.go("lab")
    for name in ("Mine", "Theirs"):
        expect(card(page, name)).to_be_visible()
    app.assert_no_errors()


def test_a_rule_and_its_verdict_outlast_a_reload_and_go_from_lesson_3_to_lesson_6(voila):
    app = voila(at="lesson?number=3")
    type_name(app, "Ann")
    go_to_part(app, "Aim a rule at it")
    invent(app.shown, "Mine")
    press(app.shown, "Test my rules")
    expect(app.shown.locator(".cardlib-tester .main-svg").first).to_be_visible(timeout=120_000)
    changed = app.shown.locator(".cl-verdict .cl-call").first.inner_text()
    expect(reload(app).locator(".cl-verdict")).to_contain_text(changed)
    lesson_3 = hand_in(app)

    # Another computer, three lessons later.
    app = voila(at="lesson?number=6")
    carry_on(app, lesson_3)
    expect(app.shown.get_by_label("Your name")).to_have_value("Ann")
    go_to_part(app, "Test your own")
    expect(card(app.shown, "Mine")).to_be_visible()
    handed = read(hand_in(app))
    assert game_from_code(handed.answer("my_card").values[0]).rule_cards[0].name == "Mine"
    assert changed in handed.answer("my_card").note
    assert handed.answer("revised_card") is None


def test_a_new_name_is_a_correction_or_someone_else_and_nothing_is_mixed(voila):
    app = voila(at="lesson?number=7")
    dialog, name = app.page.get_by_role("dialog"), app.shown.get_by_label("Your name")
    with_stored(app, "answers-2")
    type_name(app, "Zoe", "Enter")
    assert app.axe("dialog") == []
    press(dialog, "A correction")
    go_to_part(app, "Invent a rule")
    expect(card(app.shown, "Snap")).to_be_visible()
    zoes = hand_in(app)
    assert (read(zoes).name, read(zoes).answered) == ("Zoe", 3)

    # The question cannot be skipped by going on.
    go_to_part(app, "Start")
    type_name(app, "Ben", key=None)
    press(app.shown, "Next: ")
    expect(dialog).to_be_visible()
    app.page.keyboard.press("Escape")
    expect(name).to_have_value("Zoe")
    type_name(app, "Ben")
    expect(dialog.get_by_role("button", name="Someone else")).to_be_focused()
    app.page.keyboard.press("Enter")
    go_to_part(app, "Invent a rule")
    expect(card(app.shown, "Snap")).to_be_hidden()
    invent(app.shown, "Bens")
    bens = hand_in(app)
    assert (read(bens).name, read(bens).answered) == ("Ben", 1)

    # Zoe is back, and Ben's file does not put her work under his name.
    reload(app)
    type_name(app, "zoe")
    press(dialog, "Someone else")
    assert read(hand_in(app)).answers == read(zoes).answers
    carry_on(app, bens)
    press(dialog, "Someone else")
    assert read(hand_in(app)).answers == read(bens).answers

    press(app.shown, "Clear my answers")
    press(dialog, "Yes, clear")
    expect(name).to_have_value("")
    assert "Ben" not in stored(app)
    app.shown.get_by_text("Find your work").click()
    press(app.shown, "zoe")
    assert read(hand_in(app)).answers == read(zoes).answers
    press(app.shown, "Clear my answers")
    press(dialog, "Yes, clear")
    assert not re.search("Zo|Snap", stored(app))


@pytest.mark.parametrize("fault", [FILL_STORAGE, BLOCK_STORAGE], ids=["full", "blocked"])
def test_without_storage_the_page_says_so_and_the_hand_in_has_every_word(voila, fault):
    app = voila(at="lesson?number=7")
    app.page.evaluate(fault)
    type_name(app, "Ann")
    go_to_part(app, "Find the flaw")
    box = app.shown.locator('[data-key="the_flaw"]')
    box.get_by_role("textbox").first.press_sequentially("It jams.")
    expect(box.get_by_text("Not saved")).to_be_visible()
    expect(box.get_by_text("Saved in this browser")).to_be_hidden()
    go_to_part(app, "Invent a rule")
    invent(app.shown, "Mine")
    expect(app.shown.get_by_text("Not saved").first).to_be_visible()
    handed = read(hand_in(app))
    assert (handed.answered, handed.answer("the_flaw").values[0]) == (2, "It jams.")


def test_in_a_frame_that_drops_downloads_a_student_hands_in_by_copying(voila):
    app = voila(at="rules")
    with_stored(app, "answers-2")
    downloads = []
    app.page.on("download", downloads.append)
    app.page.evaluate(
        """document.body.prepend(Object.assign(document.createElement("iframe"), {
            sandbox: "allow-scripts allow-same-origin", width: 1200, height: 700,
            src: location.pathname + "?framed#lesson?number=7&part=hand-in" }))"""
    )
    box = app.page.frame_locator("iframe").locator(".cardlib-name")
    press(box, "Hand in")
    press(box, "Copy it as text")
    text = box.get_by_label("Your hand-in as text").input_value()
    assert (downloads, read(("pasted", text.encode())).answered) == ([], 3)


def test_another_tab_follows_an_edit_and_a_change_of_student(voila):
    app = voila(at="lesson?number=7")
    app.shown.get_by_label("Your name").press_sequentially("Ann")
    expect(reload(app).get_by_label("Your name")).to_have_value("Ann")
    other = app.context.new_page()
    other.goto(app.page.url.partition("#")[0] + "#invent")
    invent(other, "Anns")
    expect(card(app.go("invent"), "Anns")).to_be_visible()
    app.go("lesson?number=7")
    type_name(app, "Ben")
    press(app.page.get_by_role("dialog"), "Someone else")
    expect(card(other, "Anns")).to_be_hidden()
    invent(other, "Bens")
    expect(card(app.go("invent"), "Bens")).to_be_visible()
    expect(card(app.shown, "Anns")).to_be_hidden()


def test_a_game_leaves_the_table_with_its_student_and_waits_for_them(voila):
    app = voila(at="lesson?number=7")
    type_name(app, "Ann")
    table = Table(app.go("play?game=rush"))
    for _ in range(3):
        table.rest().move()
    anns = table.rest().code()
    assert ("Ann" in stored(app), anns in stored(app)) == (True, True)
    for name, offers in (("Ben", 0), ("Ann", 1)):
        app.go("lesson?number=7")
        expect(app.shown.get_by_label("Your name")).to_have_value("Ben" if offers else "Ann")
        type_name(app, name)
        if name == "Ben":
            press(app.page.get_by_role("dialog"), "Someone else")
        table = Table(app.go("play"))
        assert load(table.rest().code()).game == BathroomWindow()
        assert anns not in app.page.url
        expect(app.shown.get_by_role("button", name="Carry on with it")).to_have_count(offers)
    table.click(app.shown.get_by_role("button", name="Carry on with it"))
    assert load(table.code()) == load(anns)


def test_a_test_that_ends_on_a_hidden_page_does_not_undo_an_edit_in_the_lab(voila):
    app = voila(at="lab")
    invent(app.go("invent"), "Mine")
    tester = app.page.locator(".cardlib-tester")
    press(tester, "Test my rules")
    press(app.go("lab"), "Remove: Mine")
    expect(tester.locator(".main-svg, .jp-RenderedPlotly").first).to_be_attached(timeout=120_000)
    expect(card(app.go("invent"), "Mine")).to_be_hidden()
    assert "Mine" not in stored(app)


def test_the_samples_of_stored_work_and_recent_games_open(voila):
    app = voila(at="play")
    carry_on_game = app.shown.get_by_role("button", name="Carry on with it")
    for sample, players in (("recent-2", "A and B"), ("work-3", "A, B, C and D")):
        with_stored(app, sample)
        expect(carry_on_game).to_be_visible()
        expect(app.shown.locator(".carry-on")).to_contain_text(players)
    expect(card(app.go("invent"), "Mine")).to_be_visible()
    expect(app.go("puzzles").get_by_role("group", name="Puzzle")).to_contain_text("✔")
    expect(app.go("class-log")).to_contain_text("5 games read")
    app.go("lesson?number=7")
    go_to_part(app, "Invent a rule")
    expect(app.shown.locator(".cl-verdict")).to_contain_text("34 turns")
    handed = read(hand_in(app))
    assert (handed.name, handed.answered) == ("Ben", 2)


def test_puzzles_keep_their_ticks_over_a_reload_and_back(voila):
    state = all_puzzles()[0].state
    while not state.is_over:
        state = state.apply(perfect(state.view(state.to_move), Chance(0)))
    app = voila(at=f"puzzles?number=1&code={share_code(state)}")
    ticks = app.shown.get_by_role("group", name="Puzzle").get_by_text("✔")
    app.page.wait_for_function("JSON.stringify(localStorage).includes('solved')")
    app.shown.get_by_role("radio").nth(1).check(force=True)
    app.page.wait_for_url(re.compile("number=2"))
    reload(app)
    expect(ticks).to_have_count(1)
    app.go("puzzles?number=3")
    app.page.go_back()
    expect(app.shown.get_by_role("radio").nth(1)).to_be_checked()
    expect(ticks).to_have_count(1)


def test_a_class_log_outlasts_a_reload(voila):
    app = voila(at="class-log")
    log = {"class.csv": (FORMATS / "log-1" / "class.csv").read_bytes()}
    app.upload(app.shown.get_by_role("button", name="Upload logs"), log)
    expect(app.shown).to_contain_text("5 games read")
    expect(reload(app)).to_contain_text("5 games read")
    press(app.shown, "Remove")
    expect(app.shown).not_to_contain_text("5 games read")
    assert "class.csv" not in stored(app)
