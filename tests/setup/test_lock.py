import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging import tags
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

from tools.lock import CLASSROOM, ROOT, SITE, TESTS, read

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
LOCKS = {"": [CLASSROOM], "site": [CLASSROOM, SITE], "test": [CLASSROOM, SITE, TESTS]}


def linux(processor):
    kinds = ["1", "2010", "2014", *(f"_2_{glibc}" for glibc in range(5, 29))]
    return "linux", processor, [f"manylinux{kind}_{processor}" for kind in kinds]


def mac(processor):
    return "darwin", processor, list(tags.mac_platforms((13, 0), processor))


COMPUTERS = {
    "Windows, Intel or AMD": ("win32", "AMD64", ["win_amd64"]),
    "Windows, ARM": ("win32", "ARM64", ["win_arm64"]),
    "macOS 13 or later, Apple silicon": mac("arm64"),
    "macOS 13 or later, Intel": mac("x86_64"),
    "Linux, Intel or AMD": linux("x86_64"),
    "Linux, ARM": linux("aarch64"),
}
ROWS = re.findall(
    r"^\| (.+?) \| 3\.(\d+) to 3\.(\d+)", (ROOT / "docs/setup.md").read_text("utf-8"), re.M
)
PROMISED = [
    (name, minor) for name, first, last in ROWS for minor in range(int(first), int(last) + 1)
]


def applying(lines, computer, minor):
    system, processor, _ = COMPUTERS[computer]
    facts = {"sys_platform": system, "os_name": "nt" if system == "win32" else "posix"}
    facts |= {"platform_machine": processor, "python_version": f"3.{minor}"}
    facts |= {"python_full_version": f"3.{minor}.5"}
    return [r for r in map(Requirement, lines) if not r.marker or r.marker.evaluate(facts)]


def pins(extra, computer, minor):
    found = {}
    for pin in applying([line for lock in LOCKS[extra] for line in read(lock)], computer, minor):
        (exact,) = pin.specifier
        assert exact.operator == "=="
        assert found.setdefault(pin.name, exact.version) == exact.version
    return found


def test_the_docs_promise_a_range_of_pythons_for_each_computer():
    assert [name for name, *_ in ROWS] == list(COMPUTERS)


@pytest.mark.parametrize(("computer", "minor"), PROMISED)
def test_the_locks_pin_one_allowed_release_of_every_dependency(computer, minor):
    for extra in LOCKS:
        pinned = pins(extra, computer, minor)
        wanted = PROJECT["dependencies"] + PROJECT["optional-dependencies"].get(extra, [])
        for each in applying(wanted, computer, minor):
            release = pinned.get(canonicalize_name(each.name))
            assert release and release in each.specifier, f"{each}: run python tools/lock.py"


def test_the_locks_name_no_registry_or_path():
    lines = [line for lock in LOCKS["test"] for line in read(lock)]
    assert [line for line in lines if "/" in line or line[0] == "-"] == []


@pytest.fixture(scope="module")
def wheels(tmp_path_factory):
    """The tags of each pin's wheels. This asks the package index about every pin, once."""
    listing = tmp_path_factory.mktemp("wheels") / "pylock.toml"
    command = "uv pip compile --universal --no-deps --python-version=3.11 --quiet --output-file"
    subprocess.run(
        [sys.executable, "-m", *command.split(), listing, *LOCKS["test"]],
        cwd=listing.parent,
        check=True,
    )
    return {
        (package["name"], package["version"]): {
            tag
            for wheel in package.get("wheels", ())
            for tag in parse_wheel_filename(wheel.get("name") or Path(wheel["url"]).name)[3]
        }
        for package in tomllib.loads(listing.read_text())["packages"]
    }


def without_a_wheel(wheels, computer, minor):
    python, platforms = (3, minor), COMPUTERS[computer][2]
    usable = {
        *tags.cpython_tags(python, [f"cp3{minor}"], platforms),
        *tags.compatible_tags(python, f"cp3{minor}", platforms),
    }
    return [pin[0] for pin in pins("test", computer, minor).items() if not wheels[pin] & usable]


@pytest.mark.slow
@pytest.mark.parametrize(("computer", "minor"), PROMISED)
def test_every_pin_has_a_wheel_wherever_the_docs_promise(wheels, computer, minor):
    assert without_a_wheel(wheels, computer, minor) == []


@pytest.mark.slow
def test_a_missing_wheel_would_be_found(wheels):
    assert "numpy" in without_a_wheel(wheels, "Windows, Intel or AMD", 99)
