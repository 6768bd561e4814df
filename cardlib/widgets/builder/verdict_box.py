"""What a rule did, in the order that a student should read it."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

import ipywidgets

from cardlib.widgets.parts.look import notices

if TYPE_CHECKING:
    from cardlib.lab.verdicts import Summary


class VerdictBox(ipywidgets.HTML):  # type: ignore[misc]
    def show(self, summary: Summary, finished: bool) -> None:
        so_far = "" if finished else ", so far"
        never = [str(each) for each in summary.effects if each.never]
        often = [str(each) for each in summary.effects if not each.never]
        parts = [
            notices(never, "bad") if finished else "",
            _part(f"What changed{so_far}", [summary.changed], "cl-changed"),
            _part(f"What it cost{so_far}", [summary.cost]),
            _part("What bots cannot tell you", [summary.limits]),
            _part("How often it happened", often if finished else [*often, *never]),
            notices(summary.warnings),
            f"<small>{escape(summary.source)}</small>",
        ]
        self.value = f'<div class="cl-verdict">{"".join(parts)}</div>'

    def recall(self, verdict: str) -> None:
        """Show a verdict that was stored as text."""
        said = _part("What your last test said", verdict.splitlines())
        self.value = f'<div class="cl-verdict">{said}</div>'

    def clear(self) -> None:
        self.value = ""


def _part(heading: str, sentences: list[str], look: str = "") -> str:
    said = "".join(f"<p>{escape(each)}</p>" for each in sentences)
    return said and f'<div class="{look}"><div class="cl-eyebrow">{heading}</div>{said}</div>'
