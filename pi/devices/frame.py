"""What every camera gives."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from pi.errors import RefereeError

FRAME_WAIT_SECONDS = 1.0  # the longest wait for a frame


class CameraError(RefereeError):
    """A camera cannot be opened or has stopped."""


class NoCameraError(CameraError):
    """No camera of this kind is there, so another kind may be tried."""


class CameraBusyError(CameraError):
    """Another program has the camera."""


@dataclass(frozen=True, eq=False)
class Frame:
    picture: NDArray[np.uint8]  # rows, columns, then blue, green and red
    taken_at: float  # when the exposure began, on time.monotonic; if in doubt, earlier


class Camera(Protocol):
    """An open camera. Nothing here raises or blocks for long."""

    def frame(self) -> Frame | None:
        """The newest frame that has not been given out, or None if none comes within about a second."""

    @property
    def finished(self) -> bool:
        """True once a video file has ended."""
