"""A virtual table in real time, as a camera."""

import threading
import time
from collections.abc import Callable
from typing import Generic, Protocol, Self, TypeVar

from pi.devices.frame import Frame
from pi.vision.heist.calibration import Picture


class _Filmed(Protocol):
    def picture(self, t: float) -> Picture: ...


_Table = TypeVar("_Table", bound=_Filmed)


class TableCamera(Generic[_Table]):
    """Hold `lock` to touch the table, and use `now()` as its time. `on_frame` runs before each picture."""

    finished = False

    def __init__(self, table: _Table, clock: Callable[[], float] = time.monotonic) -> None:
        self.table = table
        self.lock = threading.RLock()
        self.on_frame: Callable[[], None] = lambda: None
        self._clock, self._started = clock, clock()
        self.latest = table.picture(0.0)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        return None

    def now(self) -> float:
        return self._clock() - self._started

    def frame(self) -> Frame:
        with self.lock:
            self.on_frame()
            now = self.now()
            self.latest = self.table.picture(now)
        return Frame(self.latest, self._started + now)
