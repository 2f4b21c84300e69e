"""People outrank the camera, and play goes on without one."""

import pytest

from engine import Foul
from pi.words import RefusalError
from tests.games.heist.scripted import CHANT


def test_an_overruled_foul_puts_the_raccoon_back_in(table):
    table.sneak(blue="C2", pink="B3")
    assert table.state["can_overrule"] == {"blue": Foul.JUMPED}
    table.tell("overrule", player="blue")
    assert table.heard("Blue nibble")
    table.pick("D1")
    assert (table.last.fouls, table.last.earned, table.paths) == ((), {"blue": 1}, [])


def test_a_foul_overruled_after_the_pick_scores_the_round_again(table):
    table.round("C2", blue="C2", pink="B3")
    table.tell("overrule", player="blue")
    assert (len(table.game.rounds), table.last.fouls, table.last.caught) == (2, (), ("blue",))


def test_overruling_a_jump_can_add_the_path_and_tells_nobody_where(table):
    table.sneak(blue="B2", pink="B3")
    board = table.state["board"]
    table.tell("overrule", player="blue", add_path=True)
    table.pick("D1")
    table.round("D1", blue="A1", pink="C3")
    assert (table.paths, table.last.fouls, table.state["board"]) == ([], (), board)
    table.round("D1", blue="B1", pink="D2")
    table.round("D1", blue="C1", pink="path")
    assert table.paths == [("A1", "B2", True)]


def test_one_undo_takes_back_an_overruling_with_its_path_and_its_new_score(table):
    table.tell("adjust", player="pink", tokens=4)
    table.round("D1", blue="B2", pink="B4")
    before = table.game
    table.tell("overrule", player="blue", add_path=True)
    table.tell("undo")
    assert (table.game, table.paths) == (before, [("A1", "B2", True), ("A1", "B2", False)])


def test_an_adjustment_leaves_the_round_open_to_correction(table):
    table.round("D1", blue="C2", pink="B3")
    table.tell("adjust", player="pink", score=2)
    assert (table.state["can_overrule"], table.state["can_repick"]) == ({"blue": Foul.JUMPED}, True)
    table.tell("overrule", player="blue")
    table.tell("pick", spot="B3")
    assert (table.game.tokens, table.game.scores["pink"]) == ({"yellow": 1, "blue": 1, "pink": 0}, 2)


def test_a_high_five_is_paid_once_the_partners_foul_is_overruled(sit_down):
    table = sit_down(camera=False, variants=["high-five"])
    table.sneak()
    table.tell("foul", player="blue")
    table.tell("result", high_five=["blue", "pink"])
    assert table.last.earned == {}
    table.tell("overrule", player="blue")
    assert (table.last.earned, table.phase) == ({"blue": 1, "pink": 1}, "ready")


def test_an_overruled_late_move_returns_to_the_spot_first_read(table):
    table.sneak(blue="B1", pink="B3")
    table.reach(blue="C1")
    table.wait(3)
    table.tell("overrule", player="blue")
    table.wait(2)
    assert (table.game.fouls, table.game.places["blue"]) == ({}, "B1")


def test_a_raccoon_that_the_camera_missed_is_found_once_its_foul_is_overruled(sit_down):
    table = sit_down()
    table.sneak(pink="A1")
    table.hold()
    table.tell("overrule", player="blue")
    table.reach(blue="A3")
    table.wait(1)
    assert (table.game.places["blue"], table.game.doubts) == ("A3", {})


def test_people_can_call_a_foul_and_choose_the_pick(table):
    table.sneak(blue="B1", pink="B3")
    table.tell("foul", player="pink", foul="stayed")
    table.tell("pick", spot="B1")
    assert (table.last.fouls, table.last.caught, table.phase) == (("pink",), ("blue",), "ready")


def test_a_pick_is_changed_even_when_it_ended_the_game(sit_down):
    table = sit_down("yellow blue pink orange", finish_line=5)
    for _ in range(2):
        table.round("A1", blue="A1", pink="A1", orange="A1")
    assert table.phase == "over"
    table.tell("pick", spot="A5")
    assert (table.phase, table.game.tokens["yellow"], table.game.places["blue"]) == ("ready", 3, "A1")


def test_a_corrected_position_is_where_the_next_move_starts_and_is_not_spoken(table):
    table.tell("place", player="blue", place="C1")
    assert table.said == "Thank you. I have put that right."
    table.reach(blue="C1")
    table.round("A1", blue="D1", pink="B3")
    assert table.last.fouls == ()


def test_pieces_are_guided_back_one_at_a_time(table):
    table.reach(blue="C1", pink="C3")
    table.wait(2)
    assert ("Blue" in table.state["question"], "Pink" in table.state["question"]) == (True, False)
    table.reach(blue="A1")
    table.wait(1)
    assert "Pink" in table.state["question"]
    assert [(r["place"], r["seen"]) for r in table.referee.secrets()["raccoons"]] == [
        ("A1", "A1"),
        ("A4", "C3"),
    ]


