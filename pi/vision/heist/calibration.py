"""The photos and taps from which a table is learned."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from pi.errors import RefereeError

# Height x width x 3 bytes, in OpenCV's order: blue, green, red.
Picture = NDArray[Any]
Point = tuple[float, float]


class CalibrationError(RefereeError):
    """The set-up photos and taps do not describe a board that can be read."""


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
