"""The app with a Python on this computer behind it: Voilà, under the site's own front page."""

import os
import sys
import webbrowser
from pathlib import Path
from threading import Thread
from typing import Any
from urllib.parse import quote

from jupyter_server.base.handlers import JupyterHandler
from tornado import ioloop, web
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler

from cardlib.paths import shipped
from cardlib.site.front import PRINTED, front_page
from cardlib.site.runtime import KERNEL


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
    def init_handlers(self) -> list[Any]:
        printed = rf"{self.server_url}((?:{'|'.join(PRINTED)})/[\w-]+\.html)"
        return [(printed, _Printed)] + [
            (path, _Page if handler is TornadoVoilaHandler else handler, *rest)
            for path, handler, *rest in super().init_handlers()
        ]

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


def launch(notebook: Path | None, arguments: list[str]) -> None:
    """Serve the app, or another notebook with no front page."""
    folders = [str(shipped("data") / "jupyter"), os.environ.get("JUPYTER_PATH", "")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, folders))
    app = AppServer.instance()
    app.config.VoilaConfiguration.template = "cardlib"
    app.config.VoilaConfiguration.extension_denylist = [KERNEL]  # it is the static site's
    if notebook is None:
        app.config.VoilaConfiguration.resources = {"front_page": front_page()}
    app.initialize([str(notebook or shipped("notebooks") / "app.ipynb"), *arguments])
    app.start()
