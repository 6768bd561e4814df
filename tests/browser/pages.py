"""A browser window on JupyterLab or on Voilà, with what a test needs to watch it."""

import re
import shutil
import tempfile
from pathlib import Path
from uuid import uuid4

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from cardlib.paths import shipped
from tests.browser.servers import PATIENCE, write_notebook

expect.set_options(timeout=30_000)

_OUTSIDE = re.compile(r"^(?!http://127\.0\.0\.1[:/])https?://")
_ERROR_TEXT = re.compile(
    "Traceback|Something went wrong|model not found|Error displaying widget|"
    "Javascript Error|Failed to load (model|view) class|There was an error when executing"
)


class Window:
    """`page` is Playwright's. Each window has its own cookies and storage, like a new laptop."""

    def __init__(self, browser, server, **options):
        self.server = server
        self.aborted = []  # addresses outside loopback that the page asked for
        self.received = []  # websocket frames from the kernel, as bytes
        self.sent = []
        self.script_errors = []
        self.context = browser.new_context(**{"viewport": {"width": 1366, "height": 768}} | options)
        self.context.set_default_timeout(PATIENCE * 1000 / 2)
        self.context.route(_OUTSIDE, self._abort)
        self.page = self.context.new_page()
        self.page.on("websocket", self._record)
        self.page.on("pageerror", lambda error: self.script_errors.append(str(error)))

    def _abort(self, route):
        self.aborted.append(route.request.url)
        route.abort()

    def _record(self, socket):
        for event, frames in (("framereceived", self.received), ("framesent", self.sent)):
            socket.on(event, lambda frame, frames=frames: frames.append(_as_bytes(frame)))

    def resize(self, width, height=768):
        self.page.set_viewport_size({"width": width, "height": height})

    def screenshot(self, path, of=None):
        """The window as a student sees it, or the whole of one locator."""
        (of or self.page).screenshot(path=path)

    def download(self, button):
        """Click a locator; give the name and bytes of the file that arrives."""
        with self.page.expect_download() as arriving:
            button.click()
        return arriving.value.suggested_filename, Path(arriving.value.path()).read_bytes()

    def upload(self, button, files):
        """Click a locator and choose `files`, a mapping from name to bytes."""
        with self.page.expect_file_chooser() as chooser:
            button.click()
        kind = "application/octet-stream"
        chooser.value.set_files(
            [{"name": name, "mimeType": kind, "buffer": data} for name, data in files.items()]
        )

    def axe(self, selector=".jp-OutputArea"):
        """The serious and critical findings of axe-core inside `selector`, a line each."""
        found = Axe().run(self.page, context=selector).response["violations"]
        return [
            f"{rule['id']}: {node['html'][:160]} {node['failureSummary']}"
            for rule in found
            if rule["impact"] in ("serious", "critical")
            for node in rule["nodes"]
        ]

    def assert_no_errors(self):
        shown = self.page.locator(".jp-OutputArea").all_inner_texts()
        assert [text for text in shown if _ERROR_TEXT.search(text)] == []
        stderr = self.page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')
        assert stderr.all_inner_texts() == []

    def close(self):
        self.context.close()


def _as_bytes(frame):
    return frame.encode() if isinstance(frame, str) else frame


