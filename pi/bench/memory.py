"""How much memory the whole referee takes, game after game."""

import re
import threading
import time
from collections.abc import Iterator
from operator import methodcaller
from pathlib import Path

from pi.bench import Figures
from pi.devices.frame import Frame
from pi.host.runner import Runner
from pi.referee.game import GameConfig
from pi.referee.inputs import Gesture
from pi.storage.recording import Recording

STATUS = Path("/proc/self/status")


def megabytes(kind: str) -> float:
    """This process's "VmRSS" now, or its "VmHWM", the peak."""
    (kibibytes,) = re.findall(rf"{kind}:\s*(\d+)", STATUS.read_text())
    return round(int(kibibytes) * 1024 / 1e6, 1)


class RecordedDevices:
    """A camera, a window and a clock that play a recording to a live referee, as fast as it reads."""

    finished = False

    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self._now = time.monotonic()
        self._frames: Iterator[Frame] | None = None
        self._played = threading.Event()

    def clock(self) -> float:
        return self._now

    def play(self, runner: Runner, config: GameConfig) -> bool:
        """Play it once. Returns whether the game found its winner."""
        self._played.clear()
        runner.run(lambda host: host.start(config))
        self._frames = self._timeline(runner)
        self._played.wait()
        return runner.run(lambda host: host.referee is not None and host.referee.over)

    def frame(self) -> Frame | None:
        if self._frames is None:
            return None
        frame = next(self._frames, None)
        if frame is None:
            self._frames = None
            self._played.set()
        return frame

    def _timeline(self, runner: Runner) -> Iterator[Frame]:
        start = self._now
        for entry in self._recording.index.timeline:
            gesture = entry.window or entry.button
            # Waiting for the loop also keeps this thread from running ahead of it.
            runner.run(methodcaller("handle", gesture and Gesture(gesture), start + entry.t))
            self._now = start + entry.t
            if entry.frame:
                yield Frame(self._recording.picture(entry.frame), start + (entry.taken or entry.t))


def report_memory(figures: Figures) -> Iterator[str]:
    yield f"Peak: {figures['peak_mb']} MB, over {figures['games_won']} games played to a winner"
    yield f"After each game: {', '.join(map(str, figures['after_each_game_mb']))} MB"
