from types import SimpleNamespace

import pytest

from pi.games.heist.game import HeistGame
from pi.games.heist.sim.demo import HeistDemo
from pi.referee.context import Services


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("demo")


@pytest.fixture(scope="module")
def sharp():
    return HeistDemo(["blue"], robot="sharp")


@pytest.fixture(scope="module")
def from_the_page(sharp, data):
    sharp.configure(data)
    game = HeistGame(data)
    board = game.choices(None)["boards"][0]["id"]
    return lambda *colours: game.configure({"board": board, "players": [{"colour": c} for c in colours]})


def test_only_other_flags_keep_an_unfinished_game_from_being_offered(sharp, data, from_the_page):
    assert sharp.continues(sharp.configure(data))
    assert sharp.continues(from_the_page("blue", "pink"))
    plain = HeistDemo(None)
    assert plain.continues(sharp.configure(data))
    assert not sharp.continues(plain.configure(data))


def test_the_table_has_the_spots_of_the_game_that_is_played_on_it(sharp, from_the_page):
    host = SimpleNamespace(referee=None)
    controls = sharp.controls(SimpleNamespace(closed=False), SimpleNamespace(host=host, last_seen=None))

    def seat(*colours):
        host.referee = from_the_page(*colours).referee(Services())
        sharp.camera.frame()
        return controls.layout()

    controls.move("pink", "A5")
    for_two = seat("blue", "pink")
    assert list(for_two["spots"]) == list(host.referee.game.setup.board.spots)
    assert (len(for_two["spots"]), for_two["raccoons"]["pink"]["place"]) == (10, None)
    with pytest.raises(ValueError, match="no place 'A5'"):
        controls.move("pink", "A5")
    assert len(seat("blue", "pink", "orange")["spots"]) == 14
