"""Finds the holes, of whatever shape: the one figure that recurs wherever a hiding spot appeared."""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from pi.games.heist.teaching.colour import (
    PLAIN_CHANGE,
    change_of,
    colours_of,
    edges_of,
    length,
    likeness,
    unshaded,
)
from pi.games.heist.teaching.spots import CLOSEST_HOLES, SPOTS_IN_THE_BOX, WIDEST_PITCH, in_a_row
from pi.games.heist.teaching.top_view import SIDE, grid, sample
from pi.vision.arrays import Array, Picture, disc, halve

# Lengths are in top view pixels. A hole and its frame reach at most this far from its centre.
_REACH = 30
_FRAME = 6
_EDGE = 22
_PATCH = grid(np.arange(-_REACH, _REACH + 1), np.arange(-_REACH, _REACH + 1))
_RAYS = np.exp(2j * np.pi * np.arange(48) / 48)
# How many places are tried as an example of a hole, and how many of the best are followed up.
_EXAMPLES, _FOLLOWED = 48, 3
# Even two players fill this many holes.
_FEWEST_FILLED = 10
_SPARE = 6
# What a place counts for if nothing appeared there, or if it is out of step with the others.
_UNCHANGED, _OUT_OF_STEP = 0.5, 0.4
# Weights against a hole's shape: its colour, and that something appeared, which is all that glare leaves.
_COLOUR, _APPEARED = 0.7, 0.2
# The share of a figure that a half turn must map onto itself. One side of a triangle does so.
_SYMMETRICAL = 0.45
# A place is a hole if it scores this share of what a typical hole does.
_FAINTEST_HOLE = 0.15
# How well the holes' edges agree, from 0 to 1, below which they are mere pattern.
_FAINTEST_BOARD = 0.2


@dataclass(frozen=True, eq=False)
class Holes:
    """`beyond` says how far outside the rim each pixel of a patch lies. In the hole it is negative."""

    centres: Array
    beyond: Array

    @classmethod
    def at(cls, centres: Array) -> "Holes":
        """The middles of holes whose shape was not looked for."""
        return cls(centres, length(_PATCH) - _FRAME)

    def band(self, plane: Array, inner: float, outer: float) -> Array:
        """For each hole, a plane's values between two distances from the rim."""
        return _patches(plane, self.centres)[:, (self.beyond > inner) & (self.beyond <= outer)]

    def mask(self, outer: float) -> Array:
        """The pixels of the top view that lie in a hole, or up to `outer` beyond its rim."""
        mask = np.zeros((SIDE, SIDE), bool)
        x, y = np.clip(np.round(self.centres[:, None] + _PATCH[self.beyond <= outer]), 0, SIDE - 1).T
        mask[y.astype(int), x.astype(int)] = True
        return mask


class _HoleSigns(NamedTuple):
    colours: Array
    edges: Array
    changed: Array


class _Trial(NamedTuple):
    """`holes` are the likeliest first, and have a score each."""

    merit: float
    holes: Holes
    scores: Array


def find_holes(bare: Picture, ready: Picture) -> Holes | None:
    """On top views of the board before and after the hiding spots went in."""
    colours = colours_of(bare, 0.9)
    field = edges_of(colours, CLOSEST_HOLES)
    edges = cv2.merge([field.real, field.imag])
    changed = np.clip(unshaded(change_of(bare, ready)) / PLAIN_CHANGE - 0.5, 0, 1)
    if not changed.any():
        return None
    covered = cv2.blur(cv2.dilate(changed, disc(3)), (5, 5))
    evidence = _HoleSigns(colours, edges, changed)
    tried = [_learned(evidence, places) for places in _recurring(edges, covered)]
    _, holes, scores = max(tried, key=lambda trial: trial.merit)
    typical = np.median(scores[:_FEWEST_FILLED])
    agreement = length(_patches(edges, holes.centres[:_FEWEST_FILLED]).mean(axis=0))
    if typical <= 0 or agreement[np.abs(holes.beyond) < 1].mean() < _FAINTEST_BOARD:
        return None
    centres = holes.centres[scores > _FAINTEST_HOLE * typical]
    centres = centres[in_a_row(centres, SPOTS_IN_THE_BOX)][:SPOTS_IN_THE_BOX]
    return Holes(centres, holes.beyond) if len(centres) else None


