"""Light that differs across the board, and colours that leave little to go by."""

import cv2
import numpy as np
import pytest

from pi.games.heist.bench.rig import seeded_table
from pi.games.heist.sim.table import HeistTable
from pi.sim.room import Room
from pi.vision.heist.reader import HeistReader
from pi.vision.heist.reading import PATH
from pi.vision.reading import UNSURE
from tests.vision.heist.stills import calibration_of, described, picture, started


def offsets(photo, centre):
    y, x = np.indices((*photo.shape[:2], 1))[:2]
    return x - centre[0], y - centre[1]


def relit(photo, gain):
    return cv2.convertScaleAbs(photo * np.sqrt(gain))


def seeded(seed):
    table, config = seeded_table(seed, (960, 720))
    reader = config.reader()
    reader.set_baseline(table.picture(0))
    return table, reader


@pytest.mark.parametrize(
    ("table", "piece", "light"),
    [
        pytest.param("crowded", "pink", (1.35, 0.95, 0.72), id="a window lights pink"),
        pytest.param("crowded", "blue", (0.16, 0.26, 0.35), id="someone shades blue"),
        pytest.param("lamp", "blue", (0.16, 0.26, 0.35), id="someone shades blue from above"),
    ],
)
def test_paint_is_known_in_a_pool_of_other_light(table, piece, light):
    calibration = calibration_of(table)
    x, y = offsets(calibration.raccoons, calibration.holes[calibration.behind[piece]])
    pool = np.exp(-(((x * x + y * y) / 110**2) ** 2))
    reading = started(calibration).read(relit(calibration.raccoons, 1 + (np.array(light) - 1) * pool))
    assert reading.raccoons == calibration.behind


@pytest.mark.parametrize("spot", ["A2", "B2"])
def test_a_shadow_in_the_days_picture_is_no_part_of_a_standee(spot):
    calibration = calibration_of("lamp")
    x, y = offsets(calibration.ready, calibration.holes[spot])
    reader = HeistReader(calibration)
    reader.set_baseline(relit(calibration.ready, np.where(np.abs(x + y / 2 - 25) < 30, (0.38, 0.3, 0.25), 1)))
    reading = reader.read(calibration.raccoons)
    assert (reading.raccoons, reading.crooked) == (calibration.behind, ())


def test_a_piece_that_has_lost_its_colour_is_unsure_rather_than_gone():
    calibration = calibration_of("crowded")
    spot = calibration.behind["blue"]
    blue = cv2.dilate(
        cv2.inRange(cv2.cvtColor(calibration.raccoons, cv2.COLOR_BGR2HSV), (85, 40, 20), (130, 255, 255)),
        None,
    )
    x, y = offsets(calibration.raccoons, calibration.holes[spot])
    washed_out = np.where((blue[..., None] > 0) & (np.hypot(x, y) < 60), np.uint8(170), calibration.raccoons)
    reading = started(calibration).read(washed_out)
    assert (reading.raccoons["blue"], reading.guesses["blue"]) == (UNSURE, (spot,))


def test_an_empty_hole_is_known_by_its_outline_when_light_tints_the_table():
    calibration = calibration_of("lamp")
    x, y = offsets(calibration.bare, calibration.holes["B2"])
    lifted = np.where(np.hypot(x, y) < 42, calibration.bare, calibration.ready)
    frame = relit(lifted, np.where(np.hypot(x, y) < 16, (2, 1, 0.45), 1))
    assert started(calibration).read(frame).lifted == ("B2",)


def test_faded_yellow_is_learned_on_an_olive_lawn():
    table, reader = seeded(92)
    assert reader.read(table.picture(table.move("yellow", "B2", 1) + 0.1)).raccoons["yellow"] == "B2"


def test_a_board_that_slides_on_a_checked_cloth_is_clear():
    table, reader = seeded(76)
    assert reader.read(table.picture(90)).clear


def test_a_raccoon_on_the_path_may_touch_table_of_its_own_colour():
    table, reader = seeded(96)
    for t in range(60, 180, 10):
        table.move("orange", PATH, t, fallen=True)
        assert reader.read(table.picture(t + 4)).raccoons["orange"] == PATH


def test_a_bench_is_no_part_of_its_standee():
    table = HeistTable(7, Room.random(7), benches=True)
    reader = HeistReader(table.calibration())
    reader.set_baseline(table.picture(0))
    assert reader.read(table.picture(table.lift("A2", 1) + 0.5)).lifted == ("A2",)


def test_a_bench_may_hide_the_back_of_an_empty_hole():
    table, reader = seeded(189)
    for t in (100, 110, 120, 130):
        assert reader.read(table.picture(table.lift("D2", t) + 1)).lifted == ("D2",)
        table.stand("D2", t + 4)


@pytest.mark.parametrize("frame", ["023.jpg", "035.jpg"])
def test_the_speckle_of_heavy_compression_makes_at_most_one_spot_crooked(frame):
    def compressed(photo):
        return cv2.imdecode(cv2.imencode(".jpg", photo, [cv2.IMWRITE_JPEG_QUALITY, 25])[1], cv2.IMREAD_COLOR)

    reader = started(calibration_of("dusk", compressed))
    crooked = reader.read(compressed(picture("dusk", frame))).crooked
    true = set(described("dusk")["frames"][frame]["crooked"])
    assert true & set(crooked)
    assert len(set(crooked) - true) <= 1


@pytest.mark.parametrize(("table", "frame"), [("crowded", "003.jpg"), ("lamp", "021.jpg")])
def test_a_pick_is_seen_in_a_pool_of_lamplight(table, frame):
    calibration, (pick,) = calibration_of(table), described(table)["frames"][frame]["lifted"]
    x, y = offsets(calibration.raccoons, calibration.holes[pick])
    pool = np.exp(-(((x * x + y * y) / 110**2) ** 2))
    reading = started(calibration).read(
        relit(picture(table, frame), 1 + np.array([-0.26, 0.05, 0.28]) * pool)
    )
    assert reading.lifted == (pick,)
