"""What a teacher prints comes out on the number of pages that it promises."""

import random
import re
from dataclasses import replace

import pytest

from cardlib import BathroomWindow, RushHour
from cardlib.lessons.script import CONTENTS
from cardlib.paths import shipped
from cardlib.saves.rule_codes import rules_code
from cardlib.widgets.builder.sharing import cards_page
from tests.rule_cards.test_any_cards import any_card

ONE_PAGE = [f"teacher/plan-{entry.number}" for entry in CONTENTS]
ONE_PAGE += [f"print/{name}" for name in ("score-sheet", "rules", "written-rules", "designer")]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_plans_and_the_handouts_each_fit_one_page(chromium, paper):
    page, pages = chromium.new_page(), {}
    for name in ONE_PAGE:
        page.set_content((shipped("notebooks") / f"{name}.html").read_text("utf-8"))
        pages[name] = len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))
    page.close()
    assert pages == dict.fromkeys(ONE_PAGE, 1)


SPILLED = """all => all.filter(card =>
    card.querySelector("small").getBoundingClientRect().bottom > card.getBoundingClientRect().bottom
).length"""


@pytest.mark.parametrize("stock", [BathroomWindow(), RushHour()], ids=["window", "rush"])
@pytest.mark.parametrize(("count", "sheets"), [(1, 1), (3, 1), (5, 1), (8, 2)])
def test_printed_rule_cards_stay_inside_their_edges(chromium, stock, count, sheets):
    luck = random.Random(count)
    cards = [
        replace(any_card(stock, luck), name=f"{number} is a name as long as any name may be")
        for number in range(count)
    ]
    game, page = stock.with_rules(*cards), chromium.new_page()
    page.set_content(cards_page(game, rules_code(game)))
    assert rules_code(game) in page.inner_text("body")
    assert page.locator("article").evaluate_all(SPILLED) == 0
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="Letter"))) == sheets
    page.close()
