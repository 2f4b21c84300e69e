"""Reading and refereeing a recording, as fast as it can be done."""

import logging
from collections.abc import Callable, Iterator
from typing import Any

from pi.referee.context import Services
from pi.referee.game import GameConfig
from pi.referee.inputs import Gesture, Gestures, Json, Switch, TimedReading
from pi.referee.referee import Referee
from pi.referee.transcript import Transcript
from pi.storage.files import StorageError
from pi.storage.recording import Entry, Recording
from pi.vision.arrays import Picture
from pi.vision.reading import CalibrationError, Reader, Reading
from pi.words import RefusalError

log = logging.getLogger(__name__)

FRAME_SECONDS = 0.1
# Every wait of a referee is over by then, so the rest of a longer pause is skipped.
PAUSE_SECONDS = 60.0


def calibrated_reader(config: GameConfig, recording: Recording) -> Reader:
    """Vision, taught by the set-up photos and by the first frame, which is its baseline."""
    reader, first = config.reader(), recording.frames[0]
    try:
        reader.set_baseline(recording.picture(first))
    except CalibrationError as error:
        raise StorageError(recording.file.parent / first, str(error)) from error
    return reader


def read_frames(recording: Recording, reader: Reader) -> Iterator[tuple[str, Reading]]:
    """Each frame's name and reading, in order."""
    last: tuple[str, Reading] | None = None
    for name in recording.frames:
        if last is None or last[0] != name:
            last = name, reader.read(recording.picture(name))
        yield last


class Replay:
    """Runs the same referee as live play, and is its `EventWriter`. `transcript` takes its calls."""

    def __init__(
        self, config: GameConfig, recording: Recording, transcript: Transcript | None = None
    ) -> None:
        index = recording.index
        transcript = transcript or Transcript(index.language, index.talk)
        self.events: list[Json] = list(index.resumed_after or ())
        self.questions = 0
        self._config, self._recording = config, recording
        self._now = index.timeline[0].t if index.timeline else 0.0
        has_camera = any(entry.frame or entry.reading is not None for entry in index.timeline)
        services = Services(
            self._now, transcript.call_log, self, transcript.language, has_camera, index.continuous
        )
        try:
            self._referee: Referee[Any] = config.referee(services, index.resumed_after)
        except (ValueError, TypeError) as error:
            raise StorageError(recording.file, f"resumed_after: {error}") from error
        self._gestures = Gestures()
        # The referee's own recordings hold no readings, and have each gesture as it was understood.
        self._interpreted = index.continuous and all(entry.reading is None for entry in index.timeline)
        self._still: Reading | None = None

    def begin(self, baseline: Picture | None) -> None:
        """The recording's first frame has served for that."""

    def append(self, *events: Json) -> None:
        self.events += events

    def run(self, progress: Callable[[int], None]) -> None:
        """`progress` is told of each frame read."""
        recording, index = self._recording, self._recording.index
        readings = (
            read_frames(recording, calibrated_reader(self._config, recording))
            if recording.frames
            else iter(())
        )
        asked_before = self._referee.context.questions
        for number, entry in enumerate(index.timeline):
            self._pass_time(entry.t)
            if entry.frame:
                self._show(next(readings)[1], entry)
                progress(1)
            elif entry.reading is not None:
                self._show(self._stored_reading(entry.reading, number), entry)
            else:
                self._act(entry)
        self._pass_time(max(self._now, index.end))
        self.questions = self._referee.context.questions - asked_before
        # Questions still open at the end run out, and get their best guess.
        self._pass_time(self._now + PAUSE_SECONDS)

    def _stored_reading(self, stored: Json, number: int) -> Reading:
        try:
            return self._config.stored_reading(stored)
        except ValueError as error:
            raise StorageError(self._recording.file, f"timeline.{number}.reading: {error}") from error

    def _show(self, reading: Reading, entry: Entry) -> None:
        self._still = None if self._recording.index.continuous else reading
        self._referee.handle(TimedReading(reading, entry.t if entry.taken is None else entry.taken), entry.t)

    def _act(self, entry: Entry) -> None:
        if entry.window:
            self._referee.handle(self._gestures.edge(Switch(entry.window == "closed"), entry.t), entry.t)
        elif entry.button:
            self._referee.handle(self._understood(Gesture(entry.button), entry.t), entry.t)
        elif entry.command:
            # A correction finds nothing to correct once the misreading behind it is mended.
            try:
                self._referee.command(entry.command, entry.t)
            except RefusalError as refusal:
                log.warning("%s: passed over the command at %g s: %s", self._recording.file, entry.t, refusal)

    def _understood(self, gesture: Gesture, now: float) -> Gesture | None:
        index = self._recording.index
        if self._interpreted and "talk" in index.model_fields_set:
            return gesture
        # An older recording does not say which presses cut the speech short, and nor do stills.
        if self._interpreted or (gesture == Gesture.PRESS and not index.continuous):
            self._referee.handle(None, now)
            return self._referee.as_labelled(gesture)
        if gesture == Gesture.PRESS and not self._gestures.press(now):
            return None
        self._referee.handle(None, now)
        return self._referee.interpret(gesture, now)

    def _pass_time(self, end: float) -> None:
        """A still goes on showing, as it would to a camera."""
        start, self._now = self._now, end
        steps = round(min(end - start, PAUSE_SECONDS) / FRAME_SECONDS)
        moments = [start + step * FRAME_SECONDS for step in range(1, steps)]
        if end - start > PAUSE_SECONDS + 1:
            moments += [end - 2 * FRAME_SECONDS, end - FRAME_SECONDS]
        for now in moments:
            self._referee.handle(TimedReading(self._still, now) if self._still else None, now)
            self._settle_window(now)
        self._settle_window(end)

    def _settle_window(self, now: float) -> None:
        if gesture := self._gestures.tick(now):
            self._referee.handle(gesture, now)
