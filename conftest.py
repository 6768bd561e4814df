"""Sets nbval up for the notebooks, and says which tests the quick run leaves out.

It is here so that notebooks/ holds only what people open.
"""

from pathlib import Path

import pytest

from tools.compare import compare_figures

ROOT = Path(__file__).parent
SLOW_FOLDERS = ("notebooks", "tests/browser", "tests/site")


def pytest_itemcollected(item: pytest.Item) -> None:
    if any(item.path.is_relative_to(ROOT / folder) for folder in SLOW_FOLDERS):
        item.add_marker("slow")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    compare_figures(items)


@pytest.fixture(autouse=True)
def examples_run_in_an_empty_folder(request: pytest.FixtureRequest) -> None:
    """A docstring's example may save a file."""
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
