import doctest

import cv2
import numpy as np
import pytest

import pi.games.fox.sim.table
from engine.fox import KINDS
from pi.drawing.raster import rasterise
from pi.games.fox.art.pieces import PAINTS, piece, silhouette
from pi.games.fox.sim.table import FoxTable


def test_the_example_runs():
    assert doctest.testmod(pi.games.fox.sim.table) == (0, 3)


def test_there_is_art_for_every_kind():
    assert tuple(PAINTS) == KINDS


@pytest.mark.parametrize("kind", KINDS)
def test_a_piece_fits_a_hand_and_its_details_stay_inside_the_cutting_line(kind):
    outline = np.array(silhouette(kind), np.float32)
    assert cv2.contourArea(outline, oriented=True) > 350
    assert 34 < np.ptp(outline, axis=0).max() < 45
    drawn, cut = (rasterise(shapes, (50, 50), 4)[..., 3] for shapes in (piece(kind), piece(kind)[:1]))
    assert (cv2.subtract(drawn, cut) > 128).sum() < 8


def test_a_seed_gives_the_same_pictures():
    pictures = []
    for seed in (1, 1, 2):
        table = FoxTable(["Ada", "Ben"], seed)
        pictures.append(table.picture(table.put("Ada", ["hen", "fox"], 0)))
    assert np.array_equal(pictures[0], pictures[1])
    assert not np.array_equal(pictures[0], pictures[2])


def test_the_layout_points_at_the_pieces_and_changes_wait_for_the_hand():
    table = FoxTable(["Ada", "Ben"])
    done = table.put("Ben", ["fish"], 1)
    assert (table.truth(0).bags["Ben"], table.truth(1.5).clear, table.bags["Ben"]) == ((), False, ("fish",))
    (fish,) = table.layout()["sheets"]["Ben"]["pieces"]
    x, y = fish["at"]
    assert np.abs(table.picture(done)[y, x][::-1] - np.array(PAINTS["fish"])).max() < 30
    assert table.truth(table.clear(done)).bags == {"Ada": (), "Ben": ()}


def test_impossible_requests_are_refused():
    table = FoxTable(["Ada", "Ben"])
    table.picture(5)
    for words, request in {
        "has no sheet": lambda: table.put("Zoe", [], 5),
        "not a piece": lambda: table.put("Ada", ["duck"], 5),
        "no room": lambda: table.put("Ada", ["sheep"] * 40, 5),
        "no hen": lambda: table.move("hen", "Ada", "Ben", 5),
        "cannot stay": lambda: table.reach("Ada", 5, seconds=-1),
        "in order": lambda: table.picture(4),
        "one to four": lambda: FoxTable("ABCDE"),
    }.items():
        with pytest.raises(ValueError, match=words):
            request()
