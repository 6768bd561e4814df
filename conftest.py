"""Sets nbval up for the notebooks. It is here so that notebooks/ holds only what people open."""

import pytest

from tools.compare import compare_figures


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    compare_figures(items)
