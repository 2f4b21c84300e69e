"""Where the holes and the path lie on the canvas, and the part of it that is looked at for each."""

from itertools import combinations
from math import dist

import cv2
import numpy as np

from pi.vision.arrays import Array, Mask, pixel, project
from pi.vision.heist.board import AlignedFrame
from pi.vision.heist.calibration import HeistCalibration
from pi.vision.heist.canvas import BOARD, Canvas
from pi.vision.heist.reading import PATH
from pi.vision.reading import CalibrationError

# All lengths are in canvas pixels. A place's window takes in its standee, its hole and where raccoons hide.
WINDOW_WIDTH, WINDOW_HEIGHT = 64, 72
# The row of a window on which its hole lies, and that of the middle of the path.
HOLE_ROW, PATH_ROW = 32, 42
# From a hole to the middle of its hiding place, and the radii of both.
HIDING_DISTANCE, HIDING_RADIUS, HOLE_RADIUS = 20, 14, 9
# The loose path is sought this far to each side, by a square of its print of this half side.
PATH_SHIFT, PATH_PRINT = 64, 18
PATH_RECOGNISED = 0.55

Window = tuple[slice, slice]


class Layout:
    """The calibration's taps on the canvas.

    `places` has the middle of where raccoons stand, the path's last.
    """

    def __init__(self, calibration: HeistCalibration, canvas: Canvas) -> None:
        self.canvas = canvas
        taps = project(canvas.from_photo, list(calibration.holes.values()))
        self.holes: dict[str, Array] = dict(zip(calibration.holes, taps, strict=True))
        for spot, tap in self.holes.items():
            if np.abs(tap - canvas.corners.mean(axis=0)).max() > BOARD / 2 - HOLE_RADIUS / 2:
                raise CalibrationError("calibration-off-board", spot=spot)
        for first, second in combinations(self.holes, 2):
            if dist(self.holes[first], self.holes[second]) < 2.5 * HOLE_RADIUS:
                raise CalibrationError("calibration-one-hole", a=first, b=second)
        self._taught_path = project(canvas.from_photo, [calibration.path])[0]
        self._lay_path(self._taught_path)

    def find_path(self, bare: AlignedFrame, today: AlignedFrame) -> None:
        """Follow the loose path to where it lies today, if its print can be recognised."""
        (x, y), side = pixel(self._taught_path), PATH_PRINT
        left, top = max(x - side - PATH_SHIFT, 0), max(y - 2 * side, 0)
        # Not the end next to the board, which standees may cover.
        printed = bare.texture[y - side : y + side // 2, x - side : x + side]
        around = today.texture[top : y + side, left : 2 * x - left]
        _, match, _, (across, down) = cv2.minMaxLoc(cv2.matchTemplate(around, printed, cv2.TM_CCOEFF_NORMED))
        found = np.array([left + across + side, top + down + side], float)
        self._lay_path(found if match > PATH_RECOGNISED else self._taught_path)

    def needed(self) -> Mask:
        """The holes and the places, which the camera must see."""
        needed = np.zeros(self.canvas.shape, np.uint8)
        for place, middle in self.places.items():
            cv2.line(needed, pixel(self.holes.get(place, middle)), pixel(middle), (255,), 2 * HOLE_RADIUS)
        return needed

    def zone(self, place: str) -> Mask:
        """Where a place's raccoons stand."""
        zone = np.zeros(self.canvas.shape, np.uint8)
        cv2.circle(zone, pixel(self.places[place]), HIDING_RADIUS, (255,), cv2.FILLED)
        return zone

    def play_area(self, margin: int) -> Mask:
        """The standees, the hiding places, the ways between them and the path, with a margin on the board.

        The score track behind the back row is never part of it, since children lean there.
        """
        area = np.zeros(self.canvas.shape, np.uint8)
        points = np.array(
            [pixel(point) for spot, hole in self.holes.items() for point in (hole, self.places[spot])]
        )
        outline = cv2.convexHull(points)
        cv2.fillConvexPoly(area, outline, (255,))
        cv2.polylines(area, [outline], True, (255,), 2 * margin)
        area &= self.canvas.board_mask()
        area[points[:, 1].max() + HOLE_RADIUS :] = 0
        cv2.circle(area, pixel(self.places[PATH]), HIDING_RADIUS + margin // 2, (255,), cv2.FILLED)
        return area

    def _lay_path(self, path: Array) -> None:
        self.places = {spot: np.add(hole, (0, HIDING_DISTANCE)) for spot, hole in self.holes.items()}
        self.places[PATH] = path
        self.windows = {spot: self._window(hole, HOLE_ROW) for spot, hole in self.holes.items()}
        self.windows[PATH] = self._window(path, PATH_ROW)

    def _window(self, at: Array, row: int) -> Window:
        last = np.subtract(self.canvas.size, (WINDOW_WIDTH, WINDOW_HEIGHT))
        left, top = pixel(np.clip(np.subtract(at, (WINDOW_WIDTH / 2, row)), 0, last))
        return np.s_[top : top + WINDOW_HEIGHT, left : left + WINDOW_WIDTH]
