"""Asks for a thing that lies in the garden to be moved. Play never waits for it."""

import math

from pi.audio.phrases import Line
from pi.games.heist.context import Sitting
from pi.referee.eyesight import REPEAT_SECONDS

# Something that is put down for a moment is gone sooner than this.
LASTING_SECONDS = 2.0


class Cover:
    """It goes by the covered places alone, so neither its words nor their timing can tell of a raccoon."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._lying = False
        self._agreed_at = sitting.now
        self._asked_in_shift: int | None = None
        self._quiet_until = -math.inf

    @property
    def complaint(self) -> Line | None:
        return self._sitting.line("move-thing") if self._lying and not self._sitting.blind else None

    def check(self, *, may_speak: bool) -> None:
        """Asks once for each thing, and again in each shift that it outlasts."""
        sitting = self._sitting
        if not sitting.watch.is_clear() or bool(sitting.watch.covered) == self._lying:
            self._agreed_at = sitting.now
        elif sitting.now - self._agreed_at >= LASTING_SECONDS:
            self._lying, self._asked_in_shift = not self._lying, None
        due = self._asked_in_shift != sitting.game.shift and sitting.now >= self._quiet_until
        if may_speak and due and sitting.watch.covered and (line := self.complaint):
            self._asked_in_shift, self._quiet_until = sitting.game.shift, sitting.now + REPEAT_SECONDS
            sitting.announce([line])