def test_an_adjusted_score_ends_a_game_only_between_shifts(table):
    table.tell("adjust", player="blue", score=13)
    assert (table.phase, table.state["winners"]) == ("ready", [])
    table.tell("undo")
    table.sneak(blue="B1", pink="B3")
    table.tell("result", on_path=["pink"])
    table.tell("adjust", player="pink", score=10)
    assert (table.phase, table.state["winners"]) == ("over", ["pink"])
    table.tell("undo")
    assert (table.phase, table.game.scores["pink"]) == ("ready", 3)


def test_nothing_counts_during_a_pause(table):
    table.sneak(blue="B1", pink="B3")
    table.tell("pause", on=True)
    table.lifted.add("B1")
    table.sneak(60, blue="C1")
    table.press()
    table.wait(2)
    assert (table.state["paused"], table.phase, table.game.fouls) == (False, "pick", {})


def test_a_paused_chant_is_chanted_again(table):
    table.press()
    table.wait(1)
    table.tell("pause", on=True)
    table.wait(10)
    table.tell("pause", on=False)
    assert (table.phase, table.game.fouls) == ("ready", {})


def test_the_last_call_is_repeated_and_the_button_cuts_it_off(table):
    table.sneak(blue="A2", pink="B4")
    table.wait(10)
    table.tell("repeat")
    table.wait(1)
    assert table.state["last_call"] == table.sounded("gnaw")[0]
    table.press()
    assert (table.log[-1][1], table.questions) == ("HUSH", 0)


@pytest.mark.parametrize(
    "command",
    [
        {"do": "dance"},
        {"do": "overrule", "player": "blue"},
        {"do": "pick", "spot": "Z9"},
        {"do": "pick"},
        {"do": "place", "player": "yellow", "place": "A1"},
        {"do": "adjust", "player": "grey", "score": 1},
        {"do": "adjust", "player": "blue", "score": 10**9},
        {"do": "result"},
        {"do": "pause", "on": "yes"},
    ],
)
def test_a_refused_command_changes_nothing(table, command):
    with pytest.raises(RefusalError):
        table.referee.command(command, table.now)
    assert table.log == []


def test_with_no_camera_the_chant_runs_and_results_are_tapped_in(sit_down):
    table = sit_down(camera=False, variants=["high-five"])
    for told in (
        {"caught": ["blue"], "gnawing": ["pink"]},
        {"high_five": ["blue", "pink"]},
        {"on_path": ["pink"]},
    ):
        table.press()
        table.wait(CHANT + 60)
        assert (table.phase, table.state["blind"]) == ("pick", True)
        table.tell("result", **told)
    assert table.game.scores == {"yellow": 1, "blue": 1, "pink": 5}


def test_a_camera_lost_in_play_is_done_without_and_welcomed_back(table):
    table.camera = False
    table.wait(6)
    table.sneak(blue="B1", pink="B4")
    table.tell("result", spot="B1", caught=["blue"], gnawing=["pink"])
    table.camera, table.places["blue"] = True, None
    table.wait(3)
    table.round("C3", blue="A1", pink="C3")
    assert len(table.heard("no pictures")) == len(table.heard("I can see again")) == 1
    assert (table.last.fouls, table.last.caught, table.game.tokens["yellow"]) == ((), ("pink",), 2)


def test_the_chant_is_slower_only_while_a_young_child_sneaks(sit_down):
    for young, seconds in (("blue", 4.5), ("yellow", CHANT)):
        table = sit_down(options={"young": frozenset([young])})
        table.press()
        assert table.state["countdown"]["seconds"] == seconds


def test_a_surprise_tempo_varies_and_the_freeze_follows_it(sit_down):
    table, lengths = sit_down(camera=False, options={"surprise": True}), set()
    for _ in range(8):
        table.press()
        started, seconds = table.now, table.state["countdown"]["seconds"]
        table.wait(5)
        assert table.heard("Freeze!")[-1] == pytest.approx(started + seconds, abs=0.051)
        table.tell("result")
        lengths.add(seconds)
    assert 2 < len(lengths) <= len(table.referee.context.options.chant_lengths)


def test_overruling_a_foul_keeps_a_result_that_was_tapped_in(sit_down):
    table = sit_down("yellow blue pink orange", camera=False)
    table.sneak()
    table.tell("foul", player="blue")
    table.tell("result", caught=["pink"], gnawing=["orange"])
    table.tell("overrule", player="blue")
    assert (table.last.fouls, table.last.earned) == ((), {"yellow": 1, "orange": 1})
