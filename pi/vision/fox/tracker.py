"""One sheet, followed from picture to picture."""

import cv2
import numpy as np

from pi.vision.arrays import Array, Picture, project, quantile
from pi.vision.fox.calibration import Corners
from pi.vision.fox.image import Paper
from pi.vision.fox.light import OTHER_HUE
from pi.vision.fox.sheet import EDGE_SHARE, Sheet, in_photo

SAME_EDGE = 0.6  # Canvas pixels.
ODDEST = 0.15  # How far the ratio of a sheet's sides may seem to change, as a logarithm.


class SheetTracker:
    """`sheet` is where it was last seen, and `home` where it was taught, as the camera now stands.

    `steady_sides` counts the edges that the last picture showed where they had been.
    """

    def __init__(self, corners: Corners, bare: Picture) -> None:
        self._taught = self.home = self.sheet = Sheet.tapped(corners, bare)
        self.paper = Paper(self.sheet, bare)
        self.surroundings = self.sheet.surroundings(bare)
        self._edges = self.sheet.edges(bare)
        self.steady_sides = 4
        # Paper of the table's own colour shows no edges. It can be read, but must stay where it is.
        self._has_edges = self.sheet.found_in(bare) is not None

    @property
    def lies_still(self) -> bool:
        return self.steady_sides >= 3

    def nearby(self, picture: Picture) -> Sheet | None:
        """The sheet, if all four sides show where they did or within a nudge of that."""
        if not self._has_edges:
            return self.sheet
        same = np.abs(self.sheet.edges(picture) - self._edges) < SAME_EDGE
        self.steady_sides = int(np.count_nonzero(same.sum(axis=1) >= EDGE_SHARE * same.shape[1]))
        if self.steady_sides == 4:
            return self.sheet
        found = self.near(self.sheet, picture)
        if not found or not self.lies_still:
            return found
        # Something lies along the fourth side, or did when the sheet was last found.
        if found.area > self.sheet.area and self._oddness(found) < self._oddness(self.sheet):
            return found
        return self.sheet

    def near(self, guess: Sheet, picture: Picture) -> Sheet | None:
        """The sheet within a nudge of the guess, if all of it shows."""
        found = guess.found_in(picture)
        # Pieces could lie on a part that is covered, or out of the picture.
        if not found or not in_photo(found.corners, picture) or self._oddness(found) > ODDEST:
            return None
        if self.steady_sides >= 2:
            return found
        # A side with table on its inside is a neighbour's.
        tints = self.tints(found, picture)
        return found if np.ptp(tints - quantile(tints), axis=1).max() < OTHER_HUE else None

    def tints(self, sheet: Sheet, picture: Picture) -> Array:
        """How the paper along each side differs from the one taught, as logarithms."""
        return np.asarray(np.log(sheet.surroundings(picture)[0] / self.surroundings[0]))

    def settle(self, sheet: Sheet, picture: Picture) -> None:
        if sheet is not self.sheet:
            self.sheet, self._edges = sheet, sheet.edges(picture)

    def lose(self, guess: Sheet) -> None:
        """The camera has moved, and the sheet should be there but does not show."""
        self.sheet, self._edges, self.steady_sides = guess, np.full_like(self._edges, np.nan), 0

    def _oddness(self, sheet: Sheet) -> float:
        """How unlike A5 it is, whether it was the sheet that moved or the camera."""
        taught, oddness = self._taught, []
        for corners in (sheet.corners, project(likeness(sheet.corners, taught.corners), sheet.corners)):
            oddness.append(
                abs(np.log(_ratio(taught.to_canvas(corners)) / _ratio(taught.to_canvas(taught.corners))))
            )
        return float(min(oddness))


def likeness(points: Array, others: Array) -> Array:
    """The shift, turn and scaling that best takes the points to the others, as a homography."""
    a, b = (each[:, 0] + 1j * each[:, 1] for each in (points, others))
    turn = np.vdot(a - a.mean(), b) / np.vdot(a - a.mean(), a)
    shift = b.mean() - turn * a.mean()
    return np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag], [0, 0, 1]])


def _ratio(corners: Array) -> float:
    a, b, c, d = corners
    return cv2.norm(b - a + c - d) / cv2.norm(d - a + c - b)
