"""Draws things sawn from a flat sheet of card or wood, in any pose, with their shadows."""

from typing import NamedTuple

import numpy as np

from pi.drawing.shapes import Colour, Drawing
from pi.sim.lens import Lens, direction, turning
from pi.sim.room import Light
from pi.sim.sprites import Layer, Scratch, Sprite, cast
from pi.vision.arrays import Array

_OVERSAMPLING = 2


class Pose(NamedTuple):
    """In mm and degrees. At `turn` 0 it faces the raccoons; at `lean` 90 its top points at the house."""

    x: float
    y: float
    z: float = 0
    turn: float = 0
    lean: float = 0

    def axes(self) -> Array:
        """The directions of the drawing's x and y and of its face, as rows."""
        cos, sin = np.cos(np.radians(self.lean)), np.sin(np.radians(self.lean))
        return np.asarray(np.array([[1, 0, 0], [0, sin, cos], [0, -cos, sin]]) @ turning(self.turn).T)


class Slab:
    """A drawing printed on both sides of a sheet, and cut out along its first shape."""

    def __init__(self, drawing: Drawing, thickness: float, edge: Colour | None = None) -> None:
        self.thickness = thickness
        self.points = np.array([point for shape in drawing for point in shape.outline], float)
        self.ends = np.cumsum([len(shape.outline) for shape in drawing]).tolist()
        self.inks = np.array([(*s.colour[::-1], 255) if s.colour else (0, 0, 0, 0) for s in drawing], float)
        self.edge = np.array(edge[::-1], float) if edge else self.inks[0, :3]
        self.outline = self.points[: self.ends[0]]
        along = np.roll(self.outline, -1, axis=0) - self.outline
        self.normals = along[:, ::-1] * (1, -1) / np.maximum(np.hypot(*along.T), 1e-9)[:, None]


class Solid(NamedTuple):
    slab: Slab
    pose: Pose
    layer: Layer

    def sprites(self, lens: Lens, light: Light) -> list[Sprite]:
        slab, axes, origin = self.slab, self.pose.axes(), np.array(self.pose[:3])
        face = axes[2] if (lens.eye - origin) @ axes[2] > 0 else -axes[2]
        near = origin + slab.points @ axes[:2] + face * slab.thickness / 2
        rim = near[: len(slab.outline)]
        rims = np.stack([rim, rim - face * slab.thickness])
        sprites = [] if self.layer is Layer.FLAT else _shadow(rims, lens, light)

        seen = lens.project(rims)
        scratch = Scratch(lens, seen.reshape(-1, 2), 2, _OVERSAMPLING, 4)
        if not scratch.in_view:
            return sprites
        normals = slab.normals @ axes[:2]
        walls, to_eye = _walls(scratch.fixed(seen)), lens.eye - rim
        inks = (slab.edge * _shading(normals, light)).tolist()
        visible = (normals * to_eye).sum(axis=1) > 0
        for i in np.argsort(-(to_eye * to_eye).sum(axis=1)):
            if visible[i]:
                scratch.fill(walls[i], (*inks[i], 255))
        printed, shade = scratch.fixed(lens.project(near)), _shading(face, light)
        inks = (slab.inks * (*shade, 1)).tolist()
        for start, end, ink in zip([0, *slab.ends], slab.ends, inks, strict=False):
            scratch.fill(printed[start:end], ink)
        # Standees stand in planes across the board, so distance along it says what hides what.
        away = np.abs(origin - lens.eye)
        depth = self.pose.z if self.layer < Layer.UPRIGHT else -(away[1] + away[0] / 10 - self.pose.z)
        return [*sprites, scratch.sprite((self.layer, float(depth)))]


def _shading(normals: Array, light: Light) -> Array:
    """Blue, green and red brightness of surfaces, where the tabletop's is 1."""
    towards = direction(light.side, light.elevation)
    direct = np.minimum(np.maximum(normals @ towards, 0) / towards[2], 1.25)
    sides = np.array(light.bounce[::-1])
    ambient = sides + (1 - sides) * normals[..., 2:]
    return np.asarray((1 - light.shadow) * ambient + light.shadow * direct[..., None])


def _walls(rims: Array) -> Array:
    """The quadrilaterals between a slab's two rims."""
    following = np.roll(rims, -1, axis=1)
    return np.stack([rims[0], following[0], following[1], rims[1]], axis=1)


def _shadow(rims: Array, lens: Lens, light: Light) -> list[Sprite]:
    fallen = cast(rims, light)
    seen = lens.project(fallen)
    blur_px = light.softness * float(lens.px_per_mm(fallen[0, 0]))
    scratch = Scratch(lens, seen.reshape(-1, 2), blur_px + 2, 1, 1)
    if not scratch.in_view:
        return []
    outlines = scratch.fixed(seen)
    for outline in (*outlines, *_walls(outlines)):
        scratch.fill(outline, (255 * light.shadow,))
    return [scratch.shadow(Layer.SHADOW, blur_px)]
