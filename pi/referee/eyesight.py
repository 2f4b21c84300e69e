"""Tells the table when the camera cannot see, and when it can again."""

from pi.audio.phrases import Line
from pi.referee.context import Context

NO_CAMERA = "no-camera"
CAMERA_SILENT_SECONDS = 4.0
# A small Pi needs a while to learn the board.
FIRST_FRAME_SECONDS = 30.0
# An arm across the lens or an exposure swing is over sooner than this.
LASTING_SECONDS = 1.5
REPEAT_SECONDS = 45.0


class CameraWarning:
    def __init__(self, context: Context) -> None:
        self.complaint: Line | None = None
        self._context = context
        self._started = self._changed_at = self._told_at = context.now
        self._trouble: str | None = None
        self._told: str | None = None

    def check(self) -> None:
        context, trouble = self._context, self._current()
        if not context.services.has_camera:
            return
        if trouble != self._trouble:
            self._trouble, self._changed_at = trouble, context.now
        if context.now - self._changed_at < LASTING_SECONDS:
            return
        # Play goes on without a camera, so its loss is said once.
        overdue = trouble not in (None, NO_CAMERA) and context.now - self._told_at >= REPEAT_SECONDS
        if trouble != self._told or overdue:
            self._told, self._told_at = trouble, context.now
            context.blind = trouble == NO_CAMERA
            self.complaint = context.line(f"trouble-{trouble}") if trouble else None
            context.announce([self.complaint or context.line("trouble-over")])

    def _current(self) -> str | None:
        latest, now = self._context.latest, self._context.now
        if latest is None:
            return NO_CAMERA if now - self._started >= FIRST_FRAME_SECONDS else None
        return NO_CAMERA if now - latest.taken_at >= CAMERA_SILENT_SECONDS else latest.reading.trouble
