from dataclasses import replace

import cv2
import numpy as np
import pytest

from pi.vision.heist.annotate import annotate
from pi.vision.heist.reader import HeistReader
from pi.vision.reading import UNSURE, Trouble
from tests.vision.heist.stills import NAMES, assert_right, calibration_of, described, picture, started

HARD_FRAMES = [
    pytest.param(table, frame, id=true["shows"])
    for table in NAMES
    for frame, true in described(table)["frames"].items()
]


def gamma(photo, power):
    return (255 * (photo / 255) ** power).astype(np.uint8)


def warm(photo):
    return cv2.transform(photo, np.diag([0.75, 0.95, 1.1]))


def noisy(photo, seed=0):
    return np.clip(photo + np.random.default_rng(seed).normal(0, 5, photo.shape), 0, 255).astype(np.uint8)


def moved(photo, degrees=0, scale=1, right=0):
    height, width = photo.shape[:2]
    motion = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, scale)
    motion[0, 2] += right
    return cv2.warpAffine(photo, motion, (width, height), borderMode=cv2.BORDER_REFLECT_101 * (not right))


def under_a_sheet(photo):
    return cv2.fillConvexPoly(photo.copy(), np.array(described("lamp")["corners"]), (210, 200, 200))


@pytest.mark.parametrize(("table", "frame"), HARD_FRAMES)
def test_a_hard_frame_is_read_with_no_history_as_after_a_power_cut(table, frame):
    assert_right(started(calibration_of(table)).read(picture(table, frame)), table, frame)


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(warm, id="warmer light"),
        pytest.param(lambda photo: gamma(photo, 1.25), id="more contrast"),
        pytest.param(lambda photo: photo // 3, id="less light"),
        pytest.param(lambda photo: cv2.GaussianBlur(photo, (0, 0), 1.2), id="softer focus"),
        pytest.param(lambda photo: moved(photo, 4, 0.95), id="a knock"),
        pytest.param(lambda photo: moved(photo, 170, 0.85), id="the camera turned round"),
        pytest.param(lambda photo: cv2.resize(photo, None, fx=1.7, fy=1.7), id="another picture size"),
    ],
)
@pytest.mark.parametrize(("table", "frame"), [("lamp", "021.jpg"), ("crowded", "027.jpg")])
def test_a_change_during_play_is_followed_at_once(table, frame, change):
    assert_right(started(calibration_of(table)).read(change(picture(table, frame))), table, frame)


@pytest.mark.parametrize(
    ("change", "table", "frame"), [(warm, "lamp", "021.jpg"), (noisy, "crowded", "027.jpg")]
)
def test_pale_paint_is_learned_from_poor_photos(change, table, frame):
    assert_right(started(calibration_of(table, change)).read(change(picture(table, frame))), table, frame)


def test_taps_may_be_off():
    calibration = calibration_of("lamp")
    offsets = np.random.default_rng(1).choice([-5, 5], (len(calibration.holes), 2))
    holes = {
        spot: tuple(at + offset)
        for (spot, at), offset in zip(calibration.holes.items(), offsets, strict=True)
    }
    corners = tuple(tuple(at + offset) for at, offset in zip(calibration.corners, offsets, strict=False))
    reader = started(replace(calibration, holes=holes, corners=corners))
    assert_right(reader.read(picture("lamp", "021.jpg")), "lamp", "021.jpg")


