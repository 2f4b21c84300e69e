"""Where a sheet lies in the picture, and how it looks from straight above."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from pi.vision.arrays import Array, Picture, Point, project, quantile
from pi.vision.reading import CalibrationError

MM = 1.5  # Canvas pixels to the millimetre.
WIDTH, HEIGHT = 315, 222  # A5.
# The top of a thick piece may seem to overhang the edge, so the canvas shows some table too.
MARGIN = 12
CANVAS = (WIDTH + 2 * MARGIN, HEIGHT + 2 * MARGIN)
PAPER = np.s_[MARGIN : MARGIN + HEIGHT, MARGIN : MARGIN + WIDTH]
SMALLEST_SHEET_PX = 90 * 64
# From a low camera a long side can seem this short, against the other. Then the first side is taken as long.
FORESHORTENED = 0.9

NUDGE = round(20 * MM)  # How far a corner may have moved since the last picture.
STATIONS = 24  # Places along each side at which its edge is sought.
PAPER_SPREAD = 45.0  # Grey levels from the paper's colour at which a pixel is plainly something else.
SHADES = (0.4, 2.0)  # How much darker and brighter than the rest a part of the paper may be lit.
FAINTEST_EDGE = 8.0  # Grey levels across two pixels.
EDGE_SHARE = 0.4  # Of a side's stations, for the side to count as seen.

_CORNERS = np.array([(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)], np.float32) + MARGIN - 0.5
_ALONG = np.linspace(0.06, 0.94, STATIONS)
_TURNS = (np.arange(4) + np.arange(4)[:, None]) % 4
_OUTWARDS = np.array([(0, -1), (1, 0), (0, 1), (-1, 0)])
_STATIONS = _CORNERS[:, None] + (np.roll(_CORNERS, -1, axis=0) - _CORNERS)[:, None] * _ALONG[:, None]
_PROBES = _STATIONS[:, :, None] + _OUTWARDS[:, None, None] * np.arange(-NUDGE - 2, NUDGE + 3)[:, None]
_ACROSS = np.arange(-4, 5)
_EDGES = _PROBES[:, :, NUDGE + 2 + _ACROSS]
_BANDS = _PROBES[:, :, NUDGE + 2 + np.array([-6, 8, 14, 20])]
_ENDS = np.arange(0, 2 * NUDGE + 1, 2)
# Every straight line across a side's probes, as its step at each station.
_LINES = np.rint([np.linspace(a, b, STATIONS) for a in _ENDS for b in _ENDS if abs(a - b) <= NUDGE]).astype(
    int
)
_LINE_CELLS = _LINES + np.arange(STATIONS) * (2 * NUDGE + 1)


@dataclass(frozen=True, eq=False)
class Sheet:
    """`corners` are picture pixels, clockwise, with a long side first."""

    corners: Array

    @classmethod
    def tapped(cls, taps: Sequence[Point] | Array, photo: Picture) -> "Sheet":
        if not all(in_photo(tap, photo) for tap in taps):
            raise CalibrationError("fox-calibration-cut-off")
        corners = np.array(taps, np.float32)
        if len(corners) != 4 or not cv2.isContourConvex(corners):
            raise CalibrationError("fox-calibration-corners")
        if cv2.contourArea(corners) < SMALLEST_SHEET_PX:
            raise CalibrationError("fox-calibration-small")
        if cv2.contourArea(corners, oriented=True) < 0:
            corners = corners[[1, 0, 3, 2]]
        sides = np.linalg.norm(np.roll(corners, -1, axis=0) - corners, axis=1)
        if sides[::2].sum() < FORESHORTENED * sides[1::2].sum():
            corners = np.roll(corners, -1, axis=0)
        sheet = cls(corners)
        return sheet.found_in(photo) or sheet

    @cached_property
    def _homography(self) -> Array:
        return cv2.getPerspectiveTransform(_CORNERS, self.corners)

    def to_picture(self, points: Array) -> Array:
        return project(self._homography, points)

    def to_canvas(self, points: Array) -> Array:
        return project(np.linalg.inv(self._homography), points)

    @cached_property
    def _maps(self) -> tuple[Array, Array]:
        """A sheet mostly lies still, and then these are quicker than warping."""
        inverse, plain = np.linalg.inv(self._homography), np.eye(3)
        return cv2.initUndistortRectifyMap(plain, np.zeros(4), inverse, plain, CANVAS, cv2.CV_16SC2)

    def from_above(self, picture: Picture) -> Array:
        return cv2.remap(picture, *self._maps, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)

    @property
    def area(self) -> float:
        return cv2.contourArea(self.corners)

    def overlaps(self, other: "Sheet") -> bool:
        return cv2.intersectConvexConvex(self.corners, other.corners)[0] > 0.05 * self.area

    def holds(self, other: "Sheet") -> bool:
        """Whether the other's middle is on this one."""
        return cv2.pointPolygonTest(self.corners, (other.corners.sum(axis=0) / 4).tolist(), False) > 0

    def moved(self, homography: Array) -> "Sheet":
        return Sheet(project(homography, self.corners).astype(np.float32))

    def turned_like(self, other: "Sheet") -> "Sheet":
        """The same outline, starting from the corner that makes it turn least from the other."""
        turn = int((self.corners[_TURNS] * other.corners).sum(axis=(1, 2)).argmax())
        return Sheet(self.corners[_TURNS[turn]]) if turn else self

    def edges(self, picture: Picture) -> Array:
        """How far out the steepest step is at each side's stations, or NaN. Light does not move it."""
        colours = _probed(picture, self._across).astype(np.float32)
        steps = _lengths(colours[:, 2:] - colours[:, :-2])
        weights = (steps * steps) ** 2 + 1e-6
        offsets = (weights * _ACROSS[1:-1]).sum(axis=1) / weights.sum(axis=1)
        sharp = steps.max(axis=1) > FAINTEST_EDGE + 2 * steps.min(axis=1)
        return np.where(sharp, offsets, np.nan).reshape(4, STATIONS)

    def surroundings(self, picture: Picture) -> Array:
        """The colour of the paper along each side, and then that of the table beyond each."""
        colours = _probed(picture, self._bands).reshape(4, STATIONS, -1, 3) + np.float32(1)
        # A cloth's pattern has no middle colour, but a mean one.
        return np.array(
            [
                quantile(colours[:, :, 0], axis=1),
                np.einsum("snbc->sc", colours[:, :, 1:]) / colours[0, :, 1:, 0].size,
            ]
        )

    def found_in(self, picture: Picture) -> "Sheet | None":
        """The sheet where its edges now are, or `None` unless all four are seen nearby."""
        colours = _probed(picture, self._placed(_PROBES)).astype(np.float32).reshape(4, STATIONS, -1, 3)
        paper = np.median(colours[:, :, :8].reshape(4, -1, 3), axis=1)[:, None, None]
        # Counted once as it is and once whatever its shade, so that a shadow's edge is the lesser one.
        shades = np.einsum("...c,...c", colours, paper) / (_lengths(paper) ** 2 + 1)
        shaded = paper * shades.clip(*SHADES)[..., None]
        foreign = np.minimum([_lengths(colours - paper), _lengths(colours - shaded)], PAPER_SPREAD).sum(
            axis=0
        )
        # A patterned cloth has edges too, but none with paper on its inner side.
        leaving = foreign[..., 4:] - foreign[..., :-4]
        steps = _lengths(colours[:, :, 3:-1] - colours[:, :, 1:-3])
        lines = []
        for side in range(4):
            line = _edge(side, leaving[side], steps[side])
            if line is None:
                return None
            lines.append(line)
        crossings = np.cross(np.roll(lines, 1, axis=0), lines)
        return Sheet(self.to_picture(crossings[:, :2] / crossings[:, 2:]).astype(np.float32))

    @cached_property
    def _across(self) -> Array:
        return self._placed(_EDGES)

    @cached_property
    def _bands(self) -> Array:
        return self._placed(_BANDS)

    def _placed(self, probes: Array) -> Array:
        return self.to_picture(probes).astype(np.float32).reshape(4 * STATIONS, -1, 2)


