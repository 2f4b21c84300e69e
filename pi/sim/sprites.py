"""Cut-out patches of a picture, and the sheets on which they are drawn."""

import math
from dataclasses import dataclass
from enum import IntEnum

import cv2
import numpy as np

from pi.drawing.raster import SUBPIXEL_BITS
from pi.sim.lens import Lens, direction
from pi.sim.room import Light
from pi.vision.arrays import Array

Bounds = tuple[int, int, int, int]  # Left, top, right, bottom.


class Layer(IntEnum):
    """The order of painting. A shadow falls on all that comes before it."""

    FLAT = 0
    SHADOW = 1
    LOW = 2
    UPRIGHT = 3
    ARM_SHADOW = 4
    ARM = 5


def overlap(a: Bounds, b: Bounds) -> Bounds | None:
    left, top, right, bottom = max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])
    return (left, top, right, bottom) if left < right and top < bottom else None


def crop(picture: Array, bounds: Bounds, origin: Bounds = (0, 0, 0, 0)) -> Array:
    return picture[
        bounds[1] - origin[1] : bounds[3] - origin[1], bounds[0] - origin[0] : bounds[2] - origin[0]
    ]


@dataclass(frozen=True, eq=False)
class Sprite:
    """`through` is how much of the background shows, out of 255. A shadow has one channel and no `colour`."""

    order: tuple[Layer, float]
    bounds: Bounds
    through: Array
    colour: Array | None

    def paint(self, picture: Array, shade: Array, within: Bounds) -> None:
        """`shade` records the shadows so far, since two from one light are no darker than one."""
        if bounds := overlap(self.bounds, within):
            patch, through = crop(picture, bounds), crop(self.through, bounds, self.bounds)
            if self.colour is None:
                before = crop(shade, bounds)
                after = cv2.min(before, through)
                through = cv2.cvtColor(cv2.divide(after, before, scale=255), cv2.COLOR_GRAY2BGR)
                before[:] = after
            cv2.multiply(patch, through, dst=patch, scale=1 / 255)
            if self.colour is not None:
                cv2.add(patch, crop(self.colour, bounds, self.bounds), dst=patch)


class Scratch:
    """A scratch pad around some pixels, at `scale` times the picture's resolution."""

    def __init__(self, lens: Lens, around: Array, margin: float, scale: float, channels: int) -> None:
        low = np.clip(around.min(axis=0) - margin, 0, lens.size)
        high = np.clip(around.max(axis=0) + margin + 1, 0, lens.size)
        self.bounds: Bounds = (int(low[0]), int(low[1]), int(high[0]), int(high[1]))
        self._size = (self.bounds[2] - self.bounds[0], self.bounds[3] - self.bounds[1])
        self.in_view = min(self._size) > 0
        width, height = (max(1, round(side * scale)) for side in self._size)
        self.scale = scale
        self._stretch = np.array([width, height]) / np.maximum(self._size, 1)
        self.pixels: Array = np.zeros((height, width, channels), np.uint8)

    def fixed(self, points: Array) -> Array:
        """Picture pixels as the fixed-point positions on this sheet that OpenCV draws with."""
        on_sheet = (points - self.bounds[:2] + 0.5) * self._stretch - 0.5
        return np.asarray(on_sheet * (1 << SUBPIXEL_BITS), np.int32)

    def fill(self, outline: Array, ink: tuple[float, ...]) -> None:
        cv2.fillPoly(self.pixels, [outline], ink, cv2.LINE_8, SUBPIXEL_BITS)

    def mean_within(self, outline: Array) -> float:
        """The first channel's mean inside a polygon of picture pixels."""
        inside = np.zeros(self.pixels.shape[:2], np.uint8)
        cv2.fillPoly(inside, [self.fixed(outline)], (1,), cv2.LINE_8, SUBPIXEL_BITS)
        return float(cv2.mean(self.pixels, inside)[0])

    def smear(self, travel: Array) -> None:
        """Motion blur along `travel` picture pixels: each pass doubles the number of copies."""
        for share in (1 / 4, 1 / 8, 1 / 16):
            dx, dy = (round(float(d) * share * self.scale) for d in travel)
            if dx or dy:
                height, width = self.pixels.shape[:2]
                x, y = abs(dx), abs(dy)
                padded = cv2.copyMakeBorder(self.pixels, y, y, x, x, cv2.BORDER_REPLICATE)
                early, late = (padded[y + s * dy :, x + s * dx :][:height, :width] for s in (-1, 1))
                self.pixels = cv2.addWeighted(early, 0.5, late, 0.5, 0)

    def sprite(self, order: tuple[Layer, float]) -> Sprite:
        """What was drawn, as a lens would soften it."""
        pixels = cv2.GaussianBlur(self.pixels, (3, 3), 0)
        colour = self._full_size(cv2.cvtColor(pixels, cv2.COLOR_BGRA2BGR))
        through = cv2.cvtColor(self._through(cv2.extractChannel(pixels, 3)), cv2.COLOR_GRAY2BGR)
        return Sprite(order, self.bounds, through, colour)

    def shadow(self, layer: Layer, blur_px: float) -> Sprite:
        side = 2 * math.ceil(blur_px * self.scale / 2) + 1
        return Sprite((layer, 0), self.bounds, self._through(cv2.blur(self.pixels, (side, side))), None)

    def _through(self, alpha: Array) -> Array:
        return self._full_size(cv2.bitwise_not(alpha))

    def _full_size(self, pixels: Array) -> Array:
        return cv2.resize(pixels, self._size, interpolation=cv2.INTER_LINEAR)


def cast(points: Array, light: Light) -> Array:
    """Where the shadows of points fall on the table."""
    towards = direction(light.side, light.elevation)
    return np.asarray(points - points[..., 2:] * towards / towards[2])
