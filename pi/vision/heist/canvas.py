"""The board seen from straight above, house at the top: the frame in which everything is measured."""

from collections.abc import Sequence

import cv2
import numpy as np

from pi.vision.arrays import Array, Mask, Point, project
from pi.vision.reading import CalibrationError

# The board's side in canvas pixels. A pixel is then a little under two millimetres.
BOARD = 288
# Table shown around the board, so that an arm can be seen to come from outside, and around the path.
MARGIN, PATH_MARGIN = 40, 44
SMALLEST_BOARD_PX = 120
# The networks halve a picture this often, so its sides are multiples of this.
_STEP = 16


class Canvas:
    """Where the board lies on the canvas, and how the set-up photos map onto it."""

    def __init__(self, corners: Sequence[Point], path: Point | None = None) -> None:
        taps = _checked(corners)
        square = np.array([(0, BOARD), (BOARD, BOARD), (BOARD, 0), (0, 0)], np.float32)
        low, high = np.full(2, -MARGIN), np.full(2, BOARD + MARGIN)
        if path is not None:
            at = project(cv2.getPerspectiveTransform(taps, square), [path])[0]
            if np.abs(at - BOARD / 2).max() > BOARD:
                raise CalibrationError("calibration-path")
            low, high = np.minimum(low, at - PATH_MARGIN), np.maximum(high, at + PATH_MARGIN)
        self.left, self.top = (int(side) for side in np.ceil(-low / 8) * 8)
        width, height = (int(side) for side in np.ceil(np.add(high, (self.left, self.top)) / _STEP) * _STEP)
        self.size, self.shape = (width, height), (height, width)
        self.board = np.s_[self.top : self.top + BOARD, self.left : self.left + BOARD]
        self.corners: Array = square + np.array([self.left, self.top], np.float32)
        self.from_photo: Array = cv2.getPerspectiveTransform(taps, self.corners)

    def board_mask(self, inset: int = 0) -> Mask:
        """255 on the board, `inset` pixels in from its edge."""
        mask = np.zeros(self.shape, np.uint8)
        mask[self.board][inset : BOARD - inset, inset : BOARD - inset] = 255
        return mask


def _checked(corners: Sequence[Point]) -> Array:
    taps = np.array(corners, np.float32)
    if taps.shape != (4, 2) or not np.isfinite(taps).all() or not cv2.isContourConvex(taps):
        raise CalibrationError("calibration-corners")
    if cv2.contourArea(taps) < SMALLEST_BOARD_PX**2:
        raise CalibrationError("calibration-small")
    return taps
