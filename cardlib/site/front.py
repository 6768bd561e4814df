"""The front page: all of the app that shows without Python. It is one file, to arrive at once."""

from pathlib import Path
from typing import Any

import jinja2
import mistune

from cardlib.lessons.script import CONTENTS
from cardlib.paths import shipped
from cardlib.widgets.app import PAGES

WEB = Path(__file__).parent / "web"
PRINTED = ("print", "teacher")  # folders of notebooks/ whose HTML pages stand beside the app

_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader([WEB, WEB.parents[1] / "widgets" / "parts"]),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
)


def front_page(notebooks: dict[str, str] | None = None) -> str:
    """The top of the page's body. `notebooks` maps a title to a link, where they can be opened."""
    rules = (shipped("course") / "sheets" / "rules.md").read_text(encoding="utf-8")
    return _templates.get_template("front.html").render(
        lessons=CONTENTS,
        titles={name: page.title for name, page in PAGES.items()},
        rules=mistune.html(rules),
        notebooks=notebooks,
    )


def site_page(release: str, settings: dict[str, Any], files: Path) -> str:
    """The static site's index.html."""
    notebooks = {
        _title(file): f"{release}/lab/index.html?path={file.relative_to(files).as_posix()}"
        for file in sorted(files.rglob("[0-9]*.ipynb"))
    }
    return _templates.get_template("index.html").render(
        front_page=front_page(notebooks), settings=settings | {"release": release}
    )
