"""In real Chromium: click to repaint, the lab's first chart, and five pages playing at once.

python -m benchmarks.browser

A click is timed inside the page, from the event to the frame after its answer changed the page.
"""

import tempfile
import time
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from playwright.sync_api import sync_playwright

from cardlib import load
from tests.browser.pages import AppPage, LabPage
from tests.browser.servers import CHROMIUM_FLAGS, Servers, find_chromium
from tests.browser.table import Table

BARE = """import ipywidgets as w
button, label = w.Button(description="Count"), w.Label("0")
button.on_click(lambda _: setattr(label, "value", str(int(label.value) + 1)))
w.VBox([button, label])"""
AT_TURN = """from cardlib import *
state = BathroomWindow(4, stall_limit=10_000).deal(seed=1)
card = state.hands[0][0]
for turn in range({}):
    state = state.apply(Knock(card, (turn + 1) % 4)).apply(Surrender())
play(state, show_all={})"""
TIMED_CLICK = """(button, watched) => new Promise((done) => {
    const area = button.closest(".jp-OutputArea").querySelector(watched);
    const changes = area.dataset.paint ? { attributeFilter: ["data-paint"] } : { childList: true };
    const observer = new MutationObserver(() => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - began)));
    });
    observer.observe(area, { subtree: true, ...changes });
    const began = performance.now();
    button.click();
})"""
THINKING = 900  # milliseconds between clicks, in which the odds are drawn


def repaints(lab: LabPage) -> None:
    cells = {
        "a bare button": BARE,
        "turn 5": AT_TURN.format(4, False),
        "turn 500": AT_TURN.format(500, False),
        "all hands open": AT_TURN.format(4, True),
    }
    lab.scratch(*cells.values())
    for cell in range(1, len(cells)):
        Table(lab.output(cell)).odds()
    times: dict[str, list[float]] = {name: [] for name in cells}
    for _ in range(4):
        for cell, taken in enumerate(times.values()):
            area = lab.output(cell)
            if cell:
                area.get_by_label("Speed").select_option("Slow")  # so Undo comes before the reply
            lab.page.wait_for_timeout(2 * THINKING)
            for click in ("card-3", "seat-1", "undo") * 5:
                lab.page.wait_for_timeout(THINKING)
                button = area.locator(f'[data-id="{click}"]' if cell else "button")
                taken.append(button.evaluate(TIMED_CLICK, ".cardlib-felt, .widget-label"))
    bare = quantiles(times["a bare button"], n=20)[-1]
    print("Click to repaint (the 95th percentile within twice the bare button's)")
    for name, taken in times.items():
        slow = quantiles(taken, n=20)[-1]
        print(f"  {name:14} median {median(taken):4.0f} ms, p95 {slow:4.0f} ms = {slow / bare:.2f}")


def first_chart(lab: LabPage) -> None:
    lab.scratch("from cardlib.widgets import DesignLab", "DesignLab()", run=False)
    lab.run(0)
    began = time.perf_counter()
    lab.run(1)
    area = lab.output(1)
    area.locator(".main-svg").first.wait_for()
    print(f"The lab's first chart, loading plotly.js: {time.perf_counter() - began:.1f} s")
    area.get_by_role("button", name="Stop").wait_for(state="hidden")
    lab.page.wait_for_timeout(3 * THINKING)
    tick = area.get_by_label("Duel", exact=True)
    redrawn = tick.evaluate(TIMED_CLICK, ".cardlib-page .jp-OutputArea")
    print(f"  after ticking a rule: {redrawn:.0f} ms")


def five_pages(browser: Any, servers: Servers) -> None:
    apps = [AppPage(browser, servers.voila()).open() for _ in range(5)]
    tables, made = [Table(app.page).rest() for app in apps], [0] * 5
    for _ in range(6):
        for place, table in enumerate(tables):  # the others' bots play on meanwhile
            if not table.rest()["again"].count():
                table.move()
                made[place] += 1
    recorded = 0
    for table in tables:
        state = load(table.rest().code())
        recorded += sum(each.to_move == 0 for each in state.line()[:-1])
    print(f"Five pages: {sum(made)} moves clicked, {recorded} recorded")

    def megabytes() -> float:
        return max(kernel.memory_info().rss for kernel in apps[0].server.kernels()) / 1e6

    print(f"  a kernel at play: {megabytes():.0f} MB")
    lab = apps[0].go("lab")
    lab.locator(".main-svg").first.wait_for()
    lab.get_by_role("button", name="Stop").wait_for(state="hidden")
    print(f"  with the lab open: {megabytes():.0f} MB")


def main() -> None:
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
        servers = Servers(Path(home))
        try:
            for measure in (repaints, first_chart):
                lab = LabPage(browser, servers.lab())
                measure(lab)
                lab.close()
            five_pages(browser, servers)
        finally:
            browser.close()
            servers.stop()


if __name__ == "__main__":
    main()
