"""Puts holes in rows, and names them."""

from collections.abc import Mapping
from string import ascii_uppercase

import numpy as np

from pi.vision.arrays import Array

SPOTS_IN_THE_BOX = 14
# Lengths are in top view pixels.
CLOSEST_HOLES, WIDEST_PITCH = 52, 140
_ROW_GAP = 36


def rows_of(centres: Array) -> list[list[int]]:
    """Indices row by row from the bottom of the top view, each row from the left."""
    order = np.argsort(-centres[:, 1])
    breaks = np.flatnonzero(-np.diff(centres[order, 1]) > _ROW_GAP) + 1
    return [sorted(map(int, row), key=lambda i: centres[i, 0]) for row in np.split(order, breaks) if len(row)]


def names_of(centres: Array) -> Mapping[int, str]:
    rows = zip(ascii_uppercase, rows_of(centres), strict=False)
    return {index: f"{letter}{place}" for letter, row in rows for place, index in enumerate(row, 1)}


def turns_to_upright(centres: Array) -> int:
    """By how many corners to shift the top view so that the holes lie in level rows, longest at the back."""

    def merit(turns: int) -> tuple[int, float]:
        points = _turned(centres, turns)
        x, y = (points - np.median(points, axis=0)).T
        return int(_row_mates(points).sum()), float(np.abs(x) @ (y - y.mean()))

    return max(range(4), key=merit)


def in_a_row(centres: Array, trusted: int) -> Array:
    """For each hole, whether it lies beside one of the first `trusted`."""
    upright = _turned(centres, turns_to_upright(centres[:trusted]))
    return np.asarray(_row_mates(upright)[:, :trusted].any(axis=1))


def _turned(centres: Array, turns: int) -> Array:
    turned = (centres @ (1, 1j)) * 1j**turns
    return np.column_stack([turned.real, turned.imag])


def _row_mates(centres: Array) -> Array:
    """For each pair of holes, whether they lie side by side."""
    across, along = np.abs(centres[:, None] - centres).transpose(2, 0, 1)
    return np.asarray((along < _ROW_GAP / 2) & (across > CLOSEST_HOLES) & (across < WIDEST_PITCH))
