from contextlib import ExitStack

import pytest

from pi.storage.journal import Journal
from tests.mock_pi import Computer, Pi


@pytest.fixture
def journal(tmp_path):
    with Journal(tmp_path / "journal.sqlite") as journal:
        yield journal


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
