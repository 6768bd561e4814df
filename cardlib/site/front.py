"""The front page: all of the app that shows without Python. It is one file, to arrive at once."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import nbformat

from cardlib.lessons.script import CONTENTS
from cardlib.widgets.app import PAGES, rule_sheet

WEB = Path(__file__).parent / "web"
PRINTED = ("print", "teacher")  # folders of notebooks/ whose HTML pages stand beside the app

_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader([WEB, WEB.parents[1] / "widgets" / "parts"]),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
)


class Notebook(NamedTuple):
    folder: str
    title: str
    link: str


def front_page(notebooks: Sequence[Notebook] = ()) -> str:
    """The top of the page's body. Only the static site can open `notebooks`."""
    return _templates.get_template("front.html").render(
        lessons=CONTENTS,
        titles={name: page.title for name, page in PAGES.items()},
        rules=rule_sheet().value,
        notebooks=notebooks,
    )


def site_page(release: str, settings: dict[str, Any], files: Path) -> str:
    """The static site's index.html."""
    names = sorted(file.relative_to(files) for file in files.rglob("[0-9]*.ipynb"))
    lab = f"{release}/lab/index.html?path="
    notebooks = [Notebook(n.parent.name, _title(files / n), lab + n.as_posix()) for n in names]
    return _templates.get_template("index.html").render(
        front_page=front_page(notebooks), settings=settings | {"release": release}
    )


def _title(notebook: Path) -> str:
    cells = nbformat.read(notebook, as_version=4).cells  # type: ignore[no-untyped-call]
    words = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    heading = re.search(r"^# (.+)", words, re.MULTILINE)
    return heading[1] if heading else notebook.stem.partition("-")[2].replace("-", " ").capitalize()
