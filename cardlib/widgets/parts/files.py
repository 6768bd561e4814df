"""Buttons that move files between the browser and the kernel, in JupyterLab and the app alike."""

from collections.abc import Callable, Sequence
from typing import Any

import traitlets

from cardlib.csv_text import csv_bytes
from cardlib.errors import BadInput
from cardlib.widgets.parts.look import Message, Scripted, asset, javascript
from cardlib.widgets.parts.notice import explain

File = tuple[str, bytes]


class _FileButton(Scripted):
    _esm = javascript(asset("parts/files.js"))
    label = traitlets.Unicode().tag(sync=True)
    look = traitlets.Unicode().tag(sync=True)


class Download(_FileButton):
    """`make()` gives the file's name and bytes when the button is pressed."""

    def __init__(self, label: str, make: Callable[[], File | str], look: str = "") -> None:
        super().__init__(label=label, look=look)
        self.make = make

    def hear(self, message: Message) -> None:
        try:
            self._hand_over(self.make())
        except Exception as error:
            self.send({"problem": explain(error)})

    def _hand_over(self, made: Any) -> None:
        name, content = made
        self.send({"name": name}, [content])


class Print(Download):
    """`make()` gives the HTML to print when the button is pressed."""

    def _hand_over(self, made: Any) -> None:
        self.send({"page": made})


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

    def _heard(self, _: object, message: Message, buffers: list[bytes]) -> None:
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


def table_download(label: str, name: str, table: Callable[[], Any]) -> Download:
    """A DataFrame as a CSV file, without its index, in which nothing runs as a formula."""

    return Download(label, lambda: (name, csv_bytes(table())))


def chart_download(label: str, name: str, charts: Callable[[], Sequence[Any]]) -> Download:
    """One HTML file, with each chart and its numbers, that opens with no internet."""

    def make() -> File:
        from cardlib.charts.theme import web_page

        if not (found := charts()):
            raise BadInput("There is no chart to download yet.")
        return name, web_page(found).encode()

    return Download(label, make)
