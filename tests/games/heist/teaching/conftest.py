import pytest

from pi.games.heist.library import Shelf
from tests.games.heist.teaching.parent import Parent


@pytest.fixture
def parent(tmp_path):
    return Parent(tmp_path / "boards")


@pytest.fixture
def shelf(tmp_path):
    return Shelf(tmp_path / "boards")
