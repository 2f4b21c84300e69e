from dataclasses import replace

import numpy as np
import pytest

from pi.vision.heist.calibration import LessonError
from pi.vision.heist.reader import Reader
from tests.vision.heist.stills import assert_right, lesson_of, picture, started

LESSON = lesson_of("lamp")
BLANK = np.full_like(LESSON.bare, 120)


def with_hole(spot, at):
    return {"holes": {**LESSON.holes, spot: at}}


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"ready": LESSON.ready[:-8]}, "differ in size"),
        ({"bare": LESSON.bare[..., 0]}, "not in colour"),
        ({"bare": BLANK}, "no detail"),
        ({"ready": BLANK}, "cannot be seen in the photo with the hiding spots"),
        ({"corners": tuple(LESSON.corners[i] for i in (0, 2, 1, 3))}, "do not outline a board"),
        ({"corners": LESSON.corners[:3]}, "do not outline a board"),
        ({"corners": ((10, 10), (40, 10), (40, 40), (10, 40))}, "too small"),
        ({"path": (-30, 50)}, "outside the photo"),
        ({"path": (float("nan"), 50)}, "outside the photo"),
        (with_hole("B2", LESSON.path), "B2 was tapped off the board"),
        (with_hole("B2", LESSON.holes["B3"]), "B2 and B3 were tapped on one hole"),
        ({"holes": {}}, "too few spots"),
        ({"raccoons": LESSON.ready}, "raccoon was not found"),
        ({"behind": {**LESSON.behind, "pink": "C2"}}, "pink raccoon was not found behind C2"),
        ({"behind": {**LESSON.behind, "pink": "Z9"}}, "not a spot"),
        ({"behind": {**LESSON.behind, "pink": LESSON.behind["blue"]}}, "share a spot"),
    ],
)
def test_an_unusable_lesson_is_refused_with_its_cause(changes, complaint):
    with pytest.raises(LessonError, match=complaint):
        Reader(replace(LESSON, **changes))


def test_two_pieces_of_one_colour_are_refused():
    rows, columns = np.nonzero(np.abs(LESSON.raccoons.astype(int) - LESSON.ready).max(axis=2) > 25)
    right, down = np.subtract(LESSON.holes["C2"], LESSON.holes[LESSON.behind["blue"]])
    near = np.hypot(*(np.stack([columns, rows], axis=1) - LESSON.holes[LESSON.behind["blue"]]).T) < 60
    photo = LESSON.raccoons.copy()
    photo[rows[near] + down, columns[near] + right] = photo[rows[near], columns[near]]
    with pytest.raises(LessonError, match="blue and pink raccoons look alike"):
        Reader(replace(LESSON, raccoons=photo, behind={**LESSON.behind, "pink": "C2"}))


def test_a_day_without_the_board_is_refused_and_the_last_one_stands():
    reader = started(LESSON)
    with pytest.raises(LessonError, match="cannot be seen"):
        reader.start_day(BLANK)
    assert_right(reader.read(picture("lamp", "021.jpg")), "lamp", "021.jpg")
