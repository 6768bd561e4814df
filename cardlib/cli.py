"""The `cardlib` command: copy the notebooks to a folder and open them, or serve the app."""

import argparse
import os
import re
import sys
import webbrowser
from itertools import takewhile
from pathlib import Path
from threading import Thread
from urllib.parse import quote

from cardlib.errors import counted
from cardlib.paths import shipped

FIRST_NOTEBOOK = "00-start-here.ipynb"
_ANSWERS = ("teacher", "docs/teaching.md")


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    if arguments[:1] == ["app"]:
        return serve_app(arguments[1:])
    parser = argparse.ArgumentParser(
        prog="cardlib",
        description="Copy cardlib's notebooks to a folder, and open them in JupyterLab. "
        "A file that is already there is never changed.",
        epilog="Other options go to JupyterLab. `cardlib app` serves the games with no code shown.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "folder", nargs="?", default="card-notebooks", type=Path, help="default: %(default)s"
    )
    parser.add_argument("--teacher", action="store_true", help="add the copies with answers")
    parser.add_argument("--copy-only", action="store_true", help="do not open JupyterLab")
    # The folder comes before Jupyter's options, or the 9000 of `--port 9000` would be taken for it.
    flags = ("--teacher", "--copy-only", "--help", "-h")
    ours = list(takewhile(lambda word: word in flags or not word.startswith("-"), arguments))
    rest = arguments[len(ours) :]
    options = parser.parse_args(ours + [word for word in rest if word in flags])
    folder = options.folder.expanduser().resolve()
    try:
        copied, kept = copy_notebooks(folder, teacher=options.teacher)
    except OSError as error:
        sys.exit(f"Cannot copy the notebooks to {folder}: {error.strerror}. Name another folder.")
    print(f"Copied {counted(copied, 'file')} to {folder}; left {kept} already there unchanged.")
    if not options.copy_only:
        open_lab(folder, FIRST_NOTEBOOK, [word for word in rest if word not in flags])


def copy_notebooks(folder: Path, teacher: bool = False) -> tuple[int, int]:
    """Add the files that `folder` lacks. Gives how many were copied, and how many were there."""
    notebooks, docs, copied, kept = shipped("notebooks"), shipped("docs"), 0, 0
    files = {file.relative_to(notebooks): file for file in notebooks.rglob("*")}
    files |= {file.relative_to(docs.parent): file for file in docs.iterdir()}
    for name, file in sorted(files.items()):
        hidden = any(part.startswith((".", "__")) for part in name.parts)
        if hidden or file.is_dir() or (not teacher and any(map(name.is_relative_to, _ANSWERS))):
            continue
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        try:
            with (folder / name).open("xb") as copy:
                copy.write(file.read_bytes())
            copied += 1
        except FileExistsError:
            kept += 1
    return copied, kept


def open_checkout(arguments: list[str]) -> None:
    """What start.py calls: in a checkout, the notebooks open where they are."""
    if arguments[:1] == ["app"]:
        serve_app(arguments[1:])
    else:
        open_lab(shipped("notebooks").parent, f"notebooks/{FIRST_NOTEBOOK}", arguments)


def open_lab(folder: Path, notebook: str, arguments: list[str]) -> None:
    """JupyterLab with no pop-up, and no call to the outside world."""
    from jupyterlab.labapp import LabApp

    settings = {
        "ServerApp.root_dir": folder,
        "ServerApp.allow_root": True,
        # A sandboxed browser, such as Ubuntu's Firefox, may not read the redirecting file.
        "ServerApp.use_redirect_file": False,
        "LabApp.default_url": f"/lab/tree/{quote(notebook)}",
        "LabApp.app_settings_dir": shipped("data") / "jupyter",
        "LabApp.news_url": None,
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "LabApp.extension_manager": "readonly",
    }
    named = [word for word in arguments[:1] if not word.startswith("-")]
    if named or any(word.startswith("--notebook-dir") for word in arguments):
        del settings["ServerApp.root_dir"], settings["LabApp.default_url"]
    LabApp.launch_instance(_with_defaults(arguments, settings))


def serve_app(arguments: list[str], notebook: Path | None = None) -> None:
    """Voilà, always behind a token, and on loopback unless `--ip` says otherwise."""
    from voila.app import Voila

    class App(Voila):  # type: ignore[misc]
        def listen(self) -> None:
            if not self.identity_provider.token:
                sys.exit("The app is not served without a token: leave --token out, or give one.")
            super().listen()

        def launch_browser(self) -> None:
            # Voilà's own leaves the token out, and lands on a page that asks for it.
            host = "127.0.0.1" if self.ip in ("", "0.0.0.0") else self.ip
            address = f"http://{host}:{self.port}{self.base_url}"
            link = f"{address}?token={quote(self.identity_provider.token)}"
            Thread(target=webbrowser.open, args=[link], daemon=True).start()

    folders = [str(shipped("data") / "jupyter"), os.environ.get("JUPYTER_PATH", "")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, folders))
    arguments = [re.sub(r"^--ip\b", "--Voila.ip", word) for word in arguments]
    settings = {
        "Voila.ip": "127.0.0.1",
        "Voila.auto_token": True,
        "VoilaConfiguration.template": "cardlib",
        # A laptop that is shut without closing its page would keep a kernel for ever.
        "MappingKernelManager.cull_idle_timeout": 3600,
    }
    notebook = notebook or shipped("notebooks") / "app.ipynb"
    App.launch_instance([str(notebook), *_with_defaults(arguments, settings)])


def _with_defaults(arguments: list[str], settings: dict[str, object]) -> list[str]:
    """Jupyter refuses an option given twice, so leave out any that the user has set."""
    given = {word.split("=")[0] for word in arguments}
    ours = [f"--{name}={value}" for name, value in settings.items() if f"--{name}" not in given]
    return [*arguments, *ours]


if __name__ == "__main__":
    main()
