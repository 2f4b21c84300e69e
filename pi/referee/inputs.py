"""Everything that can happen to a referee. Times are seconds on its clock."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, Protocol, TypeVar

from pi.vision.heist.calibration import Picture
from pi.vision.heist.reading import Trouble

Json = Mapping[str, Any]


class Reading(Protocol):
    """What a reading tells, whatever the game."""

    @property
    def clear(self) -> bool: ...

    @property
    def trouble(self) -> Trouble | None: ...

    def as_json(self) -> Json: ...


_Reading = TypeVar("_Reading", bound=Reading, covariant=True)


@dataclass(frozen=True, eq=False)
class TimedReading(Generic[_Reading]):
    """A reading, and when its picture was exposed, which may be well before it arrives."""

    reading: _Reading
    taken_at: float
    picture: Picture | None = None


class Gesture(StrEnum):
    PRESS = "press"
    HOLD = "hold"
    LONG_HOLD = "long-hold"
    CLOSE = "closed"
    OPEN = "open"
