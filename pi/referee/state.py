"""Everything that anyone may see, the gardener included."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pi.referee.calls import Call
from pi.referee.inputs import Json

STATE_FORMAT = 1
CAPTION_LETTERS = 160


@dataclass(frozen=True)
class Countdown:
    seconds: float
    ends_at: float

    def as_json(self, now: float) -> Json:
        return {"seconds": self.seconds, "remaining": round(max(0.0, self.ends_at - now), 3)}


class Meaning(NamedTuple):
    """What the button would do now, or `None` for nothing. Each has the page's word `does-NAME`."""

    press: str | None = None
    hold: str | None = None


@dataclass(frozen=True)
class PublicState:
    """It holds moments and no ages, so it stays equal while only time passes.

    `details` are the game's own keys, for its page alone: JSON or a `Countdown`, and never changed later.
    """

    language: str
    game: str | None
    phase: str
    calls: tuple[Call, ...]
    details: Json
    question: str | None = None
    trouble: str | None = None
    button: Meaning = field(default_factory=Meaning)

    def offers_same(self, other: "PublicState") -> bool:
        """Whether a tap means the same in both. A reminder or a warning changes nothing in that."""
        return replace(self, calls=other.calls, trouble=other.trouble) == other

    def as_json(self, now: float) -> Json:
        """Times are given from `now`, since a phone's clock and a Pi's seldom agree."""
        return {
            "format": STATE_FORMAT,
            "language": self.language,
            "game": self.game,
            "phase": self.phase,
            "question": self.question,
            "trouble": self.trouble,
            "button": self.button._asdict(),
            **{key: v.as_json(now) if isinstance(v, Countdown) else v for key, v in self.details.items()},
            "calls": [
                {"id": call.id, "kind": call.kind, "text": call.line.text, "age": round(now - call.at, 3)}
                for call in self.calls
            ],
            "last_call": self._caption(),
        }

    def _caption(self) -> str:
        """The latest words, led by as many calls from the same breath as there is room for."""
        caption = ""
        for call in reversed(self.calls):
            longer = f"{call.line.text} {caption}".strip()
            if caption and len(longer) > CAPTION_LETTERS:
                break
            caption = longer
            if caption and not call.follows:
                break
        return caption
