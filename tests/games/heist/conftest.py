from contextlib import ExitStack

import pytest

from tests.games.heist.scripted import ScriptedTable


@pytest.fixture
def sit_down():
    with ExitStack() as stack:

        def sit_down(*args, settle=1.0, **kwargs):
            table = ScriptedTable(*args, **kwargs)
            stack.enter_context(table.pins)
            table.wait(settle)
            return table

        yield sit_down


@pytest.fixture
def table(sit_down):
    """Yellow gardens. After one round, blue hides behind A1 and pink behind A4."""
    table = sit_down()
    table.round("D1", blue="A1", pink="A4")
    table.log.clear()
    return table
