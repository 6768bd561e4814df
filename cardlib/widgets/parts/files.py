"""Buttons that move files between the browser and the kernel, in JupyterLab and the app alike."""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from cardlib.widgets.parts.look import asset, javascript
from cardlib.widgets.parts.notice import explain

File = tuple[str, bytes]


class _FileButton(anywidget.AnyWidget):  # type: ignore[misc]
    _esm = javascript(asset("parts/files.js"), controls=True)
    label = traitlets.Unicode().tag(sync=True)
    look = traitlets.Unicode().tag(sync=True)


class Download(_FileButton):
    """`make()` gives the file's name and bytes when the button is pressed."""

    def __init__(self, label: str, make: Callable[[], File], look: str = "") -> None:
        super().__init__(label=label, look=look)
        self.make = make
        self.on_msg(self._pressed)

    def _pressed(self, *_: object) -> None:
        try:
            name, content = self.make()
            self.send({"name": name}, [content])
        except Exception as error:
            self.send({"problem": explain(error)})


class Print(_FileButton):
    """`page()` gives the HTML to print when the button is pressed."""

    def __init__(self, label: str, page: Callable[[], str]) -> None:
        super().__init__(label=label)
        self.page = page
        self.on_msg(self._pressed)

    def _pressed(self, *_: object) -> None:
        try:
            self.send({"page": self.page()})
        except Exception as error:
            self.send({"problem": explain(error)})


class Upload(_FileButton):
    """`receive` gets the chosen files, but for any over `most_bytes` or unreadable.

    Those are named under the button, or else given to `refuse` as a name and a sentence. A button
    for `multiple` files also takes those dropped on a widget around it of the class cardlib-drops.
    """

    accept = traitlets.Unicode().tag(sync=True)
    most_bytes = traitlets.Int().tag(sync=True)
    most_in_all = traitlets.Int(100_000_000).tag(sync=True)
    multiple = traitlets.Bool().tag(sync=True)

    def __init__(
        self,
        label: str,
        receive: Callable[[list[File]], object],
        accept: str = "",
        most_bytes: int = 5_000_000,
        multiple: bool = False,
        refuse: Callable[[str, str], object] | None = None,
        look: str = "",
    ) -> None:
        super().__init__(
            label=label, accept=accept, most_bytes=most_bytes, multiple=multiple, look=look
        )
        self.receive, self._refuse = receive, refuse
        self._arrived: list[tuple[str, bytearray]] = []
        self.on_msg(self._heard)

    def _heard(self, _: object, message: dict[str, Any], buffers: list[bytes]) -> None:
        if "refused" in message:
            self._hand_over(message["refused"])
            return
        if message["start"] == 0:
            self._arrived.append((message["name"], bytearray()))
        self._arrived[-1][1].extend(b"".join(buffers))

    def _hand_over(self, refused: list[list[str]]) -> None:
        files, self._arrived = [(name, bytes(content)) for name, content in self._arrived], []
        problems = []
        try:
            for name, sentence in refused:
                if self._refuse:
                    self._refuse(name, sentence)
                else:
                    problems.append(sentence)
            if files:
                self.receive(files)
        except Exception as error:
            problems.append(explain(error))
        self.send({"problem": " ".join(problems)})
