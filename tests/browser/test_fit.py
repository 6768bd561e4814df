"""What must be seen together is on the screen together, and large enough: on a phone or a wall."""

import pytest
from playwright.sync_api import expect

from cardlib import BathroomWindow
from tests.browser.table import Table
from tests.browser.test_table import NEXT_TAP, link_to


@pytest.mark.parametrize(
    ("address", "width", "height"),
    [
        ("learn?game=window", 390, 664),
        ("learn?game=rush", 360, 560),
        ("lesson?number=7&part=1", 390, 664),
    ],
)
def test_a_phone_shows_the_guided_games_words_with_whatever_is_to_be_tapped(
    voila, address, width, height
):
    app = voila(
        at=address, viewport={"width": width, "height": height}, has_touch=True, is_mobile=True
    )
    table, words = Table(app.shown).rest(), app.shown.locator(".cardlib-guide")
    words.evaluate("words => words.scrollIntoView()")
    while (live := table.rest().felt.locator(f"{NEXT_TAP}:visible")).count():
        expect(words).to_be_in_viewport(ratio=0.98)
        for each in live.all():
            expect(each).to_be_in_viewport(ratio=0.98)
        table.click(live.first)
    expect(words).to_contain_text("You win")


def test_a_hand_revealed_on_the_projector_is_large_and_in_view(voila):
    state = BathroomWindow(players=2, hand_size=13).deal(seed=1)
    app = voila(at=link_to(state))
    table = Table(app.shown).rest()
    table.click("uncover")
    table.click(table.felt.get_by_role("button", name="Projector"))
    panel = table.odds("Guess first")
    expect(panel.get_by_role("button", name="Reveal hand")).to_be_disabled()
    panel.get_by_role("button", name="Reveal odds").click()
    panel.get_by_role("button", name="Reveal hand").click()
    cards = panel.locator(".cardlib-shown-hand svg")
    expect(cards).to_have_count(len(state.hands[1]))
    assert cards.first.bounding_box()["height"] > 100
    expect(cards.last).to_be_in_viewport(ratio=0.98)


def test_a_slide_with_a_live_table_shows_its_cards(voila):
    app = voila(at="projector?number=7&slide=2")
    table = Table(app.shown).rest()
    assert table.felt.locator(".picture").bounding_box()["height"] > 250
