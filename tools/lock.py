"""Pin every dependency, for all platforms and for Python 3.11 onward.

python tools/lock.py              # after editing pyproject.toml: keeps the pins that still fit
python tools/lock.py --upgrade    # moves to the newest releases
"""

import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CLASSROOM = ROOT / "binder" / "requirements.txt"
SITE = ROOT / "tools" / "site-requirements.txt"
TESTS = ROOT / "tests" / "requirements.txt"

_INTEL_MAC = "sys_platform == 'darwin' and platform_machine == 'x86_64'"
_ARM_WINDOWS = "sys_platform == 'win32' and platform_machine == 'ARM64'"
_NOT_INTEL_MAC = "sys_platform != 'darwin' or platform_machine != 'x86_64'"
_NOT_ARM_WINDOWS = "sys_platform != 'win32' or platform_machine != 'ARM64'"
# Where no one release has wheels for every computer. Naming both sides makes uv pin one for each.
_LIMITS = f"""
numba<0.63; {_INTEL_MAC}
numba>=0.63; {_NOT_INTEL_MAC}
argon2-cffi-bindings<26; {_INTEL_MAC}
argon2-cffi-bindings>=26; {_NOT_INTEL_MAC}
nbconvert<7.18; ({_INTEL_MAC}) or ({_ARM_WINDOWS})
nbconvert>=7.18; ({_NOT_INTEL_MAC}) and ({_NOT_ARM_WINDOWS})
numpy<2.5; python_version < '3.15'
numpy>=2.5; python_version >= '3.15'
"""


def requirements(extra: str) -> str:
    """The locks are never used in a browser, so they are spared its marker on half their lines."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = project["dependencies"] + project["optional-dependencies"].get(extra, [])
    return "\n".join(wanted).replace("sys_platform != 'emscripten'", "python_version >= '3'")


def resolve(extra: str, known: list[str], *options: str) -> list[str]:
    """uv keeps what it finds in its output file, so `known` pins stay where they can."""
    with tempfile.TemporaryDirectory() as folder:
        files = {"wanted.in": requirements(extra), "limits.txt": _LIMITS}
        for name, text in (files | {"pins.txt": "\n".join(known)}).items():
            Path(folder, name).write_text(text)
        command = "uv pip compile wanted.in --universal --python-version=3.11 --quiet --no-header"
        command += " --no-annotate --constraint=limits.txt --output-file=pins.txt"
        subprocess.run([sys.executable, "-m", *command.split(), *options], cwd=folder, check=True)
        return Path(folder, "pins.txt").read_text().splitlines()


def read(lock: Path) -> list[str]:
    lines = lock.read_text().splitlines() if lock.exists() else []
    return [line for line in lines if not line.startswith("#")]


def write(lock: Path, purpose: str, pins: list[str]) -> None:
    lock.write_text("\n".join([f"# {purpose} Written by tools/lock.py.", *pins, ""]), newline="\n")


if __name__ == "__main__":
    everything = resolve("test", read(CLASSROOM) + read(SITE) + read(TESTS), *sys.argv[1:])
    classroom, site = resolve("", everything), resolve("site", everything)
    write(CLASSROOM, "The classroom set-up, for start.py and Binder alike.", classroom)
    write(SITE, "What building the site adds.", [pin for pin in site if pin not in classroom])
    write(TESTS, "What the tests add to both.", [pin for pin in everything if pin not in site])
