"""Python for the browser: the files of Pyodide that the site needs, and no others."""

import hashlib
import json
from collections.abc import Iterable
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from packaging.utils import canonicalize_name

from cardlib.errors import BadInput

KERNEL = "@jupyterlite/pyodide-kernel-extension"
VERSION = "314.0.8"  # the one that the kernel is made for
OFFICIAL = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
LOCK = "pyodide-lock.json"
# The lock gives each package's SHA-256, but not the interpreter's.
INTERPRETER = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
Packages = dict[str, dict[str, Any]]  # a lock's entries, by name


def fetch_pyodide(source: str, wanted: Iterable[str], folder: Path) -> dict[str, Any]:
    """Copy the interpreter and those packages from a folder or URL. Gives a lock of just them."""
    is_url = source.startswith(("https://", "http://"))
    base = source.rstrip("/") if is_url else Path(source).expanduser().resolve().as_uri()
    try:
        lock: dict[str, Any] = json.loads(_read(f"{base}/{LOCK}"))
        packages = with_dependencies(wanted, lock["packages"])
    except json.JSONDecodeError:
        raise BadInput(f"{base}/{LOCK} is not Pyodide's list of packages.") from None
    except KeyError as missing:
        raise BadInput(f"The Pyodide at {source} has no {missing}.") from None
    folder.mkdir(parents=True)
    hashes = INTERPRETER | {each["file_name"]: each["sha256"] for each in packages.values()}
    for name, expected in hashes.items():
        data = _read(f"{base}/{name}")
        if hashlib.sha256(data).hexdigest() != expected:
            raise BadInput(
                f"{base}/{name} has the wrong hash: it is damaged, or not from Pyodide {VERSION}."
            )
        (folder / Path(name).name).write_bytes(data)
    return lock | {"packages": packages}


def with_dependencies(names: Iterable[str], packages: Packages) -> Packages:
    found: Packages = {}
    waiting = list(names)
    while waiting:
        if (name := canonicalize_name(waiting.pop())) not in found:
            found[name] = packages[name]
            waiting += found[name]["depends"]
    return found


def _read(url: str) -> bytes:
    try:
        with urlopen(url, timeout=60) as answer:
            return bytes(answer.read())
    except (OSError, HTTPException) as error:
        raise BadInput(f"Could not fetch {url} ({getattr(error, 'reason', error)}).") from None
