"""Finds the board's four corners exactly, and tells from them how low the camera is."""

import math
from itertools import product

import cv2
import numpy as np

from pi.games.heist.teaching.colour import colours_of, edges_of, likeness
from pi.games.heist.teaching.quadrilateral import find_quadrilateral
from pi.games.heist.teaching.top_view import SIDE, TopView, grid, sample
from pi.vision.arrays import Array, Picture, shrunk

_FINE_PX = 1280
# How far a side is looked for, in top view pixels. A score track can pass for the board's edge.
_INWARD, _OUTWARD = 44, 64
_TILTS = np.arange(-24, 25, 1.5)
_BOWS = np.arange(-3, 16, 1.5)
_STRETCHES = 48
# An outer edge wins over an inner one if it is at least this clear in comparison.
_OUTER_EDGE = 0.42
# Below this, as where the picture cuts the board off, a side stays where it was.
_FAINTEST_EDGE = 0.06


def find_outline(picture: Picture, added: Array | None = None) -> Array | None:
    """The board's corners, anticlockwise in the picture, starting anywhere. They may lie outside it.

    `added` marks where things were later put on the board.
    """
    picture, scale = shrunk(picture, _FINE_PX)
    rough = find_quadrilateral(picture, added)
    if rough is None:
        return None
    # The second pass starts nearly parallel to every side.
    corners = _refined(picture, _refined(picture, rough, _OUTWARD * 2 // 3), _OUTWARD // 8)
    return corners / scale if cv2.isContourConvex(corners.astype(np.float32)) else None


def elevation(corners: Array) -> float:
    """The camera's angle above the table in degrees, at the middle of a board that is taken to be square.

    Whatever the lens, a small circle there is flattened by that angle's sine.
    """
    middle, right, down = TopView(corners).to_photo(np.array([(0, 0), (1, 0), (0, 1)]) + SIDE / 2)
    widest, narrowest = np.linalg.svd([right - middle, down - middle], compute_uv=False)
    return math.degrees(math.asin(narrowest / widest))


def _refined(picture: Picture, corners: Array, doubt: int) -> Array:
    """Whatever lies more than `doubt` outside the `corners` is taken to be table."""
    top_view = TopView(corners, 2 * _OUTWARD)
    colours, seen = colours_of(top_view.draw(picture), 0.7), top_view.seen(picture)
    beyond = top_view.beyond_the_edge()
    board = likeness(colours, seen & (beyond < 0), seen & (beyond > doubt))
    edges = edges_of(colours, 41).real * seen
    # Each quarter turn brings the next side to the bottom.
    sides = [
        _bottom_edge(np.rot90(board, -turns), np.rot90(edges, -turns) * (-1) ** (turns + 1))
        for turns in range(4)
    ]
    found = np.array([_meeting(sides[turns - 1], sides[turns]) * (-1j) ** turns for turns in range(4)])
    return top_view.to_photo(np.column_stack([found.real, found.imag]) + (len(board) - 1) / 2)


def _bottom_edge(board: Array, level_edges: Array) -> Array:
    """The outermost long step onto the table, as a parabola about the middle: a wide lens bows it."""
    margin = (len(board) - SIDE) // 2
    rows = np.arange(SIDE - _INWARD, SIDE + margin)
    band = np.dstack([board, level_edges])[rows + margin, margin:-margin]
    band = cv2.resize(band, (_STRETCHES, len(rows)), interpolation=cv2.INTER_AREA)
    along = np.linspace(-1, 1, _STRETCHES) * (1 - 1 / _STRETCHES)
    shapes = np.array(list(product(_TILTS, _BOWS)))
    straight = grid(np.arange(_STRETCHES), np.arange(len(rows)))
    curves = np.repeat(straight[None].astype(np.float32), len(shapes), axis=0)
    curves[..., 1] += (shapes @ [along, -(along**2)])[:, None]
    means = np.array([cv2.reduce(sample(band, curve), 1, cv2.REDUCE_AVG)[:, 0] for curve in curves])
    # A cloth's lines come again farther out. After the board's edge, nothing is as like the board.
    farther = np.maximum.accumulate(means[:, ::-1, 0], axis=1)[:, ::-1]
    inner = np.maximum(np.roll(means[..., 0], 1, axis=1), np.roll(means[..., 0], 2, axis=1))
    step = np.maximum(inner - np.roll(farther, -2, axis=1), 0)
    scores = (np.sqrt(step) * np.maximum(means[..., 1], 0))[:, : _INWARD + _OUTWARD]
    scores[:, :2] = 0
    if scores.max() < _FAINTEST_EDGE:
        return np.array([0, 0, SIDE / 2])
    # Curves that merely touch the clearest edge score too, so only those of its own shape may rival it.
    alike = np.flatnonzero((np.abs(shapes - shapes[scores.max(axis=1).argmax()]) <= 3).all(axis=1))
    best = scores[alike].max(axis=0)
    peaks = (best >= _OUTER_EDGE * best.max()) & (best >= np.roll(best, 1)) & (best >= np.roll(best, -1))
    row = np.flatnonzero(peaks)[-1]
    tilt, bow = shapes[alike[scores[alike, row].argmax()]]
    return np.array([-bow / (SIDE / 2) ** 2, tilt / (SIDE / 2), rows[row] - (SIDE - 1) / 2])


def _meeting(left: Array, bottom: Array) -> complex:
    """Where the bottom edge meets the left one, which was measured a quarter turn earlier."""
    x, y = -SIDE / 2, SIDE / 2
    for _ in range(4):
        y = float(np.polyval(bottom, x))
        x = -float(np.polyval(left, y))
    return complex(x, y)
