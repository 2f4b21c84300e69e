"""What became of every call of a replayed game."""

from collections.abc import Callable, Sequence

from pi.audio.soundtrack import Stretch
from pi.audio.timing import duration
from pi.referee.calls import CallLog, Heard, Urgency
from pi.referee.inputs import Json
from pi.words.talk import Talk


class Transcript:
    """Give its `call_log` to a referee. `seconds` times a call's clips."""

    def __init__(
        self, language: str, talk: Talk, seconds: Callable[[Sequence[str]], float] = duration
    ) -> None:
        self.language = language
        self._calls: list[Heard] = []
        self.call_log = CallLog(seconds=seconds, on_end=self._calls.append)
        self.call_log.audience.talk = talk

    def until(self, end: float) -> list[Heard]:
        """In order. After the `end` of a recording nobody is there to remind, but rulings still fall."""
        calls = (
            call
            for call in self._calls
            if call.speech.called_at <= end or call.speech.urgency == Urgency.RULING
        )
        return sorted(calls, key=lambda call: call.at)

    def as_json(self, end: float) -> list[Json]:
        return [
            {
                "at": round(call.at, 3),
                "key": call.speech.line.key,
                "text": call.speech.line.text,
                "ruling": call.speech.urgency == Urgency.RULING,
                "heard": round(call.heard, 3),
                "seconds": round(call.seconds, 3),
            }
            for call in self.until(end)
        ]

    def stretches(self, end: float) -> list[Stretch]:
        return [
            Stretch(call.at, call.heard * call.seconds, call.speech.line.clips, call.speech.chant)
            for call in self.until(end)
            if call.heard
        ]
