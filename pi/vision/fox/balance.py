"""Undoes the change in a camera's colours since the calibration.

A Pi camera changes its whole colour matrix with its white balance, which can halve the difference between
a grey piece and blue paper. The paper and the table beside it show how. What they leave open is kept small.
"""

from dataclasses import dataclass

import numpy as np

from pi.vision.arrays import Array

# How far these usually go: a channel's gain, its leak into another, and the strength of all colours.
GAIN, LEAK, SATURATION = 0.3, 0.15, 0.35
STRANGEST = 3.0  # Times those. A table that asks so much more than the paper does has another cloth.
SCATTERS = (0.3, 0.08, 0.04)  # Each round heeds the colours that miss by less than this share.
SCATTER = 0.04  # By this share a colour misses anyway.
BLACK_LEVEL = 20
LEAST_KEPT = 0.4

_HUE = np.eye(3) - 1 / 3
_HUE_AXES = np.array([(1, 0, -1), (1, -2, 1)]) / np.sqrt([[2], [6]])
_EYE = np.eye(3)
_LEAKS = [np.outer(_EYE[i], _EYE[j] - _EYE[i]) for i in range(3) for j in range(3) if i != j]
_CHANGES = np.array([*(GAIN * np.diag(a) for a in _HUE_AXES), *(LEAK * m for m in _LEAKS), SATURATION * _HUE])


@dataclass(frozen=True, eq=False)
class Balance:
    """`matrix` takes a picture's colours to the calibration's.

    It leaves at least the share `kept` of any tint.
    """

    matrix: Array
    kept: float


def balance_between(taught: Array, seen: Array) -> Balance:
    """From the `Sheet.surroundings` of some sheets, in the calibration and now."""
    if not len(seen):
        return Balance(_EYE, 1)
    amounts = _amounts(taught.reshape(-1, 3), seen.reshape(-1, 3))
    if (excess := (amounts**2).sum() - STRANGEST**2) > 0:
        by_paper = _amounts(taught[:, 0].reshape(-1, 3), seen[:, 0].reshape(-1, 3))
        amounts = by_paper if (by_paper**2).sum() < excess else amounts
    matrix = _EYE + (amounts[..., None] * _CHANGES).sum(axis=0)
    tints = _HUE_AXES @ (matrix / matrix.sum(axis=1, keepdims=True)) @ _HUE_AXES.T
    return Balance(matrix, float(np.clip(np.linalg.svd(tints, compute_uv=False)[-1], LEAST_KEPT, 1)))


def _amounts(taught: Array, seen: Array) -> Array:
    """The least of each change that takes most of the colours back. Some may be a stray thing's."""
    # Only hues count, since any stretch may lie in a shadow.
    seen = seen * (taught.sum(axis=1) / seen.sum(axis=1))[:, None]
    hues = _HUE_AXES / (taught + BLACK_LEVEL)[:, None]
    hues -= (hues @ taught[..., None]) / taught.sum(axis=1)[:, None, None]
    slopes, wanted = hues @ (_CHANGES @ seen.T).T, hues @ (taught - seen)[..., None]
    amounts = np.zeros((len(_CHANGES), 1))
    for scatter in SCATTERS:
        misses = ((slopes @ amounts - wanted) ** 2).sum(axis=1, keepdims=True)
        heeded = (slopes / (1 + misses / scatter**2) ** 2).reshape(-1, len(_CHANGES)).T / SCATTER**2
        squares = heeded @ slopes.reshape(-1, len(_CHANGES)) + np.eye(len(_CHANGES))
        amounts = np.linalg.solve(squares, heeded @ wanted.reshape(-1, 1))
    return amounts
