"""What a table hears of Garden Heist, at its own pace."""

from random import Random

import pytest

from engine import PATH, Mode
from pi.referee.calls import Urgency
from pi.words.talk import Talk

BASICS = "aim count enter freeze window win pick food gnaw move caught tokens shift points path"


def play(table, rounds, *, pause=4.0, seed=0):
    """A round takes about ten seconds, and then the `pause`."""
    dice = Random(seed)
    for _ in range(rounds):
        game = table.game
        if game.winners:
            return
        moves = {game.piece(p): dice.choice(game.legal_moves(p)[-2:]) for p in game.raccoons}
        table.sneak(**moves)
        table.wait(1)
        table.pick(dice.choice(game.setup.board.spots))
        table.wait(pause)


@pytest.mark.parametrize("talk", Talk)
def test_every_ruling_is_heard_whole(sit_down, talk):
    table = sit_down("yellow blue pink orange", settle=3, finish_line=30)
    table.call_log.audience.talk = talk
    play(table, 15, pause=12 if talk == Talk.CHATTY else 4)
    rulings = [each for each in table.outcomes if each.speech.urgency == Urgency.RULING]
    assert {each.speech.line.key for each in rulings} >= {"gardener", "gnaw", "caught", "nobody"}
    assert {each.heard for each in rulings} == {1}
    assert table.sounded("lead") + table.sounded("lead-shared")


def test_the_three_amounts_of_talk_differ(sit_down):
    def seconds(talk):
        table = sit_down(finish_line=30)
        table.call_log.audience.talk = talk
        play(table, 12)
        return sum(each.heard * each.seconds for each in table.outcomes if each.speech.chant is None)

    brief, usual, chatty = map(seconds, Talk)
    assert 1.1 * brief < usual < chatty / 1.1


def test_a_kind_of_foul_is_explained_until_that_was_heard_and_then_only_named(table):
    table.sneak(blue="A1", pink="B3")
    table.press()
    table.pick("D1")
    for start, other in (("A1", "C3"), ("A3", "C3")):
        table.round("D1", blue=start, pink=other)
        table.sneak(blue=start, pink="B3")
        table.wait(5)
        table.pick("D1")
    assert table.sounded("foul-stayed") == [
        "Blue, oops! Raccoons have to move every time.",
        "Blue, no standing still!",
    ]


def test_one_call_serves_several_players(sit_down):
    table = sit_down("yellow blue pink orange")
    table.sneak(blue="B1", pink="B3", orange="A2")
    assert table.said.startswith("Blue, Pink, back row first! ")
    table.pick("A2")
    table.sneak(blue="A2", pink="A2", orange="A2")
    assert table.said.startswith("All raccoons, nibble away!")


def test_the_last_token_is_announced(sit_down):
    table = sit_down("yellow blue")
    for _ in range(4):
        table.round("A1", blue="A1")
        table.wait(10)
    assert table.sounded("aside-last-token") == ["Yellow: one more token wins the shift!"]


@pytest.mark.parametrize(("pick", "told"), [("A1", ["Blue got away just in time!"]), ("A3", [])])
def test_a_narrow_escape_is_told_only_when_the_shift_is_over(sit_down, pick, told):
    table = sit_down("yellow blue", finish_line=30)
    for place in ("A1", "B1", "C1", "D1", PATH):
        assert not table.heard("got away")
        table.round(pick if place == "B1" else "A5", blue=place)
        table.wait(15)
    assert table.sounded("aside-escape") == told


@pytest.mark.parametrize("pause", [4, 30])
def test_every_rule_is_heard_once_however_often_the_table_cuts_in(sit_down, pause):
    table = sit_down(options={"tutorial": True}, finish_line=90)
    play(table, 45 if pause == 4 else 14, pause=pause)
    heard = {rule: len(table.sounded(f"rule-{rule}")) for rule in BASICS.split()}
    assert heard == dict.fromkeys(heard, 1)
    assert any(0 < each.heard < 1 for each in table.outcomes if each.speech.urgency == Urgency.RULE)


def test_a_rule_is_taught_when_it_first_matters(sit_down):
    def taught():
        table.wait(45)
        keys = {each.speech.line.key for each in table.outcomes if each.speech.urgency == Urgency.RULE}
        table.outcomes.clear()
        return " ".join(sorted(key.removeprefix("rule-") for key in keys))

    table = sit_down("yellow blue", options={"tutorial": True})
    assert taught() == "aim count enter freeze intro win window"
    table.sneak(blue="A1")
    assert taught() == "pick"
    table.pick("A5")
    assert taught() == "move"
    table.sneak(blue="A2")
    assert taught() == "clues food gnaw"
    table.pick("A2")
    assert taught() == "caught points shift tokens"


def test_against_the_pi_nobody_is_told_to_look_through_the_window(sit_down):
    table = sit_down("robot blue", mode=Mode.TEAM, options={"tutorial": True, "robot": "sleepy"}, settle=45)
    assert "I try to find you" in table.sounded("rule-aim")[0]
    assert not table.heard("only through the window")


def test_no_rules_are_taught_unasked(table):
    play(table, 3)
    assert not [each for each in table.outcomes if each.speech.line.key.startswith("rule-")]
