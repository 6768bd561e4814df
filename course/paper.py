"""What every static page shares: its frame, and a lesson's Markdown and pictures as HTML."""

from inspect import cleandoc
from pathlib import Path

import mistune
from cardlib.drawing import still
from cardlib.lessons.glossary import linked
from cardlib.lessons.script import Passage

HERE = Path(__file__).resolve().parent


def html(markdown: str) -> str:
    return str(mistune.html(linked(cleandoc(markdown))))


def figure(picture: Passage) -> str:
    return f"<figure>{html(picture.text)}{still(picture.make())}</figure>"


def page(title: str, body: str, kind: str, links: str = "") -> str:
    """A page that needs no other file. `kind` is its class in paper.css."""
    style = (HERE / "paper.css").read_text(encoding="utf-8")
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<title>{title}</title>\n<style>\n{style}</style>\n<body class="{kind}">\n'
        f'<nav>{links}<button onclick="print()">Print</button></nav>\n'
        f"<main>\n{body}\n</main>\n</body>\n</html>\n"
    )
