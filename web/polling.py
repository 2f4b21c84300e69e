"""Holds a page's request until the state changes, so that many open pages cost the Pi little."""

import threading

# Each held request takes one of the server's threads. Further ones are answered at once.
MOST_HELD = 32
# Short, since a phone that falls asleep does not hang up.
HOLD_SECONDS = 3.0


class LongPoll:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._places = threading.Semaphore(MOST_HELD)
        self._version: str | None = None
        self._holding = True

    def publish(self, version: str) -> None:
        with self._changed:
            self._version = version
            self._changed.notify_all()

    def set_holding(self, holding: bool) -> None:
        """A server that is stopping holds no request."""
        with self._changed:
            self._holding = holding
            self._changed.notify_all()

    def wait(self, seen: str) -> None:
        """Return once the state has another version than `seen`, or after a while."""
        with self._changed:
            if self._places.acquire(blocking=False):
                self._changed.wait_for(lambda: self._version != seen or not self._holding, HOLD_SECONDS)
                self._places.release()
