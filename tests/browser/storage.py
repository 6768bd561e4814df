"""Putting a sample into a browser's storage, and reading what is there."""

from pathlib import Path

FORMATS = Path(__file__).parents[1] / "formats"


def with_stored(window, sample):
    """Storage holds this sample alone, as if another tab had written it."""
    items = (FORMATS / sample / "storage.json").read_text("utf-8")
    window.page.evaluate(
        f"localStorage.clear(); Object.assign(localStorage, {items});"
        "dispatchEvent(new Event('storage'))"
    )


def stored(window):
    return window.page.evaluate("JSON.stringify(localStorage)")
