import math

import cv2
import numpy as np
import pytest

from pi.games.heist.teaching.propose import Photos, propose
from pi.sim.room import CameraPose, Room
from tests.games.heist.teaching.parent import edition

WIDE = Room(camera=CameraPose(side=90, elevation=72, roll=180, field=95, barrel=0.07, fill=0.85), noise=4)

# Slots in grey, slots in blue and green squares, and round holes in purple.
OTHER_ART = (34, 78, 18)


def photos_of(calibration):
    return Photos(calibration.bare, calibration.ready, calibration.raccoons)


@pytest.mark.parametrize(
    ("seed", "room", "options"),
    [
        (4, Room.random(4), {"benches": True}),
        (7, Room.random(7), {"ten_spots": True}),
        (5, WIDE, {}),
        *((seed, Room.random(seed), {"any_art": True}) for seed in OTHER_ART),
        (73, Room.harsh(73), {"any_art": True, "benches": True}),
    ],
)
def test_everything_is_proposed_from_the_photos_alone(seed, room, options):
    board, truth = edition(seed, room, **options)
    found = propose(photos_of(truth))
    assert max(map(math.dist, found.corners, truth.corners)) < 8
    assert math.dist(found.path, truth.path) < 20
    assert (len(found.holes), found.holes.keys() - found.empty) == (14, set(board.spots))
    assert max(math.dist(found.holes[spot], truth.holes[spot]) for spot in board.spots) < 6
    assert {frozenset(link) for link in found.links if found.empty.isdisjoint(link)} == board.links
    assert (found.yellow - found.empty, found.benches) == (board.yellow, board.benches)
    assert found.behind == truth.behind


def test_a_board_that_slid_between_photos_is_still_understood():
    board, truth = edition()
    ready, raccoons = np.roll(truth.ready, 4, axis=1), np.roll(truth.raccoons, -4, axis=0)
    found = propose(Photos(truth.bare, ready, raccoons))
    assert (found.behind, found.benches, found.empty) == (truth.behind, board.benches, set())


@pytest.mark.parametrize("level", [0, 128, None])
def test_a_picture_of_nothing_gives_corners_to_drag_and_no_spots(level):
    noise = np.random.default_rng(0).integers(0, 256, (240, 320, 3), np.uint8)
    blank = noise if level is None else np.full_like(noise, level)
    found = propose(Photos(blank, blank, blank))
    assert not found.holes
    assert all(0 < x < 320 and 0 < y < 240 for x, y in (*found.corners, found.path))


def test_holes_may_be_triangles():
    _, truth = edition()
    bare, corners = truth.bare.copy(), np.exp(2j * np.pi * (np.arange(3) / 3 + 0.25))
    for at in truth.holes.values():
        cv2.circle(bare, np.int32(at), 26, np.median(truth.bare[300:420, 400:560], axis=(0, 1)).tolist(), -1)
    ready = bare.copy()
    for at in truth.holes.values():
        triangle = np.int32(np.round(np.column_stack([corners.real, corners.imag]) * 17 + at))
        for photo, colour in ((bare, (90, 130, 180)), (ready, (40, 110, 30))):
            cv2.polylines(cv2.fillConvexPoly(photo, triangle, colour), [triangle], True, (40, 90, 20), 3)
    found = propose(Photos(bare, ready, ready))
    assert found.holes.keys() == truth.holes.keys()
    assert max(math.dist(found.holes[spot], at) for spot, at in truth.holes.items()) < 6


def test_the_mat_under_a_board_is_not_the_board():
    _, truth = edition()
    framed = (
        cv2.copyMakeBorder(photo, *[160] * 4, cv2.BORDER_CONSTANT, value=(90, 40, 40))
        for photo in photos_of(truth)
    )
    found = propose(Photos(*framed))
    assert np.abs(np.subtract(found.corners, truth.corners) - 160).max() < 8
