"""Buttons that move files between the browser and the kernel, in JupyterLab and the app alike."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from cardlib.widgets.parts.notice import explain

File = tuple[str, bytes]


def asset(name: str) -> str:
    """A script or style sheet under widgets/."""
    return (Path(__file__).parents[1] / name).read_text(encoding="utf-8")


def javascript(source: str) -> str:
    """A widget's JavaScript, with the guard that keeps its keys from the notebook."""
    return asset("parts/keys.js") + source


class _FileButton(anywidget.AnyWidget):  # type: ignore[misc]
    _esm = javascript(asset("parts/files.js"))
    label = traitlets.Unicode().tag(sync=True)


class Download(_FileButton):
    """`make()` gives the file's name and bytes when the button is pressed."""

    def __init__(self, label: str, make: Callable[[], File]) -> None:
        super().__init__(label=label)
        self._make = make
        self.on_msg(self._pressed)

    def _pressed(self, *_: object) -> None:
        try:
            name, content = self._make()
            self.send({"name": name}, [content])
        except Exception as error:
            self.send({"problem": explain(error)})


class Upload(_FileButton):
    """`receive` gets the chosen files. Keep `most_bytes` under 9 MB: near 10, the socket drops."""

    accept = traitlets.Unicode().tag(sync=True)
    most_bytes = traitlets.Int().tag(sync=True)
    multiple = traitlets.Bool().tag(sync=True)

    def __init__(
        self,
        label: str,
        receive: Callable[[list[File]], object],
        accept: str = "",
        most_bytes: int = 5_000_000,
        multiple: bool = False,
    ) -> None:
        super().__init__(label=label, accept=accept, most_bytes=most_bytes, multiple=multiple)
        self._receive = receive
        self.on_msg(self._chosen)

    def _chosen(self, _: object, message: dict[str, Any], buffers: list[bytes]) -> None:
        try:
            self._receive(list(zip(message["names"], map(bytes, buffers), strict=True)))
            self.send({})
        except Exception as error:
            self.send({"problem": explain(error)})
