"""Run the quick tests on the newest releases that pyproject.toml allows, as an install would pick.

python tools/newest.py    # needs uv; further arguments go to pytest
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
UV = [sys.executable, "-m", "uv", "--quiet"]


def main(arguments: list[str]) -> int:
    with tempfile.TemporaryDirectory() as folder:
        python = Path(folder, "Scripts/python.exe" if os.name == "nt" else "bin/python")
        wanted = ["--upgrade", "--requirement", "pyproject.toml", "--extra", "test"]
        subprocess.run([*UV, "venv", "--python", sys.executable, folder], check=True)
        subprocess.run([*UV, "pip", "install", "--python", python, *wanted], cwd=ROOT, check=True)
        variables = os.environ | {"PYTHONPATH": str(ROOT)}
        tests = [python, "-m", "pytest", "-m", "not slow", *arguments]
        return subprocess.call(tests, cwd=ROOT, env=variables)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
