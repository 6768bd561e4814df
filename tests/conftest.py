import logging

import pytest


@pytest.fixture(autouse=True)
def no_handler_failed(request, caplog):
    """A widget shows its errors instead of raising them, so look for them after each test."""
    yield
    failures = [
        record
        for record in caplog.get_records("call")
        if record.name == "cardlib" and record.levelno >= logging.ERROR
    ]
    assert bool(failures) == bool(request.node.get_closest_marker("handler_fails"))
