"""How much memory the whole referee takes, game after game."""

import re
import threading
import time
from collections.abc import Iterator
from operator import methodcaller
from pathlib import Path
from typing import Self

from pi.devices.camera import Shot
from pi.host.runner import LiveHost
from pi.referee.game import Plan
from pi.referee.inputs import Gesture
from pi.storage.recording import Recording

STATUS = Path("/proc/self/status")


def megabytes(kind: str) -> float:
    """This process's "VmRSS" now, or its "VmHWM", the peak."""
    (kibibytes,) = re.findall(rf"{kind}:\s*(\d+)", STATUS.read_text())
    return round(int(kibibytes) * 1024 / 1e6, 1)


class Rerun:
    """A camera, a window and a clock that play a recording to a live referee, as fast as it reads."""

    finished = False

    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self._now = time.monotonic()
        self._shots: Iterator[Shot] | None = None
        self._played = threading.Event()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        return None

    def clock(self) -> float:
        return self._now

    def play(self, live: LiveHost, plan: Plan) -> bool:
        """Play it once. Returns whether the game found its winner."""
        self._played.clear()
        live.do(lambda host: host.start(plan))
        self._shots = self._timeline(live)
        self._played.wait()
        return live.do(lambda host: host.referee is not None and host.referee.over)

    def shot(self) -> Shot | None:
        if self._shots is None:
            return None
        shot = next(self._shots, None)
        if shot is None:
            self._shots = None
            self._played.set()
        return shot

    def _timeline(self, live: LiveHost) -> Iterator[Shot]:
        start = self._now
        for entry in self._recording.index.timeline:
            gesture = entry.window or entry.button
            # Waiting for the loop also keeps this thread from running ahead of it.
            live.do(methodcaller("handle", gesture and Gesture(gesture), start + entry.t))
            self._now = start + entry.t
            if entry.frame:
                yield Shot(self._recording.picture(entry.frame), start + (entry.taken or entry.t))
