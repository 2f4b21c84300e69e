"""Decides what is said when: one call at a time, the most urgent first, and nothing that has gone stale."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import count
from typing import Literal, Protocol

from pi.audio.phrases import Line
from pi.audio.timing import BREATH_SECONDS, duration
from pi.referee.pace import Pace
from pi.words.talk import Audience, Talk

CALLS_KEPT = 12
# A ruling lets news finish that has no more than this to go.
NEARLY_SAID_SECONDS = 1.5
JUST_SAID_SECONDS = 8.0


class Loudspeaker(Protocol):
    """None of these may block: the game's clock never waits on speech."""

    def say(self, sentences: Sequence[str]) -> None: ...

    def chant(self, seconds: float) -> None: ...

    def hush(self) -> None: ...


class Urgency(Enum):
    """The chant and a hush end all calls. Those from `REQUEST` on also end with their phase."""

    RULING = auto()  # goes ahead of all that was called before it, but for other rulings
    NEWS = auto()  # waits its turn, and starts again if a ruling cuts it off
    REQUEST = auto()  # a question, or something to do now
    RULE = auto()  # this and the next wait for a pause that is long enough
    CUE = auto()  # what comes next, which the table may well know
    ASIDE = auto()  # stakes and fun: said if there is room when its turn comes, or never


_LASTING = (Urgency.RULING, Urgency.NEWS)
_OPTIONAL = (Urgency.RULE, Urgency.CUE, Urgency.ASIDE)


@dataclass(frozen=True)
class Call:
    """As it starts to sound. It `follows` the one before if they were called in one breath."""

    id: int
    kind: Literal["speech", "chant", "hush"]
    line: Line
    at: float
    seconds: float = 0.0
    follows: bool = False


@dataclass(eq=False)
class Speech:
    """A line on its way through the queue. It has `ended_at` once it is heard, cut off or dropped."""

    line: Line
    urgency: Urgency
    called_at: float
    ended_at: float | None = None
    chant: float | None = None


@dataclass(frozen=True)
class Heard:
    """What became of a call: from `at`, the share `heard` of its `seconds` sounded."""

    speech: Speech
    at: float
    seconds: float
    heard: float


