"""Finds pieces that lie apart from each other, before any shape is known."""

from dataclasses import dataclass

import cv2
import numpy as np

from pi.vision.arrays import Array, Point, disc, pixel
from pi.vision.fox.image import ON_PAPER, SheetImage, deepest, grown
from pi.vision.fox.sheet import MM

THINNEST = 2.2 * MM  # The radius of the smallest circle that must fit on a piece.
SMALLEST = 90 * MM**2
SIDES = round(4 * MM)  # How far a piece's sides may show beyond its top,
SHADOW = round(9 * MM)  # and its shadow.
OWN_SHARE = 0.3  # Of a piece, that must lie beyond the shadows of the others.
MOST_TRIES = 40
_EVERYWHERE = np.s_[:, :]


@dataclass(frozen=True, eq=False)
class Face:
    """One piece on a sheet's canvas: a mask of its `top`, and one of the `whole` patch of its colour."""

    image: SheetImage
    top: Array
    whole: Array
    paint: Array

    @property
    def area(self) -> int:
        return cv2.countNonZero(self.top)

    @property
    def outline(self) -> Array:
        """In picture pixels."""
        return self.image.sheet.to_picture(outline_of(self.top)).astype(np.float32)

    @property
    def centre(self) -> Point:
        """A point of the picture that is well inside the piece."""
        x, y = self.image.sheet.to_picture(deepest(self.top & ON_PAPER)[0])[0].tolist()
        return x, y

    @property
    def overhangs(self) -> bool:
        return cv2.countNonZero(self.top & ~ON_PAPER) > 0.2 * self.area


def find_faces(image: SheetImage) -> list[Face]:
    faces: list[Face] = []
    # What is dark comes last, and without the shadows of the other pieces.
    shaded = grown(cv2.morphologyEx(image.things, cv2.MORPH_OPEN, disc(round(THINNEST))), SHADOW)
    for marked, reach in ((image.things, SIDES), ((image.dark | image.things) & ~shaded, SHADOW)):
        free: Array = marked & image.level
        for face in faces:
            free &= ~grown(face.top, reach)
        for _ in range(MOST_TRIES):
            at, radius = deepest(free)
            if radius < THINNEST:
                break
            face = _face_at(image, at, radius)
            cv2.circle(free, pixel(at), round(radius), (0,), cv2.FILLED)
            if face.area >= SMALLEST and not _belongs_to(faces, face):
                faces.append(face)
                free &= ~grown(face.top, reach)
    return faces


def outline_of(mask: Array) -> Array:
    outlines = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    return max(outlines, key=len).reshape(-1, 2)


def _belongs_to(faces: list[Face], face: Face) -> bool:
    """Whether it is part of one that was found already, or just its side or shadow."""
    return any(
        (face.top & other.top).any()
        or np.count_nonzero(face.top & ~grown(other.whole, SHADOW)) < OWN_SHARE * face.area
        for other in faces
    )


def _face_at(image: SheetImage, at: Array, radius: float) -> Face:
    paint, spread = image.paint_at(at, radius)
    whole = _patch(image.painted(_EVERYWHERE, paint, spread, whole=True), at)
    # Near the edge, a top may run into a table of almost its own colour, until the match is strict.
    for leeway in (spread, 0):
        face = Face(image, _patch(image.painted(_EVERYWHERE, paint, leeway, whole=False), at), whole, paint)
        if not face.overhangs:
            break
    return face


def _patch(mask: Array, at: Array) -> Array:
    """The part of a mask that hangs together with a point."""
    x, y = pixel(at)
    mask[y, x] = 255
    labels = cv2.connectedComponents(mask, connectivity=4)[1]
    return np.asarray(np.uint8(255) * (labels == labels[y, x]))
