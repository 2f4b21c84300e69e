"""Things that are no part of the game, left beside a sheet or over its edge."""

import random

import numpy as np

from pi.drawing.shapes import WHITE, Colour, mix, oval, rect, scallop
from pi.games.fox.sim.scenery import SHEET_MM, on_table
from pi.sim.arms import Arm, Child
from pi.sim.solids import Pose, Slab, Solid
from pi.sim.sprites import Layer

STRAYS = ("card", "biscuit", "cup", "arm")
_BISCUIT: Colour = (208, 160, 96)
_COCOA: Colour = (92, 58, 40)
_ARM_HEIGHT_MM = 36.0  # How much lower a resting arm is than one that reaches.


def stray(name: str, sheet: Pose, overlap: float, child: Child, rng: random.Random) -> Solid | Arm:
    """It lies at one of the sheet's two outer edges, `overlap` mm over it. Less than 0 leaves a gap."""
    if name not in STRAYS:
        raise ValueError(f"{name!r} cannot be left on the table: use one of {', '.join(STRAYS)}.")
    # An arm lies along the short edge, from its owner's side of the table.
    axis = 0 if name == "arm" else rng.randrange(2)
    edge = np.sign(sheet[:2]) * SHEET_MM / 2
    edge[1 - axis] *= rng.uniform(-0.9, 0.9)
    start, end = on_table(sheet, np.array([edge * np.eye(2)[1 - axis], edge]))[:, :2]
    outwards = (end - start) / np.linalg.norm(end - start)
    if name == "arm":
        heading = sheet.turn + (180 if sheet.y > 0 else 0) + 8 * np.sign(sheet.x * -sheet.y)
        arm = Arm(child, (0, 0, -_ARM_HEIGHT_MM), heading, 0.3, (0, 0, 0))
        joints, radii = arm.joints()
        # The upper arm is off the table.
        nearest = (joints[:-2, :2] @ outwards - radii[:-2]).min()
        x, y = (end - outwards * (overlap + nearest)).tolist()
        return arm._replace(at=(x, y, -_ARM_HEIGHT_MM))
    slab = _slab(name, rng)
    pose = Pose(0, 0, slab.thickness / 2, rng.uniform(0, 360), 90)
    nearest = (slab.outline @ pose.axes()[:2, :2] @ outwards).min()
    x, y = (end - outwards * (overlap + nearest)).tolist()
    return Solid(slab, pose._replace(x=x, y=y), Layer.ARM)


def _slab(name: str, rng: random.Random) -> Slab:
    colour = (rng.randint(20, 240), rng.randint(20, 240), rng.randint(20, 240))
    if name == "card":
        face, ink = rng.sample((WHITE, colour), 2)
        return Slab((rect(face, 0, 0, 58, 88, 4), rect(ink, 0, 0, 48, 78, 2), oval(face, 0, 0, 15, 20)), 0.5)
    if name == "biscuit":
        radius = rng.uniform(20, 32)
        chips = [oval(_COCOA, rng.uniform(-12, 12), rng.uniform(-12, 12), 2) for _ in range(6)]
        return Slab((scallop(_BISCUIT, 0, 0, radius, radius, 16, 0.04), *chips), 7)
    return Slab((oval(mix(colour, WHITE, rng.random()), 0, 0, 38), oval(_COCOA, 0, 0, 33)), 80)
