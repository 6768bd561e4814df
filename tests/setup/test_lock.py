import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tools.lock import CLASSROOM, TESTS, read

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
MACHINES = {
    "Linux": ("linux", "posix", "x86_64"),
    "Apple silicon": ("darwin", "posix", "arm64"),
    "Intel Mac": ("darwin", "posix", "x86_64"),
    "Windows": ("win32", "nt", "AMD64"),
}


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14"])
@pytest.mark.parametrize("machine", MACHINES)
@pytest.mark.parametrize("testing", [False, True])
def test_the_lock_pins_one_allowed_release_of_every_dependency(python, machine, testing):
    facts = dict(
        zip(("sys_platform", "os_name", "platform_machine"), MACHINES[machine], strict=True)
    )
    facts |= {"python_version": python, "python_full_version": f"{python}.0"}

    def applying(lines):
        return [r for r in map(Requirement, lines) if not r.marker or r.marker.evaluate(facts)]

    pins = {}
    for pin in applying(read(CLASSROOM) + (read(TESTS) if testing else [])):
        (exact,) = pin.specifier
        assert exact.operator == "=="
        assert pins.setdefault(pin.name, exact.version) == exact.version
    extra = PROJECT["optional-dependencies"]["test"] if testing else []
    for wanted in applying(PROJECT["dependencies"] + extra):
        release = pins.get(canonicalize_name(wanted.name))
        assert release and release in wanted.specifier, f"{wanted}: run python tools/lock.py"


def test_the_lock_names_no_registry_or_path():
    assert [line for line in read(CLASSROOM) + read(TESTS) if "/" in line or line[0] == "-"] == []
