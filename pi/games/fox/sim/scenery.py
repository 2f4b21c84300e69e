"""The sheets on their table, and how pieces come to lie on them. Positions on a sheet are complex, in mm."""

import cmath
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pi.drawing.shapes import INK, Colour, Shape, placed, rect
from pi.games.fox.art.pieces import PLAIN_WOOD, THICKNESS_MM, piece
from pi.sim.lens import turning
from pi.sim.solids import Pose, Slab
from pi.vision.arrays import Array

SHEET_MM = (210.0, 148.0)
NAVY: Colour = (58, 80, 122)
_SEATS = ((-128, 98), (128, 98), (128, -98), (-128, -98))
_PAPERS = (NAVY, NAVY, (52, 54, 58), (40, 92, 70), (84, 88, 92))
_EDGE_STEPS = 12  # A long straight edge is drawn in parts, so that the lens can bend it.

APART_MM = 7.0
TOUCHING_MM = 0.7
BORDER_MM = 6.0
_TRIES = 300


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


class Lying(NamedTuple):
    kind: str
    slab: Slab
    at: complex
    turn: float
    flipped: bool

    @property
    def outline(self) -> Array:
        x, y = self.slab.outline.T
        return np.asarray(
            (x + 1j * (-y if self.flipped else y)) * cmath.rect(1, math.radians(self.turn)) + self.at
        )


def drop(kind: str, slab: Slab, others: Sequence[Lying], rng: random.Random, together: bool) -> Lying:
    """A place apart from the `others`, or else pushed against them."""
    edges = np.concatenate([other.outline for other in others]) if others else None
    for _ in range(_TRIES):
        at = complex(*(rng.uniform(-side / 2, side / 2) for side in SHEET_MM))
        piece = Lying(kind, slab, at, rng.uniform(0, 360), rng.random() < 0.5)
        if not _on_sheet(piece):
            continue
        if edges is None:
            return piece
        if _gap(piece, edges) > APART_MM:
            piece = _pushed(piece, rng.choice(others).at, edges) if together else piece
            if _on_sheet(piece):
                return piece
    raise ValueError(f"There is no room on the sheet for {len(others) + 1} pieces.")


def _pushed(piece: Lying, towards: complex, edges: Array) -> Lying:
    way = (towards - piece.at) / abs(towards - piece.at)
    while (gap := _gap(piece, edges)) > TOUCHING_MM:
        piece = piece._replace(at=piece.at + way * (gap - TOUCHING_MM / 2))
    return piece


def _gap(piece: Lying, edges: Array) -> float:
    # Outlines have few points along their straight sides.
    outline = piece.outline
    dense = np.linspace(outline, np.roll(outline, 1), 3, endpoint=False).ravel()
    return float(np.abs(dense[:, None] - edges).min())


def _on_sheet(piece: Lying) -> bool:
    outline = piece.outline
    reach = np.array([np.abs(outline.real).max(), np.abs(outline.imag).max()])
    return bool((reach < np.array(SHEET_MM) / 2 - BORDER_MM).all())
