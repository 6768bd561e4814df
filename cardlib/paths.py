"""Where the folders that ship with cardlib are."""

from pathlib import Path


def shipped(folder: str) -> Path:
    """Such as `data`: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).resolve().parent
    installed = package / "_shipped"
    return (installed if installed.is_dir() else package.parent) / folder
