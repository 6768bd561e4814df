"""Set cardlib up, once, and open it. This needs nothing but Python 3.11 or later.

python start.py         JupyterLab, on the first notebook
python start.py app     the games, the lessons and the lab, with no code in sight
python start.py site    build the static site in site/, and offer it on this computer
python start.py test    the tests; add -m "not slow" for the quick ones
python start.py setup   only build the environment, for a lesson with no internet

Further arguments go to JupyterLab, Voila or pytest: python start.py --port 9000
"""

from __future__ import annotations

import ast
import hashlib
import json
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
RECEIPT = VENV / "cardlib-receipt.json"  # written last, so an interrupted build has none
CLASSROOM = "binder/requirements.txt"
SITE = "tools/site-requirements.txt"
TESTS = "tests/requirements.txt"
LOCKS = {"site": [CLASSROOM, SITE], "test": [CLASSROOM, SITE, TESTS]}

ADVICE = (
    "pip's reason is above: set-up needs the internet, 2 GB of free disk, and a folder of your own "
    "with a short path (see docs/setup.md)."
)

_FIND_PACKAGES = "import sysconfig; print(ascii(sysconfig.get_path('purelib')))"
_COMPILE = "from cardlib.bots.engines import compile_ahead; compile_ahead()"
_OPEN = "import sys; from cardlib import cli; cli.open_checkout(sys.argv[1:])"


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"cardlib needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    first = arguments[0] if arguments else ""
    if first in ("-h", "--help"):
        say(__doc__)
        return 0
    if first not in ("", "app", "setup", *LOCKS) and not (first[0] == "-" or Path(first).exists()):
        sys.exit(f"start.py has no command {first!r}: use app, site, test, setup, or nothing.")
    if not (ROOT / CLASSROOM).is_file():
        sys.exit("start.py needs the rest of its folder. If that is a ZIP file, unpack it first.")
    prepare(LOCKS.get(first, [CLASSROOM]))
    if first == "site":
        return hand_over("-c", _OPEN, *arguments)
    if run("-c", _COMPILE) != 0:
        say("The fast engine did not compile. Carrying on: games and odds do not need it.")
    if first == "setup":
        say("Ready. From now on, python start.py needs no internet.")
        return 0
    if first == "test":
        os.chdir(ROOT)
        return hand_over("-m", "pytest", "--nbval", *arguments[1:])
    say("Starting. Leave this window open; press Ctrl+C here to stop.")
    return hand_over("-c", _OPEN, *arguments)


def prepare(locks: list[str]) -> None:
    """Leave a working environment in .venv. With one already there, use no network."""
    installed = installed_locks()
    if installed is None:
        create()
        installed = {}
    for lock in locks:
        digest = hashlib.sha256((ROOT / lock).read_bytes()).hexdigest()
        if installed.get(lock) == digest:
            continue
        say(f"Installing the packages in {lock}. This happens once, and takes a few minutes ...")
        complaint = pip("--only-binary=:all:", "--no-deps", "--requirement", str(ROOT / lock))
        if lacks_a_release(complaint) and not installed and TESTS not in locks:
            complaint = install_other_releases()
        if not complaint:
            installed[lock] = digest
            contents = {"locks": installed, "packages": sorted(os.listdir(packages_folder()))}
            RECEIPT.write_text(json.dumps(contents))
        elif lock in installed and installed_locks():
            say(f"{ADVICE}\nCarrying on with the packages already here.")
        else:
            sys.exit(f"\nSet-up stopped. {ADVICE}\nRun the same command again to carry on.")
    # A relative path, so that the folder can be moved or renamed.
    packages = packages_folder()
    write_if_changed(packages / "cardlib-checkout.pth", os.path.relpath(ROOT, packages) + "\n")


def installed_locks() -> dict[str, str] | None:
    """What the receipt lists; None if the environment is absent, half-built or damaged."""
    try:
        receipt: dict[str, Any] = json.loads(RECEIPT.read_text())
        present = set(os.listdir(packages_folder()))
        # An upgrade by hand renames a package's .dist-info, and is no damage.
        needed = {name for name in receipt["packages"] if name.removesuffix(".py").isidentifier()}
        return dict(receipt["locks"]) if needed - {"__pycache__"} <= present else None
    except (OSError, ValueError, KeyError, subprocess.CalledProcessError):
        return None


def create() -> None:
    if VENV.exists():
        say("The environment in .venv is unfinished or damaged, so it will be built again.")
    say("Making a private Python environment in .venv ...")
    try:
        venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
    except OSError as error:
        sys.exit(f"Cannot write in {ROOT} ({error.strerror}). Copy it to a folder of your own.")
    except (subprocess.CalledProcessError, SystemExit) as error:
        shutil.rmtree(VENV, ignore_errors=True)
        print(os.fsdecode(getattr(error, "output", None) or ""), file=sys.stderr)
        sys.exit("Python could not make an environment. On Debian or Ubuntu, install python3-venv.")


def lacks_a_release(complaint: str) -> bool:
    """Did pip reach the index, and find a pinned release not built for this computer?"""
    return "No matching distribution" in complaint and "Retry(total=0" not in complaint


def install_other_releases() -> str:
    import tomllib  # here, so that an old Python gets as far as being told so

    say("Trying other releases, as the pinned ones are not all built for this computer.")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    # Numba is often the last to be built for a new Python or processor, and only adds speed.
    numba = [each for each in project["dependencies"] if each.startswith("numba")]
    complaint = pip("--prefer-binary", *(e for e in project["dependencies"] if e not in numba))
    if not complaint and pip("--only-binary=:all:", *numba):
        say("Carrying on without numba, so simulations will be slow.")
    return complaint


def pip(*arguments: str) -> str:
    """Run `pip install`, showing its output. Returns its errors if it failed, or else ""."""
    command = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", *arguments]
    said = ""
    with subprocess.Popen(
        command, env=environment(), stderr=subprocess.PIPE, text=True, errors="replace"
    ) as running:
        for line in running.stderr or ():
            print(line, end="", file=sys.stderr, flush=True)
            said += line
    return f"{said}\npip gave up." if running.returncode else ""


def packages_folder() -> Path:
    answer = subprocess.check_output(
        [PYTHON, "-I", "-c", _FIND_PACKAGES], text=True, stderr=subprocess.DEVNULL
    )
    return Path(ast.literal_eval(answer))


def write_if_changed(path: Path, text: str) -> None:
    """So that a set-up made by a technician starts from a folder that students cannot write to."""
    if not path.is_file() or path.read_text() != text:
        path.write_text(text)


def environment() -> dict[str, str]:
    """As if .venv were activated, with no other Python's packages or kernels in the way."""
    kept = {name: value for name, value in os.environ.items() if name != "PYTHONHOME"}
    return kept | {
        "PATH": os.pathsep.join([str(PYTHON.parent), os.environ.get("PATH", os.defpath)]),
        "PYTHONPATH": str(ROOT),
        "VIRTUAL_ENV": str(VENV),
        "JUPYTER_PREFER_ENV_PATH": "1",
        "PIP_USER": "0",
    }


def run(*arguments: str) -> int:
    return subprocess.call([PYTHON, *arguments], env=environment())


def hand_over(*arguments: str) -> int:
    """From here on, Ctrl+C is the other program's to answer."""
    if os.name != "nt":
        os.execve(PYTHON, [str(PYTHON), *arguments], environment())
    signal.signal(signal.SIGINT, lambda *_: None)
    return run(*arguments)


def say(words: str) -> None:
    print(f"\n{words}", flush=True)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run the same command to carry on.")
