"""Pictures and points as NumPy arrays."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
# 255 where something holds, 0 elsewhere.
Mask = NDArray[np.uint8]

# Height x width x 3 bytes, in OpenCV's order: blue, green, red.
Picture = NDArray[Any]
Point = tuple[float, float]


def project(homography: Array, points: Iterable[Point] | Array) -> Array:
    flat = np.asarray(points, np.float64).reshape(1, -1, 2)
    return cv2.perspectiveTransform(flat, homography).reshape(-1, 2)


def halve(image: Array, times: int = 1) -> Array:
    for _ in range(times):
        height, width = image.shape[0] // 2, image.shape[1] // 2
        image = cv2.resize(image[: height * 2, : width * 2], (width, height), interpolation=cv2.INTER_AREA)
    return image


def as_mask(image: Array) -> Mask:
    return np.asarray(image, np.uint8)


def quantile(values: Array, share: float = 0.5, axis: int = 0) -> Array:
    """The value with that share of the others below it. Far quicker than NumPy's on short arrays."""
    # For bytes, the stable sort is a count.
    ordered = np.sort(values, axis=axis, kind="stable" if values.itemsize == 1 else None)
    return np.asarray(ordered.take(int(share * (values.shape[axis] - 1) + 0.5), axis=axis))


def pixel(point: Point | Array) -> tuple[int, int]:
    return round(float(point[0])), round(float(point[1]))


@cache
def disc(radius: int) -> Array:
    y, x = np.ogrid[-radius : radius + 1, -radius : radius + 1]
    return np.asarray(x * x + y * y <= radius * (radius + 1), np.uint8)


def shrunk(picture: Picture, longest: int) -> tuple[Picture, float]:
    """The picture at no more than `longest` pixels either way, and its scale."""
    scale = min(1.0, longest / max(picture.shape[:2]))
    return cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), scale
