from contextlib import ExitStack

import pytest

from tests.faults.pi import Box, Computer


@pytest.fixture
def computer(tmp_path, monkeypatch):
    return Computer(tmp_path, monkeypatch)


@pytest.fixture
def switch_on(computer):
    with ExitStack() as boxes:
        yield lambda *settings, **parts: boxes.enter_context(Box(computer, *settings, **parts))


@pytest.fixture
def box(switch_on):
    return switch_on()
