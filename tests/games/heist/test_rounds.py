"""Play as it should go."""

from random import Random

import pytest

from engine import PATH, Foul
from tests.games.heist.scripted import CHANT


def test_a_round_is_announced_from_the_gnawing_to_the_tokens(sit_down):
    table = sit_down("yellow blue pink orange", variants=["high-five"])
    table.sneak(blue="A2", pink="A2", orange="A5")
    assert table.said.startswith("Blue, Pink, high five and nibble!")
    table.pick("A5")
    assert table.said == "Orange, you are caught! Yellow: one token. Blue and Pink: 2 tokens."
    assert table.questions == 0


def test_every_ruling_is_journalled_before_it_is_announced(table):
    table.round("B4", blue="A1", pink="B4")
    order = [said for _, said in table.log]
    assert order[:2] == ["CHANT", "Froze"]
    assert order.index("Picked") == order.index("Pink you are caught!") - 1


def test_a_press_starts_the_chant_and_the_referee_calls_the_freeze(table):
    table.press()
    started = table.now
    table.reach(blue="B1", pink="B3")
    assert table.state["countdown"] == {"seconds": CHANT, "remaining": pytest.approx(2.0)}
    table.wait(2.5)
    assert table.heard("Freeze!") == [pytest.approx(started + CHANT, abs=0.051)]
    assert table.game.places == {"blue": "B1", "pink": "B3"}


def test_a_shift_ends_with_the_scores_and_the_next_gardener_and_a_game_with_its_winners(sit_down):
    table = sit_down("yellow blue", finish_line=3)
    for piece in ("blue", "yellow", "blue"):
        for place in ("A1", "B1", "C1", "D1", PATH):
            table.round("A5", **{piece: place})
    assert table.heard("Blue your turn as gardener!") == table.heard("Blue is ahead!")
    assert table.heard("Blue you win!")
    assert (table.phase, table.state["winners"]) == ("over", ["blue"])
    table.sneak(yellow="A1")
    assert table.phase == "over"
    table.press()
    assert table.referee.context.done


def test_grey_is_followed_by_the_gardeners_piece(sit_down):
    table = sit_down("pink grey blue yellow orange")
    assert table.heard("Grey borrow")
    table.round("A3", pink="A3", blue="A1", yellow="A1", orange="A1")
    assert table.last.caught == ("grey",)


@pytest.mark.parametrize(
    ("move", "foul", "reason"), [("A1", Foul.STAYED, "move every time"), ("C1", Foul.JUMPED, "no stones")]
)
def test_a_foul_is_called_with_its_reason(table, move, foul, reason):
    table.sneak(blue=move, pink="B3")
    assert table.state["fouls"] == {"blue": foul}
    assert table.heard(reason)


def test_not_entering_is_a_foul_once_its_owner_agrees(sit_down):
    table = sit_down()
    table.sneak(blue="B1")
    assert table.state["question"].startswith("Pink, I cannot see your raccoon")
    table.hold()
    assert table.game.fouls == {"blue": Foul.TOO_FAR, "pink": Foul.NOT_ENTERED}


def test_changing_spot_after_the_freeze_is_a_foul_and_no_escape(table):
    table.sneak(blue="B1", pink="B3")
    table.reach(blue="C1")
    table.wait(2.5)
    assert table.heard("No moving")
    table.pick("B1")
    assert (table.last.fouls, table.last.caught) == (("blue",), ("blue",))


def test_one_or_two_misread_frames_accuse_nobody(table):
    table.close()
    table.reach(CHANT, blue="C3", pink="B3")
    table.open()
    table.wait(0.2)
    table.places["blue"] = "B1"
    table.wait(1)
    table.reach(blue="C3")
    table.wait(0.2)
    table.places["blue"] = "B1"
    table.wait(1)
    assert (table.game.fouls, table.game.places["blue"]) == ({}, "B1")


def test_a_piece_that_seems_to_move_with_no_hand_near_is_not_accused_now_or_later(table):
    table.sneak(blue="B1", pink="B3")
    table.places["blue"] = "B2"
    table.wait(2)
    table.pick("D1")
    table.wait(3)
    table.round("D1", blue="C2", pink="C3")
    assert [result.fouls for result in table.game.rounds] == [(), (), ()]
    assert table.questions == 0


def test_a_frame_exposed_before_the_opening_does_not_count_however_late_it_comes(sit_down):
    table = sit_down(lag=1.0, settle=2)
    table.close()
    table.wait(CHANT - 0.1)
    table.places.update(blue="A1", pink="A3")
    table.wait(0.1)
    table.open()
    table.wait(1.5)
    assert (table.game.fouls, table.phase) == ({}, "pick")


@pytest.mark.parametrize(("fps", "lag"), [(10, 0), (3, 0.35)])
@pytest.mark.parametrize("seed", range(4))
def test_jittery_children_are_ruled_as_punctual_ones(sit_down, seed, fps, lag):
    dice, table = Random(seed), sit_down(fps=fps, lag=lag, settle=2)
    while not table.game.winners:
        before = table.game
        moves = {player: dice.choice(before.legal_moves(player)) for player in before.raccoons}
        table.close()
        table.wait(dice.uniform(0.3, 1.5))
        table.hands = True
        table.wait(CHANT + dice.uniform(-0.4, 2.5) - (table.now - table.heard("CHANT")[-1]))
        table.open()
        table.reach(dice.choice((0, 0.3, 2.5)), **moves)
        table.wait(dice.uniform(1.6, 3))
        assert table.game.places == moves
        table.pick(spot := dice.choice(before.setup.board.spots))
        assert table.last.pick == spot
    assert table.questions == 0


def test_nothing_heard_or_shown_depends_on_where_the_raccoons_hide(sit_down):
    def overheard(first, second, stray, jump):
        table, states = sit_down(), []
        wait = table.wait
        table.wait = lambda seconds: (wait(seconds), states.append(table.state))
        table.round("D2", blue=first, pink="A2")
        table.guesses = {"blue": (second, first)}
        table.sneak(blue="?", pink="A3")
        table.pick("B2")
        table.hold()
        table.reach(blue=second, pink=stray)
        table.wait(3)
        table.reach(pink="A3")
        table.wait(1)
        table.round("D2", blue=jump, pink="A2")
        return table.log, states

    log, states = overheard("A1", "B1", "A4", "D1")
    assert (log, states) == overheard("A4", "B3", "C1", "D1")
    assert len({state["question"] for state in states}) == 4
