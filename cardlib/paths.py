"""Where the folders that ship with cardlib are."""

from pathlib import Path


def shipped(folder: str) -> Path:
    """Return the path of a `folder` that comes with cardlib, such as "data" or "docs".

    It is inside the package when installed, and beside it in a checkout.

    >>> (shipped("data") / "games" / "tie.json").is_file()
    True
    """
    package = Path(__file__).resolve().parent
    installed = package / "_shipped"
    return (installed if installed.is_dir() else package.parent) / folder
