"""Where pieces come to lie on a sheet. Positions are complex, in mm from the sheet's middle."""

import cmath
import math
import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pi.games.fox.sim.scenery import SHEET_MM
from pi.sim.lens import Array
from pi.sim.solids import Slab

APART_MM = 7.0
TOUCHING_MM = 0.7
BORDER_MM = 6.0
_TRIES = 300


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
