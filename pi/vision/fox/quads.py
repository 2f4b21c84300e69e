"""Searches a whole picture for plain, four-cornered areas that may be sheets."""

from collections.abc import Iterator

import cv2
import numpy as np

from pi.vision.arrays import Array, Picture, disc

WORKING_WIDTH = 640
EDGE_STEPS = (10, 16, 26, 40, 6)  # Grey levels to try, as paper differs more or less from the table.
SMALLEST_SHARE = 0.012  # Of the picture.
SQUARENESS = 0.88  # The share of its four-cornered outline that a sheet fills.


def find_quads(picture: Picture) -> list[Array]:
    """Their rough corners, clockwise. None of them overlap."""
    scale = WORKING_WIDTH / max(picture.shape)
    small = cv2.GaussianBlur(cv2.resize(picture, None, None, scale, scale, cv2.INTER_AREA), (5, 5), 0)
    rises = cv2.morphologyEx(small, cv2.MORPH_GRADIENT, disc(1))
    steps = cv2.sqrt(cv2.transform(cv2.multiply(rises, rises, dtype=cv2.CV_32F), np.ones((1, 3))))
    quads: list[Array] = []
    for step in EDGE_STEPS:
        for quad in _plain_quads(np.uint8(255) * (steps < step)):
            # A shadow's edge may cut a sheet in two at one step, and not at a higher one.
            parts = [other for other in quads if cv2.intersectConvexConvex(quad, other)[0]]
            if all(cv2.contourArea(part) < SQUARENESS * cv2.contourArea(quad) for part in parts):
                quads = [*(other for other in quads if not any(other is part for part in parts)), quad]
    return [(quad + 0.5) / scale - 0.5 for quad in quads]


def _plain_quads(plain: Array) -> Iterator[Array]:
    height, width = plain.shape
    for outline in cv2.findContours(plain, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        # An outer edge runs the other way round from a hole's.
        area = -cv2.contourArea(outline, oriented=True)
        x, y, w, h = cv2.boundingRect(outline)
        if area < SMALLEST_SHARE * plain.size or min(x, y, width - x - w, height - y - h) < 1:
            continue
        hull = cv2.convexHull(outline)
        quad = cv2.approxPolyDP(hull, 0.03 * cv2.arcLength(hull, True), True)
        if len(quad) == 4 and SQUARENESS < area / cv2.contourArea(quad) < 1 / SQUARENESS:
            yield _sharpened(quad.reshape(4, 2).astype(np.float32), hull)


def _sharpened(quad: Array, hull: Array) -> Array:
    """Where the four longest sides meet, since a piece or a shadow may have bitten off a corner."""
    points = cv2.approxPolyDP(hull, 0.008 * cv2.arcLength(hull, True), True).reshape(-1, 2)
    starts = np.c_[points, np.ones(len(points))]
    ends = np.roll(starts, -1, axis=0)
    lines = np.cross(starts, ends)[np.sort(np.linalg.norm(ends - starts, axis=1).argsort()[-4:])]
    crossings = np.cross(np.roll(lines, 1, axis=0), lines)
    if len(crossings) < 4 or not crossings[:, 2].all():
        return quad
    sharp = (crossings[:, :2] / crossings[:, 2:]).astype(np.float32)
    fair = cv2.isContourConvex(sharp) and cv2.contourArea(hull) > SQUARENESS * cv2.contourArea(sharp)
    return sharp if fair else quad
