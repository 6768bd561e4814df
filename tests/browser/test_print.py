"""What a teacher prints comes out on the number of pages that it promises."""

import re

import pytest

from cardlib.lessons.script import CONTENTS
from cardlib.paths import shipped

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
