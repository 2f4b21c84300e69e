"""Clutter, art that is no garden, and cameras whose colours wander."""

import random
from dataclasses import replace

import cv2
import numpy as np
import pytest

from pi.drawing.shapes import rect
from pi.games.heist.sim import props
from pi.games.heist.sim.table import HeistTable
from pi.sim.room import CameraPose, Light, Onlooker, Room
from pi.vision.heist.hands import RESTING_PICTURES
from pi.vision.heist.networks import WEIGHTS
from pi.vision.heist.reading import PATH
from pi.vision.reading import UNSURE
from pi.vision.stillness import Stillness
from tests.vision.heist.stills import assert_right, calibration_of, picture, started
from tests.vision.heist.virtual import assert_true, watch


@pytest.fixture
def card(monkeypatch):
    monkeypatch.setattr(props, "clutter", lambda rng: ((rect((150, 60, 170), 0, 0, 62, 62, 3),), 0.5))


@pytest.mark.parametrize("seed", range(1, 9))
def test_a_littered_table_of_any_art_is_read(seed):
    room = replace(Room.random(seed), wander=0.6, quality=80, exposure=1 / 15)
    table, rng = HeistTable(seed, room, any_art=True), random.Random(seed)
    reader = watch(table)
    table.litter(rng, 1)
    for piece, place in zip(table.places, rng.sample([*table.board.spots, PATH, None], 4), strict=True):
        table.move(piece, place, 1)
    assert not reader.read(table.picture(2)).clear
    crooked, pick = rng.sample(table.board.spots, 2)
    assert_true(reader, table, table.lift(pick, table.knock(crooked, 5)) + 0.5)


@pytest.mark.usefixtures("card")
@pytest.mark.parametrize("place", ["B2", PATH])
def test_a_thing_makes_only_its_place_unsure_until_it_is_moved(place):
    table = HeistTable(2, Room(camera=CameraPose(elevation=75)), any_art=True)
    reader = watch(table)
    table.leave_thing(place, 1, random.Random(0))
    reading = reader.read(table.picture(table.lift("C3", table.move("blue", "A4", 1)) + 0.5))
    assert (reading.clear, reading.covered, reading.lifted) == (True, (place,), ("C3",))
    assert reading.raccoons == {"blue": "A4", "orange": UNSURE, "yellow": UNSURE, "pink": UNSURE}
    assert all(place in guesses for guesses in reading.guesses.values())
    table.tidy()
    assert_true(reader, table, 9)
    assert reader.reading.covered == ()


@pytest.mark.parametrize(("gap_mm", "rests"), [(75, True), (0, False)])
def test_an_arm_may_come_to_rest_beside_the_places_but_not_among_them(gap_mm, rests):
    table = HeistTable(3, Room(camera=CameraPose(elevation=85)), any_art=True)
    reader = watch(table)
    table.rest_arm("C3", gap_mm, 1, random.Random(0))
    clear = [reader.read(table.picture(2 + frame / 10)).clear for frame in range(RESTING_PICTURES + 2)]
    assert (clear[0], clear[-1]) == (False, rests)


def test_a_raccoon_is_taught_on_print_of_its_own_colour():
    room = replace(Room.random(2003, (1280, 960)), wander=0.6, quality=80, exposure=1 / 15)
    table = HeistTable(2003, room, any_art=True)
    reader = watch(table)
    assert reader.read(table.picture(table.move("orange", "A1", 1) + 0.5)).raccoons["orange"] == "A1"


def test_clutter_in_the_days_picture_may_be_taken_away():
    table = HeistTable(3, any_art=True)
    table.litter(random.Random(3), 0)
    reader = watch(table)
    table.tidy()
    assert_true(reader, table, table.move("pink", "A2", 1) + 0.1)


@pytest.mark.parametrize("seed", range(1, 5))
def test_a_deep_warm_shadow_invents_nothing(seed):
    shadow = Onlooker(at=(-60, -80), size=(130, 400), turn=25, softness=6, leaves=(0.36, 0.3, 0.2))
    table = HeistTable(seed, Room(changes=((5, Light(onlookers=(shadow,))),)), any_art=True)
    assert_true(watch(table), table, 6)


@pytest.mark.parametrize("vividness", [0.6, 1.35])
@pytest.mark.parametrize(("table", "frame"), [("cartoon", "026.jpg"), ("clutter", "023.jpg")])
def test_another_colour_matrix_is_undone(table, frame, vividness):
    matrix = vividness * np.eye(3) + (1 - vividness) / 3 + [[0, 0, 0], [0.06, -0.06, 0], [0.12, 0, -0.12]]
    assert_right(
        started(calibration_of(table)).read(cv2.transform(picture(table, frame), matrix)), table, frame
    )


def test_blotchy_noise_in_one_colour_is_still_but_a_raccoon_is_not():
    calibration, stillness, dice = calibration_of("cartoon"), Stillness(), np.random.default_rng(0)

    def filmed(photo):
        blotches = dice.normal(0, (2.4, 1, 1.2), (photo.shape[0] // 8, photo.shape[1] // 8, 3))
        return cv2.convertScaleAbs(
            photo + cv2.resize(blotches, photo.shape[1::-1], interpolation=cv2.INTER_NEAREST)
        )

    assert [stillness.changed(filmed(calibration.ready)) for _ in range(10)] == [True] + [False] * 9
    assert stillness.changed(filmed(calibration.raccoons))


def test_the_weights_stay_under_a_megabyte():
    assert 0 < sum(file.stat().st_size for file in WEIGHTS.iterdir()) < 1_000_000
