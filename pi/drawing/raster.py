"""Draws shapes into pixels."""

from collections.abc import Iterable
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from pi.drawing.shapes import Shape

SUBPIXEL_BITS = 4
_OVERSAMPLING = 2


def rasterise(shapes: Iterable[Shape], size: tuple[float, float], px_per_mm: float) -> NDArray[Any]:
    """A sheet of `size` mm centred on the origin, in premultiplied blue, green, red and alpha."""
    width, height = (round(side * px_per_mm) for side in size)
    sheet = np.zeros((height * _OVERSAMPLING, width * _OVERSAMPLING, 4), np.uint8)
    scale = np.array([1, -1]) * px_per_mm * _OVERSAMPLING * (1 << SUBPIXEL_BITS)
    top_left = np.array([-size[0] / 2, size[1] / 2])
    for shape in shapes:
        points = ((np.array(shape.outline) - top_left) * scale).astype(np.int32)
        ink = (0, 0, 0, 0) if shape.colour is None else (*shape.colour[::-1], 255)
        cv2.fillPoly(sheet, [points], ink, cv2.LINE_8, SUBPIXEL_BITS)
    return cv2.resize(sheet, (width, height), interpolation=cv2.INTER_AREA)
