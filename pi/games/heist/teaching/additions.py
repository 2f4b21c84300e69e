"""Finds what was put on and beside the board: the path, benches and raccoons."""

import cmath
import math
from collections.abc import Mapping
from itertools import combinations, permutations

import cv2
import numpy as np

from pi.games.heist.teaching.colour import (
    PLAIN_CHANGE,
    change_of,
    colours_of,
    edges_of,
    length,
    likeness,
    unshaded,
)
from pi.games.heist.teaching.top_view import SIDE, TopView, grid, sample
from pi.vision.arrays import Array, Picture, disc

BENCHES_IN_THE_BOX = 2
# Lengths are in top view pixels, and hues in degrees.
_HUES = {"blue": 215, "orange": 22, "yellow": 50, "pink": 325}
_FARTHEST_HUE = 80
# Below this saturation, a hue is the light's rather than the paint's.
_GREY = 0.3
# Noise looks like colour below this grey level.
_DIM = 70
_HIDING = grid(np.arange(-32, 33), np.arange(14, 60))
_SEAT, _SEAT_DEPTH = grid(np.arange(-18, 19), np.arange(16, 60)), 16
_FAINTEST_BENCH = 0.36
_PIECE_PX, _PIECE_REACH = 7, 34
_PATH_WIDTH, _PATH_STAND, _PATH_STRAY = 76, 48, 60


def find_path(bare: Picture, corners: Array, front_row: Array) -> Array:
    """Where raccoons stand on the path, on the top view: a strip unlike the table, ahead of the front row."""
    margin = 2 * _PATH_STAND
    beyond = colours_of(TopView(corners, margin).draw(bare)[_PATH_STAND : margin - 8, margin:-margin])
    expected = front_row[:, 0].mean()
    aside = np.abs(np.arange(SIDE) - expected)
    near = np.broadcast_to(aside < _PATH_WIDTH / 3, beyond.shape[:2])
    far = np.broadcast_to(aside > _PATH_WIDTH, beyond.shape[:2])
    fit = np.convolve(likeness(beyond, near, far).mean(axis=0), np.ones(_PATH_WIDTH) / _PATH_WIDTH, "same")
    return np.array([np.argmax(fit - 0.2 * (aside / _PATH_STRAY) ** 2), -_PATH_STAND], float)


def find_benches(bare: Picture, ready: Picture, holes: Mapping[str, Array]) -> frozenset[str]:
    """Benches are a pair: two new patches of one colour behind spots, each ending in a straight edge."""
    change, colours = change_of(bare, ready), colours_of(ready)
    covered = np.clip(unshaded(change) / PLAIN_CHANGE - 0.3, 0, 1)
    level = cv2.dilate(-edges_of(colours, 41).real, disc(1))
    seats = {}
    for spot, hole in holes.items():
        cover, edge = (sample(plane, hole + _SEAT).mean(axis=1) for plane in (covered, level))
        fits = np.convolve(cover, np.ones(_SEAT_DEPTH) / _SEAT_DEPTH, "valid") * edge[_SEAT_DEPTH - 1 :]
        seat = hole + _SEAT[fits.argmax() :][:_SEAT_DEPTH]
        # A seat faces the light. A shadow is dark, and so is a standee that leans into view.
        lit = np.clip(1.5 + 2 * np.median(sample(change, seat)[..., 2]), 0, 1)
        seats[spot] = (max(fits.max(), 0) * lit, sample(colours, seat)[..., :2].reshape(-1, 2))

    def likelihood(pair: tuple[str, ...]) -> float:
        tints = np.concatenate([seats[spot][1] for spot in pair])
        plain = np.mean(length(tints - np.median(tints, axis=0)) < 1.5 * PLAIN_CHANGE)
        return float(np.prod([seats[spot][0] for spot in pair]) ** (1 / len(pair)) * plain)

    best = max(combinations(seats, BENCHES_IN_THE_BOX), key=likelihood, default=())
    return frozenset(best if best and likelihood(best) > _FAINTEST_BENCH else ())


def find_raccoons(ready: Picture, raccoons: Picture, holes: Mapping[str, Array]) -> dict[str, str]:
    """The spot that each raccoon stands behind. One that cannot be found is left out."""
    lit = np.minimum(cv2.blur(raccoons, (3, 3)).max(axis=2) / np.float32(_DIM), 1)
    change = change_of(ready, raccoons)
    # What is left of a shadow is darker than a piece.
    vivid = cv2.blur(unshaded(change) * np.exp(2 * np.minimum(change[..., 2], 0)) * lit, (_PIECE_PX,) * 2)
    places, free, paints = grid(np.arange(SIDE), np.arange(SIDE)), dict(holes), dict[str, complex]()
    while free and len(paints) < len(_HUES):
        zones = (
            np.round([hole + _HIDING for hole in free.values()]).astype(int).reshape(-1, 2).clip(0, SIDE - 1)
        )
        x, y = zones[vivid[zones[:, 1], zones[:, 0]].argmax()]
        if vivid[y, x] < 0.7 * PLAIN_CHANGE:
            break
        near = length(places - (x, y)) < _PIECE_REACH
        piece = near & (vivid > 0.55 * vivid[y, x])
        middle = places[piece].mean(axis=0) - _HIDING.mean(axis=(0, 1))
        spot = min(free, key=lambda spot: float(length(free[spot] - middle)))
        paints[spot], vivid[near] = _paint(raccoons[piece]), 0
        del free[spot]
    return _by_colour(paints)


def _paint(pixels: Array) -> complex:
    """Saturation and hue. The most colourful pixels decide, not a printed face or a shaded side."""
    paint = np.average(pixels, axis=0, weights=np.ptp(pixels, axis=1) + 1.0).astype(np.float32)
    hue, saturation, _ = cv2.cvtColor(paint[None, None] / 255, cv2.COLOR_BGR2HSV)[0, 0]
    return cmath.rect(saturation, math.radians(hue))


def _by_colour(paints: Mapping[str, complex]) -> dict[str, str]:
    """Colours are shared out all at once, since warm light shifts them all one way."""

    def gap(piece: str, spot: str) -> float:
        return abs((math.degrees(cmath.phase(paints[spot])) - _HUES[piece] + 180) % 360 - 180)

    def misfit(piece: str, spot: str) -> float:
        return min(abs(paints[spot]) / _GREY, 1) ** 2 * -math.cos(math.radians(gap(piece, spot)))

    sharings = (list(zip(pieces, paints, strict=True)) for pieces in permutations(_HUES, len(paints)))
    best = min(sharings, key=lambda sharing: sum(misfit(*pair) for pair in sharing))
    return {
        piece: spot for piece, spot in best if gap(piece, spot) < _FARTHEST_HUE or abs(paints[spot]) < _GREY
    }
