"""Tells the table when the camera cannot see, and when it can again."""

from pi.audio.phrases import Line
from pi.referee.context import Sitting

NO_CAMERA = "no-camera"
CAMERA_SILENT_SECONDS = 4.0
# A small Pi needs a while to learn the board.
FIRST_FRAME_SECONDS = 30.0
# An arm across the lens or an exposure swing is over sooner than this.
LASTING_SECONDS = 1.5
REPEAT_SECONDS = 45.0


class Eyesight:
    def __init__(self, sitting: Sitting) -> None:
        self.complaint: Line | None = None
        self._sitting = sitting
        self._started = self._changed_at = self._told_at = sitting.now
        self._trouble: str | None = None
        self._told: str | None = None

    def check(self) -> None:
        sitting, trouble = self._sitting, self._current()
        if not sitting.stage.has_camera:
            return
        if trouble != self._trouble:
            self._trouble, self._changed_at = trouble, sitting.now
        if sitting.now - self._changed_at < LASTING_SECONDS:
            return
        # Play goes on without a camera, so its loss is said once.
        overdue = trouble not in (None, NO_CAMERA) and sitting.now - self._told_at >= REPEAT_SECONDS
        if trouble != self._told or overdue:
            self._told, self._told_at = trouble, sitting.now
            sitting.blind = trouble == NO_CAMERA
            self.complaint = sitting.line(f"trouble-{trouble}") if trouble else None
            sitting.announce([self.complaint or sitting.line("trouble-over")])

    def _current(self) -> str | None:
        latest, now = self._sitting.latest, self._sitting.now
        if latest is None:
            return NO_CAMERA if now - self._started >= FIRST_FRAME_SECONDS else None
        return NO_CAMERA if now - latest.taken_at >= CAMERA_SILENT_SECONDS else latest.reading.trouble
