"""Tells a hand at play from an arm that has come to rest beside the hiding places."""

import numpy as np

from pi.vision.heist.cover import Cover, cells_of
from pi.vision.heist.layout import Layout

# Canvas pixels from the holes and places: a hand this near is among them, and one this far may hold a pick.
AMONG, BESIDE = 14, 46
# Cells of a resting arm's outline that may flicker.
FLICKER_CELLS = 2
# An arm beside the places is at rest once it has lain still for this many pictures.
RESTING_PICTURES = 10


class Hands:
    def __init__(self, layout: Layout) -> None:
        self._among, self._beside = (cells_of(layout.play_area(margin)) for margin in (AMONG, BESIDE))
        self._pictures_covered = np.zeros(self._among.shape, int)

    def at_play(self, cover: Cover) -> bool:
        """Ask once for every picture, changed or not."""
        self._pictures_covered = (self._pictures_covered + 1) * (cover.arms > 0)
        arriving = cover.arms * self._beside * (self._pictures_covered <= RESTING_PICTURES)
        return cover.hand_in(self._among) or bool(arriving.sum() > FLICKER_CELLS)
