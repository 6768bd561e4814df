"""The tab that saves the game, and opens files, share codes and examples."""

from collections.abc import Callable

import ipywidgets

from cardlib.errors import BadInput
from cardlib.games.state import State
from cardlib.saves.codes import MOST_BYTES
from cardlib.saves.files import example_files, saved_text
from cardlib.widgets.parts.files import Download, File, Upload
from cardlib.widgets.parts.notice import Notice
from cardlib.widgets.table.felt import Felt
from cardlib.widgets.table.panel import Panel


class SavePanel(Panel):
    def __init__(self, go_to: Callable[[State], None], felt: Felt) -> None:
        super().__init__(go_to)
        self._felt, self._notice = felt, Notice()
        self._code = ipywidgets.Textarea(description="Code", placeholder="Paste a share code here")
        names = [(name.replace("-", " "), path) for name, path in example_files().items()]
        self._example = ipywidgets.Dropdown(description="Example", options=names)
        self.children = [
            ipywidgets.HTML("A saved file, like a share code, <b>reveals every hand</b>."),
            Download("Save to a file", self._file),
            Upload("Open a saved file", self._received, ".json,.txt", MOST_BYTES),
            self._code,
            self._opener("Open this code", self._pasted),
            self._notice,
            self._example,
            self._opener("Open this example", lambda: self._example.value.read_bytes()),
        ]

    def _opener(self, label: str, content: Callable[[], str | bytes]) -> ipywidgets.Button:
        return self._notice.button(label, lambda: self._felt.load(content()))

    def _pasted(self) -> str:
        if not self._code.value.strip():
            raise BadInput("Paste a share code into the box first.")
        return str(self._code.value)

    def _received(self, files: list[File]) -> None:
        self._felt.load(files[0][1])

    def _file(self) -> File:
        state = self._felt.sitting.timeline.line[-1]
        return f"{state.game.short_name}-turn-{state.turns}.json", saved_text(state).encode()
