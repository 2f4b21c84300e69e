"""Films sheets, pieces and arms on a bare table."""

import random
from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from pi.sim.arms import Arm
from pi.sim.exposure import FULL_LIGHT, Lighting, Sensor
from pi.sim.lens import Lens
from pi.sim.room import Light, Room
from pi.sim.solids import Solid
from pi.sim.sprites import Sprite
from pi.vision.arrays import Array

_TABLES_BGR = ((116, 164, 206), (76, 124, 172), (104, 176, 214), (194, 202, 206), (66, 120, 190))
_TABLE_MM = 900
_RELIGHT_SECONDS = 1.0


class Renderer:
    """Draws only what is new: a scene is kept until something in it moves."""

    def __init__(self, room: Room, lens: Lens, rng: random.Random) -> None:
        self._room, self._lens = room, lens
        self._sensor = Sensor(room, rng.getrandbits(32))
        self._wood = _wood(rng)
        self._table = _seen(self._wood, lens)
        self._light: Light | None = None
        self._lit_at: float | None = None
        self._things: Sequence[Solid] | None = None
        self._sprites: dict[Solid, list[Sprite]] = {}

    def picture(self, things: Sequence[Solid], arms: Sequence[Arm], lens: Lens, t: float) -> Array:
        if lens is not self._lens:
            self._lens, self._table, self._light = lens, _seen(self._wood, lens), None
        light = self._room.light_at(t)
        if light != self._light:
            self._light, self._lighting = light, Lighting(self._lens, light)
            self._things, self._lit_at, self._sprites = None, None, {}
        if things != self._things:
            self._things = things
            self._sprites = {x: self._sprites.get(x) or x.sprites(self._lens, light) for x in things}
            self._still = self._painted(self._table, (s for own in self._sprites.values() for s in own))
        step = t - t % _RELIGHT_SECONDS if light.bars else 0
        if step != self._lit_at:
            self._lit_at, self._light_map = step, self._lighting.at(step, np.ones(3))
        scene = self._still
        if arms:
            scene = self._painted(scene, (s for arm in arms for s in arm.sprites(self._lens, light)))
        return self._sensor.expose(cv2.multiply(scene, self._light_map, scale=1 / FULL_LIGHT), t)

    def _painted(self, ground: Array, sprites: Iterable[Sprite]) -> Array:
        scene, shade = ground.copy(), np.full(ground.shape[:2], 255, np.uint8)
        for sprite in sorted(sprites, key=lambda sprite: sprite.order):
            sprite.paint(scene, shade, (0, 0, *self._room.size))
        return scene


def _wood(rng: random.Random) -> Array:
    streaks = np.random.default_rng(rng.getrandbits(32)).standard_normal((200, 8), np.float32)
    grain = 1 + 0.045 * cv2.resize(streaks, (_TABLE_MM, _TABLE_MM), interpolation=cv2.INTER_CUBIC)
    return cv2.merge([cv2.convertScaleAbs(grain, alpha=level) for level in rng.choice(_TABLES_BGR)])


def _seen(tile: Array, lens: Lens) -> Array:
    at = lens.enlarge(lens.tabletop() + _TABLE_MM / 2)
    return cv2.remap(tile, at[..., 0], at[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
