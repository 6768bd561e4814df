"""Runs in the browser, as JupyterLite's kernel starts. web/python.mjs calls it."""

import json
import sys
from collections.abc import Callable
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any


def carry_none_as_null() -> None:
    """Make widgets' messages JSON, as they are under any other kernel.

    JupyterLite drops a None on its way to the page, and a null comes back as Pyodide's `jsnull`.
    """
    null = import_module("pyodide.ffi").jsnull
    comm = import_module("pyodide_kernel.comm").Comm
    publish, handle = comm.publish_msg, comm.handle_msg

    def with_nulls(value: object) -> object:
        if isinstance(value, dict):
            return {key: with_nulls(each) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return [with_nulls(each) for each in value]
        return null if value is None else value

    def publish_msg(self: object, kind: str, data: object = None, **rest: Any) -> None:
        publish(self, kind, with_nulls(data or {}), **rest)

    def handle_msg(self: object, message: dict[str, Any]) -> None:
        handle(self, message | {"content": json.loads(json.dumps(message["content"]))})

    comm.publish_msg, comm.handle_msg = publish_msg, handle_msg


def import_late(unpack: Callable[[str], bool]) -> None:
    """Before an import fails, ask `unpack` whether it has that module's wheel."""

    class LatePackages:
        def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
            if not unpack(name):
                return None
            invalidate_caches()
            return PathFinder.find_spec(name)

    sys.meta_path.append(LatePackages())
