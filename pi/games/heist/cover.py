"""Asks for a thing that lies in the garden to be moved. Play never waits for it."""

import math

from pi.audio.phrases import Line
from pi.games.heist.context import Context
from pi.referee.referee import REPEAT_SECONDS

# Something that is put down for a moment is gone sooner than this.
LASTING_SECONDS = 2.0


class CoverWarning:
    """It goes by the covered places alone, so neither its words nor their timing can tell of a raccoon."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._lying = False
        self._agreed_at = context.now
        self._asked_in_shift: int | None = None
        self._quiet_until = -math.inf

    @property
    def complaint(self) -> Line | None:
        return self._context.line("move-thing") if self._lying and not self._context.blind else None

    def check(self, *, may_speak: bool) -> None:
        """Asks once for each thing, and again in each shift that it outlasts."""
        context = self._context
        if not context.votes.is_clear() or bool(context.votes.covered) == self._lying:
            self._agreed_at = context.now
        elif context.now - self._agreed_at >= LASTING_SECONDS:
            self._lying, self._asked_in_shift = not self._lying, None
        due = self._asked_in_shift != context.game.shift and context.now >= self._quiet_until
        if may_speak and due and context.votes.covered and (line := self.complaint):
            self._asked_in_shift, self._quiet_until = context.game.shift, context.now + REPEAT_SECONDS
            context.announce([line])
