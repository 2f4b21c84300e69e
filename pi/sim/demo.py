"""What the demo needs of any game's virtual table."""

import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

from pi.devices.frame import Frame
from pi.devices.window import MockWindow
from pi.host.runner import Runner
from pi.referee.game import GameConfig
from pi.referee.inputs import HOLD_SECONDS
from pi.storage.files import encode_jpeg
from pi.vision.arrays import Picture

PICTURE_QUALITY = 80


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

    def now(self) -> float:
        return self._clock() - self._started

    def frame(self) -> Frame:
        with self.lock:
            self.on_frame()
            now = self.now()
            self.latest = self.table.picture(now)
        return Frame(self.latest, self._started + now)


class DemoControls(ABC):
    """Acts only on the table and the mock pins: the referee learns of it through its camera and its pins."""

    game: str

    def __init__(self, camera: TableCamera[Any], window: MockWindow) -> None:
        self._camera, self._window = camera, window
        self._release_at: float | None = None
        camera.on_frame = self._on_frame

    def picture(self) -> bytes:
        return encode_jpeg(self._camera.latest, PICTURE_QUALITY)

    def press(self, hold: bool) -> None:
        with self._camera.lock:
            self._window.push(True)
            if hold:
                self._release_at = self._camera.now() + HOLD_SECONDS + 0.2
            else:
                self._window.push(False)

    @abstractmethod
    def actions(self) -> Mapping[str, tuple[Callable[..., None], Mapping[str, object]]]: ...

    @abstractmethod
    def layout(self) -> Mapping[str, object]: ...

    @abstractmethod
    def set_autoplay(self, on: bool) -> None: ...

    @abstractmethod
    def _step(self, now: float) -> None:
        """Runs before each picture, with the camera's lock held."""

    def _on_frame(self) -> None:
        now = self._camera.now()
        if self._release_at is not None and now >= self._release_at:
            self._release_at = None
            self._window.push(False)
        self._step(now)


class Demo(Protocol):
    """One game's virtual table."""

    @property
    def camera(self) -> TableCamera[Any]: ...

    def configure(self, data: Path) -> GameConfig:
        """Also puts the table in the library in `data`, for games that are started from the page."""

    def continues(self, last: GameConfig) -> bool:
        """Whether to offer that game again. Only other flags than it was started with rule that out."""

    def controls(self, window: MockWindow, runner: Runner) -> DemoControls: ...
