"""The reader on the virtual table, which is drawn quite differently from the rendered stills."""

import random

import numpy as np
import pytest

from pi.games.heist.bench.rig import seeded_table
from pi.games.heist.sim.table import HeistTable
from pi.sim.room import CameraPose, Knock, Light, Room
from pi.vision.heist.reader import HeistReader
from pi.vision.heist.reading import PATH
from pi.vision.reading import UNSURE
from tests.vision.heist.virtual import assert_true, watch


@pytest.mark.parametrize("seed", range(1, 7))
def test_rounds_in_a_random_room(seed):
    table = HeistTable(
        seed, Room.random(seed), ten_spots=seed == 4, benches=seed % 3 == 1, next_day=seed % 2 == 0
    )
    reader, rng, t = watch(table), random.Random(seed), 1
    for how in ("away", "flat"):
        for piece, place in zip(table.places, rng.sample([*table.board.spots, PATH, None], 4), strict=True):
            table.move(piece, place, t)
        t = table.busy_until + 1
        assert_true(reader, table, t)
        pick = rng.choice(table.board.spots)
        t = table.lift(pick, t, how=how) + 0.5
        assert_true(reader, table, t)
        t = table.stand(pick, t) + 90


def test_a_moving_hand_is_noticed_in_every_frame_and_lifts_nothing():
    table = HeistTable(2, Room(exposure=1 / 33, noise=4, flicker=0.04))
    reader = watch(table)
    done = table.move("yellow", "B2", 1, slide=True)
    frames = [(table.hidden_cm2(t), reader.read(table.picture(t))) for t in np.arange(1, done, 0.1)]
    hands = [reading for hidden, reading in frames if hidden >= 20]
    assert len(hands) > 5
    assert not any(reading.clear for reading in hands)
    assert not any(reading.lifted for _, reading in frames)
    assert_true(reader, table, done + 0.1)


def test_a_pick_held_in_the_air_is_seen_with_the_raccoons_that_are_in_view():
    table = HeistTable(0)
    reader = watch(table)
    t = table.lift("C3", table.move("blue", "A1", 1), how="held")
    reading = reader.read(table.picture(t + 0.2))
    assert (reading.clear, reading.lifted, reading.raccoons) == (False, ("C3",), {"blue": "A1"})


def test_a_standee_seen_edge_on_is_missed_from_its_hole():
    table, _ = seeded_table(116, (960, 720))
    reader = watch(table)
    assert_true(reader, table, table.lift("B2", 60) + 0.5)


def test_creeping_shadows_and_a_new_light_are_neither_hands_nor_crooked_spots():
    sun, lamp = Light(shadow=0.4, softness=0.8, bars=0.42), Light((1.1, 0.92, 0.66), 0.7, side=120, glare=0.5)
    table = HeistTable(3, Room(light=sun, changes=((100, lamp),)))
    reader = watch(table)
    for t in (30, 60, 90, 101):
        assert_true(reader, table, t)


@pytest.mark.parametrize("seed", [46, 66])
def test_table_uncovered_beside_the_path_is_no_raccoon(seed):
    table = HeistTable(seed, Room(knocks=(Knock(5, x=14, y=-6, turn=2),)))
    reader = watch(table)
    assert_true(reader, table, 6)
    assert_true(reader, table, table.move("orange", PATH, 7) + 0.1)


def test_the_path_is_found_where_it_lies_today():
    table = HeistTable(0, Room(camera=CameraPose(elevation=89)))
    calibration = table.calibration()
    edge = int(min(y for _, y in calibration.corners)) - 4

    def path_aside(picture):
        return np.vstack([np.roll(picture[:edge], -80, axis=1), picture[edge:]])

    reader = HeistReader(calibration)
    reader.set_baseline(path_aside(table.picture(0)))
    reading = reader.read(path_aside(table.picture(table.move("pink", PATH, 1) + 0.1)))
    assert reading.raccoons["pink"] == PATH


@pytest.mark.parametrize("seed", [15, 23, 27])
def test_standees_leaning_over_their_holes_are_not_lifted_and_their_art_is_no_raccoon(seed):
    table = HeistTable(seed, Room.random(seed))
    reader = watch(table)
    back_row = {spot for spot in table.board.spots if spot.startswith("A")}
    for spot in sorted(back_row):
        table.knock(spot, 1)
    reading = reader.read(table.picture(2))
    assert (reading.clear, reading.lifted, set(reading.crooked)) == (True, (), back_row)
    assert set(reading.raccoons.values()) <= {None, UNSURE}


def test_another_day_can_be_checked_before_it_is_learned():
    table = HeistTable(5, Room.random(5), ten_spots=True, benches=True, next_day=True)
    reader = HeistReader(table.calibration())
    reading = reader.read(table.picture(0))
    assert (reading.clear, reading.lifted) == (True, ())
    # A bench that has moved since the photos may leave a doubt, but is never a raccoon.
    assert set(reading.raccoons.values()) <= {None, UNSURE}
    table.move("blue", "B1", 1)
    reading = reader.read(table.picture(table.lift("C2", table.busy_until) + 0.5))
    assert (reading.lifted, reading.raccoons["blue"]) == (("C2",), "B1")
