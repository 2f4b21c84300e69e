"""What the demo's page can do at any game's virtual table."""

from abc import ABC, abstractmethod
from typing import Any

from pi.devices.window import MockWindow
from pi.referee.gestures import HOLD_SECONDS
from pi.sim.camera import TableCamera
from pi.storage.files import encode_jpeg

PICTURE_QUALITY = 80


class DemoControls(ABC):
    """Acts only on the table and the mock pins: the referee learns of it through its camera and its pins."""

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
    def _step(self, now: float) -> None:
        """Runs before each picture, with the camera's lock held."""

    def _on_frame(self) -> None:
        now = self._camera.now()
        if self._release_at is not None and now >= self._release_at:
            self._release_at = None
            self._window.push(False)
        self._step(now)
