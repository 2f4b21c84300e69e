"""A thing that lies in the garden and hides some of its places."""

import pytest

from pi.games.heist.game import HeistGame
from pi.vision.heist.reading import HeistReading
from tests.games.heist.scripted import CHANT

REQUEST = "Something is lying in the garden"


def test_it_is_asked_for_once_and_shown_until_it_is_gone(table):
    table.covered = ("C2",)
    table.wait(120)
    assert (len(table.heard(REQUEST)), table.state["question"]) == (1, None)
    assert REQUEST in table.state["trouble"]
    table.covered = ()
    table.wait(3)
    assert table.state["trouble"] is None


def test_a_thing_that_is_put_down_for_a_moment_is_not_mentioned(table):
    table.covered = ("C2",)
    table.wait(1.5)
    table.covered = ()
    table.wait(5)
    assert not table.heard(REQUEST)


def test_nothing_is_said_over_the_chant(table):
    table.close()
    table.covered = ("C2",)
    table.reach(0.2, blue="B1", pink="B3")
    table.wait(CHANT)
    assert not table.heard(REQUEST)
    table.open()
    table.wait(1)
    assert table.heard(REQUEST)[0] >= table.heard("Froze")[0]


def test_fouls_in_plain_view_are_called_as_ever(table):
    table.covered = ("C2",)
    table.round("B3", blue="D1", pink="B3")
    assert (table.last.fouls, table.last.caught, table.questions) == (("blue",), ("pink",), 0)


@pytest.mark.parametrize(("pick", "caught", "onward"), [("D1", (), "C1"), ("B1", ("blue",), "A5")])
def test_play_goes_on_over_a_covered_raccoon(table, pick, caught, onward):
    table.covered = ("B1", "C3")
    table.round(pick, blue="B1", pink="B3")
    assert table.last.caught == caught
    table.round("D1", blue=onward, pink="C2")
    assert ([result.fouls for result in table.game.rounds], table.questions) == ([(), (), ()], 0)


def test_an_illegal_move_that_comes_to_light_is_no_foul(table):
    table.covered = ("C3",)
    table.sneak(blue="C3", pink="B3")
    table.covered = ()
    table.reach()
    table.wait(1)
    table.pick("D1")
    assert table.last.fouls == ()


@pytest.mark.parametrize("moved", [True, False])
def test_neither_words_nor_timing_tell_whether_a_raccoon_is_under_it(sit_down, moved):
    def overheard(first, second):
        table, states = sit_down(), []
        wait = table.wait
        table.wait = lambda seconds: (wait(seconds), states.append(table.state))
        table.covered = ("A1", "B1")
        table.wait(3)
        table.sneak(blue=first, pink="A4")
        table.covered = () if moved else table.covered
        table.reach()
        table.wait(3)
        table.pick("D1")
        table.round("D1", blue=second, pink="B3")
        return [entry for entry in table.log if entry[1] != "Placed"], states

    assert overheard("A1", "B1") == overheard("A3", "B2")


def test_a_new_game_asks_for_the_thing_and_not_for_raccoons(sit_down):
    table = sit_down(settle=0)
    table.covered = ("A1",)
    table.wait(16)
    assert table.heard(REQUEST)
    assert not table.heard("Please take all raccoons")
    table.press()
    table.close()
    assert (table.phase, table.baselines) == ("chant", [None])


def test_covered_places_are_stored_and_described():
    config = HeistGame().configure({"board": None, "players": [{"colour": "blue"}, {"colour": "pink"}]})
    reading = HeistReading(True, {"blue": "?"}, covered=("A1", "path"))
    assert config.stored_reading(reading.as_json()) == reading
    assert config.describe(reading) == "blue unsure; covered: A1 path"
    assert "covered" not in HeistReading(True).as_json()
    with pytest.raises(ValueError, match="Z9"):
        config.stored_reading({"clear": True, "covered": ["Z9"]})