class LabPage(Window):
    def __init__(self, browser, server, **options):
        super().__init__(browser, server, **options)
        self.folder = Path(tempfile.mkdtemp(dir=server.home, prefix="class-"))

    def copy(self, name):
        """A copy of `notebooks/<name>`, alone in a folder."""
        return Path(shutil.copy(shipped("notebooks") / name, self.folder))

    def open(self, name, run=True):
        return self._show(self.copy(name), run)

    def scratch(self, *cells, run=True):
        """A new notebook of these code cells."""
        name = f"scratch-{len(list(self.folder.iterdir()))}.ipynb"
        return self._show(write_notebook(self.folder / name, cells), run)

    def visit(self, path):
        """Go to a notebook in `folder`, without waiting for it or its kernel."""
        # A used workspace brings its old tabs back first, and one of them would be run instead.
        address = f"lab/workspaces/{uuid4().hex}/tree/{self.folder.name}/{path.name}"
        self.page.goto(f"{self.server.url}/{address}?token={self.server.token}")

    def _show(self, path, run):
        self.visit(path)
        self.wait_until_idle()
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")
        if run:
            self.run()
        return self

    def wait_until_idle(self):
        self.page.wait_for_function(
            """() => {
                const context = window.jupyterapp?.shell.currentWidget?.sessionContext;
                const kernel = context?.session?.kernel;
                return context?.isReady && kernel?.connectionStatus == "connected"
                    && kernel.status == "idle";
            }""",
            timeout=PATIENCE * 1000,
        )

    def command(self, name, **arguments):
        """Any JupyterLab command, such as "docmanager:save"; waits until it is done."""
        # Playwright sets no limit on a script, and a command that opens a dialog never ends.
        self.page.evaluate(
            """([name, args, seconds]) => new Promise((done, fail) => {
                jupyterapp.commands.execute(name, args).then(() => done(), fail);
                const dialog = () => document.querySelector(".jp-Dialog")?.innerText ?? "none";
                setTimeout(() => fail(`${name} did not end. Dialog: ${dialog()}`), seconds * 1000);
            })""",
            [name, arguments, PATIENCE],
        )

    def run(self, index=None):
        """Run every cell, or the one at `index` (Markdown cells count), and wait for the end."""
        if index is None:
            self.command("notebook:run-all-cells")
        else:
            self._select(index)
            self.command("notebook:run-cell")

    def _select(self, index):
        self.page.evaluate(
            """async index => {
                const notebook = jupyterapp.shell.currentWidget.content;
                notebook.deselectAll();
                notebook.activeCellIndex = index < 0 ? notebook.widgets.length + index : index;
                await notebook.scrollToItem(notebook.activeCellIndex);
            }""",
            index,
        )

    def output(self, index):
        """The output area of the cell at `index`, scrolled to the top of the window."""
        self._select(index)
        notebook = self.page.locator(".jp-Notebook:visible")
        area = notebook.locator(".jp-Cell.jp-mod-active .jp-Cell-outputArea")
        area.evaluate("area => area.scrollIntoView()")
        cell = area.evaluate("area => area.closest('.jp-Cell').dataset.windowedListIndex")
        return notebook.locator(f'.jp-Cell[data-windowed-list-index="{cell}"] .jp-Cell-outputArea')

    def sources(self):
        return self.page.evaluate(
            "jupyterapp.shell.currentWidget.content.widgets.map(c => c.model.sharedModel.source)"
        )

    def edit(self, index, source):
        self.page.evaluate(
            """([index, source]) => jupyterapp.shell.currentWidget.content.widgets[index]
                .model.sharedModel.setSource(source)""",
            [index, source],
        )

    def theme(self, name):
        """Switch to "dark" or "light"."""
        full = f"JupyterLab {name.title()}"
        self.command("apputils:change-theme", theme=full)
        self.page.locator(f'body[data-jp-theme-name="{full}"]').wait_for(state="attached")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def hide_sidebar(self):
        self.page.evaluate("jupyterapp.shell.collapseLeft()")

    def stop_kernel(self):
        """What Binder does after ten idle minutes."""
        self.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")

    def close(self):
        super().close()
        self.server.stop_kernels()
        # The server remembers the theme, and the next test expects the light one.
        shutil.rmtree(self.server.home / "jupyter_config_dir" / "lab", ignore_errors=True)


class AppPage(Window):
    """The app, under Voilà or on the static site. An address is what follows the #."""

    def open(self, address="play", wait=True, teacher=None):
        """At the students' link, unless the page is a teacher's or `teacher` says otherwise."""
        if teacher is None:
            teacher = address.startswith(("teachers", "desk", "projector"))
        folder = f"{self.server.teachers}/" if teacher else ""
        token = f"?token={self.server.token}" if self.server.token else ""
        self.page.goto(f"{self.server.url}/{folder}{token}#{address}")
        return self.wait() if wait else self

    def go(self, address):
        """Follow a link inside the app, and give the page that it opens."""
        self.page.evaluate(
            """address => new Promise(done => {
                addEventListener("hashchange", () => done(), {once: true});
                location.hash = address;
            })""",
            address,
        )
        return self.wait().shown

    def wait(self):
        front = self.page.locator('html:not([data-state="waiting"], [data-asked]):has(#front)')
        scratch = self.page.locator("body:not(:has(#front)) .jp-OutputArea-output")
        failed = self.page.locator("#dead:visible", has_text="did not arrive")
        front.or_(scratch).or_(failed).first.wait_for(state="attached", timeout=PATIENCE * 1000)
        assert failed.count() == 0, "Python did not start."
        return self

    @property
    def shown(self):
        """The widget on screen."""
        return self.page.locator(".cardlib-app-page:visible")

    def follow(self, name):
        """Click the first link of that name, and give the page that it opens."""
        before = self.address
        self.page.get_by_role("link", name=name).first.click()
        self.page.wait_for_function(
            """before => location.hash.slice(1) != before
                && location.hash.startsWith(`#${document.documentElement.dataset.page}`)""",
            arg=before,
        )
        return self.wait().shown

    @property
    def address(self):
        return self.page.evaluate("location.hash.slice(1)")
