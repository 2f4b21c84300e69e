import pytest

from pi.games.heist.library import BoardLibrary
from tests.games.heist.teaching.parent import Parent


@pytest.fixture
def parent(tmp_path):
    return Parent(tmp_path / "boards")


@pytest.fixture
def library(tmp_path):
    return BoardLibrary(tmp_path / "boards")
