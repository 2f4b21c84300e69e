"""The board as a square seen from above."""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from pi.vision.arrays import Array, Point, project

# The board's side on a top view, where a pixel is about a millimetre.
SIDE = 480
_SQUARE = np.array([(0, SIDE), (SIDE, SIDE), (SIDE, 0), (0, 0)], np.float32)


class TopView:
    """The first two `corners` are at the bottom, so that the house is at the top once they are in order."""

    def __init__(self, corners: Sequence[Point] | Array, margin: int = 0, zoom: int = 1) -> None:
        self._size, self._margin = SIDE * zoom + 2 * margin, margin
        self._from_photo = cv2.getPerspectiveTransform(np.array(corners, np.float32), _SQUARE * zoom + margin)

    def draw(self, photo: Array) -> Array:
        size = (self._size, self._size)
        return cv2.warpPerspective(photo, self._from_photo, size, borderMode=cv2.BORDER_REPLICATE)

    def seen(self, photo: Array) -> Array:
        """Which pixels of the top view the photo shows."""
        size = (self._size, self._size)
        return np.asarray(cv2.warpPerspective(np.ones(photo.shape[:2], np.uint8), self._from_photo, size) > 0)

    def beyond_the_edge(self) -> Array:
        """How far outside the board each pixel of the top view lies. On the board it is negative."""
        aside = np.abs(np.arange(self._size) - (self._size - 1) / 2) - self._size / 2 + self._margin
        return np.asarray(np.maximum.outer(aside, aside))

    def from_photo(self, points: Iterable[Point] | Array) -> Array:
        return project(self._from_photo, points)

    def to_photo(self, points: Iterable[Point] | Array) -> Array:
        return project(np.linalg.inv(self._from_photo), points)


def sample(plane: Array, points: Array) -> Array:
    """A picture's values at a two-dimensional array of points, between pixels too."""
    at = points.astype(np.float32)
    return cv2.remap(plane, at, np.empty(0), cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def grid(xs: Array, ys: Array) -> Array:
    return np.dstack(np.meshgrid(xs, ys))


def point(at: Array | Sequence[float]) -> Point:
    return round(float(at[0]), 1), round(float(at[1]), 1)
