from collections import Counter

import pytest

from engine import PATH, Board, Foul, InvalidError, Setup
from tests.engine.heist.garden import BOARD, LINKS, setup


@pytest.mark.parametrize(
    ("origin", "target", "foul"),
    [
        (None, "A5", None),
        ("B2", "B1", None),
        ("B2", "C2", None),
        ("B2", "A3", None),
        ("D2", PATH, None),
        (None, None, Foul.NOT_ENTERED),
        (None, "B1", Foul.TOO_FAR),
        (None, PATH, Foul.TOO_FAR),
        ("B2", "B2", Foul.STAYED),
        ("B2", "B3", Foul.JUMPED),
        ("A1", "C1", Foul.JUMPED),
        ("C1", PATH, Foul.JUMPED),
        ("B2", None, Foul.LEFT),
    ],
)
def test_a_move_is_judged_with_its_reason(origin, target, foul):
    assert BOARD.foul(origin, target) is foul


def test_every_possible_move_is_counted():
    verdicts = Counter(BOARD.foul(a, b) for a in (None, *BOARD.spots) for b in (None, PATH, *BOARD.spots))
    assert verdicts[None] == 5 + 2 * len(LINKS) + 2
    assert verdicts[Foul.STAYED] == verdicts[Foul.LEFT] == 14
    assert verdicts[Foul.TOO_FAR] == 10


def test_two_players_leave_out_the_last_spot_of_each_row():
    small = BOARD.for_two()
    assert small.rows == (("A1", "A2", "A3", "A4"), ("B1", "B2", "B3"), ("C1", "C2"), ("D1",))
    assert small.moves("D1") == ("C1", "C2", PATH)
    assert small.yellow == {"A2", "C2"}


def test_a_long_row_is_ordered_by_number():
    assert Board.of(["A10", "A2", "A1"], []).rows == (("A1", "A2", "A10"),)


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        (([], []), "needs hiding spots"),
        ((["a1"], []), "not a spot's name"),
        ((["A1", "A1"], []), "same name"),
        ((["A1"], [("A1", "A1")]), "two different spots"),
        ((["A1"], [("A1", "B1")]), "stone path names 'B1'"),
        ((["A1"], [], ["B1"]), "yellow spot names"),
        ((["A1"], [], [], ["B1"]), "bench names"),
    ],
)
def test_an_impossible_board_is_refused(board, cause):
    with pytest.raises(InvalidError, match=cause):
        Board.of(*board)


@pytest.mark.parametrize(
    ("players", "cause"),
    [("blue", "2 to 5"), ("blue blue", "same colour"), ("blue red", "'red'"), ("blue grey", "fifth")],
)
def test_an_impossible_table_is_refused(players, cause):
    with pytest.raises(InvalidError, match=cause):
        setup(players)


def test_an_unknown_variant_or_finish_line_is_refused():
    with pytest.raises(InvalidError, match="'low-five'"):
        Setup(BOARD, ("blue", "pink"), 5, frozenset({"low-five"}))
    with pytest.raises(InvalidError, match="finish line"):
        setup(finish_line=-1)
