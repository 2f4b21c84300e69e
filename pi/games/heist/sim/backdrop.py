"""What lies flat and never moves by itself: the tabletop, the path and the board. And the light on them."""

import random
from typing import NamedTuple

import cv2
import numpy as np

from pi.drawing.colours import any_colour
from pi.drawing.raster import rasterise
from pi.games.heist.art import figures
from pi.games.heist.art.editions import Edition
from pi.games.heist.art.garden import Garden
from pi.sim.lens import Lens, turning
from pi.sim.room import Light
from pi.sim.solids import Pose
from pi.vision.arrays import Array

_PRINT_PX_PER_MM = 1.5
_TILE_MM = 720
_WOODS = ((206, 164, 116), (172, 124, 76), (96, 62, 48), (214, 176, 104), (206, 202, 194), (190, 120, 66))
_CLOTHS = ((196, 62, 66), (70, 112, 186), (90, 146, 92), (226, 186, 70))


class Placing(NamedTuple):
    """Where the board and the loose path lie on the table."""

    board: Pose
    path: Pose


class Backdrop:
    def __init__(self, garden: Garden) -> None:
        rng = random.Random(f"backdrop {garden.seed}")
        self._table = _tabletop(garden, rng)
        self._path = rasterise(garden.path(rng), figures.PATH_MM, _PRINT_PX_PER_MM)
        self._board = rasterise(garden.print(), garden.size, _PRINT_PX_PER_MM)
        if garden.grain:
            self._board = _grained(self._board, garden.grain, garden.seed)
        self._glare_at = np.array([rng.uniform(-130, 130), rng.uniform(-130, 130)], np.float32)

    def draw(self, lens: Lens, placing: Placing, light: Light) -> Array:
        """The empty board on its table, in even white light but for its reflection."""
        grid = lens.tabletop()
        picture = _sample(self._table, lens.enlarge(grid + _TILE_MM / 2), cv2.BORDER_REFLECT)
        for art, pose in ((self._path, placing.path), (self._board, placing.board)):
            local = (grid - pose[:2]) @ turning(pose.turn)[:2, :2] * (_PRINT_PX_PER_MM, -_PRINT_PX_PER_MM)
            middle = (art.shape[1] / 2 - 0.5, art.shape[0] / 2 - 0.5)
            seen = _sample(art, lens.enlarge((local + middle).astype(np.float32)), cv2.BORDER_CONSTANT)
            alpha = cv2.extractChannel(seen, 3)
            # The card's thickness shows as a thin dark line around it, and inside its holes.
            through = cv2.bitwise_not(cv2.max(alpha, cv2.blur(alpha, (4, 4))))
            picture = cv2.multiply(picture, cv2.cvtColor(through, cv2.COLOR_GRAY2BGR), scale=1 / 255)
            picture = cv2.add(picture, cv2.cvtColor(seen, cv2.COLOR_BGRA2BGR))
        if light.glare:
            away = ((grid - (light.glare_at or self._glare_at)) ** 2).sum(axis=-1) / light.glare_radius**2
            sheen = np.minimum(255 * light.glare / (1 + away) ** 2, 255)
            sheen = cv2.cvtColor(lens.enlarge(sheen.astype(np.uint8)), cv2.COLOR_GRAY2BGR)
            picture = cv2.add(picture, cv2.multiply(sheen, cv2.bitwise_not(picture // 2), scale=1 / 255))
        return cv2.GaussianBlur(picture, (3, 3), 0.55)


def _sample(texture: Array, positions: Array, border: int) -> Array:
    return cv2.remap(texture, positions, np.empty(0, np.float32), cv2.INTER_LINEAR, borderMode=border)


def _grained(board: Array, strength: float, seed: int) -> Array:
    dice, size = np.random.default_rng(seed), board.shape[1::-1]
    layers = (dice.standard_normal(shape, np.float32) for shape in ((180, 320), (12, 12)))
    fine, coarse = (cv2.resize(layer, size, interpolation=cv2.INTER_CUBIC) for layer in layers)
    gain = cv2.convertScaleAbs(1 + strength * (fine + coarse / 2), alpha=128)
    return cv2.multiply(board, cv2.merge([gain, gain, gain, np.full_like(gain, 128)]), scale=1 / 128)


def _tabletop(garden: Garden, rng: random.Random) -> Array:
    """A tile of wood or checked cloth, at a pixel to the millimetre."""
    seed, dice = garden.seed, np.random.default_rng(rng.getrandbits(32))

    def streaks(along: int, across: int) -> Array:
        coarse = dice.standard_normal((across, along), np.float32)
        return cv2.resize(coarse, (_TILE_MM, _TILE_MM), interpolation=cv2.INTER_CUBIC)

    if seed and rng.random() < 0.25:
        stripes = (np.arange(_TILE_MM, dtype=np.float32) / rng.choice((20, 30, 40)) + 0.5) // 1 % 2
        dye = (stripes + stripes[:, None]) / 2
        weave = 1 + 0.02 * streaks(360, 360)
        channels = [(228 + (c - 228) * dye) * weave for c in rng.choice(_CLOTHS)]
    else:
        grain = 1 + 0.03 * streaks(4, 40) + 0.03 * streaks(9, 220)
        grain = grain.T if seed and rng.random() < 0.5 else grain
        wood = rng.choice(_WOODS) if seed else _WOODS[0]
        if isinstance(garden, Edition):
            wood = any_colour(rng, 0.6) if rng.random() < 0.25 else wood
            grain = 1 + (grain - 1) * rng.uniform(0, 2.2)
        channels = [c * grain for c in wood]
    return cv2.merge([cv2.convertScaleAbs(channel) for channel in channels[::-1]])
