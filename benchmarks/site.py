"""The static site against a bare JupyterLite page that shows one ipywidgets button.

CARDLIB_PYODIDE=<a folder of Pyodide> python -m benchmarks.site [REPEATS]

Both are served on loopback, uncompressed, and opened by turns in Chromium with an empty cache.
A click is timed inside the page, from the event to the frame after its answer changed the page.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import urlencode

import psutil
from jupyter_core.paths import jupyter_path
from playwright.sync_api import sync_playwright

from cardlib.site import runtime, wheels
from cardlib.site.app import PAGES
from cardlib.site.build import build_site
from tests.browser.pages import AppPage
from tests.browser.servers import CHROMIUM_FLAGS, StaticHost, find_chromium
from tests.browser.table import Table

BUTTON = """import ipywidgets as w
button, label = w.Button(description="Count"), w.Label("0")
button.on_click(lambda _: setattr(label, "value", str(int(label.value) + 1)))
w.VBox([button, label])"""
TIMED_CLICK = """(button, watched) => new Promise((done) => {
    const area = document.querySelector(watched);
    const observer = new MutationObserver(() => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - began)));
    });
    const changes = area.dataset.paint ? { attributeFilter: ["data-paint"] } : { childList: true };
    observer.observe(area, { subtree: true, ...changes });
    const began = performance.now();
    button.click();
})"""
NOTE_PROGRESS = """window.steps = [0];
new MutationObserver((changes) => {
    const moved = changes.some(({ target }) => target.closest?.("#waiting"));
    if (moved && document.documentElement.dataset.state == "waiting") steps.push(performance.now());
}).observe(document, { subtree: true, childList: true, attributes: true });"""
CLICKS = 20


def build_bare(project: Path, pyodide: str) -> Path:
    """JupyterLite as it comes, with only its REPL page and what one button needs."""
    python = project / "static" / "pyodide"
    lock = runtime.fetch_pyodide(pyodide, ["micropip", "ipython", "jedi"], python)
    for name in ("comm", "ipywidgets"):
        entry = wheels.lock_entry(wheels.pack_installed(name, python))
        lock["packages"][name] = entry | {"imports": [name]}
    (python / runtime.LOCK).write_text(json.dumps(lock))
    names = (runtime.KERNEL, "@jupyter-widgets/jupyterlab-manager")
    folders = [next(filter(os.path.isdir, jupyter_path("labextensions", name))) for name in names]
    options = {"apps": ["repl"], "ignore_sys_prefix": True, "federated_extensions": folders}
    (project / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": options}))
    command = [sys.executable, "-m", "jupyterlite_core", "build", "--no-sourcemaps"]
    subprocess.run(command, cwd=project, check=True, capture_output=True)
    return project / "_output"


def visit(browser: Any, host: StaticHost, path: str, first: str, watched: str) -> list[float]:
    """Seconds and megabytes until `first` shows, and milliseconds for a click on it."""
    window = AppPage(browser, host)
    host.fetched.clear()
    began = time.perf_counter()
    window.page.goto(f"{host.url}/{path}", wait_until="commit")
    button = window.page.locator(first).first
    button.wait_for(timeout=300_000)
    seconds, fetched = time.perf_counter() - began, megabytes(host)
    window.page.wait_for_timeout(5000)  # for the rest of the site's download
    clicks = []
    for _ in range(CLICKS):
        window.page.wait_for_timeout(250)
        clicks.append(button.evaluate(TIMED_CLICK, watched))
    window.close()
    return [seconds, fetched, median(clicks)]


def megabytes(host: StaticHost) -> float:
    return sum(dict(host.fetched).values()) / 1e6


def ratios(browser: Any, site: StaticHost, bare: StaticHost, repeats: int) -> None:
    repl = "repl/index.html?" + urlencode({"kernel": "python", "code": BUTTON})
    pairs = [
        (
            visit(browser, site, "#play", '.cardlib-felt [data-id^="card"]', ".cardlib-felt"),
            visit(browser, bare, repl, ".widget-button", ".widget-label"),
        )
        for _ in range(repeats)
    ]
    print(f"The site / the bare page, median of {repeats}")
    for place, label in enumerate(("first card, s", "fetched by then, MB", "click to repaint, ms")):
        ours, theirs = (median(pair[side][place] for pair in pairs) for side in (0, 1))
        print(f"  {label:22} {ours:6.1f} / {theirs:6.1f} = {ours / theirs:.2f}", flush=True)


def tour(browser: Any, site: StaticHost) -> None:
    """One tab opens every page, and waits for whatever each one works out."""
    site.fetched.clear()
    app = AppPage(browser, site).open()
    Table(app.page).rest().move()
    for page in PAGES:
        app.go(page)
        app.page.wait_for_timeout(2000)
        app.shown.get_by_role("button", name="Stop").wait_for(state="hidden", timeout=300_000)
    family = psutil.Process().children(recursive=True)
    tabs = [each for each in family if "--type=renderer" in " ".join(each.cmdline())]
    statuses = (Path(f"/proc/{tab.pid}/status").read_text() for tab in tabs)
    peak = max(int(status.split("VmHWM:")[1].split()[0]) for status in statuses) * 1024
    print(f"Every page in one tab: {megabytes(site):.1f} MB fetched, peak {peak / 1e6:.0f} MB")
    app.close()


def slow_start(browser: Any, site: StaticHost) -> None:
    app = AppPage(browser, site)
    app.page.add_init_script(NOTE_PROGRESS)
    app.context.new_cdp_session(app.page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    app.open()
    steps = app.page.evaluate("[...steps, performance.now()]")
    still = max(later - earlier for earlier, later in pairwise(steps))
    print(
        f"With the page's CPU throttled four times: ready in {steps[-1] / 1000:.1f} s, and the "
        f"progress bar is still for at most {still / 1000:.1f} s"
    )
    app.close()


def main(repeats: int = 5) -> None:
    pyodide = os.environ["CARDLIB_PYODIDE"]
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        build_site(Path(home, "site"), pyodide)
        site = StaticHost(Path(home, "site"))
        bare = StaticHost(build_bare(Path(home, "bare"), pyodide))
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
        ratios(browser, site, bare, repeats)
        tour(browser, site)
        slow_start(browser, site)
        browser.close()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
