"""How light falls on the table, and what a camera makes of it."""

import math

import cv2
import numpy as np

from pi.sim.lens import Lens, direction, turning
from pi.sim.room import Light, Room
from pi.vision.arrays import Array

FULL_LIGHT = 160  # The value in a light map that leaves a colour as it is.
_BAR_SPACING_MM = 330
_BAR_WIDTH_MM = 60
_BAR_CREEP_MM_PER_S = 0.8
_BANDS = 40  # Strips of the picture that each get their own flicker and their own stretch of noise.
_NOISE_BYTES = 1 << 20
_NOISE_SPREAD = 28  # The stored noise's standard deviation, around 128.


class Lighting:
    """How brightly each pixel is lit: less far from the light, in the picture's corners and under bars."""

    def __init__(self, lens: Lens, light: Light) -> None:
        self._lens, self._light = lens, light
        grid = lens.tabletop()
        nearness = np.clip(grid @ direction(light.side, light.elevation)[:2] / 500, -1, 1)
        across, down = (np.linspace(-1, 1, side) ** 2 for side in grid.shape[1::-1])
        vignette = 1 - 0.07 * (across + down[:, None])
        self._even = (FULL_LIGHT * light.strength * (1 + 0.16 * nearness) * vignette).astype(np.float32)
        self._sideways = (grid @ direction(light.side + 90, 0)[:2] / _BAR_SPACING_MM).astype(np.float32)
        self._shadows = np.ones((3, *grid.shape[:2]), np.float32)
        for onlooker in light.onlookers:
            local = (grid - onlooker.at) @ turning(onlooker.turn)[:2, :2] / onlooker.size
            depth = (1 - np.linalg.norm(local, axis=-1)) * min(onlooker.size) / onlooker.softness
            left = 1 - np.multiply.outer(1 - np.array(onlooker.leaves[::-1]), depth.clip(0, 1))
            np.minimum(self._shadows, left, out=self._shadows)

    def at(self, t: float, balance: Array) -> Array:
        """The light map, times the camera's own gains for red, green and blue."""
        level = self._even
        if self._light.bars:
            phase = self._sideways + t * _BAR_CREEP_MM_PER_S / _BAR_SPACING_MM + 0.3
            from_bar = np.abs(phase - np.rint(phase)) * _BAR_SPACING_MM
            level = level * (1 - self._light.bars * np.clip((_BAR_WIDTH_MM / 2 - from_bar) / 4, 0, 1))
        gains = (balance * self._light.colour)[::-1]
        lit = zip(level * self._shadows, gains, strict=True)
        return self._lens.enlarge(cv2.merge([cv2.convertScaleAbs(each, alpha=gain) for each, gain in lit]))


class Sensor:
    """Adds what a camera does: blur, wandering colour, drifting exposure, flicker, noise and compression."""

    def __init__(self, room: Room, seed: int) -> None:
        self._room = room
        self._dice = np.random.default_rng(seed)
        width, height = room.size
        self._edges = np.linspace(0, height, _BANDS + 1).astype(int).tolist()
        noise = self._dice.standard_normal(_NOISE_BYTES + 3 * width * (height // _BANDS + 1), np.float32)
        self._noise = np.clip(noise * _NOISE_SPREAD + 128.5, 0, 255).astype(np.uint8)
        self._phases = np.random.default_rng([seed, 1]).uniform(0, math.tau, 12)

    def expose(self, scene: Array, t: float, brightness: float = 1) -> Array:
        room, picture = self._room, np.empty_like(scene)
        if room.blur:
            scene = cv2.GaussianBlur(scene, (0, 0), room.blur)
        if room.wander:
            scene = self._recoloured(scene, t)
        gain = brightness * (1 + room.drift * math.sin(t / 3.1) * math.cos(t / 11))
        phase, grain = self._dice.uniform(0, math.tau), room.noise / _NOISE_SPREAD
        for band, start in enumerate(self._dice.integers(_NOISE_BYTES, size=_BANDS).tolist()):
            rows = slice(self._edges[band], self._edges[band + 1])
            strip = scene[rows]
            noise = self._noise[start : start + strip.size].reshape(strip.shape)
            flicker = 1 + room.flicker * math.sin(phase + 2 * math.tau * band / _BANDS)
            cv2.addWeighted(strip, gain * flicker, noise, grain, -128 * grain, dst=picture[rows])
        if room.quality:
            _, jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, room.quality])
            return cv2.imdecode(jpeg, cv2.IMREAD_COLOR)
        return picture

    def _recoloured(self, scene: Array, t: float) -> Array:
        """A Pi camera changes its whole colour matrix with its white balance, and white stays white."""
        waves = self._room.wander * np.sin(self._phases + t / np.linspace(5, 13, 12))
        mixing = 0.11 * waves[:9].reshape(3, 3) + 0.1 * waves[9]
        matrix = np.eye(3) + mixing - np.diag(mixing.sum(axis=1))
        matrix *= 1 + 0.12 * waves[10] * np.array([[1], [0], [-1]])
        curve = 255 * np.linspace(0, 1, 256) ** (1 + 0.2 * waves[11])
        return cv2.LUT(cv2.transform(scene, matrix), curve.round().astype(np.uint8))
