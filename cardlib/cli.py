"""The `cardlib` command: copy the notebooks to a folder, and open them."""

import os
import sys
from pathlib import Path

from cardlib.paths import shipped


def lab_command(folder: Path) -> list[str]:
    """JupyterLab on a folder, with no pop-up and no call to the outside world."""
    return [
        *(sys.executable, "-m", "jupyterlab"),
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.app_settings_dir={shipped('data') / 'jupyter'}",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]


def app_command(notebook: Path | None = None) -> list[str]:
    """Voilà on the app: on loopback unless a later `--Voila.ip` says so, and behind a token."""
    notebook = notebook or shipped("notebooks") / "app.ipynb"
    return [
        *(sys.executable, "-m", "voila", str(notebook)),
        "--Voila.ip=127.0.0.1",
        "--Voila.auto_token=True",
        "--VoilaConfiguration.template=cardlib",
    ]


def environment() -> dict[str, str]:
    """This process's variables, with the folder where Voilà finds the app's page."""
    folders = [str(shipped("data") / "jupyter"), os.environ.get("JUPYTER_PATH", "")]
    return {**os.environ, "JUPYTER_PATH": os.pathsep.join(filter(None, folders))}
