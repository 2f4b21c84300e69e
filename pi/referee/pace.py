"""How much room a table leaves the referee. It goes by public moments alone, so it can tell no secret."""

import math
from collections import deque

# Asides are said only while speech, the chant apart, stays below this share of the time.
TALK_SHARE = 0.36
# Seconds of speech: neither a long silence nor a long explanation is remembered beyond this.
MOST_SPARE, MOST_OWED = 10.0, 10.0
# A table that is this much later than usual is taking its time, and can be told anything.
LINGERING_SECONDS = 1.5
STAYS_KEPT = 2


class Pace:
    """A table that has cut the referee off in some phase is expected to move on as soon the next times."""

    def __init__(self) -> None:
        self._stays: dict[str, deque[float]] = {}
        self._phase, self._entered_at = "", -math.inf
        self._cut_at = -math.inf
        self._spare, self._spare_at = MOST_SPARE, -math.inf

    def enter(self, phase: str, now: float) -> None:
        left, entered_at = self._phase, self._entered_at
        if phase == left:
            return
        if self._cut_at > entered_at:
            self._stays.setdefault(left, deque(maxlen=STAYS_KEPT)).append(self._cut_at - entered_at)
        elif left in self._stays:
            self._stays[left].append(max(min(self._stays[left]), now - entered_at))
        self._phase, self._entered_at = phase, now

    def spoke(self, start: float, end: float, *, cut_off: bool) -> None:
        self._spare = max(-MOST_OWED, self.spare(start) - (1 - TALK_SHARE) * (end - start))
        self._spare_at = end
        if cut_off:
            self._cut_at = end

    def spare(self, now: float) -> float:
        """Seconds that asides may take."""
        return min(MOST_SPARE, self._spare + TALK_SHARE * (now - self._spare_at))

    def leaves_room(self, start: float, seconds: float) -> bool:
        if self._phase not in self._stays:
            return True
        expected_end = self._entered_at + min(self._stays[self._phase])
        return start + seconds <= expected_end or start >= expected_end + LINGERING_SECONDS
