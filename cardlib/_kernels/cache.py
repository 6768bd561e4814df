"""Where the compiled kernels are kept. Asking does not load Numba."""

import hashlib
import os
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path

from llvmlite.binding import get_host_cpu_features, get_host_cpu_name  # type: ignore[import-untyped]
from platformdirs import user_cache_path


@cache
def folder() -> Path:
    """A folder of the user's, as the install may be read-only.

    Numba overlooks edits to a function in another file, so the name is a hash of them all.
    """
    here = Path(__file__).resolve().parent
    sources = [
        path.read_bytes() for path in (*sorted(here.glob("*.py")), here.parent / "chance.py")
    ]
    cpu = os.environ.get("NUMBA_CPU_NAME") or (
        get_host_cpu_name(),
        get_host_cpu_features().flatten(),
    )
    key = repr((sources, str(here), cpu, sys.version, version("numba")))
    root = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("cardlib")
    return Path(root) / f"kernels-{hashlib.sha256(key.encode()).hexdigest()[:16]}"


def marker() -> Path:
    """A file that exists once everything is compiled."""
    return folder() / "compiled"