class CallLog:
    """The queue of calls, and the last few that sounded, for the page. It is told the time.

    The loudspeaker and the page get a call only when its turn has come, so both play the same.
    `seconds` times a call's clips, and `on_end` is told what became of each call.
    """

    def __init__(
        self,
        loudspeaker: Loudspeaker | None = None,
        seconds: Callable[[Sequence[str]], float] = duration,
        on_end: Callable[[Heard], None] = lambda heard: None,
    ) -> None:
        self.calls = deque[Call](maxlen=CALLS_KEPT)
        self.audience = Audience()
        self._loudspeaker, self._seconds, self._on_end = loudspeaker, seconds, on_end
        self._pace = Pace()
        self._waiting: list[Speech] = []
        self._sounding: Speech | None = None
        self._now = self._began_at = self._free_at = self._silent_since = -math.inf
        self._last_begun: Speech | None = None
        self._last_breath: list[Speech] = []
        self._heard_at: dict[str, float] = {}
        self._ids = count(1)

    @property
    def quiet_at(self) -> float:
        """When the table has heard all that there is room to say, which may be in the past."""
        end = self._began_at + self._length(self._sounding) if self._sounding else self._silent_since
        for speech in self._waiting:
            if self._has_room(speech, start := max(self._now, end + BREATH_SECONDS)):
                end = start + self._length(speech)
        return end

    def just_said(self, key: str, seconds: float = JUST_SAID_SECONDS) -> bool:
        return self._now - self._heard_at.get(key, -math.inf) < seconds

    def start_afresh(self) -> None:
        """Another game, perhaps with other players."""
        self.audience.forget()
        self._pace = Pace()

    def say(self, line: Line, now: float, urgency: Urgency = Urgency.NEWS) -> Speech:
        self.tick(now)
        speech = Speech(line, urgency, now)
        if urgency == Urgency.ASIDE and self.audience.talk == Talk.BRIEF:
            speech.ended_at = now
            return speech
        self._last_breath = [*(each for each in self._last_breath if each.called_at == now), speech]
        self._enqueue(speech)
        return speech

    def chant(self, line: Line, seconds: float, now: float) -> None:
        self._clear(now)
        self._sounding, self._began_at = Speech(line, Urgency.NEWS, now, chant=seconds), now
        self.calls.append(Call(next(self._ids), "chant", line, now, seconds))
        if self._loudspeaker:
            self._loudspeaker.chant(seconds)

    def hush(self, now: float) -> None:
        self._clear(now)
        self._silence()

    def repeat(self, now: float) -> None:
        """Says the last breath again, with whatever of it there was no room for, except the asides."""
        if again := [each for each in self._last_breath if each.urgency != Urgency.ASIDE]:
            self.hush(now)
            for speech in again:
                speech.called_at, speech.ended_at = now, None
                speech.urgency = Urgency.REQUEST if speech.urgency in _OPTIONAL else speech.urgency
                self._enqueue(speech)
            self._last_breath = again

    def move_on(self, phase: str, now: float) -> None:
        """The game has entered a phase of this name, so what was meant for the last one is stale."""
        self.tick(now)
        self._drop(lambda speech: speech.urgency not in _LASTING and speech.called_at < now)
        self._pace.enter(phase, now)
        self.tick(now)

    def tick(self, now: float) -> None:
        since, self._now = self._now, max(self._now, now)
        while True:
            if self._sounding:
                end = self._began_at + self._length(self._sounding)
                if end > self._now:
                    return
                self._finish(end, whole=True)
            start = max(self._free_at, since)
            if start > self._now or not (speech := self._next(start)):
                return
            self._begin(speech, start)

    def _enqueue(self, speech: Speech) -> None:
        now, urgency, sounding = self._now, speech.urgency, self._sounding
        ahead = [other for other in self._waiting if not _overtakes(speech, other)]
        self._waiting = [*ahead, speech, *(other for other in self._waiting if other not in ahead)]
        if urgency == Urgency.RULING and sounding and self._gives_way(sounding, speech):
            self._cut()
            if sounding.urgency not in _OPTIONAL:
                sounding.ended_at = None
                self._waiting.insert(len(ahead) + 1, sounding)
        if urgency in (Urgency.RULING, Urgency.REQUEST):
            self._drop(lambda other: other.urgency in _OPTIONAL and other.called_at < speech.called_at)
        self.tick(now)

    def _gives_way(self, sounding: Speech, ruling: Speech) -> bool:
        if sounding.chant is not None or not _overtakes(ruling, sounding):
            return False
        left = self._began_at + self._length(sounding) - self._now
        return sounding.urgency != Urgency.NEWS or left > NEARLY_SAID_SECONDS

    def _next(self, start: float) -> Speech | None:
        for speech in list(self._waiting):
            if self._has_room(speech, start):
                return speech
            if speech.urgency == Urgency.ASIDE:
                self._discard(speech)
        return None

    def _has_room(self, speech: Speech, start: float) -> bool:
        if speech.urgency not in _OPTIONAL:
            return True
        seconds = self._length(speech)
        rationed = speech.urgency == Urgency.ASIDE and self.audience.talk != Talk.CHATTY
        return self._pace.leaves_room(start, seconds) and (not rationed or self._pace.spare(start) >= seconds)

    def _length(self, speech: Speech) -> float:
        return self._seconds(speech.line.clips) if speech.chant is None else speech.chant

    def _begin(self, speech: Speech, at: float) -> None:
        self._waiting.remove(speech)
        follows = self._last_begun is not None and self._last_begun.called_at == speech.called_at
        self._sounding, self._last_begun, self._began_at = speech, speech, at
        self.calls.append(Call(next(self._ids), "speech", speech.line, at, follows=follows))
        if self._loudspeaker:
            self._loudspeaker.say(speech.line.clips)

    def _finish(self, at: float, *, whole: bool) -> None:
        speech, self._sounding = self._sounding, None
        assert speech is not None
        seconds, is_speech = self._length(speech), speech.chant is None
        self._silent_since, self._free_at = at, at + (BREATH_SECONDS if whole and is_speech else 0)
        if is_speech:
            self._pace.spoke(self._began_at, at, cut_off=not whole)
        share = 1.0 if whole else (at - self._began_at) / seconds
        self._report(Heard(speech, self._began_at, seconds, share), at)

    def _report(self, outcome: Heard, at: float) -> None:
        speech = outcome.speech
        speech.ended_at = at
        if outcome.heard == 1:
            self.audience.heard[speech.line.key] += 1
            self._heard_at[speech.line.key] = at
        elif speech.urgency == Urgency.RULE or (
            speech.urgency == Urgency.CUE and self.audience.talk != Talk.CHATTY
        ):
            self.audience.missed.add(speech.line.key)
        self._on_end(outcome)

    def _discard(self, speech: Speech) -> None:
        self._waiting.remove(speech)
        self._report(Heard(speech, speech.called_at, self._length(speech), 0.0), self._now)

    def _drop(self, is_stale: Callable[[Speech], bool]) -> None:
        if self._sounding and is_stale(self._sounding):
            self._cut()
        for speech in list(filter(is_stale, self._waiting)):
            self._discard(speech)

    def _cut(self) -> None:
        self._finish(self._now, whole=False)
        self._silence()

    def _clear(self, now: float) -> None:
        self.tick(now)
        if self._sounding:
            self._finish(self._now, whole=False)
        self._drop(lambda speech: True)
        self._free_at, self._last_begun = self._now, None

    def _silence(self) -> None:
        self.calls.append(Call(next(self._ids), "hush", Line("", ()), self._now))
        if self._loudspeaker:
            self._loudspeaker.hush()


def _overtakes(speech: Speech, other: Speech) -> bool:
    """What is called in one breath keeps its order, unless it is optional."""
    if other.urgency in _OPTIONAL:
        return speech.urgency.value < other.urgency.value
    later_ruling = speech.urgency == Urgency.RULING and other.called_at < speech.called_at
    return later_ruling and other.urgency != Urgency.RULING
