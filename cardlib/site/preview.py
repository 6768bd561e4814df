"""Offer a built site to this computer alone, as any static host would."""

import webbrowser
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from cardlib.site.teacher_address import both_links

# Windows takes these from its registry, which often has them wrong.
_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}


class Files(SimpleHTTPRequestHandler):
    extensions_map = SimpleHTTPRequestHandler.extensions_map | _TYPES

    def log_message(self, format: str, *args: object) -> None:
        pass


def preview(folder: Path, teachers: str, port: int, open_browser: bool) -> None:
    files = partial(Files, directory=str(folder))
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), files)
    except OSError:  # the port is taken, so have any that is free
        server = ThreadingHTTPServer(("127.0.0.1", 0), files)
    link = f"http://127.0.0.1:{server.server_port}/"
    links = both_links(link, teachers)
    print(f"See it on this computer, and press Ctrl+C here to stop.\n{links}", flush=True)
    if open_browser:
        Thread(target=webbrowser.open, args=[link], daemon=True).start()
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()
