"""Tells yellow spots from green ones, and holes with a hiding spot from empty ones."""

import numpy as np

from pi.games.heist.teaching.colour import PLAIN_CHANGE, change_of, length, logs
from pi.games.heist.teaching.holes import Holes
from pi.vision.arrays import Array, Picture

# Distances from a hole's rim, in top view pixels.
_HOLE, _FRAME, _AROUND = (-np.inf, 0), (0, 3), (7, 14)
# Yellow and green differ by about 2. Spots that differ by less than this are all of one colour.
_TWO_COLOURS = 0.5


def filled(bare: Picture, ready: Picture, holes: Holes) -> Array:
    """For each hole, whether a hiding spot stands in it."""
    change = np.quantile(length(holes.band(change_of(bare, ready), *_HOLE)), 0.6, axis=1)
    return np.asarray(change > min(PLAIN_CHANGE, np.median(change) / 3))


def yellow(bare: Picture, ready: Picture, holes: Holes) -> Array:
    """For each hole, whether its frame and stand are yellow. Light tints them all, so they are compared."""
    frame = _warmth(holes.band(bare, *_FRAME))
    stand = np.where(filled(bare, ready, holes), _warmth(holes.band(ready, *_HOLE)), frame)
    red = logs(bare, 0.6)[..., 2]
    brighter = np.median(holes.band(red, *_FRAME), axis=1) - np.median(holes.band(red, *_AROUND), axis=1)
    yellowness = frame + stand + brighter

    def gap(split: Array) -> float:
        return float(yellowness[split].mean() - yellowness[~split].mean())

    splits = [yellowness > level for level in np.unique(yellowness)[:-1]]
    best = max(splits, key=lambda split: split.var() * gap(split) ** 2, default=None)
    return np.zeros(len(frame), bool) if best is None or gap(best) < _TWO_COLOURS else best


def _warmth(pixels: Array) -> Array:
    """For each hole, a hue that is -1 for green and 0 for yellow, however much white a glare adds.

    The greener pixels decide, since wood and card are warm too.
    """
    levels = pixels.astype(np.float32)
    hues = (levels[..., 2] - levels[..., 1]) / (np.ptp(levels, axis=-1) + 8)
    return np.asarray(np.quantile(hues, 0.25, axis=1))
