"""What the phases of any game share: the voice, the records and the time."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from pi.audio.phrases import Line, Phrases
from pi.errors import RefereeError
from pi.referee.calls import CallLog
from pi.referee.inputs import Json, TimedReading
from pi.vision.arrays import Picture
from pi.vision.reading import Reading
from pi.words import ENGLISH


class EventWriter(Protocol):
    """Where a game is kept. Both raise `RefereeError` when it cannot be saved."""

    def begin(self, baseline: Picture | None) -> None:
        """Play starts or goes on. For a new game, `baseline` shows the table ready for it."""

    def append(self, *events: Json) -> None:
        """Store all of them or none, and return only when they are durable."""


@dataclass(frozen=True)
class Services:
    """Where a game is played. `continuous` says that no hand can come and go unseen by the camera."""

    now: float = 0.0
    call_log: CallLog = field(default_factory=CallLog)
    writer: EventWriter | None = None
    language: str = ENGLISH
    has_camera: bool = True
    continuous: bool = True


class Context:
    """One game. It is `done` when the table has asked for the next."""

    def __init__(self, services: Services, names: Mapping[str, str]) -> None:
        self.services = services
        self.now = services.now
        self.names = names
        self.set_language(services.language)
        self.latest: TimedReading[Reading] | None = None
        self.blind = not services.has_camera
        self.questions = 0
        self.begun = self.done = False
        self._unsaved = False

    def set_language(self, language: str) -> None:
        self.words = Phrases(language, self.names)

    def begin(self, baseline: Picture | None) -> None:
        if self.begun:
            return
        self.begun = True
        try:
            if self.services.writer:
                self.services.writer.begin(baseline)
        except RefereeError:
            self._warn_unsaved()

    def write_event(self, *events: Json) -> None:
        """Journal events, as one. Announce them only afterwards."""
        try:
            if self.services.writer:
                self.services.writer.append(*events)
            self._unsaved = False
        except RefereeError:
            self._warn_unsaved()

    def line(self, key: str, *players: str) -> Line:
        return self.words.line(key, who=self.words.names(players)) if players else self.words.line(key)

    def say(self, key: str, *players: str) -> None:
        self.announce([self.line(key, *players)])

    def announce(self, lines: Iterable[Line]) -> None:
        line = Line.joined(lines)
        if line.clips:
            self.services.call_log.say(line, self.now)

    def hush(self) -> None:
        self.services.call_log.hush(self.now)

    def _warn_unsaved(self) -> None:
        if not self._unsaved:
            self.say("cannot-save")
        self._unsaved = True