def _recurring(edges: Array, covered: Array) -> list[Array]:
    """Sets of places at which the same edges were covered, the likeliest first."""
    edges, covered = halve(cv2.GaussianBlur(edges, (0, 0), 1)), halve(covered)
    hidden = edges * covered[..., None]
    window = (length(_PATCH[::2, ::2]) < _REACH * 0.8)[..., None]
    places, _ = _peaks(cv2.GaussianBlur(length(hidden), (0, 0), 4), _EXAMPLES, _REACH // 3)
    trials = []
    for place in places:
        example = sample(hidden, place + _PATCH[::2, ::2] / 2) * window
        found, scores = _peaks(_match(hidden, example), _FEWEST_FILLED, CLOSEST_HOLES // 2)
        # The art's own patterns recur where nothing appeared, too.
        _, elsewhere = _peaks(_match(edges - hidden, example), _FEWEST_FILLED, CLOSEST_HOLES // 2)
        # The best match is the example itself.
        trials.append((scores[1:].mean() - elsewhere[-1] / 2, found * 2))
    return [found for _, found in sorted(trials, key=lambda trial: -trial[0])[:_FOLLOWED]]


def _learned(evidence: _HoleSigns, centres: Array) -> _Trial:
    """The places most like what some `centres` have in common."""
    colours, edges, changed = evidence
    for _ in range(3):
        centres = centres[:_FEWEST_FILLED]
        common = _patches(edges, centres).mean(axis=0)
        covered = cv2.dilate(_patches(changed, centres).mean(axis=0), disc(3))
        centres = centres + _middle(common * (length(common) * covered)[..., None])
        holes = Holes(centres, _beyond(_rim(colours, edges, centres)))
        inside = (holes.beyond <= 0) / (holes.beyond <= 0).sum()
        around = (holes.beyond > _FRAME) & (holes.beyond < 2 * _FRAME)
        figure = _patches(edges, centres).mean(axis=0) * (np.abs(holes.beyond - 1) < _FRAME - 1)[..., None]
        shaped = np.maximum(_match(edges, figure), 0)
        usual = _patches(shaped, centres)[:, _REACH, _REACH].mean()
        # Whatever shows through one hole shows through the others.
        shows = likeness(colours, holes.mask(-1), ~holes.mask(_FRAME))
        showing = np.maximum(cv2.filter2D(shows, -1, inside - around / (2 * around.sum())), 0)
        filled = cv2.filter2D(changed, -1, inside)
        score = shaped + usual * (_COLOUR * showing + _APPEARED * filled)
        score *= _share(filled, _UNCHANGED) * _share(_in_step(centres), _OUT_OF_STEP)
        centres, scores = _peaks(score, SPOTS_IN_THE_BOX + _SPARE, CLOSEST_HOLES)
    merit = (scores * sample(filled, centres[None])[0])[:SPOTS_IN_THE_BOX].sum()
    return _Trial(merit, Holes(centres + _PATCH[holes.beyond <= 0].mean(axis=0), holes.beyond), scores)


def _share(plane: Array, least: float) -> Array:
    return least + (1 - least) * plane


def _in_step(centres: Array) -> Array:
    """From 0 to 1, how well each place continues the steps from one of the `centres` to the next."""
    steps = (centres[:, None] - centres).reshape(-1, 2)
    steps = steps[(length(steps) > 0) & (length(steps) < WIDEST_PITCH)]
    x, y = (centres[:, None] + steps).reshape(-1, 2).T
    votes = np.histogram2d(y, x, SIDE // 4, [(0, SIDE)] * 2)[0].astype(np.float32)
    near = cv2.GaussianBlur(votes, (0, 0), 2) * (2 * np.pi * 2**2)
    return np.asarray(cv2.resize(near / (near + 2), (SIDE, SIDE)))


def _middle(figure: Array) -> Array:
    """The point about which a patch of edges is symmetrical, or else its centre of weight."""
    _, mirrored, _, place = cv2.minMaxLoc(_match(figure, figure[::-1, ::-1]))
    weights = length(figure) ** 2
    if mirrored >= _SYMMETRICAL * np.linalg.norm(figure):
        return np.asarray(np.subtract(place, _REACH) / 2)
    return np.asarray(np.tensordot(weights, _PATCH) / weights.sum())


def _rim(colours: Array, edges: Array, centres: Array) -> Array:
    """Points round a centre, where each ray first meets an edge that all the holes share."""
    usual = _patches(colours, centres).mean(axis=0)
    slope = np.hypot(*(length(cv2.Sobel(usual, -1, *way)) for way in ((1, 0), (0, 1))))
    shared = slope * length(_patches(edges, centres).mean(axis=0)) ** 2
    radii = np.arange(2, _REACH - 3, 0.5)
    rays = _RAYS[:, None] * radii
    along = sample(shared, np.dstack([rays.real, rays.imag]) + _REACH)
    crests = (along >= 0.25 * along.max(axis=1, keepdims=True)) & (along >= np.roll(along, -1, axis=1))
    found = radii[crests.argmax(axis=1)]
    rim = _RAYS * np.median([np.roll(found, by) for by in range(-2, 3)], axis=0)
    return np.column_stack([rim.real, rim.imag])


def _beyond(rim: Array) -> Array:
    hull = cv2.convexHull(np.round(rim + _REACH).astype(np.int32))
    inside = cv2.fillConvexPoly(np.zeros(_PATCH.shape[:2], np.uint8), hull, (1,))
    outward, inward = (cv2.distanceTransform(mask, cv2.DIST_L2, 5) for mask in (1 - inside, inside))
    return np.asarray(outward - np.maximum(inward - 1, 0))


def _patches(plane: Array, centres: Array) -> Array:
    return np.array([sample(plane, centre + _PATCH) for centre in centres])


def _match(edges: Array, figure: Array) -> Array:
    reach = len(figure) // 2
    padded = cv2.copyMakeBorder(edges, reach, reach, reach, reach, cv2.BORDER_CONSTANT)
    return cv2.matchTemplate(padded, figure / np.float32(np.linalg.norm(figure) + 1e-6), cv2.TM_CCORR)


def _peaks(score: Array, count: int, apart: int) -> tuple[Array, Array]:
    """The highest places on the board, highest first, no two of them close."""
    edge = _EDGE * len(score) // SIDE
    left = np.pad(score[edge:-edge, edge:-edge], edge)
    places, heights = [], []
    for _ in range(count):
        _, height, _, place = cv2.minMaxLoc(left)
        cv2.circle(left, place, apart, (0,), cv2.FILLED)
        places.append(place)
        heights.append(height)
    return np.array(places, float), np.array(heights)
