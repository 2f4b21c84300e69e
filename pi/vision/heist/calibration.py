"""The photos and taps from which a table is learned."""

from collections.abc import Mapping
from dataclasses import dataclass

from pi.vision.arrays import Picture, Point


@dataclass(frozen=True, eq=False)
class HeistCalibration:
    """Three photos from one camera position, and taps in their pixels.

    `corners` run back left, back right, front right, front left, as the raccoons see the board.
    `behind` says where each piece stands in the `raccoons` photo. `holes` has the spots in play.
    """

    bare: Picture
    ready: Picture
    raccoons: Picture
    behind: Mapping[str, str]
    corners: tuple[Point, ...]
    path: Point
    holes: Mapping[str, Point]
    yellow: frozenset[str]
    benches: frozenset[str] = frozenset()
