"""Evidence over several frames, so that pieces still rolling or one misread decide nothing."""

import math
from collections.abc import Mapping

from engine.fox import Bag
from engine.fox.pieces import bag_of
from pi.referee.inputs import TimedReading
from pi.vision.fox.reading import FoxReading
from pi.vision.reading import Trouble

STEADY_SECONDS = 1.0
STEADY_FRAMES = 3

# What lies on each player's sheet, or `None` where that is unsure.
Sheets = dict[str, Bag | None]


class FrameVotes:
    def __init__(self, players: tuple[str, ...]) -> None:
        self._players = players
        self._sheets: Sheets | None = None
        self._first = self._last = -math.inf
        self._frames = 0
        self.hindrances: Mapping[str, Trouble] = {}

    def note(self, seen: TimedReading[FoxReading]) -> None:
        sheets = None
        if seen.reading.clear:
            bags = {player: seen.reading.bags.get(player) for player in self._players}
            sheets = {player: None if bag is None else bag_of(bag) for player, bag in bags.items()}
        self.hindrances = seen.reading.hindrances
        if sheets != self._sheets:
            self._sheets, self._first, self._frames = sheets, seen.taken_at, 0
        self._last = seen.taken_at
        self._frames += 1

    def steady(self, since: float = -math.inf, seconds: float = STEADY_SECONDS) -> Sheets | None:
        """The sheets, if they have been clear and unchanged for `seconds` of the time from `since` on."""
        lasted = self._last - max(self._first, since)
        return self._sheets if self._frames >= STEADY_FRAMES and lasted >= seconds else None
