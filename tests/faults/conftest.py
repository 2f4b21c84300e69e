from contextlib import ExitStack

import pytest

from tests.faults.pi import Computer, Pi


@pytest.fixture
def computer(tmp_path, monkeypatch):
    return Computer(tmp_path, monkeypatch)


@pytest.fixture
def switch_on(computer):
    with ExitStack() as running:
        yield lambda *settings, **parts: running.enter_context(Pi(computer, *settings, **parts))


@pytest.fixture
def pi(switch_on):
    return switch_on()
