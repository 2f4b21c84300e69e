"""Each mishap on the rules page, in its order."""

import pytest

from engine import Foul
from pi.vision.reading import Trouble
from tests.games.heist.scripted import CHANT


@pytest.mark.parametrize("early", [0.1, 0.5])
def test_a_window_opened_a_little_early_is_on_time(table, early):
    table.close()
    table.wait(CHANT - early)
    table.open()
    table.wait(early - 0.05)
    table.reach(0.3, blue="B1", pink="B3")
    table.wait(1)
    assert (table.phase, table.game.fouls) == ("pick", {})


def test_after_a_window_opened_early_the_raccoons_go_back_behind_a_shut_window(table):
    table.sneak(2.0, blue="B1")
    table.wait(0.5)
    assert table.heard("too early")
    assert table.heard("Gardener, look away. Blue put your raccoon back")
    table.sneak(4.0, blue="A1")
    assert (len(table.heard("CHANT")), table.phase, table.state["question"]) == (1, "ready", None)
    table.round("D1", blue="B1", pink="C3")
    assert (len(table.game.rounds), table.last.fouls) == (2, ("pink",))


def test_raccoons_who_do_not_go_back_after_an_early_opening_are_not_accused(table):
    table.sneak(2.0, blue="B1", pink="B3")
    table.round("C1", blue="C1", pink="B3")
    assert (table.last.fouls, table.last.caught) == ((), ("blue",))


def test_raccoons_may_move_until_a_late_window_opens(table):
    table.close()
    table.wait(CHANT + 2)
    assert table.heard("open the window")
    table.reach(blue="B1", pink="B3")
    table.open()
    table.wait(1)
    assert table.game.places == {"blue": "B1", "pink": "B3"}


def test_a_press_ends_the_chant_when_the_switch_misses_the_opening(table):
    table.close()
    table.press()
    table.reach(CHANT, blue="B1", pink="B3")
    assert table.phase == "chant"
    table.press()
    table.wait(1)
    assert table.phase == "pick"


def test_a_flapping_window_starts_one_chant_and_ends_it_once(table):
    for closed in (True, False, True):
        table.pins.shut(closed)
        table.wait(0.05)
    table.reach(CHANT, blue="B1", pink="B3")
    for closed in (False, True, False):
        table.pins.shut(closed)
        table.wait(0.05)
    table.wait(1)
    assert (len(table.heard("CHANT")), table.phase, table.questions) == (1, "pick", 0)


def test_a_lingering_hand_is_asked_off_after_a_second_and_is_no_foul(table):
    table.close()
    table.hands = True
    table.wait(CHANT)
    table.open()
    opened = table.now
    table.reach(4, blue="B1", pink="B3")
    table.wait(0.25)
    assert table.heard("Paws off") == [pytest.approx(opened + 1, abs=0.11)]
    assert (table.phase, table.game.fouls, table.questions) == ("pick", {}, 0)


@pytest.mark.parametrize("left_behind", ["B1", None])
def test_a_spot_lifted_before_any_clear_view_is_the_pick(table, left_behind):
    table.close()
    table.hands = True
    table.wait(CHANT)
    table.open()
    table.lifted.add("B1")
    table.wait(1)
    table.lifted.clear()
    table.reach(blue=left_behind, pink="B3")
    table.wait(1)
    assert (table.last.pick, table.last.caught, table.last.fouls) == ("B1", ("blue",), ())


@pytest.mark.parametrize(
    ("visible", "phase"), [({"blue": "B1", "pink": "B3"}, "pick"), ({"blue": "B1"}, "freeze")]
)
def test_hands_that_stay_ten_seconds(table, visible, phase):
    table.close()
    table.hands, table.under_hands = True, visible
    table.wait(CHANT)
    table.open()
    table.wait(9.5)
    assert (table.phase, table.questions) == ("freeze", 0)
    table.wait(1)
    assert (table.phase, table.questions) == (phase, int(phase == "freeze"))
    if phase == "freeze":
        table.press()
    assert (table.phase, table.game.fouls, table.game.places["blue"]) == ("pick", {}, "B1")


@pytest.mark.parametrize("during_chant", [True, False])
def test_a_spot_that_is_down_when_the_window_opens_is_no_pick_until_lifted_anew(table, during_chant):
    table.lifted = set() if during_chant else {"C2"}
    table.wait(1)
    table.close()
    table.lifted = {"C2"}
    table.reach(CHANT, blue="B1", pink="B3")
    table.open()
    table.wait(3)
    assert table.heard("Please stand it up")
    assert table.phase == "pick"
    table.lifted.clear()
    table.wait(1)
    table.pick("C2")
    assert table.last.pick == "C2"