def _probed(picture: Picture, at: Array) -> Array:
    return cv2.remap(picture, at[..., 0], at[..., 1], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)


def in_photo(tap: Point | Array, photo: Picture) -> bool:
    """A tap on the very edge may have slipped a little beyond it."""
    size = np.array(photo.shape[1::-1])
    return bool((np.abs(tap - size / 2) < 0.51 * size).all())


def _lengths(colours: Array) -> Array:
    return np.asarray(np.sqrt(np.einsum("...c,...c", colours, colours)))


def _edge(side: int, leaving: Array, steps: Array) -> Array | None:
    """One side's line on the canvas, in homogeneous form."""
    rough = _LINES[leaving.ravel()[_LINE_CELLS].sum(axis=1).argmax()]
    near = np.clip(rough[:, None] + np.arange(-3, 4), 0, 2 * NUDGE)
    strength = np.take_along_axis(steps, near, axis=1)
    seen = strength.max(axis=1) > FAINTEST_EDGE + np.median(steps[:, :8])
    seen &= np.take_along_axis(leaving, near, axis=1).max(axis=1) > 2 * FAINTEST_EDGE
    if seen.mean() < EDGE_SHARE:
        return None
    weights = strength[seen] ** 3
    offsets = (weights * near[seen]).sum(axis=1) / weights.sum(axis=1) - NUDGE
    points = _STATIONS[side, seen] + offsets[:, None] * _OUTWARDS[side]
    dx, dy, x, y = cv2.fitLine(points.astype(np.float32), cv2.DIST_HUBER, 0.5, 0.01, 0.01).ravel().tolist()
    return np.array([dy, -dx, dx * y - dy * x])
