"""Where the pieces were seen as a round began."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine import PIECES, Place
from pi.vision.heist.reading import UNSURE


def _unknown() -> dict[str, Place]:
    return dict.fromkeys(PIECES, UNSURE)


@dataclass(frozen=True)
class Lineup:
    """All by piece. `last_seen` may be from before hands came into view; `plain` is of the very moment.

    `maybe` has every place that a piece may have started from, for all that the camera can tell.
    """

    last_seen: Mapping[str, Place] = field(default_factory=_unknown)
    plain: Mapping[str, Place] = field(default_factory=_unknown)
    maybe: Mapping[str, frozenset[Place]] = field(default_factory=dict)
