"""A round that does not count, in both games."""

import pytest

from pi.words import RefusalError
from tests.games.fox.scripted import MISSION, ScriptedTable
from tests.web.scripted import ScriptedPi


@pytest.fixture
def pi(tmp_path):
    with ScriptedPi(tmp_path) as pi:
        yield pi


def spoken(pi):
    return " ".join(clip for clips in pi.loudspeaker.spoken for clip in clips)


def tokens(pi):
    return [player["tokens"] for player in pi.state["players"]]


def test_the_rules_offer_it_and_it_leaves_nothing_behind(pi):
    pi.start(lesson=True)
    pi.wait(45)
    assert "For a practice round, hold the button down." in spoken(pi)
    pi.push(1.5)
    assert (pi.state["practice"], pi.state["button"]["hold"]) == (True, "end-practice")
    pi.round("A2", blue="A2", pink="A1")
    pi.wait(15)
    assert spoken(pi).index("you are caught!") < spoken(pi).index("That was practice.")
    assert (pi.state["practice"], pi.state["phase"], tokens(pi)) == (False, "starting", [0, 0, 0])
    assert pi.controls.games()["games"] == []
    pi.places.update(blue=None, pink=None)
    pi.wait(20)
    assert spoken(pi).count("Here is how to play.") == 1
    pi.round("A3", blue="A3", pink="A1")
    assert (tokens(pi), len(pi.controls.games()["games"])) == ([1, 0, 0], 1)


def test_a_raccoon_that_sneaks_on_from_its_practice_place_has_not_fouled(pi):
    pi.start(practice=True)
    pi.round("A5", blue="A1", pink="A3")
    pi.sneak(blue="B1", pink="B3")
    assert (pi.state["practice"], pi.state["phase"], pi.state["fouls"]) == (False, "pick", {})


def test_its_hiding_places_are_secret_too(pi):
    pi.start(practice=True)
    pi.sneak(blue="A1", pink="A3")
    assert pi.host.referee.has_secrets


def test_a_second_hold_skips_it_and_none_starts_it_once_the_game_has_begun(pi):
    pi.start(practice=True)
    pi.push(1.5)
    assert not pi.state["practice"]
    pi.wait(2)
    pi.round("A5", blue="A1", pink="A3")
    pi.push(1.5)
    assert (pi.state["practice"], pi.state["round"]) == (False, 2)


def test_the_option_is_true_or_false(pi):
    with pytest.raises(RefusalError):
        pi.start(practice="yes")


def test_in_master_fox_its_eggs_do_not_count(tmp_path):
    with ScriptedTable(tmp_path) as table:
        table.hold()
        table.round(Ada=MISSION)
        assert "Ada: 3 eggs." in table.heard()
        assert (table.state["practice"], table.state["round"], table.eggs) == (False, 1, [0, 0, 0])
        assert list(table.journal.games()) == []
        table.round(Ben=MISSION)
        assert table.eggs == [0, 3, 0]
