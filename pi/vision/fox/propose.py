"""Finds the sheets and the pieces in the set-up photos, so that a parent only has to say which is which."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from pi.vision.arrays import Array, Picture, Point
from pi.vision.fox.calibration import Corners
from pi.vision.fox.faces import Face
from pi.vision.fox.image import grown
from pi.vision.fox.kinds import Kinds
from pi.vision.fox.layout import Layout
from pi.vision.fox.quads import find_quads
from pi.vision.fox.reader import faces_in
from pi.vision.fox.sheet import MM, Sheet
from pi.vision.reading import CalibrationError

SIZE_RANGE = 0.4  # The furthest sheet's area against the nearest one's.
TOUCHING = round(2.5 * MM)
TWO_PIECES = 1.45  # Times the usual length of a piece.
UNLIKE = 0.2  # In mm of misfit. More than reading asks, so that a set once kept is not refused later.
CUT_OUT_PX = 128


@dataclass(frozen=True, eq=False)
class FoundPiece:
    """A piece: a point on it, fit for `FoxCalibration.at`, and a square picture of it in BGRA."""

    at: Point
    cut_out: Picture


def propose_sheets(bare: Picture, count: int) -> list[Corners]:
    """The corners of `count` empty sheets, clockwise around the table as the photo shows it."""
    quads = find_quads(bare)
    largest = max(map(cv2.contourArea, quads), default=0)
    quads = [quad for quad in quads if cv2.contourArea(quad) > SIZE_RANGE * largest]
    if len(quads) != count:
        raise CalibrationError("fox-calibration-sheet-count", found=len(quads), wanted=count)
    middle = np.mean(quads, axis=(0, 1))
    quads.sort(key=lambda quad: np.arctan2(*(quad.mean(axis=0) - middle)[::-1]))
    return [_corners(Sheet.tapped(_long_side_first(quad), bare)) for quad in quads]


def propose_pieces(bare: Picture, sheets: Iterable[Corners], pieces: Picture, count: int) -> list[FoundPiece]:
    """The `count` different pieces that lie apart on the sheets."""
    faces = faces_in(Layout({str(n): corners for n, corners in enumerate(sheets)}, bare), bare, pieces)
    if overhanging := [face.centre for face in faces if face.overhangs]:
        raise CalibrationError("fox-calibration-at-edge", overhanging)
    if touching := _touching(faces, too_few=len(faces) < count):
        raise CalibrationError("fox-calibration-touching", [face.centre for face in touching])
    if len(faces) != count:
        centres = [face.centre for face in faces]
        raise CalibrationError("fox-calibration-piece-count", centres, found=len(faces), wanted=count)
    Kinds({str(number): face for number, face in enumerate(faces)}, UNLIKE)  # Refuses two that are alike.
    return [FoundPiece(face.centre, _cut_out(face, pieces)) for face in faces]


def _long_side_first(quad: Array) -> Array:
    sides = np.linalg.norm(np.roll(quad, -1, axis=0) - quad, axis=1)
    return quad if sides[::2].sum() > sides[1::2].sum() else np.roll(quad, -1, axis=0)


def _corners(sheet: Sheet) -> Corners:
    a, b, c, d = ((round(x, 1), round(y, 1)) for x, y in sheet.corners.tolist())
    return a, b, c, d


def _touching(faces: list[Face], too_few: bool) -> list[Face]:
    for a, b in combinations(faces, 2):
        if a.image is b.image and (grown(a.top, TOUCHING) & b.top).any():
            return [a, b]
    if not (faces and too_few):
        return []
    # Two of one colour are found as a single, long piece.
    sizes = [cv2.minEnclosingCircle(cv2.findNonZero(face.whole))[1] for face in faces]
    return [face for face, size in zip(faces, sizes, strict=True) if size > TWO_PIECES * np.median(sizes)]


def _cut_out(face: Face, photo: Picture) -> Picture:
    (x, y), radius = cv2.minEnclosingCircle(cv2.findNonZero(face.top))
    zoom = 0.45 * CUT_OUT_PX / radius
    move = np.array([[zoom, 0, CUT_OUT_PX / 2 - zoom * x], [0, zoom, CUT_OUT_PX / 2 - zoom * y]])
    alpha = cv2.GaussianBlur(grown(face.top, 2), (3, 3), 0)
    canvas = np.dstack([face.image.sheet.from_above(photo), alpha])
    return cv2.warpAffine(canvas, move, (CUT_OUT_PX, CUT_OUT_PX), flags=cv2.INTER_CUBIC)
