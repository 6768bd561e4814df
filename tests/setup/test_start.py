"""start.py with real venv and pip, in a toy project whose packages are local wheels."""

import json
import os
import shutil
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import start

ROOT = Path(start.__file__).parent
pytestmark = pytest.mark.slow

TOY_FILES = {
    "binder/requirements.txt": "deck==1\n",
    "tools/site-requirements.txt": "lite==1\n",
    "tests/requirements.txt": "pytest==1\n",
    "pyproject.toml": '[project]\ndependencies = ["deck>=1", "numba>=0.60"]\n',
    "cardlib/bots/engines.py": "def compile_ahead(): print('compiled')\n",
    "cardlib/cli.py": (
        "import deck\ndef open_checkout(words): print('opened', deck.RELEASE, words)\n"
    ),
}


def make_wheel(folder, name, release, code, file=None):
    with zipfile.ZipFile(folder / f"{name}-{release}-py3-none-any.whl", "w") as wheel:
        info = f"{name}-{release}.dist-info"
        wheel.writestr(file or f"{name}.py", code)
        wheel.writestr(
            f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {release}"
        )
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr(f"{info}/RECORD", f"{name}.py,,\n{info}/METADATA,,\n{info}/WHEEL,,")


class Toy:
    def __init__(self, folder, wheels):
        self.folder, self.wheels = folder, wheels

    def start(self, *words, online=True):
        pip = {"PIP_CONFIG_FILE": os.devnull, "PIP_RETRIES": "1", "no_proxy": "127.0.0.1"}
        with socket.socket() as deaf:  # it never listens, so it stands for a network that is down
            deaf.bind(("127.0.0.1", 0))
            down = {"PIP_INDEX_URL": f"http://127.0.0.1:{deaf.getsockname()[1]}"}
            pip |= {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(self.wheels)} if online else down
            return subprocess.run(
                [sys.executable, self.folder / "start.py", *words],
                env={name: text for name, text in os.environ.items() if name[:4] != "PIP_"} | pip,
                cwd=self.folder.parent,
                capture_output=True,
                text=True,
                timeout=300,
            )

    def find(self, name):
        return next((self.folder / ".venv").rglob(name))


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    toy = Toy(tmp_path_factory.mktemp("built") / "game", tmp_path_factory.mktemp("wheels"))
    for name, text in (TOY_FILES | {"cardlib/__init__.py": ""}).items():
        (toy.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (toy.folder / name).write_text(text)
    shutil.copy(ROOT / "start.py", toy.folder)
    for release in (1, 2):
        make_wheel(toy.wheels, "deck", release, f"RELEASE = {release}")
    make_wheel(toy.wheels, "pytest", 1, "import sys; print('tested', sys.argv[1:]); sys.exit(3)")
    make_wheel(toy.wheels, "lite", 1, "")
    make_wheel(toy.wheels, "lite", 2, "", file="long" * 70 + ".py")
    toy.first = toy.start("--port", "9000")
    return toy


@pytest.fixture
def toy(built, tmp_path):
    """A built project, moved to a folder with an awkward name."""
    folder = shutil.copytree(built.folder, tmp_path / "Période 3 (李)", symlinks=True)
    return Toy(folder, built.wheels)


def test_the_first_start_shows_its_progress_then_opens_with_the_arguments(built):
    steps = ["Making", "Installing", "deck-1", "compiled", "opened 1 ['--port', '9000']"]
    places = [built.first.stdout.index(step) for step in steps]
    assert places == sorted(places)
    assert built.first.returncode == 0


def test_a_second_start_needs_no_network_even_after_a_move(toy):
    again = toy.start("app", online=False)
    assert "opened 1 ['app']" in again.stdout
    assert "Installing" not in again.stdout
    python = toy.folder / start.PYTHON.relative_to(ROOT)
    where = "import cardlib; print(ascii(cardlib.__file__))"
    found = subprocess.check_output([python, "-I", "-c", where], text=True)
    assert found.strip() == ascii(str(toy.folder / "cardlib" / "__init__.py"))


def test_a_build_that_fails_says_so_and_the_next_start_mends_it(toy):
    toy.find("deck.py").unlink()
    failed = toy.start(online=False)
    assert failed.returncode == 1
    assert "damaged" in failed.stdout
    assert "internet" in failed.stderr.partition("Set-up stopped.")[2]
    assert "other releases" not in failed.stdout
    assert "Traceback" not in failed.stderr
    assert "opened 1" in toy.start().stdout


@pytest.mark.parametrize("damage", ["receipt", "python"])
def test_damage_is_noticed(toy, damage, monkeypatch):
    for name in ("VENV", "PYTHON", "RECEIPT"):
        monkeypatch.setattr(start, name, toy.folder / getattr(start, name).relative_to(ROOT))
    assert list(start.installed_locks()) == [start.CLASSROOM]
    if damage == "receipt":
        start.RECEIPT.write_text(start.RECEIPT.read_text()[:20])
    else:
        start.PYTHON.unlink()
    assert start.installed_locks() is None


def test_a_new_lock_is_installed_when_it_can_be_and_never_blocks_a_lesson(toy):
    (toy.folder / start.CLASSROOM).write_text("deck==2\n")
    offline = toy.start(online=False).stdout
    assert "Carrying on with the packages already here" in offline
    assert "opened 1" in offline
    assert "opened 2" in toy.start().stdout


def test_pins_that_this_python_lacks_give_way_to_other_releases(toy):
    (toy.folder / start.CLASSROOM).write_text("deck==9\n")
    toy.find(start.RECEIPT.name).unlink()
    said = toy.start().stdout
    assert "Carrying on without numba" in said
    assert "opened 2" in said


def test_the_tests_add_their_packages_and_pass_on_their_exit_code(toy):
    tested = toy.start("test", "-x")
    assert "tested ['--nbval', '-x']" in tested.stdout
    assert tested.returncode == 3
    receipt = json.loads(toy.find(start.RECEIPT.name).read_text())
    assert list(receipt["locks"]) == [start.CLASSROOM, start.SITE, start.TESTS]


def test_the_site_adds_its_packages_and_compiles_nothing(toy):
    said = toy.start("site", "--build-only").stdout
    assert "lite-1" in said
    assert "compiled" not in said
    assert "opened 1 ['site', '--build-only']" in said


@pytest.mark.parametrize(("pin", "cause"), [("lite==9", "lite==9"), ("lite==2", "name too long")])
def test_a_failure_shows_pips_own_reason_and_then_stops(toy, pin, cause):
    (toy.folder / start.SITE).write_text(pin)
    failed = toy.start("site")
    from_pip, stopped, _ = failed.stderr.partition("Set-up stopped.")
    assert cause in from_pip and stopped and failed.returncode == 1


def test_a_mistyped_command_or_an_old_python_gets_one_sentence(monkeypatch):
    with pytest.raises(SystemExit, match="no command 'tset'"):
        start.main(["tset"])
    monkeypatch.setattr(sys, "version_info", (3, 10))
    with pytest.raises(SystemExit, match=r"needs Python 3\.11"):
        start.main([])
