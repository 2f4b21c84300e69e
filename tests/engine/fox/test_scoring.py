from itertools import combinations, combinations_with_replacement

import pytest

from engine import InvalidError
from engine.fox import KINDS, LOOT, Count, Reason, score

MISSION = ("hen", "pig", "cheese")


def by_the_book(bag, mission, round):
    """The rules again, as a child counts: one piece after another."""
    points, tricks, seen = 0, [], set()
    for piece in bag:
        if piece in ("fox", "snake", "hammer"):
            if piece in ["fox", "snake", "hammer"][: round - 1]:
                tricks.append(piece)
        elif piece in mission and piece not in seen:
            points += 1
            seen.add(piece)
        else:
            points -= 1
    if len(tricks) >= 2:
        points -= 1
    elif "fox" in tricks:
        points += 1
    return points


@pytest.mark.parametrize("round", [1, 2, 3, 4, 5])
def test_every_bag_of_up_to_five_scores_by_the_book(round):
    bags = [bag for size in range(6) for bag in combinations_with_replacement(KINDS, size)]
    assert len(bags) == 4368
    for bag in bags:
        scored, points = score(bag[::-1], MISSION, round), by_the_book(bag, MISSION, round)
        assert (scored.total, scored.eggs) == (points, max(0, points)), bag
        unexplained = list(bag)
        for count in scored.counts:
            for piece in count.pieces:
                unexplained.remove(piece)
        assert unexplained in ([], ["snake"], ["hammer"]), bag


def test_every_mission_scores_by_the_book():
    bags = list(combinations_with_replacement(LOOT, 3))
    for mission in combinations(LOOT, 3):
        assert [score(bag, mission, 1).total for bag in bags] == [by_the_book(b, mission, 1) for b in bags]


@pytest.mark.parametrize(
    ("bag", "round", "eggs"),
    [
        ("hen pig cheese", 1, 3),
        ("hen pig cheese fox", 2, 4),
        ("hen pig cheese fox", 1, 3),
        ("hen hen pig", 1, 1),
        ("hen pig cow", 1, 1),
        ("hen pig fox fox", 2, 1),
        ("hen pig fox snake", 2, 3),
        ("hen pig fox snake", 3, 1),
        ("hen pig cheese hammer", 4, 3),
        ("cow fish sheep", 1, 0),
    ],
)
def test_examples(bag, round, eggs):
    assert score(bag.split(), MISSION, round).eggs == eggs


def test_a_score_carries_its_reasons():
    assert score(["cow", "hen", "fox", "hen", "hammer"], MISSION, 3).counts == (
        Count(Reason.WANTED, ("hen",), 1),
        Count(Reason.FOX, ("fox",), 1),
        Count(Reason.DUPLICATE, ("hen",), -1),
        Count(Reason.UNWANTED, ("cow",), -1),
        Count(Reason.TOO_EARLY, ("hammer",), 0),
    )


def test_an_unknown_piece_is_refused():
    with pytest.raises(InvalidError, match="'duck' is not a piece"):
        score(["duck"], MISSION, 1)
