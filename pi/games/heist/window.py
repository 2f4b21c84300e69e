"""The gardener's window, as the referee believes it to be."""

import math

from pi.referee.inputs import Gesture

# Longer than a flap, even one that the gestures have drawn out.
LASTING_SECONDS = 0.5


class Window:
    """An edge that the game was not waiting for is held back until it has lasted, and a flap cancels it.

    `shut_at` is when the window closed, as long as that has started no chant.
    """

    def __init__(self) -> None:
        self.closed = False
        self.shut_at: float | None = None
        self.opened_at = -math.inf
        self._held: tuple[Gesture, float] | None = None

    def move(self, edge: Gesture, now: float) -> bool:
        """Whether that is a new edge, and not the end of a flap."""
        self.closed = edge == Gesture.CLOSE
        if self._held:
            self._held = self.shut_at = None
            return False
        if self.closed:
            self.shut_at = now
        else:
            self.opened_at = now
        self._held = edge, now
        return True

    def release(self, now: float, *, awaited: bool) -> Gesture | None:
        """The edge that counts from now on, if there is one."""
        if self._held is None or not (awaited or now - self._held[1] >= LASTING_SECONDS):
            return None
        edge, self._held = self._held[0], None
        return edge

    def presume_open(self) -> None:
        """The table has picked, so the switch has missed the opening."""
        self.closed, self.shut_at, self._held = False, None, None
