"""Buttons that hand the reader a table or a chart as a file."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from cardlib.errors import BadInput
from cardlib.widgets.parts.files import Download, File

if TYPE_CHECKING:
    import pandas as pd

    from cardlib.charts.theme import Chart


def table_download(label: str, name: str, table: Callable[[], pd.DataFrame | None]) -> Download:
    """A CSV file without the table's index, in which nothing runs as a formula."""

    def make() -> File:
        from cardlib.playtests.spreadsheet import csv_bytes

        if (frame := table()) is None:
            raise BadInput("There is no table to download yet.")
        return name, csv_bytes(frame)

    return Download(label, make)


def chart_download(
    label: str, name: str, charts: Callable[[], Chart | Sequence[Chart] | None]
) -> Download:
    """One HTML file, with each chart and its numbers, that opens with no internet."""

    def make() -> File:
        from cardlib.charts.theme import Chart, web_page

        if not (found := charts()):
            raise BadInput("There is no chart to download yet.")
        return name, web_page([found] if isinstance(found, Chart) else found).encode()

    return Download(label, make)
