"""Speaks the calls, and keeps the last few for the page."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Literal, Protocol

from pi.audio.phrases import Line

CALLS_KEPT = 12
# A browser may be doing the playing, so how long a call takes is estimated from its text.
SECONDS_A_LETTER = 0.065
SECONDS_A_CLIP = 0.2


class Loudspeaker(Protocol):
    """None of these may block: the game's clock never waits on speech."""

    def say(self, sentences: Sequence[str]) -> None: ...

    def chant(self, seconds: float) -> None: ...

    def hush(self) -> None: ...


@dataclass(frozen=True)
class Call:
    id: int
    kind: Literal["speech", "chant", "hush"]
    line: Line
    at: float
    seconds: float = 0.0


class CallLog:
    def __init__(self, loudspeaker: Loudspeaker | None = None) -> None:
        self.calls = deque[Call](maxlen=CALLS_KEPT)
        self.quiet_at = -math.inf
        self._last_said: list[Line] = []
        self._loudspeaker = loudspeaker
        self._ids = count(1)

    def say(self, line: Line, now: float) -> None:
        self._last_said = [*self._last_said, line] if self._said_at(now) else [line]
        seconds = SECONDS_A_LETTER * len(line.text) + SECONDS_A_CLIP * len(line.clips)
        self.quiet_at = max(self.quiet_at, now) + seconds
        self.calls.append(Call(next(self._ids), "speech", line, now))
        if self._loudspeaker:
            self._loudspeaker.say(line.clips)

    def chant(self, line: Line, seconds: float, now: float) -> None:
        self.quiet_at = now + seconds
        self.calls.append(Call(next(self._ids), "chant", line, now, seconds))
        if self._loudspeaker:
            self._loudspeaker.chant(seconds)

    def hush(self, now: float) -> None:
        self.quiet_at = now
        self.calls.append(Call(next(self._ids), "hush", Line("", ()), now))
        if self._loudspeaker:
            self._loudspeaker.hush()

    def repeat(self, now: float) -> None:
        if lines := self._last_said:
            self.hush(now)
            self.say(Line.joined(lines), now)

    def _said_at(self, now: float) -> bool:
        return bool(self.calls) and self.calls[-1].kind == "speech" and self.calls[-1].at == now