@pytest.mark.parametrize(
    ("trouble", "spoil"),
    [
        (Trouble.DARK, lambda photo: photo // 16),
        (Trouble.COVERED, lambda photo: noisy(np.full_like(photo, 90))),
        (Trouble.COVERED, under_a_sheet),
        (Trouble.OUT_OF_FRAME, lambda photo: moved(photo, right=250)),
        (
            Trouble.OUT_OF_FRAME,
            lambda photo: noisy(np.kron(np.indices((6, 8, 3)).sum(0) % 2, np.ones((90, 90, 1))) * 200),
        ),
        (Trouble.BLURRED, lambda photo: cv2.GaussianBlur(photo, (0, 0), 5)),
        (Trouble.BLURRED, lambda photo: cv2.GaussianBlur(photo, (0, 0), 14)),
    ],
)
def test_trouble_is_named_and_leaves_no_trace(trouble, spoil):
    reader, frame = started(calibration_of("lamp")), picture("lamp", "021.jpg")
    reading = reader.read(spoil(frame))
    assert (reading.clear, reading.trouble, reading.lifted) == (False, trouble, ())
    assert_right(reader.read(frame), "lamp", "021.jpg")


@pytest.mark.parametrize("spot", ["B3", "A2"])
def test_a_reflection_neither_lifts_a_spot_nor_hides_a_raccoon(spot):
    calibration = calibration_of("lamp")
    y, x = np.indices((*calibration.raccoons.shape[:2], 1))[:2]
    sheen = 0.15 * np.exp(
        -((x - calibration.holes[spot][0]) ** 2 + (y - calibration.holes[spot][1]) ** 2) / 90**2
    )
    reading = started(calibration).read(
        cv2.convertScaleAbs(np.sqrt((calibration.raccoons / 255) ** 2 + sheen), alpha=255)
    )
    assert (reading.raccoons, reading.lifted) == (calibration.behind, ())


@pytest.mark.parametrize("gain", [1.8, 2.5, 4, 8])
def test_a_dazzled_camera_is_right_or_unsure(gain):
    reading = started(calibration_of("crowded")).read(
        cv2.convertScaleAbs(picture("crowded", "027.jpg"), alpha=gain)
    )
    for piece, place in described("crowded")["frames"]["027.jpg"]["raccoons"].items():
        assert reading.raccoons.get(piece, UNSURE) in (place, UNSURE)


def test_noise_alone_gives_the_very_same_reading():
    reader, frame = started(calibration_of("lamp")), picture("lamp", "021.jpg")
    first = reader.read(noisy(frame))
    assert all(reader.read(noisy(frame, seed)) is first for seed in (1, 2, 3))


def test_a_slow_change_does_not_slip_past():
    calibration = calibration_of("lamp")
    reader = started(calibration)
    for share in np.linspace(0, 1, 40):
        reading = reader.read(cv2.addWeighted(calibration.ready, 1 - share, calibration.raccoons, share, 0))
    assert reading.raccoons == calibration.behind


def test_the_calibration_alone_is_enough_to_check_the_board():
    calibration = calibration_of("lamp")
    reader = HeistReader(calibration)
    assert set(reader.read(calibration.bare).lifted) == set(calibration.holes)
    assert reader.read(calibration.raccoons).raccoons == calibration.behind
    assert not reader.read(picture("lamp", "006.jpg")).clear
    reading = reader.read(picture("lamp", "021.jpg"))
    assert (reading.clear, reading.lifted, reading.crooked) == (True, ("A5",), ())


def test_a_raccoon_between_two_spots_is_unsure():
    calibration = calibration_of("lamp")
    spot = calibration.behind["blue"]
    neighbour = f"{spot[0]}{int(spot[1]) + 1}"
    hsv = cv2.cvtColor(calibration.raccoons, cv2.COLOR_BGR2HSV)
    blue = cv2.inRange(hsv, (85, 60, 30), (130, 255, 255)) & cv2.circle(
        np.zeros_like(hsv[..., 0]), calibration.holes[spot], 60, 255, cv2.FILLED
    )
    rows, columns = np.nonzero(cv2.dilate(blue, None))
    right, down = np.subtract(calibration.holes[neighbour], calibration.holes[spot]) // 2
    frame = calibration.ready.copy()
    frame[rows + down, columns + right] = calibration.raccoons[rows, columns]
    reading = started(calibration).read(frame)
    assert reading.raccoons["blue"] == UNSURE
    assert set(reading.guesses["blue"]) == {spot, neighbour}


@pytest.mark.parametrize("name", ["021.jpg", "006.jpg", None])
def test_annotation_draws_on_a_copy(name):
    reader = started(calibration_of("lamp"))
    frame = picture("lamp", name) if name else picture("lamp", "021.jpg") // 16
    untouched = frame.copy()
    reader.read(frame)
    drawn = annotate(reader, frame)
    assert np.array_equal(frame, untouched)
    assert 0.002 < (drawn != frame).any(axis=2).mean() < 0.3
