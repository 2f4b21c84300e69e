"""Evidence over several frames, so that one misread decides nothing."""

import math
from collections import deque

from engine import Place
from pi.referee.inputs import TimedReading
from pi.vision.heist.reading import UNSURE, HeistReading

FRAMES_TO_BELIEVE = 2
FRAMES_TO_ACCUSE = 3


class FrameVotes:
    def __init__(self) -> None:
        self.latest: TimedReading[HeistReading] | None = None
        self.hand_seen_at = -math.inf
        self._slipped_at: dict[tuple[str, Place], float] = {}
        self._recent = deque[TimedReading[HeistReading]](maxlen=FRAMES_TO_ACCUSE)
        self._clear = deque[TimedReading[HeistReading]](maxlen=FRAMES_TO_ACCUSE)

    def note(self, seen: TimedReading[HeistReading], now: float) -> None:
        if self.latest and self.latest.reading.clear and seen.reading.clear:
            for piece, place in self.latest.reading.raccoons.items() - seen.reading.raccoons.items():
                self._slipped_at[piece, place] = seen.taken_at
        self.latest = seen
        self._recent.append(seen)
        if seen.reading.clear:
            self._clear.append(seen)
        else:
            self.hand_seen_at = now
        if seen.reading.trouble:
            # Anything may happen while the board cannot be seen.
            self._clear.clear()

    @property
    def crooked(self) -> tuple[str, ...]:
        return self._clear[-1].reading.crooked if self._clear else ()

    @property
    def covered(self) -> tuple[str, ...]:
        return self._clear[-1].reading.covered if self._clear else ()

    def is_clear(self, since: float = -math.inf, frames: int = FRAMES_TO_BELIEVE) -> bool:
        """Whether the view is clear now, and has been in enough frames exposed from `since` on."""
        clear_now = self.latest is not None and self.latest.reading.clear
        return clear_now and len(self._clear) >= frames and self._clear[-frames].taken_at >= since

    def place(self, piece: str, since: float = -math.inf, frames: int = FRAMES_TO_BELIEVE) -> Place:
        """Where the last clear frames agree that a piece is, or `UNSURE`."""
        return _agreed(piece, list(self._clear)[-frames:]) if self.is_clear(since, frames) else UNSURE

    def slipped_from(self, piece: str, place: Place, since: float) -> bool:
        """Whether a piece seemed to leave `place` with no hand in view, so that it may never have."""
        return self._slipped_at.get((piece, place), -math.inf) >= since

    def last_place(self, piece: str) -> Place:
        """As `place`, from before any hands that are in view now."""
        return _agreed(piece, list(self._clear)[-FRAMES_TO_BELIEVE:])

    def place_despite_hands(self, piece: str) -> Place:
        # A piece that is not seen may be under the hand.
        return _agreed(piece, list(self._recent)) or UNSURE

    def guesses(self, piece: str, since: float = -math.inf) -> list[str]:
        """Wherever a piece has been glimpsed or suspected lately, likeliest first."""
        places: list[Place] = []
        for seen in (*reversed(self._clear), *reversed(self._recent)):
            if seen.taken_at >= since:
                places += [seen.reading.raccoons.get(piece), *seen.reading.guesses.get(piece, ())]
        return [place for place in dict.fromkeys(places) if place and place != UNSURE]


def _agreed(piece: str, frames: list[TimedReading[HeistReading]]) -> Place:
    places = {seen.reading.raccoons.get(piece, UNSURE) for seen in frames}
    return places.pop() if len(places) == 1 else UNSURE
