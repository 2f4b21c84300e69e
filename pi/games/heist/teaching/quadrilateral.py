"""Picks the board out of a picture: four long edges that part one set of colours from another."""

from itertools import combinations
from typing import NamedTuple

import cv2
import numpy as np

from pi.games.heist.teaching.colour import colours_of, edges_of, length, likeness, main_kinds
from pi.games.heist.teaching.top_view import sample
from pi.vision.arrays import Array, Picture, shrunk

# Lengths are in pixels of a copy this large.
_THUMBNAIL_PX = 320
_SHORTEST_SIDE, _BOW = 30, 2
_LINES, _PALETTE = 18, 20
# Angles are in degrees.
_VOTING = np.arange(-5, 6)
_SHARPEST_CORNER = 25
# What a side earns where it cannot be seen, so that a board which is cut off is still a board.
_UNSEEN = 0.35
_POOREST = 0.1


class _Lines(NamedTuple):
    """Each has an outward normal, as a complex number, and a distance from the middle."""

    normals: Array
    distances: Array


def find_quadrilateral(picture: Picture, added: Array | None = None) -> Array | None:
    """The board's rough corners, anticlockwise in the picture. Quick enough for a live view.

    `added` marks where things were later put on the board. Without it, the board must cover the middle.
    """
    small, scale = shrunk(picture, _THUMBNAIL_PX)
    height, width = small.shape[:2]
    if min(height, width) < _SHORTEST_SIDE:
        return None
    colours = colours_of(small, 0.7)
    y, x = np.indices((height, width))
    middle = complex(width, height) / 2
    if added is not None and (added := cv2.resize(added, (width, height)) > 0).any():
        middle = complex(np.median(x[added]), np.median(y[added]))
    places = x + 1j * y - middle
    rim = np.ones((height, width), bool)
    rim[height // 16 : -height // 16, width // 16 : -width // 16] = False
    central = likeness(colours, np.abs(places) < min(height, width) / 4, rim)
    edges = edges_of(colours, 31)
    # A checked cloth has longer lines than the board, but none where the middle's colours end.
    ends = edges_of(cv2.GaussianBlur(central, (0, 0), 1.2) / 8, _THUMBNAIL_PX)
    lines = _lines([edges, ends], places)
    corners, merits = _judged(lines, middle, edges, _palette(colours))
    if not len(merits) or merits.max() < _POOREST:
        return None
    # A mat or a small table is as clear a shape as the board that lies on it, but larger.
    areas = (corners.conj() * np.roll(corners, -1, axis=1)).imag.sum(axis=1)
    best = corners[(merits / np.sqrt(areas)).argmax(), ::-1] + middle
    return np.asarray((np.column_stack([best.real, best.imag]) + 0.5) / scale - 0.5, np.float32)


def _lines(fields: list[Array], places: Array) -> _Lines:
    """The longest lines of each field of edges, and the picture's own sides, in order round the middle."""
    reach = int(np.abs(places).max()) + 2
    first, last = places[0, 0], places[-1, -1]
    normals, distances = [1, 1j, -1, -1j], [last.real + 4, last.imag + 4, 4 - first.real, 4 - first.imag]
    for edges in fields:
        strong = np.abs(edges) > 0.4
        angles = (np.round(np.angle(edges[strong], deg=True) / 2).astype(int)[:, None] + _VOTING) % 180
        along = (places[strong][:, None] * np.exp(-1j * np.radians(np.arange(180)))[angles]).real
        cells = (angles + 180 * (along < 0)) * reach + np.abs(along).round().astype(int)
        weights = np.repeat(np.abs(edges[strong]), len(_VOTING))
        counts = np.bincount(cells.ravel(), weights, 360 * reach).reshape(360, reach)
        votes = cv2.GaussianBlur(counts.astype(np.float32), (3, 1), 0)
        votes[:, : _SHORTEST_SIDE // 2] = 0
        for _ in range(_LINES):
            _, most, _, (distance, angle) = cv2.minMaxLoc(votes)
            if most < _SHORTEST_SIDE / 2:
                break
            votes[(angle + _VOTING) % 360, distance - 5 : distance + 6] = 0
            normals.append(np.exp(1j * np.radians(angle)))
            distances.append(distance)
    order = np.argsort(np.angle(normals))
    return _Lines(np.array(normals)[order], np.array(distances)[order])


def _palette(colours: Array) -> Array:
    """For each pixel, a 1 in the plane of the nearest of the picture's main colours."""
    some = colours[::4, ::4].reshape(-1, 3)
    mains = main_kinds(some, some[:, 2], _PALETTE)
    nearest = (2 * colours @ mains.T - length(mains) ** 2).argmax(axis=2)
    return np.asarray(np.eye(_PALETTE, dtype=np.float32)[nearest])


def _judged(lines: _Lines, middle: complex, edges: Array, palette: Array) -> tuple[Array, Array]:
    """The corners of every quadrilateral of `lines` round the middle, and its merit from 0 to 1."""
    normals, distances = lines
    turns = normals / normals[:, None]
    cornered = turns.imag > np.sin(np.radians(_SHARPEST_CORNER))
    sides = np.array(list(combinations(range(len(normals)), 4)))
    sides = sides[cornered[sides, np.roll(sides, -1, axis=1)].all(axis=1)]

    def meeting(others: Array) -> Array:
        turn = turns[sides, others]
        return np.asarray((distances[others] - distances[sides] * turn.real) / turn.imag)

    starts, ends = (meeting(np.roll(sides, by, axis=1)) for by in (1, -1))
    fitting = ((ends - starts > _SHORTEST_SIDE) & (np.maximum(ends, -starts) < _THUMBNAIL_PX)).all(axis=1)
    sides, starts, ends = sides[fitting], starts[fitting], ends[fitting]
    first, last = (np.round(at).astype(int) + _THUMBNAIL_PX for at in (starts, ends))

    def summed(values: Array) -> Array:
        running = values.cumsum(axis=1)
        return np.asarray(running[sides, last] - running[sides, first])

    points = middle + normals[:, None] * (
        distances[:, None] + 1j * np.arange(-_THUMBNAIL_PX, _THUMBNAIL_PX + 1)
    )
    support = np.maximum(summed(_support(edges, points, normals)) / (last - first), 0)
    # By Green's theorem, sums along the sides count each colour inside.
    height = len(palette)
    leftward = sample(palette.cumsum(axis=1), np.dstack([points.real, points.imag]))
    rise = normals.real[:, None] * ((points.imag >= -0.5) & (points.imag < height - 0.5))
    inside = summed(leftward * rise[..., None].astype(np.float32)).sum(axis=1)
    merits = _parting(inside, palette.sum(axis=(0, 1))) * support.prod(axis=1) ** 0.5
    return normals[sides] * (distances[sides] + 1j * starts), merits


def _support(edges: Array, points: Array, normals: Array) -> Array:
    """At each point of each line, how plainly an edge runs along it. A wide lens bows it a little."""
    planes, near = cv2.merge([edges.real, edges.imag]), []
    for aside in range(-_BOW, _BOW + 1):
        at = points + aside * normals[:, None]
        along = (sample(planes, np.dstack([at.real, at.imag])) @ (1, 1j) / normals[:, None] ** 2).real
        near.append(cv2.blur(along, (15, 1)))
    seen = (
        (points.real >= 0) & (points.imag >= 0) & (points.real < edges.shape[1]) & (points.imag < len(edges))
    )
    return np.where(seen, np.max(near, axis=0), _UNSEEN)


def _parting(inside: Array, everywhere: Array) -> Array:
    """From 0 to 1, how well a pixel's colour tells whether it is inside."""
    inside = np.clip(inside, 0, everywhere)
    share = inside.sum(axis=1) / everywhere.sum()
    explained = (inside**2 / (everywhere + 1)).sum(axis=1) / everywhere.sum() - share**2
    return np.asarray(explained / (share * (1 - share) + 0.01))
