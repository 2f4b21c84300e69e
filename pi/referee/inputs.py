"""Everything that can happen to a referee. Times are seconds on its clock."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, TypeVar

from pi.vision.arrays import Picture
from pi.vision.reading import Reading

Json = Mapping[str, Any]


_Reading = TypeVar("_Reading", bound=Reading, covariant=True)


HOLD_SECONDS = 1.2
LONG_HOLD_SECONDS = 6.0
# An excited double press must not answer the next question too.
DOUBLE_PRESS_SECONDS = 1.0
# A cardboard window flaps for longer than any contact bounces.
FLAP_SECONDS = 0.25


@dataclass(frozen=True, eq=False)
class TimedReading(Generic[_Reading]):
    """A reading, and when its picture was exposed, which may be well before it arrives."""

    reading: _Reading
    taken_at: float
    picture: Picture | None = None


class Gesture(StrEnum):
    """`SKIP` and `APPEAL` are what `Referee.interpret` makes of some presses and holds."""

    PRESS = "press"
    SKIP = "skip"
    APPEAL = "appeal"
    HOLD = "hold"
    LONG_HOLD = "long-hold"
    CLOSE = "closed"
    OPEN = "open"


@dataclass(frozen=True)
class Button:
    down: bool


@dataclass(frozen=True)
class Switch:
    closed: bool


class Gestures:
    def __init__(self) -> None:
        self._short = False
        self._holds: list[tuple[float, Gesture]] = []
        self._pressed_at = -math.inf
        self._contact: bool | None = None
        self._closed: bool | None = None
        self._moved_at = -math.inf

    def edge(self, edge: Button | Switch, now: float) -> Gesture | None:
        if isinstance(edge, Switch):
            if edge.closed == self._contact == self._closed:
                # The edge between the two went missing.
                self._closed = None
            self._contact = edge.closed
            return self._window(now)
        if edge.down:
            self._short = True
            self._holds = [(now + HOLD_SECONDS, Gesture.HOLD), (now + LONG_HOLD_SECONDS, Gesture.LONG_HOLD)]
            return None
        was_short, self._short, self._holds = self._short, False, []
        return self.press(now) if was_short else None

    def press(self, now: float) -> Gesture | None:
        before, self._pressed_at = self._pressed_at, now
        return Gesture.PRESS if now - before >= DOUBLE_PRESS_SECONDS else None

    def forget_window(self) -> None:
        """Its next edge counts, whichever way it goes."""
        self._contact = self._closed = None

    def tick(self, now: float) -> Gesture | None:
        if self._holds and now >= self._holds[0][0]:
            self._short = False
            return self._holds.pop(0)[1]
        return self._window(now)

    def _window(self, now: float) -> Gesture | None:
        # The first edge counts at once, so the chant starts on time; the flapping after it does not.
        if self._contact == self._closed or now - self._moved_at < FLAP_SECONDS:
            return None
        self._closed, self._moved_at = self._contact, now
        return Gesture.CLOSE if self._closed else Gesture.OPEN
