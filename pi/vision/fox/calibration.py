"""The photos and taps from which the sheets and the shapes are learned."""

from collections.abc import Mapping
from dataclasses import dataclass

from pi.vision.arrays import Picture, Point

Corners = tuple[Point, Point, Point, Point]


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
