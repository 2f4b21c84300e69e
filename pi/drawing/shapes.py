"""Filled polygons in millimetres, with x to the right and y up."""

import cmath
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

Point = tuple[float, float]
Outline = tuple[Point, ...]
Colour = tuple[int, int, int]  # Red, green, blue.

WHITE: Colour = (245, 242, 232)
INK: Colour = (44, 40, 46)


@dataclass(frozen=True, slots=True)
class Shape:
    """A filled polygon. One with no colour is a hole, cut through all that was drawn before it."""

    outline: Outline
    colour: Colour | None


Drawing = tuple[Shape, ...]


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """`colour` with a `share` of `other` stirred in."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


def polygon(colour: Colour | None, *points: Point) -> Shape:
    return Shape(points, colour)


def mirrored(colour: Colour, *right_half: Point) -> Shape:
    """A polygon that is symmetrical about x = 0."""
    return Shape((*right_half, *((-x, y) for x, y in reversed(right_half) if x)), colour)


def oval(colour: Colour | None, x: float, y: float, rx: float, ry: float | None = None) -> Shape:
    ry = rx if ry is None else ry
    corners = min(48, 10 + round(1.5 * max(rx, ry)))
    angles = (math.tau * i / corners for i in range(corners))
    return Shape(tuple((x + rx * math.cos(a), y + ry * math.sin(a)) for a in angles), colour)


def rect(colour: Colour, x: float, y: float, width: float, height: float, radius: float = 0) -> Shape:
    """A rectangle centred on x, y, whose corners may be rounded."""
    points = []
    for quarter, (right, up) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1))):
        cx, cy = x + right * (width / 2 - radius), y + up * (height / 2 - radius)
        for step in range(4 if radius else 1):
            angle = (quarter + step / 3) * math.pi / 2
            points.append((cx + radius * math.cos(angle), cy + radius * math.sin(angle)))
    return Shape(tuple(points), colour)


def stroke(colour: Colour, start: Point, end: Point, width: float) -> Shape:
    a, b = complex(*start), complex(*end)
    side = (b - a) / abs(b - a) * 1j * width / 2
    return Shape(_points((a - side, b - side, b + side, a + side)), colour)


def leaf(colour: Colour, start: Point, end: Point, width: float) -> Shape:
    """A blade that is pointed at both ends."""
    a, b = complex(*start), complex(*end)
    side = (b - a) / abs(b - a) * 1j * width / 2
    shares = [(i / 5, -1) for i in range(5)] + [(1 - i / 5, 1) for i in range(5)]
    return Shape(_points(a + (b - a) * s + way * side * math.sin(math.pi * s) for s, way in shares), colour)


def scallop(colour: Colour, x: float, y: float, rx: float, ry: float, lobes: int, depth: float) -> Shape:
    """An oval whose edge is a ring of round lobes, as of a bush or a blossom."""
    points = []
    for i in range(lobes * 6):
        angle = math.pi / 2 + math.tau * i / (lobes * 6)
        reach = 1 - depth + depth * abs(math.cos(math.pi * i / 6))
        points.append((x + rx * reach * math.cos(angle), y + ry * reach * math.sin(angle)))
    return Shape(tuple(points), colour)


def placed(shapes: Sequence[Shape], x: float, y: float, scale: float = 1, turn: float = 0) -> Drawing:
    """The shapes scaled, turned anticlockwise by `turn` degrees, and moved to x, y."""
    factor, origin = cmath.rect(scale, math.radians(turn)), complex(x, y)
    return tuple(Shape(_points(origin + complex(*p) * factor for p in s.outline), s.colour) for s in shapes)


def _points(numbers: Iterable[complex]) -> Outline:
    return tuple((z.real, z.imag) for z in numbers)
