from dataclasses import replace

import numpy as np
import pytest

from pi.vision.heist.reader import HeistReader
from pi.vision.reading import CalibrationError
from tests.vision.heist.stills import assert_right, calibration_of, picture, started

CALIBRATION = calibration_of("lamp")
BLANK = np.full_like(CALIBRATION.bare, 120)


def with_hole(spot, at):
    return {"holes": {**CALIBRATION.holes, spot: at}}


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"ready": CALIBRATION.ready[:-8]}, "differ in size"),
        ({"bare": CALIBRATION.bare[..., 0]}, "not in colour"),
        ({"bare": BLANK}, "cannot be made out"),
        ({"ready": BLANK}, "cannot be made out"),
        ({"corners": tuple(CALIBRATION.corners[i] for i in (0, 2, 1, 3))}, "do not outline a board"),
        ({"corners": CALIBRATION.corners[:3]}, "do not outline a board"),
        ({"corners": ((10, 10), (40, 10), (40, 40), (10, 40))}, "too small"),
        ({"path": (-30, 50)}, "outside the photo"),
        ({"path": (float("nan"), 50)}, "outside the photo"),
        (with_hole("B2", CALIBRATION.path), "B2 was tapped off the board"),
        (with_hole("B2", CALIBRATION.holes["B3"]), "B2 and B3 were tapped on one hole"),
        ({"holes": {}}, "too few spots"),
        ({"raccoons": CALIBRATION.ready}, "raccoon was not found"),
        ({"behind": {**CALIBRATION.behind, "pink": "C2"}}, "pink raccoon was not found"),
        ({"behind": {**CALIBRATION.behind, "pink": "Z9"}}, "not a spot"),
        ({"behind": {**CALIBRATION.behind, "pink": CALIBRATION.behind["blue"]}}, "share a spot"),
    ],
)
def test_an_unusable_calibration_is_refused_with_its_cause(changes, complaint):
    with pytest.raises(CalibrationError, match=complaint):
        HeistReader(replace(CALIBRATION, **changes))


def test_two_pieces_of_one_colour_are_refused():
    rows, columns = np.nonzero(np.abs(CALIBRATION.raccoons.astype(int) - CALIBRATION.ready).max(axis=2) > 25)
    right, down = np.subtract(CALIBRATION.holes["C2"], CALIBRATION.holes[CALIBRATION.behind["blue"]])
    near = (
        np.hypot(*(np.stack([columns, rows], axis=1) - CALIBRATION.holes[CALIBRATION.behind["blue"]]).T) < 60
    )
    photo = CALIBRATION.raccoons.copy()
    photo[rows[near] + down, columns[near] + right] = photo[rows[near], columns[near]]
    with pytest.raises(CalibrationError, match=f"behind {CALIBRATION.behind['blue']} and C2 look alike"):
        HeistReader(replace(CALIBRATION, raccoons=photo, behind={**CALIBRATION.behind, "pink": "C2"}))


def test_a_day_without_the_board_is_refused_and_the_last_one_stands():
    reader = started(CALIBRATION)
    with pytest.raises(CalibrationError, match="cannot be seen"):
        reader.set_baseline(BLANK)
    assert_right(reader.read(picture("lamp", "021.jpg")), "lamp", "021.jpg")
