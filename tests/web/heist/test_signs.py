"""Against the Pi with no camera, people tell it what it would have heard."""

import pytest

from pi.words import RefusalError
from tests.web.scripted import SEATS


def awaiting_signs(pi, **options):
    pi.start(board=None, mode="race", robot="sharp", players=SEATS[1:], **options)
    pi.sneak()
    pi.wait(60)
    assert (pi.state["phase"], pi.state["robot_pick"]) == ("pick", None)


def test_the_pi_picks_by_the_nibble_and_the_button_then_keeps_it(pi):
    awaiting_signs(pi, yellow=["A4"])
    with pytest.raises(RefusalError):
        pi.tell("signs", gnawing=["grey"])
    pi.tell("signs", gnawing=["blue", "pink"])
    assert (pi.state["robot_pick"], pi.state["gnawing"]) == ("A4", ["blue", "pink"])
    with pytest.raises(RefusalError):
        pi.tell("signs", gnawing=[])
    while pi.state["phase"] == "pick":
        pi.push()
    last = pi.state["last_round"]
    assert (last["pick"], last["caught"], last["tokens"]) == ("A4", [], {"robot": 0, "blue": 1, "pink": 1})
    pi.sneak()
    assert (pi.state["robot_pick"], pi.state["gnawing"]) == (None, [])


def test_a_press_says_that_nobody_nibbled(pi):
    awaiting_signs(pi, yellow=["A1", "A2", "A3", "A5"])
    pi.push()
    assert pi.state["robot_pick"] == "A4"


def test_with_no_yellow_spot_known_a_nibble_does_not_mislead_the_pi(pi):
    awaiting_signs(pi)
    pi.tell("signs", gnawing=["blue", "pink"])
    assert pi.state["robot_pick"].startswith("A")
    pi.tell("result", gnawing=["blue"], on_path=["pink"])
    (hunch,) = (step["hunch"] for step in pi.state["robot_shift"]["rounds"])
    assert [reason["why"] for reason in hunch["reasons"]] == ["just-started"]