def test_of_two_lifted_spots_the_first_counts_and_an_accident_is_undone(table):
    table.sneak(blue="B1", pink="B3")
    table.lifted.add("B3")
    table.wait(0.1)
    table.lifted.add("B1")
    table.wait(1)
    assert (table.last.pick, table.game.tokens["yellow"]) == ("B3", 1)
    table.lifted.clear()
    table.hold()
    table.press()
    assert (table.phase, table.game.tokens["yellow"]) == ("pick", 0)
    table.pick("B2")
    assert (table.last.pick, table.game.places["pink"]) == ("B2", "B3")


@pytest.mark.parametrize(
    ("answer", "pick"), [("press", "B1"), ("hold", "C2"), ("put back", "C2"), ("none", "B1")]
)
def test_two_spots_lifted_at_once_bring_a_question(table, answer, pick):
    table.sneak(blue="B1", pink="B3")
    table.lifted.update({"B1", "C2"})
    table.wait(1)
    assert "row 2, number 1" in table.state["question"]
    if answer == "hold":
        table.hold()
        assert "row 3, number 2" in table.state["question"]
    if answer in ("press", "hold"):
        table.press()
    elif answer == "put back":
        table.lifted.discard("B1")
    table.listen()
    table.wait(10 if answer == "none" else 2)
    assert table.last.pick == pick


def test_a_lift_seen_in_one_frame_only_is_asked_about(table):
    table.sneak(blue="B1", pink="B3")
    table.lifted.add("B1")
    table.wait(0.1)
    table.lifted.clear()
    table.wait(1.5)
    assert "Is this the pick?" in table.state["question"]
    table.hold()
    table.pick("A3")
    assert (table.last.pick, table.last.caught) == ("A3", ())


def test_a_window_closed_with_no_pick_can_be_opened_for_one(table):
    table.sneak(blue="B1", pink="B3")
    table.sneak(4)
    assert "no pick" in table.state["question"]
    table.wait(20)
    table.pick("B1")
    assert (len(table.heard("CHANT")), table.last.caught) == (1, ("blue",))


@pytest.mark.parametrize("pressed", [True, False])
def test_with_no_pick_and_no_answer_nobody_was_caught(table, pressed):
    table.sneak(blue="B1", pink="B4")
    table.close()
    table.wait(1)
    table.listen()
    table.press() if pressed else table.wait(10)
    assert (table.last.pick, table.last.earned, table.phase) == (None, {"pink": 1}, "chant")


def test_a_table_that_plays_on_with_no_pick_is_followed(table):
    table.sneak(blue="B1", pink="B3")
    table.round("C3", blue="D1", pink="C3")
    assert [result.pick for result in table.game.rounds] == ["D1", None, "C3"]
    assert (table.last.fouls, table.last.caught, table.questions) == (("blue",), ("pink",), 1)


def test_a_pick_that_reaches_a_slow_referee_after_the_window_closed_still_counts(sit_down):
    table = sit_down(lag=0.6, settle=2)
    table.sneak(blue="A1", pink="A3")
    table.lifted.add("A1")
    table.wait(0.4)
    table.lifted.clear()
    table.close()
    table.wait(1)
    assert (table.last.caught, table.phase) == (("blue",), "chant")


def test_a_piece_left_standing_is_reminded_of_and_not_caught_again(table):
    table.sneak(blue="B1", pink="B3")
    table.pick("B1", tidy=False)
    table.wait(8)
    assert len(table.heard("Blue please take your raccoon off")) == 1
    table.round("B1", pink="C3")
    assert (table.last.caught, table.game.tokens["yellow"]) == ((), 1)


def test_the_gardeners_piece_and_an_unused_one_are_ignored(table):
    table.round("C2", blue="B1", pink="B3", yellow="C2", orange="?")
    assert (table.last.caught, table.last.fouls, table.questions) == ((), (), 0)


def test_a_piece_that_vanishes_after_the_reading_keeps_its_spot(table):
    table.sneak(blue="B1", pink="B3")
    table.reach(blue=None)
    table.wait(2)
    table.pick("B1")
    assert (table.last.caught, table.last.fouls) == (("blue",), ())


@pytest.mark.parametrize("astray", [None, "C3"])
def test_a_piece_that_moves_after_the_pick_is_guided_back(table, astray):
    table.reach(blue=astray)
    table.wait(2)
    assert table.state["question"].startswith("Gardener, look away. Blue, put your raccoon back")
    table.sneak(5, blue="A1")
    assert not table.heard("CHANT")
    table.round("D1", blue="B1", pink="B3")
    assert (len(table.game.rounds), table.last.fouls) == (2, ())


