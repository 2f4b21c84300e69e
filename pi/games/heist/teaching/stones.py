"""Finds which neighbouring spots are joined by stepping stones."""

from collections.abc import Mapping
from itertools import combinations

import cv2
import numpy as np

from pi.games.heist.teaching.colour import colours_of, length, main_kinds
from pi.games.heist.teaching.top_view import sample
from pi.vision.arrays import Array, Picture

Link = tuple[str, str]

# Spots are neighbours up to this many times the usual distance between nearest spots.
_NEIGHBOURS = 1.65
# The ground is the middle colour of a window this wide.
_GROUND_PX = 35
# Looks are sorted into this many kinds, which overlap by this share of their spread.
_KINDS, _OVERLAP = 120, 0.1
# A kind of look is surely stone once it is this much commoner on the ways, from 0 to 1.
_SURELY = 0.7
# Only the middle of the way between two spots is searched: near its ends other paths come close.
_ALONG = np.linspace(0.25, 0.75, 40)
_ASIDE_PX = np.arange(-22, 23)
_STONE_PX = 8
# Paths may be printed a little behind the holes. Each may stray a little from what is usual on its board.
_FARTHEST_PX, _STRAY_PX = 14, 3
# Shares of a typical path's paving: above the first is a path, and between the others it is in doubt.
PAVED, _DOUBT = 0.45, (0.25, 0.65)


def neighbours(holes: Mapping[str, Array]) -> list[Link]:
    """The pairs that a stone path could join: close by, in one row or in adjacent rows."""
    gaps = {(a, b): float(np.linalg.norm(holes[a] - holes[b])) for a, b in combinations(sorted(holes), 2)}
    if not gaps:
        return []
    usual = np.median([min(gap for pair, gap in gaps.items() if spot in pair) for spot in holes])
    return [(a, b) for (a, b), gap in gaps.items() if gap < _NEIGHBOURS * usual and ord(b[0]) - ord(a[0]) < 2]


def in_doubt(share: float) -> bool:
    return _DOUBT[0] < share < _DOUBT[1]


def paving(bare: Picture, holes: Mapping[str, Array]) -> dict[Link, float]:
    """For each pair of neighbours, how much of the way is stone, where a typical path has 1."""
    pairs = neighbours(holes)
    if not pairs:
        return {}
    looks = _looks(bare)
    seen = np.array([sample(looks, _way(holes[a], holes[b])) for a, b in pairs])
    kinds = _kinds(seen)
    # Ways of one direction share an offset, and are paved alike.
    slants = np.array([0 if a[0] == b[0] else np.sign(holes[b][0] - holes[a][0]) or 1 for a, b in pairs])
    # At first, stones are whatever stands out alike on all ways of a direction.
    usual = np.array([seen[slants == slant, ..., :3].mean(axis=(0, 2)) for slant in slants])
    cover = length(usual - _flanks(usual))
    for _ in range(2):
        astray = np.abs(_ASIDE_PX - _offsets(cover, slants)[:, None])
        stone = _stoniness(kinds, astray <= _STRAY_PX, astray > _STONE_PX).mean(axis=2)
        cover = stone - _flanks(stone) / 2
    best = np.where(astray <= _STRAY_PX, cover, 0).max(axis=1)
    typical = [max(np.quantile(best[slants == slant], 0.7), np.median(best) / 2, 0.1) for slant in slants]
    return dict(zip(pairs, map(float, best / typical), strict=True))


def _way(start: Array, end: Array) -> Array:
    """Points between two holes, by offset to the side and by distance along."""
    step = end - start
    side = np.array([-step[1], step[0]]) / np.linalg.norm(step)
    return np.asarray(start + _ALONG[:, None] * step + _ASIDE_PX[:, None, None] * side)


def _looks(bare: Picture) -> Array:
    """Each pixel's colour, which a patch of other ground leaves alone, and its contrast, which shade does."""
    colours = colours_of(bare, 1.2)
    return np.dstack([colours, colours - colours_of(cv2.medianBlur(bare, _GROUND_PX), 2)])


def _flanks(lines: Array) -> Array:
    """For each line along each way, the mean of those a stone's width to either side."""
    return np.asarray(np.mean([np.roll(lines, way * (_STONE_PX + 2), axis=1) for way in (-1, 1)], axis=0))


def _offsets(cover: Array, slants: Array) -> Array:
    """For each way, how far to its side the stones of such ways usually lie."""
    smooth = cv2.blur(cover, (5, 1)) * (np.abs(_ASIDE_PX) <= _FARTHEST_PX)
    return np.array([_ASIDE_PX[smooth[slants == slant].mean(axis=0).argmax()] for slant in slants])


def _kinds(looks: Array) -> Array:
    """For each look, its shares in some kinds of look that cover them all."""
    parts = looks.reshape(-1, 2, 3) - looks.reshape(-1, 2, 3).mean(axis=0)
    # Contrast counts for a little more than colour.
    spreads = length(parts.std(axis=0)) * (1.5, 1) + 1e-3
    flat = (parts / spreads[:, None]).reshape(-1, 6).astype(np.float32)
    kinds = main_kinds(flat[::5], length(flat[::5, 3:]), _KINDS)
    nearness = (2 * flat @ kinds.T - length(kinds) ** 2) / _OVERLAP
    shares = np.exp(nearness - nearness.max(axis=1, keepdims=True))
    return np.asarray(shares / shares.sum(axis=1, keepdims=True)).reshape(*looks.shape[:-1], _KINDS)


def _stoniness(kinds: Array, on: Array, off: Array) -> Array:
    """Stone is whatever is much commoner on the ways than beside them."""
    by_line = kinds.mean(axis=2)
    usual, other = by_line[on].mean(axis=0), by_line[off].mean(axis=0)
    return np.asarray(kinds @ np.clip((usual - other) / (usual + other + 1e-6) / _SURELY, 0, 1))
