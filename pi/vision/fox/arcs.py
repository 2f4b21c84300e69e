"""Lines on a sheet's canvas that are straight or evenly bent. Points are complex."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from pi.vision.arrays import Array
from pi.vision.fox.sheet import CANVAS, HEIGHT, MARGIN, MM, WIDTH

TIGHTEST = 1 / (50 * MM)  # A tighter bend could be a piece's.
_RIM = 3  # Pixels that the table's colour may have bled into.
_CENTRE = complex(CANVAS[0] - 1, CANVAS[1] - 1) / 2
_X, _Y = np.arange(CANVAS[0], dtype=np.float32), np.arange(CANVAS[1], dtype=np.float32)[:, None]
_STEPS = np.arange(-WIDTH - MARGIN, WIDTH + MARGIN + 1, 3)


@dataclass(frozen=True, eq=False)
class Arc:
    """It passes `at` in the unit direction `way`, and turns by `bend` radians a pixel."""

    at: complex
    way: complex
    bend: float = 0

    def points(self, along: Array, across: Array) -> Array:
        """A row for each distance along it, and a column for each distance to its side."""
        half_turns = np.exp(0.5j * self.bend * along)
        chords = along * np.sinc(self.bend * along / (2 * np.pi)) * half_turns
        return np.asarray(self.at + self.way * (chords[:, None] + 1j * half_turns[:, None] ** 2 * across))

    @cached_property
    def span(self) -> tuple[float, float]:
        """How far along it enters the paper and leaves it."""
        inside = _STEPS[on_paper(self.points(_STEPS, np.zeros(1))[:, 0]) & (np.abs(self.bend * _STEPS) < 2)]
        return (float(inside[0]), float(inside[-1])) if len(inside) else (0, 0)

    def from_middle(self) -> "Arc":
        along = np.array([sum(self.span) / 2])
        return Arc(
            self.points(along, np.zeros(1)).item(),
            self.way * np.exp(1j * self.bend * along).item(),
            self.bend,
        )

    def moved(self, shift: float, slope: float, bow: float) -> "Arc":
        """Sideways by `shift + slope * along + bow * along**2`."""
        bend = min(max(self.bend + 2 * float(bow), -TIGHTEST), TIGHTEST)
        return Arc(complex(self.at + 1j * self.way * shift), complex(self.way * np.exp(1j * slope)), bend)

    def follows(self, other: "Arc", low: float, high: float) -> bool:
        """Whether most of it lies between these offsets from the other."""
        at = self.points(np.linspace(*self.span, 9), np.zeros(1))
        offsets = other.offsets(at.real, at.imag)
        return bool(np.mean((low < offsets) & (offsets < high)) > 0.5)

    def offsets(self, x: Array = _X, y: Array = _Y) -> Array:
        """How far to its side these points are, or else all the canvas's pixels."""
        x, y = x - self.at.real, y - self.at.imag
        # Twice the distance from a straight line, and from a circle the same times a factor near 1.
        power = (-2 * self.way.imag - self.bend * x) * x + (2 * self.way.real - self.bend * y) * y
        return np.asarray(power / (1 + cv2.sqrt(np.abs(1 - self.bend * power))))


def on_paper(points: Array) -> Array:
    off = points - _CENTRE
    return np.asarray((np.abs(off.real) < WIDTH / 2 - _RIM) & (np.abs(off.imag) < HEIGHT / 2 - _RIM))
