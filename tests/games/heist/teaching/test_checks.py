import math

import cv2
import numpy as np
import pytest

from pi.games.heist.sim.table import HeistTable
from pi.games.heist.teaching.checks import LOWEST_CAMERA_DEGREES, advice, objection
from pi.games.heist.teaching.outline import elevation
from pi.sim.lens import Lens
from pi.sim.room import CameraPose, Room
from tests.games.heist.teaching.parent import CALM, edition

# A grey board with pale patches on a checked cloth, and a dark red one on wood.
GREY, DARK_RED = 34, 11


def reflected(picture):
    y, x = np.indices(picture.shape[:2])
    return np.uint8(
        np.minimum(picture + 150 * np.exp(-((np.hypot(x - 480, y - 400) / 70) ** 2))[..., None], 255)
    )


FLAWS = {
    "dark": lambda picture: picture // 6,
    "blurred": lambda picture: cv2.GaussianBlur(picture, (0, 0), 4),
    "cut-off": lambda picture: picture[:, 300:],
    "small": lambda picture: cv2.copyMakeBorder(
        picture, *[400] * 4, cv2.BORDER_CONSTANT, value=(60, 90, 140)
    ),
    "bright": lambda picture: cv2.convertScaleAbs(picture, alpha=1.9),
    "glare": reflected,
    "no-board": lambda picture: np.full_like(picture, 128),
}


@pytest.mark.parametrize("flaw", FLAWS)
def test_advice_names_the_flaw(flaw):
    assert advice(FLAWS[flaw](edition()[1].bare))[0] == f"teach-advice-{flaw}"


@pytest.mark.parametrize("seed", [GREY, DARK_RED])
def test_a_board_of_any_colour_is_cut_off_only_when_it_is(seed):
    bare = edition(seed, CALM, any_art=True)[1].bare
    assert (advice(bare), objection(bare, [])) == ([], None)
    assert advice(bare[:, :680])[0] == objection(bare[:, :680], []) == "teach-advice-cut-off"


@pytest.mark.parametrize(("above", "expected"), [(-7, ["teach-advice-steep"]), (9, [])])
def test_aiming_says_when_the_camera_is_too_low(above, expected):
    room = Room(camera=CameraPose(side=25, elevation=LOWEST_CAMERA_DEGREES + above))
    assert advice(edition(room=room)[1].bare) == expected


@pytest.mark.parametrize(
    "camera", [CameraPose(elevation=30), CameraPose(40, 45, 90, 65), CameraPose(-90, 60, 10, 90)]
)
def test_the_cameras_angle_is_told_from_the_corners(camera):
    square = np.array([(-240, -240, 0), (240, -240, 0), (240, 240, 0), (-240, 240, 0)])
    lens = Lens.framing(square, camera, (960, 720))
    true = math.degrees(math.atan2(lens.eye[2], math.hypot(*lens.eye[:2])))
    assert elevation(lens.project(square)) == pytest.approx(true, abs=2)


@pytest.mark.parametrize("seed", [GREY, DARK_RED])
def test_a_hand_is_noticed_on_any_board_and_hiding_spots_are_not_one(seed):
    calibration, table = edition(seed, CALM, any_art=True)[1], HeistTable(seed, any_art=True)
    table.hover(0, 2)
    assert objection(calibration.ready, [calibration.bare]) is None
    for earlier in ([], [calibration.bare], [calibration.bare, calibration.ready]):
        assert objection(table.picture(1), earlier) == "teach-photo-hand"


def test_a_cuff_on_the_boards_edge_does_not_hide_an_arm():
    calibration = edition()[1]
    middle = np.mean(calibration.corners[1:3], axis=0)
    slant = np.subtract(calibration.corners[2], calibration.corners[1]) * 0.05
    picture = calibration.ready.copy()
    for reach, paint in ((-130, (70, 90, 150)), (999, (200, 60, 220))):
        cuff = np.array([middle - slant, middle + slant])
        cv2.fillConvexPoly(picture, np.int32([*cuff, *(cuff[::-1] + np.array((reach, 0)))]), paint)
    assert objection(picture, [calibration.bare, calibration.ready]) == "teach-photo-hand"
