"""Buttons that hand the reader a table or a chart as a file."""

from collections.abc import Callable

import pandas as pd

from cardlib.charts.theme import CONFIG, Chart, data_table
from cardlib.errors import BadInput
from cardlib.playtests.spreadsheet import csv_bytes
from cardlib.widgets.parts.files import Download, File


def table_download(label: str, name: str, table: Callable[[], pd.DataFrame | None]) -> Download:
    """A CSV file without the table's index, in which nothing runs as a formula."""

    def make() -> File:
        if (frame := table()) is None:
            raise BadInput("There is no table to download yet.")
        return name, csv_bytes(frame)

    return Download(label, make)


def chart_download(label: str, name: str, chart: Callable[[], Chart | None]) -> Download:
    """One HTML file, with the chart and its numbers, that opens with no internet."""

    def make() -> File:
        if (figure := chart()) is None:
            raise BadInput("There is no chart to download yet.")
        page = figure.to_html(config=CONFIG, default_height=figure.layout.height)
        start, _, end = page.rpartition("</body>")
        return name, f"{start}{data_table(figure)}</body>{end}".encode()

    return Download(label, make)
