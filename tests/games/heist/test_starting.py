"""New games, resumed games, and the promise that no state traps the table."""

from random import Random

import pytest

from engine import PIECES, History
from pi.errors import RefereeError
from pi.vision.reading import Trouble


@pytest.mark.parametrize("ten_spots", [True, False])
def test_two_players_hear_which_spots_to_leave_out(sit_down, ten_spots):
    table = sit_down("yellow blue", options={"ten_spots": ten_spots})
    assert bool(table.heard("leave out the last")) == table.state["ten_spots"] == ten_spots


def test_a_new_game_waits_until_the_board_is_ready(sit_down):
    table = sit_down(settle=0)
    table.places["orange"], table.lifted = "B2", {"A1"}
    table.wait(8)
    assert table.heard("hiding spot is missing")
    table.listen()
    table.lifted.clear()
    table.wait(2)
    assert table.heard("Please take all raccoons off")
    assert table.phase == "starting"
    table.reach(orange=None)
    table.wait(1)
    assert table.heard("The board is ready")
    assert table.heard("Yellow you are the gardener")


def test_the_days_picture_is_the_last_one_of_a_ready_board(sit_down):
    table = sit_down(settle=0)
    table.crooked = {"A1"}
    table.wait(1)
    table.crooked = {"A2"}
    table.wait(1)
    table.crooked = {"A3"}
    table.reach(blue="A1")
    table.wait(1)
    table.close()
    assert table.baselines == [["A2"]]


def resumed(sit_down, table):
    again = sit_down(events=table.events, settle=0)
    again.places, again.lifted = dict(table.places), set(table.lifted)
    again.wait(1)
    assert "go on with your game" in again.state["question"]
    return again


def test_a_hold_begins_anew(sit_down, table):
    again = resumed(sit_down, table)
    again.hold()
    assert (again.referee.context.done, again.baselines) == (True, [])


@pytest.mark.parametrize("answer", ["press", "window", "none"])
def test_a_game_goes_on_between_rounds(sit_down, table, answer):
    again = resumed(sit_down, table)
    if answer != "window":
        again.press() if answer == "press" else again.wait(31)
        again.wait(1)
    again.round("B1", blue="B1", pink="B3")
    assert (len(again.game.rounds), again.last.caught, again.baselines) == (2, ("blue",), [None])


def test_a_game_cut_off_during_the_chant_calls_the_raccoons_back(sit_down, table):
    table.close()
    table.reach(blue="B1")
    again = resumed(sit_down, table)
    again.press()
    again.wait(2)
    assert "Blue, put your raccoon back" in again.state["question"]


@pytest.mark.parametrize("already_lifted", [True, False])
def test_a_game_goes_on_at_the_pick(sit_down, table, already_lifted):
    table.sneak(blue="B1", pink="B4")
    table.lifted = {"B1"} if already_lifted else set()
    again = resumed(sit_down, table)
    again.press()
    assert again.heard("Pink nibble")
    again.wait(1)
    again.press() if already_lifted else again.pick("B1")
    assert (again.last.caught, again.last.earned) == (("blue",), {"yellow": 1, "pink": 1})


def test_a_round_with_a_foul_is_taken_back_with_the_button(table):
    table.sneak(blue="C1", pink="B3")
    table.hold()
    table.hold()
    table.press()
    assert (table.phase, table.game.fouls, table.game.places["blue"]) == ("ready", {}, "A1")


def test_undo_needs_a_yes(table):
    table.hold()
    table.hold()
    table.hold()
    table.listen()
    table.wait(11)
    assert (len(table.game.rounds), table.state["question"]) == (1, None)


def test_a_double_press_answers_one_question(table):
    table.sneak(blue="B1", pink="B3")
    table.wait(8)
    table.push()
    table.push()
    assert "no pick" in table.state["question"]


def test_a_journal_that_fails_is_reported_once_and_play_goes_on(table):
    def fail(event):
        raise RefereeError("the disk is full")

    table.append = fail
    table.round("B1", blue="B1", pink="B3")
    assert (len(table.heard("cannot save")), table.last.caught) == (1, ("blue",))


@pytest.mark.parametrize("seed", range(25))
def test_after_any_chaos_the_journal_matches_and_the_button_leads_back_to_play(sit_down, seed):
    dice = Random(seed)
    table = sit_down(dice.choice(["yellow blue", "pink grey blue yellow orange"]), finish_line=2)
    spots = table.game.setup.board.spots

    def shuffle():
        for player in table.game.raccoons:
            wild = dice.choice([None, "?", "path", *spots])
            legal = table.game.legal_moves(player)
            table.places[table.game.piece(player)] = dice.choice([wild, *legal[-2:]])

    acts = [
        table.close,
        table.open,
        table.open,
        table.press,
        table.hold,
        shuffle,
        lambda: setattr(table, "lifted", set(dice.sample(spots, dice.choice((0, 0, 1, 2))))),
        lambda: setattr(table, "hands", dice.random() < 0.3),
        lambda: setattr(table, "trouble", Trouble.DARK if dice.random() < 0.1 else None),
        lambda: setattr(table, "guesses", {dice.choice(PIECES): tuple(dice.sample([*spots, "path"], 2))}),
    ]
    for _ in range(250):
        dice.choice(acts)()
        table.wait(dice.choice((0, 0.1, 0.5, 1, 3, 3, 11)) / (1 + seed % 2))
    table.camera = False
    for _ in range(12):
        if table.phase not in ("chant", "over"):
            table.press()
            table.wait(0.5)
    assert table.phase in ("chant", "over")
    assert History.of(table.game.setup, table.events).game == table.game
