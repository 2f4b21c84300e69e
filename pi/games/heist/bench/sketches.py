"""Readings made straight from the virtual table's scenes, with a camera's errors and without its cost."""

from dataclasses import replace
from random import Random

from engine import PIECES
from pi.games.heist.sim.table import HeistTable
from pi.vision.heist.reading import HeistReading
from pi.vision.reading import UNSURE

# Chances for each frame.
FALSE_LIFT, FLICKER, UNSURE_PIECE, LASTING_MISREADING = 0.001, 0.005, 0.01, 0.002
HOLE_UNDER_HAND = 0.3
MISREAD_SECONDS = (0.3, 1.5)


class SketchReader:
    def __init__(self, table: HeistTable, seed: int) -> None:
        self._table, self._dice = table, Random(f"errors {seed}")
        self._misread: dict[str, str] = {}
        self._misread_until = 0.0

    def read(self, t: float) -> HeistReading:
        dice, reading = self._dice, self._table.sketch(t)
        if not reading.clear or t >= self._misread_until:
            self._misread = {}
        if reading.clear and not self._misread and dice.random() < LASTING_MISREADING:
            self._misread, self._misread_until = self._misplaced(reading), t + dice.uniform(*MISREAD_SECONDS)
        raccoons = {**reading.raccoons, **self._misread}
        if dice.random() < FLICKER:
            raccoons |= self._misplaced(reading)
        if reading.clear and dice.random() < UNSURE_PIECE:
            raccoons[dice.choice(PIECES)] = UNSURE
        lifted = [spot for spot in reading.lifted if reading.clear or dice.random() >= HOLE_UNDER_HAND]
        false_lifts = [dice.choice(self._table.board.spots)] if dice.random() < FALSE_LIFT else []
        return replace(reading, raccoons=raccoons, lifted=tuple(sorted({*lifted, *false_lifts})))

    def _misplaced(self, reading: HeistReading) -> dict[str, str]:
        standing = [piece for piece, place in reading.raccoons.items() if place]
        return {self._dice.choice(standing): self._dice.choice(self._table.board.spots)} if standing else {}
