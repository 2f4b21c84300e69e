"""Draws a child's arm and hand, as a skeleton of rounded bones."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from pi.drawing.colours import PAINTS, any_colour, near
from pi.drawing.raster import SUBPIXEL_BITS
from pi.drawing.shapes import INK, WHITE, Colour, mix
from pi.sim.lens import Lens, turning
from pi.sim.room import Light
from pi.sim.sprites import Layer, Scratch, Sprite, cast
from pi.vision.arrays import Array

_SKINS = ((244, 208, 184), (230, 180, 146), (204, 150, 108), (168, 114, 78), (122, 80, 54), (82, 54, 40))
_SLEEVES = (*PAINTS.values(), (84, 150, 66), (190, 50, 52), (40, 52, 96), (226, 226, 222), (126, 92, 170))

# Joints are (right, forward, up, radius) in mm from the point that the fingers pinch.
_PINCHING = (
    ((14, -92, 56, 10), (30, -54, 50, 7), (34, -38, 42, 6), (31, -30, 28, 5.5)),
    ((7, -92, 58, 11), (17, -45, 56, 8), (23, -20, 47, 7), (21, -10, 26, 6)),
    ((-2, -92, 59, 11), (2, -40, 58, 8.5), (8, -9, 44, 7.5), (9, 6, 14, 6.5)),
    ((-9, -92, 57, 11), (-13, -42, 55, 8.5), (-9, -11, 38, 7.5), (-2, 7, 4, 6.5)),
    ((-10, -94, 50, 13), (-28, -62, 36, 10.5), (-27, -33, 20, 8), (-13, -11, 2, 7)),
)
_OPEN = (
    ((14, -92, 56, 10), (29, -52, 52, 7), (41, -30, 50, 6), (48, -11, 42, 5.5)),
    ((7, -92, 58, 11), (16, -44, 56, 8), (23, -13, 54, 7), (28, 14, 43, 6)),
    ((-2, -92, 59, 11), (1, -40, 58, 8.5), (3, -6, 55, 7.5), (4, 23, 42, 6.5)),
    ((-9, -92, 57, 11), (-14, -42, 55, 8.5), (-18, -11, 52, 7.5), (-20, 15, 39, 6.5)),
    ((-10, -94, 50, 13), (-29, -68, 42, 10.5), (-44, -49, 35, 8), (-53, -29, 29, 7)),
)
_FOREARM = ((0, -98, 56, 20), (0, -118, 60, 19), (0, -170, 72, 23))
_SLEEVE = ((0, -165, 72, 27), (0, -190, 78, 31), (4, -300, 100, 36), (10, -520, 125, 42), (20, -900, 150, 46))
_CHAINS = (*_PINCHING, _FOREARM, _SLEEVE)
_JOINTS = np.array([joint for chain in _CHAINS for joint in chain], float)
_SPREAD = np.array([joint for chain in (*_OPEN, _FOREARM, _SLEEVE) for joint in chain], float) - _JOINTS
_TIPS = np.cumsum([len(chain) for chain in _CHAINS]) - 1
_BONES = np.array([(i, i + 1) for i in range(len(_JOINTS)) if i not in _TIPS])
_SKIN_BONES = len(_BONES) - (len(_SLEEVE) - 1)
_SILHOUETTE_PX = 320
# Ever narrower and lighter strokes make a bone look round: share of its radius, brightness.
_ROUNDING = ((1.0, 0.74), (0.84, 0.88), (0.62, 0.97), (0.34, 1.02))


class Child(NamedTuple):
    skin: Colour
    sleeve: Colour
    size: float
    left_handed: bool

    @classmethod
    def random(cls, rng: Random) -> "Child":
        return cls(rng.choice(_SKINS), rng.choice(_SLEEVES), rng.uniform(0.9, 1.15), rng.random() < 0.3)

    @classmethod
    def anyone(cls, rng: Random, colours: Sequence[Colour]) -> "Child":
        """A toddler or a parent, whose sleeve and even skin may be one of these `colours`."""
        skin = near(rng.choice(colours if rng.random() < 0.12 else _SKINS), rng, 0.03, 0.2)
        sleeve = near(rng.choice((skin, any_colour(rng), rng.choice(colours), rng.choice(_SLEEVES))), rng)
        return cls(skin, sleeve, rng.uniform(0.8, 1.5), rng.random() < 0.5)


class Arm(NamedTuple):
    """`heading` is 0 for an arm that points at the house. `spread` runs from 0 (pinching) to 1 (open).

    `travel` is how far the hand moves while the shutter is open.
    """

    child: Child
    at: tuple[float, float, float]
    heading: float
    spread: float
    travel: tuple[float, float, float]

    def joints(self) -> tuple[Array, Array]:
        """Their positions and radii."""
        joints = (_JOINTS + _SPREAD * self.spread) * self.child.size
        local = joints[:, :3] * (-1 if self.child.left_handed else 1, 1, 1)
        return local @ turning(self.heading).T + self.at, joints[:, 3]

    def sprites(self, lens: Lens, light: Light) -> list[Sprite]:
        joints, radii = self.joints()
        return [*self._shadow(cast(joints, light), radii, lens, light), *self._body(joints, radii, lens)]

    def _body(self, joints: Array, radii: Array, lens: Lens) -> list[Sprite]:
        seen, radii = lens.project(joints), radii * lens.px_per_mm(joints)
        travel = lens.project(joints[0] + self.travel) - seen[0]
        scratch = Scratch(lens, _bounds(seen, radii), 3 + np.abs(travel).max() / 2, 0.5, 4)
        if not scratch.in_view:
            return []
        points = scratch.fixed(seen)
        skin, sleeve = self.child.skin, self.child.sleeve
        for colour, bones in ((skin, _BONES[:_SKIN_BONES]), (sleeve, _BONES[_SKIN_BONES:])):
            for share, brightness in _ROUNDING:
                ink = (*(c * brightness for c in colour[::-1]), 255)
                _draw_bones(scratch, points, radii * share, bones, ink)
        _draw_dots(scratch, points[_TIPS[:5]], radii[_TIPS[:5]] * 0.5, mix(skin, WHITE, 0.35))
        _draw_dots(scratch, points[_TIPS[:5] - 1], radii[_TIPS[:5]] * 0.35, mix(skin, INK, 0.1))
        scratch.smear(travel)
        return [scratch.sprite((Layer.ARM, self.heading))]

    def _shadow(self, fallen: Array, radii: Array, lens: Lens, light: Light) -> list[Sprite]:
        scale = lens.px_per_mm(fallen)
        # An arm is further from the table than a standee, so its shadow is softer.
        seen, radii, blur_px = lens.project(fallen), radii * scale, 3 * light.softness * float(scale[0])
        scratch = Scratch(lens, _bounds(seen, radii), blur_px + 4, 0.25, 1)
        if not scratch.in_view:
            return []
        _draw_bones(scratch, scratch.fixed(seen), radii, _BONES, (255 * light.shadow,))
        return [scratch.shadow(Layer.ARM_SHADOW, blur_px)]


def silhouette(arms: Iterable[Arm], lens: Lens) -> Scratch:
    """The whole picture at low resolution, with 1 wherever an arm is."""
    scratch = Scratch(lens, np.array([(0, 0), lens.size]), 0, _SILHOUETTE_PX / lens.size[0], 1)
    for arm in arms:
        joints, radii = arm.joints()
        _draw_bones(
            scratch, scratch.fixed(lens.project(joints)), radii * lens.px_per_mm(joints), _BONES, (1,)
        )
    return scratch


def _bounds(seen: Array, radii: Array) -> Array:
    return np.concatenate([seen - radii[:, None], seen + radii[:, None]])


def _draw_bones(scratch: Scratch, points: Array, radii: Array, bones: Array, ink: tuple[float, ...]) -> None:
    """Each bone tapers from one round joint to the next."""
    reach = radii * scratch.scale * (1 << SUBPIXEL_BITS)
    start, end = points[bones[:, 0]], points[bones[:, 1]]
    across = (end - start)[:, ::-1] * (1, -1) / np.maximum(np.hypot(*(end - start).T), 1)[:, None]
    wide, narrow = across * reach[bones[:, :1]], across * reach[bones[:, 1:]]
    for quad in np.stack([start + wide, end + narrow, end - narrow, start - wide], axis=1).astype(np.int32):
        cv2.fillConvexPoly(scratch.pixels, quad, ink, cv2.LINE_8, SUBPIXEL_BITS)
    joints = slice(bones[0, 0], bones[-1, 1] + 1)
    centres, sizes = (points[joints] + 8 >> SUBPIXEL_BITS).tolist(), (radii[joints] * scratch.scale).tolist()
    for centre, size in zip(centres, sizes, strict=True):
        cv2.circle(scratch.pixels, centre, round(size), ink, -1)


def _draw_dots(scratch: Scratch, points: Array, radii: Array, colour: Colour) -> None:
    for centre, radius in zip((points >> SUBPIXEL_BITS).tolist(), radii.tolist(), strict=True):
        cv2.circle(scratch.pixels, centre, round(radius * scratch.scale), (*colour[::-1], 255), -1)