@pytest.mark.parametrize("pressed", [True, False])
def test_a_piece_that_is_not_put_back_does_not_stop_the_game(table, pressed):
    table.reach(blue="C3")
    table.wait(2 if pressed else 35)
    table.press() if pressed else table.close()
    table.reach(CHANT, blue="D2", pink="B3")
    table.open()
    table.wait(1)
    assert (table.game.places["blue"], table.game.fouls) == ("D2", {})


def test_an_unsure_piece_is_asked_for_and_shutting_the_window_for_it_starts_no_round(table):
    table.sneak(blue="?", pink="B3")
    assert table.state["question"].startswith("Gardener, look away. Blue, please stand")
    table.sneak(4, blue="B1")
    table.pick("B1")
    assert (len(table.heard("CHANT")), table.last.caught, table.questions) == (1, ("blue",), 1)


def test_a_doubt_never_hides_a_foul_that_is_then_plainly_seen(table):
    table.guesses = {"blue": ("B1", "B2")}
    table.sneak(blue="?", pink="B3")
    table.reach(blue="B2")
    table.wait(1)
    assert table.game.fouls == {"blue": Foul.JUMPED}


def test_a_guess_is_never_a_foul_now_or_in_the_next_round(table):
    table.guesses = {"blue": ("B2", "B1")}
    table.sneak(blue="?", pink="B3")
    table.press()
    assert (table.game.fouls, table.game.places["blue"]) == ({}, "B1")
    table.pick("D1")
    table.hold()
    table.round("D1", blue="C2", pink="C3")
    assert [result.fouls for result in table.game.rounds] == [(), (), ()]


@pytest.mark.parametrize(("answer", "caught"), [("press", ("blue",)), ("hold", ()), ("take off", ("blue",))])
def test_a_raccoon_in_doubt_is_asked_whether_it_was_found(table, answer, caught):
    table.sneak(blue="?", pink="B3")
    table.pick("B1", tidy=False)
    assert table.state["question"].startswith("Blue, were you found?")
    table.reach(blue=None) if answer == "take off" else getattr(table, answer)()
    table.wait(1)
    assert (table.last.pick, table.last.caught) == ("B1", caught)


def test_a_raccoon_found_while_in_doubt_is_not_excused_its_next_foul(table):
    table.sneak(blue="?", pink="B3")
    table.pick("B1", tidy=False)
    table.hands, table.places["blue"] = True, None
    table.press()
    table.wait(1)
    table.sneak(blue="C1", pink="C3")
    assert (table.last.caught, table.game.fouls) == (("blue",), {"blue": Foul.TOO_FAR})


@pytest.mark.parametrize(("answer", "fouls"), [("hold", {"blue": Foul.LEFT}), ("press", {}), ("none", {})])
def test_a_raccoon_that_is_not_seen_is_sent_off_only_on_its_owners_word(table, answer, fouls):
    table.sneak(blue=None, pink="B3")
    assert (table.phase, table.questions) == ("freeze", 1)
    if answer != "none":
        getattr(table, answer)()
    table.wait(30)
    assert (table.phase, table.game.fouls) == ("pick", fouls)


def test_moving_while_another_raccoon_is_asked_for_is_still_late(table):
    table.sneak(blue="?", pink="B3")
    table.reach(pink="C3")
    table.wait(1)
    table.reach(blue="B1")
    table.wait(2)
    assert table.game.fouls == {"pink": Foul.MOVED_LATE}


@pytest.mark.parametrize(
    ("trouble", "words"),
    [
        (Trouble.DARK, "too dark"),
        (Trouble.COVERED, "covering"),
        (Trouble.OUT_OF_FRAME, "whole board"),
        (Trouble.BLURRED, "blurred"),
    ],
)
def test_a_view_that_cannot_be_read_is_named_and_play_goes_on_once_it_is_mended(table, trouble, words):
    table.trouble = trouble
    table.sneak(blue="B1", pink="B3")
    table.wait(2)
    assert len(table.heard(words)) == 1
    assert words in table.state["trouble"]
    assert not table.heard("Paws off")
    table.trouble = None
    table.wait(2)
    assert table.heard("I can see again")
    assert (table.state["trouble"], table.game.places) == (None, {"blue": "B1", "pink": "B3"})


def test_raccoons_who_came_in_before_an_early_opening_go_out_behind_a_shut_window(sit_down):
    table = sit_down()
    table.sneak(2.0, blue="A1")
    table.sneak(4.0, blue=None)
    assert (len(table.heard("CHANT")), table.phase, table.game.fouls) == (1, "ready", {})


def test_hands_that_stay_for_a_minute_hide_no_foul(table):
    table.close()
    table.hands = True
    table.wait(CHANT)
    table.open()
    table.reach(60, blue="D1", pink="B3")
    table.wait(1)
    assert (table.game.fouls, table.questions) == ({"blue": Foul.JUMPED}, 1)


