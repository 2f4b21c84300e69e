"""A pinhole camera with barrel distortion. The world is in mm: x right, y towards the house, z up."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import ArrayLike

from pi.sim.room import CameraPose, Knock
from pi.vision.arrays import Array

_NEAREST_MM = 80.0
_GRID_PX = 4


def direction(side: float, elevation: float) -> Array:
    """The unit vector from the board towards a camera or a light."""
    a, e = math.radians(side), math.radians(elevation)
    return np.array([math.sin(a) * math.cos(e), -math.cos(a) * math.cos(e), math.sin(e)])


def turning(degrees: float) -> Array:
    """A rotation about z."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


@dataclass(frozen=True, eq=False)
class Lens:
    """`axes` has the picture's right, down and forward directions as its rows. `focal` is in pixels."""

    size: tuple[int, int]
    eye: Array
    axes: Array
    focal: float
    barrel: float

    @classmethod
    def framing(cls, points: Array, camera: CameraPose, size: tuple[int, int]) -> "Lens":
        """The camera, moved until `points` are centred in the picture and fill their share of it."""
        forward = -direction(camera.side, camera.elevation)
        right = direction(camera.side + 90, 0)
        axes = turning(camera.roll) @ np.array([right, np.cross(forward, right), forward])
        focal = size[0] / 2 / math.tan(math.radians(camera.field) / 2)
        aim, distance = points.mean(axis=0), 1000.0
        for _ in range(40):
            lens = cls(size, aim - forward * distance, axes, focal, camera.barrel)
            seen = lens.project(points)
            low, high = seen.min(axis=0), seen.max(axis=0)
            aim = aim + ((low + high - size) / 2) @ axes[:2] * distance / focal / 2
            distance *= math.sqrt(((high - low) / size).max() / camera.fill)
        return lens

    def knocked(self, knock: Knock) -> "Lens":
        eye = self.eye + np.array([knock.x, knock.y, 0])
        return replace(self, eye=eye, axes=turning(knock.turn) @ self.axes)

    def project(self, points: ArrayLike) -> Array:
        """Pixels for an array of points."""
        seen = (np.asarray(points) - self.eye) @ self.axes.T
        flat = seen[..., :2] / np.maximum(seen[..., 2:], _NEAREST_MM)
        if self.barrel:
            flat *= 2 / (1 + np.sqrt(1 + 4 * self.barrel * (flat * flat).sum(axis=-1, keepdims=True)))
        return np.asarray(flat * self.focal + (self.size[0] / 2, self.size[1] / 2))

    def px_per_mm(self, points: Array) -> Array:
        return np.asarray(self.focal / np.maximum((points - self.eye) @ self.axes[2], _NEAREST_MM))

    def tabletop(self) -> Array:
        """The x and y on the table that each few pixels see: a coarse grid for `enlarge`."""
        u, v = (_cell_middles(side) - side / 2 for side in self.size)
        flat = np.stack(np.meshgrid(u, v), axis=-1) / self.focal
        flat /= 1 - self.barrel * (flat * flat).sum(axis=-1, keepdims=True)
        rays = flat @ self.axes[:2] + self.axes[2]
        reach = self.eye[2] / np.maximum(-rays[..., 2:], 0.05)
        return np.asarray(self.eye[:2] + rays[..., :2] * reach, np.float32)

    def enlarge(self, grid: Array) -> Array:
        return cv2.resize(grid, self.size, interpolation=cv2.INTER_LINEAR)


def _cell_middles(side: int) -> Array:
    cells = side // _GRID_PX
    return (np.arange(cells) + 0.5) * side / cells - 0.5
