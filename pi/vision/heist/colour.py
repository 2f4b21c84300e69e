"""Undoes exposure and a camera's wandering colours, with the board's own print as the colour chart."""

import cv2
import numpy as np

from pi.vision.arrays import Array, halve, quantile

# The brightest of the bare board's print is brought to this level, which leaves room for highlights.
EXPOSURE = 200
BURNT = 250
# A lawn is nearly all one colour, so each colour of the print gives at most this many patches.
PATCHES_PER_COLOUR = 40
# The pull towards plain gains, which decides whatever the print has too few colours to show.
RIDGE = 0.002
_OFFSET = 4


def exposed(image: Array, board: Array) -> Array:
    """`image` at the exposure that brings `board`, a part of it, to the usual brightness."""
    return cv2.convertScaleAbs(image, alpha=EXPOSURE / (np.percentile(halve(board).max(axis=2), 99) + 1))


class Chart:
    """Even patches of a reference picture of the board, whose colours other pictures are brought to."""

    def __init__(self, board: Array) -> None:
        cells = halve(board, 2)
        spread = halve(cv2.morphologyEx(board, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)), 2).max(axis=2)
        colours = cells.reshape(-1, 3).astype(float) + _OFFSET
        kinds = np.round(5 * np.log(colours[:, ::2] / colours[:, 1:2])) @ (1, 100)
        evenest = np.argsort(spread.ravel() / colours.max(axis=1))
        groups = (evenest[kinds[evenest] == kind] for kind in np.unique(kinds))
        # The evener half of each colour, thinned so that it still spans the board.
        halves = (np.sort(group[: (len(group) + 1) // 2]) for group in groups)
        self._patches = np.concatenate([half[:: len(half) // PATCHES_PER_COLOUR + 1] for half in halves])
        known = colours[self._patches]
        self._strength = np.linalg.norm(known, axis=1)
        self._hues = known / self._strength[:, None]

    def matrix(self, board: Array) -> Array:
        """The 3x3 matrix that gives a picture of the board the reference's colours.

        Each patch may be brighter or darker by itself, so shadows do not count. Nor do the patches that fit
        badly, which are under a hand or a reflection.
        """
        seen = halve(board, 2).reshape(-1, 3).take(self._patches, axis=0).astype(float)
        usable = np.where(seen.max(axis=1) < BURNT, 1, 0.05)
        seen += _OFFSET
        ratios = self._hues / seen
        matrix = gains = np.diag(quantile(ratios / ratios[:, 1:2]))
        for _ in range(3):
            scaled = seen / np.einsum("pc,pc->p", seen @ matrix, self._hues).clip(1)[:, None]
            misses = scaled @ matrix - self._hues
            errors = np.einsum("pc,pc->p", misses, misses)
            weights = usable / (1 + errors / (4 * quantile(errors) + 4e-4)) ** 2
            weighted = scaled.T * (weights / weights.sum())
            pull = RIDGE * np.eye(3)
            matrix = np.linalg.solve(weighted @ scaled + pull, weighted @ self._hues + pull @ gains)
        strength = np.einsum("pc,pc->p", seen @ matrix, self._hues).clip(1)
        return np.asarray(matrix.T * quantile(self._strength / strength))
