"""Children who press too often, too soon or not at all."""

import pytest

from pi.games.fox.sim.children import Children, Habits
from pi.games.fox.sim.table import FoxTable
from pi.referee.inputs import Button
from tests.games.fox.scripted import COW, HEN, MISSION, PIG, PLAYERS, ScriptedTable

BARE = dict.fromkeys(PLAYERS, ())


@pytest.fixture
def table(tmp_path):
    with ScriptedTable(tmp_path) as table:
        yield table


def push(table):
    for down in (True, False):
        table.host.handle(Button(down), table.now)


def test_bags_are_not_agreed_to_before_they_have_been_heard(table):
    table.stop()
    table.lay(2, Ada=MISSION, Ben=[HEN], Cleo=[PIG])
    for _ in range(3):
        push(table)
        table.wait(0.5)
    assert (table.phase, table.eggs) == ("agree", [0, 0, 0])
    table.wait(1)
    push(table)
    assert table.eggs == [3, 1, 1]


def test_a_round_with_no_press_is_scored_and_the_next_is_dealt(table):
    table.tell("cards", mission=MISSION)
    table.wait(10)
    table.lay(3, Ada=MISSION, Ben=[HEN, COW], Cleo=[PIG])
    table.lay(2, Ada=())
    table.lay(2, **BARE)
    assert table.eggs == [3, 2, 1]
    table.wait(90)
    assert (table.state["round"], table.phase) == (2, "search")


def test_pieces_left_from_the_last_round_are_no_stop(table):
    table.round(Ada=MISSION, Ben=[HEN], Cleo=[PIG])
    table.tell("cards", mission=MISSION)
    table.wait(30)
    assert table.phase == "mission"


def test_a_snake_takes_nothing_once_the_sheets_are_cleared(table):
    table.skip_to(3)
    table.round(Ada=[HEN, PIG, "snake"], Ben=MISSION, Cleo=[COW])
    table.lay(2, **BARE)
    assert table.eggs == [2, 3, 1]


@pytest.mark.parametrize("habits", [Habits(1, 0, 0), Habits(0, 1, 0), Habits(0, 0, 1), Habits()])
def test_simulated_children_have_every_bag_scored(table, habits):
    virtual, emptied = FoxTable(PLAYERS), []
    children = Children(virtual, lambda: push(table), habits=habits)
    referee = table.host.referee
    while not referee.over and table.now < 900:
        was_bare = not any(virtual.bags.values())
        children.step(referee, {player: player for player in PLAYERS}, table.now)
        if was_bare and any(virtual.bags.values()):
            emptied.append({player: sorted(bag) for player, bag in virtual.bags.items()})
        table.view = virtual.truth(table.now)
        table.wait(0.25)
    assert referee.over
    assert [{p: sorted(bag) for p, bag in each.emptied.items()} for each in referee.game.rounds] == emptied
