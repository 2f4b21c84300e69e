"""The photos and taps from which the sheets and the shapes are learned."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pi.vision.arrays import Picture, Point
from pi.vision.reading import CalibrationError
from pi.words import RefusalError

Corners = tuple[Point, Point, Point, Point]


class FoxCalibrationError(RefusalError, CalibrationError):
    """`at` has the places in the photo that it is about, for a page to ring."""

    def __init__(self, key: str, at: Sequence[Point] = (), **facts: object) -> None:
        super().__init__(key, **facts)
        self.at = tuple(at)


@dataclass(frozen=True, eq=False)
class FoxCalibration:
    """Two photos from one camera position, and taps in their pixels.

    `bare` shows the empty A5 sheets, and `sheets` has each player's corners in order around the edge.
    `pieces` shows one piece of every kind on those sheets, and `at` says where each kind lies.
    """

    bare: Picture
    sheets: Mapping[str, Corners]
    pieces: Picture
    at: Mapping[str, Point]
