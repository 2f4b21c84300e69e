"""Tells a hand that is at work on a sheet from something that has come to rest there."""

from collections.abc import Mapping

import cv2

from pi.vision.arrays import Array
from pi.vision.fox.bag import SheetContents

REST_FRAMES = 30  # About three seconds.
SAME_PLACE = 0.8  # Of a thing's area.


class HandFinder:
    """What reaches far into a sheet is a hand until it has kept still for long, or while play went on."""

    def __init__(self) -> None:
        self._frame = 0
        # For each sheet that is reached into: what by, and the frame from which that counts as resting.
        self._reaching: dict[str, tuple[Array, int]] = {}
        self._kinds: dict[str, tuple[str, ...] | None] = {}

    @property
    def busy(self) -> bool:
        return any(self._frame < rests for _, rests in self._reaching.values())

    def tick(self) -> None:
        self._frame += 1

    def note(self, bags: Mapping[str, SheetContents]) -> None:
        before, self._kinds = self._kinds, {player: bag.kinds for player, bag in bags.items()}
        went_on = any(
            None not in (kinds, before.get(player)) and kinds != before[player]
            for player, kinds in self._kinds.items()
        )
        reaching = {}
        for player, bag in bags.items():
            if bag.hand is None:
                continue
            earlier = self._reaching.get(player)
            if earlier and _same(earlier[0], bag.hand):
                reaching[player] = (earlier[0], self._frame) if went_on else earlier
            else:
                reaching[player] = bag.hand, self._frame + REST_FRAMES
        self._reaching = reaching


def _same(a: Array, b: Array) -> bool:
    return cv2.countNonZero(cv2.bitwise_and(a, b)) > SAME_PLACE * cv2.countNonZero(cv2.bitwise_or(a, b))
