"""The sheets on their table, and the pieces that can lie on them."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pi.drawing.shapes import INK, Colour, Shape, placed, rect
from pi.games.fox.art.pieces import PLAIN_WOOD, THICKNESS_MM, piece
from pi.sim.lens import Array, turning
from pi.sim.solids import Pose, Slab

SHEET_MM = (210.0, 148.0)
NAVY: Colour = (58, 80, 122)
_SEATS = ((-128, 98), (128, 98), (128, -98), (-128, -98))
_PAPERS = (NAVY, NAVY, (52, 54, 58), (40, 92, 70), (84, 88, 92))
_EDGE_STEPS = 12  # A long straight edge is drawn in parts, so that the lens can bend it.


@dataclass(frozen=True)
class Edition:
    """A family's own set: painted or plain, at some `scale` of the templates, on some colour of `paper`."""

    painted: bool = True
    scale: float = 1.0
    thickness: float = THICKNESS_MM
    paper: Colour = NAVY

    @classmethod
    def random(cls, seed: int) -> "Edition":
        rng = random.Random(f"edition {seed}")
        return cls(seed % 2 == 0, rng.uniform(0.8, 1.1), rng.uniform(5, 9), rng.choice(_PAPERS))

    def slab(self, kind: str) -> Slab:
        body, *details = piece(kind)
        reader = [shape for shape in details if shape.colour == INK]
        drawing = (body, *reader) if self.painted else (Shape(body.outline, PLAIN_WOOD),)
        return Slab(placed(drawing, 0, 0, self.scale), self.thickness)

    def sheet(self) -> Slab:
        corners = np.array(rect(self.paper, 0, 0, *SHEET_MM).outline)
        sides = np.linspace(corners, np.roll(corners, -1, axis=0), _EDGE_STEPS, endpoint=False, axis=1)
        return Slab((Shape(tuple((x, y) for x, y in sides.reshape(-1, 2).tolist()), self.paper),), 0.1)


def lay_sheets(players: Sequence[str], rng: random.Random) -> dict[str, Pose]:
    return {
        player: Pose(x + rng.uniform(-6, 6), y + rng.uniform(-5, 5), 0, rng.uniform(-7, 7), lean=90)
        for player, (x, y) in zip(players, _SEATS, strict=False)
    }


def on_table(sheet: Pose, points: Array) -> Array:
    """Points in mm from a sheet's middle, as x, y and z on the table."""
    return np.asarray(np.pad(points, ((0, 0), (0, 1))) @ turning(sheet.turn).T + sheet[:3])


def corners_of(sheet: Pose) -> Array:
    return on_table(sheet, np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * SHEET_MM / 2)
