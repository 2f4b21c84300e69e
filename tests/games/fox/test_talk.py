"""What a table hears of Master Fox."""

import pytest

from pi.words.talk import Talk
from tests.games.fox.scripted import COW, HEN, MISSION, PIG, ScriptedTable


@pytest.fixture
def table(tmp_path):
    with ScriptedTable(tmp_path) as table:
        yield table


def test_bags_and_eggs_that_are_alike_are_called_once(table):
    table.round(Ada=MISSION, Ben=[HEN], Cleo=MISSION)
    said = table.heard()
    assert "Ada and Cleo: all three. Ben: a hen." in said
    assert "Ada and Cleo: 3 eggs. Ben: one egg." in said


def test_a_loss_is_explained_once_and_the_leader_is_named(table):
    said = []
    for _ in range(3):
        table.round(Ada=MISSION, Ben=[HEN, "fish"])
        table.listen()
        said.append(table.heard())
    assert ["did not order a fish" in each for each in said] == [True, False, False]
    assert "Ada is ahead!" in said[1]
    assert "Only one egg to go!" in said[2]


def test_chatty_talk_explains_every_score(table):
    table.call_log.audience.talk = Talk.CHATTY
    for _ in range(2):
        table.round(Ada=MISSION, Ben=[HEN, HEN, PIG, COW])
        table.listen()
        assert "You have a hen too many. That takes one off. You get 2 eggs." in table.heard()


def test_rules_that_were_cut_off_come_again_and_those_that_were_heard_do_not(table):
    rules = [f"rule-fox-{rule}" for rule in ("win", "blind", "bag", "eggs", "wrong", "stop")]
    heard = table.call_log.audience.heard
    table.round(Ada=[HEN])
    assert [heard[rule] for rule in rules] == [0] * 6
    for _ in range(2):
        table.lay(50, Ada=())
        table.tell("cards", mission=MISSION)
        table.wait(50)
        table.press()
        table.wait(4)
        table.press()
        table.lay(Ada=[HEN])
        table.press()
    assert [heard[rule] for rule in (*rules, "rule-fox-fox", "rule-fox-snake")] == [1] * 8
    assert not heard["rule-fox-hammer"]


def test_the_mission_is_said_again_behind_the_masks_only_if_it_may_be_forgotten(tmp_path):
    for wait, again in ((12, False), (40, True)):
        with ScriptedTable(tmp_path / str(wait), lesson=False) as table:
            table.press()
            table.wait(wait)
            table.heard()
            table.press()
            assert ("Find" in table.heard()) == again
