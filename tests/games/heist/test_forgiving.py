"""Second chances, and overruling a foul with the button."""

import pytest

from engine import Foul, InvalidError
from pi.games.heist.config import start_options_of
from pi.games.heist.formats import HeistHeader
from pi.games.heist.game import HeistGame

SEATS = [{"colour": "blue"}, {"colour": "pink", "gentle": True}]


@pytest.fixture
def gentle(sit_down):
    """As `table`, and blue gets second chances."""
    table = sit_down(options={"gentle": frozenset(["blue"])})
    table.round("D1", blue="A1", pink="A4")
    table.log.clear()
    return table


@pytest.mark.parametrize("behind_window", [True, False])
@pytest.mark.parametrize("foul", ["A1", "D1"])
def test_a_first_foul_is_a_chance_to_move_again(gentle, foul, behind_window):
    gentle.sneak(blue=foul, pink="B3")
    assert gentle.state["question"].startswith("Gardener, look away. Blue")
    assert gentle.state["fouls"] == {}
    gentle.sneak(4, blue="A2") if behind_window else gentle.reach(blue="A2")
    gentle.wait(1)
    gentle.pick("D2")
    assert (len(gentle.game.rounds), gentle.last.fouls, gentle.last.earned) == (2, (), {"blue": 1})


def test_there_is_one_chance_in_each_shift(sit_down):
    table, chances = sit_down("yellow blue", options={"gentle": frozenset(["blue"])}), []
    for shift in range(2):
        for _ in range(2):
            table.sneak(blue="D1")
            chances.append(table.state["question"] is not None)
            table.reach(blue="A1")
            table.wait(1)
            table.pick("A1")
        for piece in ("blue", "yellow")[: 2 - 2 * shift]:
            table.tell("adjust", player=piece, tokens=5)
            table.round("A5", **{piece: "A1"})
    assert chances == [True, False, True, False]


def test_others_are_fouled_as_ever(gentle):
    gentle.sneak(blue="D1", pink="D2")
    gentle.reach(blue="B1", pink="B3")
    gentle.wait(1)
    assert gentle.state["fouls"] == {"pink": Foul.JUMPED}


@pytest.mark.parametrize("reply", ["wrong again", "press", "pick", "silence"])
def test_a_chance_that_is_not_taken_leaves_the_foul(gentle, reply):
    gentle.sneak(blue="D1", pink="B3")
    if reply == "wrong again":
        gentle.reach(blue="C3")
    elif reply == "press":
        gentle.press()
    gentle.wait({"silence": 30, "pick": 0}.get(reply, 4))
    assert (gentle.state["question"] is None) == (reply != "pick")
    gentle.pick("B3")
    assert (gentle.last.fouls, gentle.last.caught) == (("blue",), ("pink",))


@pytest.mark.parametrize(("ends_at", "fouls"), [("B1", ()), ("C1", ("blue",))])
def test_a_late_mover_may_go_back_and_gains_nothing_by_staying(gentle, ends_at, fouls):
    gentle.sneak(blue="B1", pink="B3")
    gentle.reach(blue="C1")
    gentle.wait(4)
    gentle.reach(blue=ends_at)
    gentle.wait(1)
    gentle.pick("B1")
    assert (gentle.last.fouls, gentle.last.caught) == (fouls, ("blue",))


def test_a_power_cut_does_not_give_the_chance_back(sit_down, gentle):
    gentle.sneak(blue="D1", pink="B3")
    gentle.reach(blue="B1")
    gentle.wait(1)
    gentle.pick("D1")
    again = sit_down(events=gentle.events, options={"gentle": frozenset(["blue"])}, settle=0)
    again.places = dict(gentle.places)
    again.press()
    again.wait(1)
    again.sneak(blue="D2", pink="C3")
    assert again.state["fouls"] == {"blue": Foul.JUMPED}


@pytest.mark.parametrize(("table_too", "players"), [(False, {"pink"}), (True, {"blue", "pink"})])
def test_the_choice_is_stored_and_offered_again(table_too, players):
    config = HeistGame().configure({"board": None, "players": SEATS, "gentle": table_too})
    offered = start_options_of(HeistHeader.model_validate(config.header), [])
    assert config.again([]).options.gentle == players
    assert (offered.gentle, [seat.gentle for seat in offered.players]) == (table_too, [False, True])


def test_the_flag_changes_the_choice_and_knows_the_players():
    config = HeistGame().configure({"board": None, "players": SEATS})
    chosen = [config.overridden(None, gentle=flag).options.gentle for flag in (None, True, False, ["blue"])]
    assert chosen == [{"pink"}, {"blue", "pink"}, set(), {"blue"}]
    with pytest.raises(InvalidError, match="orange"):
        config.overridden(None, gentle=["orange"])


@pytest.mark.parametrize("after_pick", [True, False])
def test_a_hold_and_a_press_overrule_a_foul(table, after_pick):
    table.sneak(blue="C2", pink="B3")
    if after_pick:
        table.pick("D1", tidy=False)
    assert table.state["button"]["hold"] == "overrule"
    table.hold()
    table.listen()
    table.push()
    if not after_pick:
        table.pick("D1")
    assert (table.last.fouls, table.last.earned, table.game.places["blue"]) == ((), {"blue": 1}, "C2")


def test_each_foul_is_asked_about_and_then_undo_is_offered(table):
    table.sneak(blue="C2", pink="D1")
    asked = []
    for _ in range(3):
        table.hold()
        asked.append(table.state["question"].split()[0])
    table.wait(20)
    assert (asked, list(table.game.fouls)) == (["Blue,", "Pink,", "Shall"], ["blue", "pink"])
    table.hold()
    table.hold()
    table.press()
    assert list(table.game.fouls) == ["blue"]