def test_a_raccoon_that_waits_for_a_chant_while_the_others_play_on_has_not_fouled(sit_down):
    table = sit_down("yellow blue pink orange")
    table.sneak(blue="A1", pink="A4", orange="A2")
    table.round("D1", blue="B1", pink="B3")
    assert [(result.pick, result.fouls) for result in table.game.rounds] == [(None, ()), ("D1", ())]


def test_a_table_that_plays_on_into_the_next_shift_with_no_pick_is_followed(sit_down):
    table = sit_down("yellow blue")
    table.tell("adjust", player="blue", tokens=5)
    table.sneak(blue="A1")
    table.round("A2", blue=None, yellow="A2")
    assert (table.last.gardener, table.last.caught) == ("blue", ("yellow",))


def test_a_round_behind_a_window_shut_for_a_repair_is_known_by_its_pick(table):
    table.reach(blue="C3")
    table.wait(2)
    table.round("B3", blue="A1", pink="B3")
    assert (len(table.game.rounds), table.last.caught, table.last.fouls) == (2, ("pink",), ())


def test_a_piece_called_back_does_not_excuse_the_foul_of_another(table):
    table.reach(blue="C3")
    table.wait(2)
    table.round("D1", blue="D2", pink="C1")
    assert table.last.fouls == ("pink",)


def test_hands_that_linger_after_a_round_with_no_chant_do_not_lose_it(table):
    table.sneak(blue="B1", pink="B3")
    table.close()
    table.hands = True
    table.wait(CHANT)
    table.open()
    table.reach(15, blue="C1", pink="C3")
    table.wait(1)
    assert (table.phase, table.game.places) == ("pick", {"blue": "C1", "pink": "C3"})


def test_two_moves_are_no_foul_when_the_switch_missed_the_opening_between_them(table):
    table.close()
    table.reach(CHANT, blue="B1", pink="B3")
    table.pick("D1")
    table.reach(CHANT, blue="C1", pink="C3")
    table.open()
    table.wait(1)
    assert (table.game.fouls, table.game.places) == ({}, {"blue": "C1", "pink": "C3"})


def test_a_pick_shown_again_finds_who_hid_there_when_the_switch_missed_the_opening(sit_down):
    table = sit_down("yellow blue")
    table.close()
    table.reach(CHANT, blue="A2")
    table.wait(4)
    table.reach(blue=None)
    table.wait(1)
    table.pick("A2")
    assert (table.last.pick, table.last.caught) == ("A2", ("blue",))


def test_lost_frames_do_not_make_a_stray_press_a_lone_raccoons_foul(sit_down):
    table = sit_down("yellow blue")
    table.round("D1", blue="A1")
    table.wait(10)
    table.press()
    table.camera = False
    table.wait(1)
    table.camera = True
    table.wait(CHANT + 2)
    assert (len(table.heard("CHANT")), table.phase, table.game.fouls) == (2, "ready", {})


def test_raccoons_who_came_in_during_a_round_that_the_switch_missed_may_go_on(sit_down):
    table = sit_down(settle=2)
    table.reach(blue="A1", pink="A4")
    table.wait(1)
    table.sneak(blue="B1", pink="B3")
    assert (table.phase, table.game.fouls) == ("pick", {})


def test_only_the_raccoon_that_was_asked_to_stand_closer_may_still_move(sit_down):
    table = sit_down("yellow blue pink orange grey")
    table.round("D1", blue="A1", pink="A4", orange="A3", yellow="A3")
    table.sneak(blue="?", pink="B3", orange="B2", yellow="B2")
    table.reach(blue="B1")
    table.wait(1)
    table.reach(blue="A2", pink="C3")
    table.wait(3)
    assert table.game.fouls == {"pink": Foul.MOVED_LATE}


def test_an_unsure_piece_that_vanishes_from_a_recording_of_stills_has_not_fouled(sit_down):
    table = sit_down(continuous=False)
    table.round("D1", blue="A1", pink="A4")
    table.sneak(blue="?", pink="B3")
    table.reach(blue=None)
    table.listen()
    table.wait(22)
    assert (table.phase, table.game.fouls) == ("pick", {})


def test_an_unsure_piece_that_is_cleared_away_after_the_trash_can_was_not_caught(table):
    table.tell("place", player="pink", place="D1")
    table.places["pink"] = "D1"
    table.sneak(blue="?", pink="path")
    table.pick("B1", tidy=False)
    table.reach(blue=None, pink=None)
    table.listen()
    table.wait(10)
    assert (table.last.trash_can, table.last.caught) == (("pink",), ())
