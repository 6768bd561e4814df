"""The app with a Python on this computer behind it: Voilà, under the site's own front page."""

import os
import sys
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Any
from urllib.parse import quote

from jupyter_core.paths import jupyter_data_dir
from jupyter_server.base.handlers import JupyterHandler
from tornado import ioloop, web
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler

from cardlib.paths import shipped
from cardlib.site.front import front_page
from cardlib.site.runtime import KERNEL
from cardlib.site.teacher_address import both_links, teacher_folder


class _Page(TornadoVoilaHandler):  # type: ignore[misc]
    def get(self, path: str | None = None) -> Any:
        # Reading it sets the cookie without which a closing page may not stop its kernel.
        self.xsrf_token  # noqa: B018
        return super().get(path)


class _Printed(JupyterHandler):
    @web.authenticated
    def get(self, name: str) -> None:
        file = shipped("notebooks") / name
        if not file.is_file():
            raise web.HTTPError(404)
        self.finish(file.read_bytes())


class AppServer(Voila):  # type: ignore[misc]
    teachers = ""  # the folder in the teacher's link

    def init_handlers(self) -> list[Any]:
        *others, (any_path, _, options) = super().init_handlers()  # the last is Voilà's page
        teachers = self.server_url + self.teachers
        return [
            (teachers, web.RedirectHandler, {"url": f"{teachers}/"}),
            (f"{teachers}/", _Page, options | {"notebook_path": "teacher/app.ipynb"}),
            (rf"{teachers}/((?:print|teacher)/[\w-]+\.html)", _Printed),
            (rf"{self.server_url}(print/[\w-]+\.html)", _Printed),
            *others,
            (any_path, _Page, options),
        ]

    @property
    def display_url(self) -> str:
        """What Voilà prints once it is listening."""
        site, mark, token = super().display_url.partition("?")
        return both_links(site, self.teachers, mark + token)

    def listen(self) -> None:
        if not self.identity_provider.token:
            sys.exit("The app is not served without a token: leave --token out, or give one.")
        # On Windows, a loop with nothing to do does not notice Ctrl+C.
        ioloop.PeriodicCallback(lambda: None, 1000).start()
        super().listen()

    def launch_browser(self) -> None:
        # Voilà's own leaves the token out, and lands on a page that asks for it.
        host = "127.0.0.1" if self.ip in ("", "0.0.0.0") else self.ip
        address = f"http://{host}:{self.port}{self.base_url}"
        link = f"{address}?token={quote(self.identity_provider.token)}"
        Thread(target=webbrowser.open, args=[link], daemon=True).start()


def _lasting_folder() -> str:
    """The teacher's folder, kept among this user's Jupyter files from one start to the next."""
    kept = Path(jupyter_data_dir(), "cardlib-teacher-folder.txt")
    name = teacher_folder(kept.read_text().strip() if kept.exists() else "")
    with suppress(OSError):  # with nowhere to keep it, each start has a new one
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_text(name)
    return name


def launch(notebook: Path | None, arguments: list[str]) -> None:
    """Serve the app, or another notebook with no front page."""
    folders = [str(shipped("data") / "jupyter"), os.environ.get("JUPYTER_PATH", "")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, folders))
    app = AppServer.instance()
    app.config.VoilaConfiguration.template = "cardlib"
    app.config.VoilaConfiguration.extension_denylist = [KERNEL]  # it is the static site's
    front_pages = {"students": front_page(teacher=False), "teacher": front_page(teacher=True)}
    app.config.VoilaConfiguration.resources = {"front_pages": front_pages}
    app.teachers = _lasting_folder()
    app.initialize([str(notebook or shipped("notebooks") / "app.ipynb"), *arguments])
    app.start()
