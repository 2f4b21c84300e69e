"""Turns a scene into a camera's picture, repainting only what changed since the last one."""

import math
from collections.abc import Iterable, Mapping

import cv2
import numpy as np

from pi.games.heist.sim.backdrop import Backdrop, Placing
from pi.sim.arms import Arm
from pi.sim.exposure import FULL_LIGHT, Lighting
from pi.sim.lens import Lens
from pi.sim.room import Light, Room
from pi.sim.solids import Solid
from pi.sim.sprites import Bounds, Sprite, crop, overlap
from pi.vision.arrays import Array

_RELIGHT_SECONDS = 1.0  # Shadows creep and white balance drifts in steps this long.


class Renderer:
    def __init__(self, backdrop: Backdrop, room: Room) -> None:
        self._backdrop, self._room = backdrop, room
        self._setting: tuple[Lens, Placing, Light] | None = None
        self._lit_at: float | None = None
        self._sprites: dict[Solid | Arm, list[Sprite]] = {}
        self._whole: Bounds = (0, 0, *room.size)
        self._shade = np.empty(room.size[::-1], np.uint8)

    def draw(self, things: Iterable[Solid | Arm], lens: Lens, placing: Placing, t: float) -> Array:
        """The scene without noise. The array is reused by the next call."""
        light, stale = self._room.light_at(t), []
        if self._setting != (lens, placing, light):
            self._setting, self._lit_at, self._sprites = (lens, placing, light), None, {}
            self._ground = self._backdrop.draw(lens, placing, light)
            self._lighting = Lighting(lens, light)
            self._unlit, self._lit = self._ground.copy(), np.empty_like(self._ground)

        before = self._sprites
        self._sprites = {x: before[x] if x in before else x.sprites(lens, light) for x in things}
        for these, those in ((before, self._sprites), (self._sprites, before)):
            stale += [sprite.bounds for thing in these if thing not in those for sprite in these[thing]]
        stale = _merged(stale)
        if stale:
            self._repaint(stale)

        step = t - t % _RELIGHT_SECONDS if light.bars or self._room.drift else 0
        if step != self._lit_at:
            balance = 1 + self._room.drift * np.array([math.sin(step / 7), 0, -math.sin(step / 9)])
            self._lit_at, self._light_map, stale = step, self._lighting.at(step, balance), [self._whole]
        for bounds in stale:
            unlit, light_map = crop(self._unlit, bounds), crop(self._light_map, bounds)
            cv2.multiply(unlit, light_map, dst=crop(self._lit, bounds), scale=1 / FULL_LIGHT)
        return self._lit

    def label(self, labels: Mapping[Solid | Arm, int]) -> Array:
        """For each pixel of the last picture drawn, the label of the thing that it shows, or else 0."""
        picture = np.zeros_like(self._shade)
        seen = [(s, labels.get(thing, 0)) for thing, group in self._sprites.items() for s in group]
        for sprite, label in sorted(seen, key=lambda each: each[0].order):
            if sprite.colour is not None:
                crop(picture, sprite.bounds)[sprite.through[..., 0] < 128] = label
        return picture

    def _repaint(self, regions: list[Bounds]) -> None:
        sprites = sorted((s for group in self._sprites.values() for s in group), key=lambda s: s.order)
        for bounds in regions:
            crop(self._unlit, bounds)[:] = crop(self._ground, bounds)
            crop(self._shade, bounds)[:] = 255
            for sprite in sprites:
                sprite.paint(self._unlit, self._shade, bounds)


def _merged(regions: list[Bounds]) -> list[Bounds]:
    """Regions that cover the same pixels without overlapping."""
    apart: list[Bounds] = []
    while regions:
        a = regions.pop()
        if b := next((b for b in apart if overlap(a, b)), None):
            apart.remove(b)
            regions.append((min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])))
        else:
            apart.append(a)
    return apart
