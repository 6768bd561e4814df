"""The students' glossary, and the ways to show a word that a lesson marks.

A lesson writes [[gridlock]], [[Bots]], or [[jams:gridlock]] for other words than the term's own.
"""

import re
from collections.abc import Callable
from functools import cache
from html import escape
from typing import Any
from uuid import uuid4

import mistune

from cardlib.paths import shipped

MARK = re.compile(r"\[\[([^][:]+)(?::([^][]+))?\]\]")
_WORD_STYLE = "all:unset;outline:revert;cursor:help;text-decoration:underline dotted 2px"
_MEANING_STYLE = (
    "max-width:min(26em,86vw);padding:1em 1.2em;border:1px solid #888;border-radius:12px;"
    "font:400 1rem/1.5 system-ui,sans-serif;white-space:normal;box-shadow:0 8px 40px #0006;"
    "color:var(--jp-content-font-color1,CanvasText);background:var(--jp-layout-color1,Canvas)"
)
# A reply may quote a student's error, so HTML in it stays text.
_markdown: Any = mistune.create_markdown(escape=True, plugins=["table"])


@cache
def meanings() -> dict[str, str]:
    """Each term, and what it means in plain text."""
    text = (shipped("course") / "sheets" / "glossary.md").read_text(encoding="utf-8")
    return {term.lower(): words for term, words in re.findall(r"(?m)^\*\*(.+?)\.\*\* (.+)$", text)}


def terms_in(text: str) -> list[str]:
    """The terms that a text marks, each once."""
    return list(dict.fromkeys(filter(None, map(_term, MARK.finditer(text)))))


def as_html(text: str) -> str:
    """A lesson's Markdown for a widget. A marked word opens its meaning on the spot."""

    def button(words: str, term: str) -> str:
        name = f"meaning-{uuid4().hex}"
        return (
            f'<button type="button" popovertarget="{name}" style="{_WORD_STYLE}">{words}</button>'
            f'<span popover id="{name}" style="{_MEANING_STYLE}">'
            f"<b>{term.capitalize()}.</b> {escape(meanings()[term])}</span>"
        )

    return _shown(_markdown(text), button)


def linked(text: str, page: str = "../print/glossary.html") -> str:
    """Markdown for a notebook or a printed page, with each marked word a link to the glossary."""
    return _shown(
        text, lambda words, term: f'[{words}]({page}#{anchor(term)} "{meanings()[term]}")'
    )


def plain(text: str) -> str:
    """Markdown with the marks taken out, for a hand-in or a spreadsheet."""
    return _shown(text, lambda words, term: words)


def anchor(term: str) -> str:
    return term.lower().replace(" ", "-")


def _shown(text: str, show: Callable[[str, str], str]) -> str:
    return MARK.sub(lambda mark: show(mark[1], term) if (term := _term(mark)) else mark[0], text)


def _term(mark: re.Match[str]) -> str | None:
    words = " ".join((mark[2] or mark[1]).lower().split())
    return next((term for term in (words, words.removesuffix("s")) if term in meanings()), None)
