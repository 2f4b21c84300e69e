"""The taught shapes, and how well each fits a patch: at any angle, either side up, with neighbours touching.

A patch is sampled on rings around a point deep inside it, so that one Fourier transform tries every angle.
The likeliest poses are then slid onto the patch's edge, and judged by how far from it their outlines stay.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from pi.vision.arrays import Array, disc
from pi.vision.fox.faces import outline_of
from pi.vision.fox.sheet import MM

ANGLES = 64
WAVES = 16  # Around a ring. Finer detail does not help to choose a pose.
RING_STEP = 2.0 * MM
SURROUND = round(3 * MM)  # The band around a piece that should be mostly empty,
SURROUND_WEIGHT = 0.6  # and how much that counts against covering the piece.
# A shape is tried from several anchors, since its deepest point differs from picture to picture.
ANCHOR_DEPTH = 0.78
ANCHOR_SPACING = 1.6 * MM
MOST_ANCHORS = 14

POSES = 14
POINTS = 96
STRIDE = 2  # Only every other point pulls an outline into place.
SLIDES = np.linspace(3.0, 1.0, 5) * MM  # Each heeds outline points this near the edge.
FURTHEST = 2.5 * MM  # An outline point further than this from any edge is simply wrong, or touching.
# Lens distortion changes a piece's size a little, and blur thins or thickens it.
MOST_SCALE = 0.05
MOST_SWELL = 0.9 * MM
# A side that is lit like the top thickens a piece in one direction only, here or when it was taught.
MOST_BULGE = 0.6 * MM
HEEDED = 0.75  # About this share of an outline pulls on it.
_FAR, _NO_MAP = np.array([1e3]), np.empty(0, np.float32)
_ROOM = round(FURTHEST) + 3
_STIFFNESS = np.diag([0.5, 0.5, 50, 3000, 10, 10, 10])
_LIMITS = np.array([np.inf, np.inf, np.inf, MOST_SCALE, MOST_SWELL, MOST_BULGE, MOST_BULGE], np.float32)
_LOWEST = -_LIMITS
_WAVES = np.exp(2j * np.pi * np.outer(np.arange(WAVES), np.arange(ANGLES)) / ANGLES)
_TURNS = _WAVES[1].astype(np.complex64)
_ANALYSIS = np.stack([_WAVES.real, -_WAVES.imag], axis=1).reshape(-1, ANGLES).astype(np.float32)
# From the four real products of two spectra to a score at each angle, as taught and then turned over.
_WEIGHTED = _WAVES * np.where(np.arange(WAVES), 2, 1)[:, None] / ANGLES
_PRODUCTS = np.array([[1, -1j, 1j, 1], [1, 1j, 1j, -1]])
_SYNTHESIS = np.einsum("mp,wa->wpma", _PRODUCTS, _WEIGHTED).real.reshape(4 * WAVES, -1).astype(np.float32)
_BEFORE, _AFTER = np.roll(np.arange(ANGLES), 1), np.roll(np.arange(ANGLES), -1)


@dataclass(frozen=True, eq=False)
class Fits:
    """For each pose: its shape, its complex outline, and that one's mean distance from the edge in mm."""

    shapes: Array
    outlines: Array
    misfits: Array


class Shapes:
    def __init__(self, masks: Sequence[Array]) -> None:
        masks = [_cropped(mask) for mask in masks]
        depths = [cv2.distanceTransform(mask, cv2.DIST_L2, cv2.DIST_MASK_PRECISE) for mask in masks]
        outlines, anchors = [_smooth_outline(mask) for mask in masks], [_anchors(d) for d in depths]
        self.thinnest, self.thickest = (float(pick(d.max() for d in depths)) for pick in (min, max))
        furthest = max(np.abs(o[:, None] - a).max() for o, a in zip(outlines, anchors, strict=True))
        self.reach = round(furthest + SURROUND)
        self._radii = np.arange(RING_STEP / 2, self.reach, RING_STEP)
        self._rings = (self._radii[:, None] * _TURNS).astype(np.complex64)

        anchors = [np.resize(own, MOST_ANCHORS) for own in anchors]
        spectra = np.array([self._spectra_of(m, own) for m, own in zip(masks, anchors, strict=True)])
        self._spectra = np.ascontiguousarray(spectra.transpose(2, 4, 3, 0, 1), np.float32).reshape(
            WAVES, len(self._radii), -1
        )
        # Even rows are shapes as taught, and odd rows the same turned over.
        points, offsets = [], []
        for outline, own in zip(outlines, anchors, strict=True):
            centre = outline.mean()
            points += [outline - centre, (outline - centre).conj()[::-1]]
            offsets += [own - centre, (own - centre).conj()]
        self._anchors, self._points = np.array(offsets, np.complex64), np.array(points, np.complex64)
        self._moves, self._some_moves, self._steps = _mechanics(self._points)

    def fits(self, patches: Sequence[tuple[Array, Array]]) -> list[Fits]:
        """Ways in which a shape may lie on each mask, covering a point that is deep inside it.

        The masks are tiled into one picture, since several take little longer than one.
        """
        half = max(self.reach, *(int(np.maximum(at, mask.shape[::-1] - at).max()) for mask, at in patches))
        outside = np.full((2 * half * len(patches), 2 * half), _ROOM, np.float32)
        middles = half + 1j * half * (1 + 2 * np.arange(len(patches)))
        shifts = [middle - complex(*at) for middle, (_, at) in zip(middles.tolist(), patches, strict=True)]
        for shift, (mask, _) in zip(shifts, patches, strict=True):
            x, y, width, height = cv2.boundingRect(mask)
            left, top = max(x - _ROOM, 0), max(y - _ROOM, 0)
            tile = _from_edge(mask[top : y + height + _ROOM, left : x + width + _ROOM])
            outside[top + int(shift.imag) :, left + int(shift.real) :][: len(tile), : tile.shape[1]] = tile
        rows, turns, centres = self._poses(outside, middles.astype(np.complex64))
        outlines, gaps = self._slide(outside, rows.ravel(), turns.reshape(-1, 1), centres.reshape(-1, 1))
        misfits = np.minimum(np.abs(gaps), FURTHEST).reshape(*rows.shape, -1).sum(axis=2) / (POINTS * MM)
        outlines = outlines.reshape(*rows.shape, -1)
        return [Fits(rows[i] // 2, outlines[i] - shift, misfits[i]) for i, shift in enumerate(shifts)]

    def _spectra_of(self, mask: Array, anchors: Array) -> Array:
        """For each anchor and wave, the real and the imaginary part on each ring."""
        at, weights = anchors.astype(np.complex64), np.zeros((len(anchors), len(self._radii), ANGLES))
        for part, weight in ((mask, 1), (cv2.dilate(mask, disc(SURROUND)) & ~mask, -SURROUND_WEIGHT)):
            areas = self._on_rings(_from_edge(part), at).reshape(weights.shape) * self._radii[:, None]
            weights += weight * areas / areas.sum(axis=(1, 2), keepdims=True)
        return (_ANALYSIS @ weights.transpose(0, 2, 1)).reshape(len(at), WAVES, 2, -1)

    def _on_rings(self, outside: Array, at: Array) -> Array:
        """A row for each ring around each point: 1 inside and 0 outside, with a soft edge."""
        gaps = _sample(outside, (self._rings + at[:, None, None]).reshape(-1, ANGLES), FURTHEST)
        return np.asarray(np.minimum(np.maximum(0.5 - gaps / 3, 0), 1))

    def _poses(self, outside: Array, at: Array) -> tuple[Array, Array, Array]:
        """For each point, the likeliest poses' rows, turns and centres."""
        # Many small products: for one large one, BLAS would start threads and wait for busy cores.
        seen = _ANALYSIS @ self._on_rings(outside, at).reshape(len(at), -1, ANGLES).transpose(0, 2, 1)
        products = seen.reshape(len(at), WAVES, 2, -1) @ self._spectra
        scores = products.reshape(len(at), 4 * WAVES, -1, MOST_ANCHORS).transpose(0, 2, 3, 1) @ _SYNTHESIS
        best = scores.max(axis=2).reshape(-1, ANGLES)
        peaks = np.where(best >= np.maximum(best[:, _BEFORE], best[:, _AFTER]), best, -1)
        # A round shape fits fairly at many angles, and must not crowd out the others.
        angles = peaks.argpartition(-2, axis=1)[:, -2:]
        heights = peaks[np.arange(len(peaks))[:, None], angles].reshape(len(at), -1)
        each, chosen = np.arange(len(at))[:, None], (-heights).argsort()[:, :POSES]
        rows, angles = chosen // 2, angles.reshape(len(at), -1)[each, chosen]
        anchors = scores[each, rows // 2, :, rows % 2 * ANGLES + angles].argmax(axis=2)
        return rows, _TURNS[angles], at[:, None] - self._anchors[rows, anchors] * _TURNS[angles]

    def _slide(self, outside: Array, rows: Array, turns: Array, centres: Array) -> tuple[Array, Array]:
        """Robust least squares, for all poses at once."""
        moves, steps = self._moves[rows], self._steps[rows]
        start = self._points[rows] * turns + centres
        some, their_moves = start[:, ::STRIDE].copy(), self._some_moves[rows]
        pose, placed = np.zeros((len(rows), 1, len(_LIMITS)), np.float32), some
        for reach in SLIDES.tolist():
            gaps = _sample(outside, placed)
            heed = reach**2 / (reach**2 + gaps * gaps)
            pose = np.minimum(np.maximum(pose - (gaps * heed * heed)[:, None] @ steps, _LOWEST), _LIMITS)
            placed = some + (pose @ their_moves)[:, 0].view(np.complex64) * turns
        outlines = start + (pose @ moves)[:, 0].view(np.complex64) * turns
        return outlines, _sample(outside, outlines, beyond=FURTHEST)


def _mechanics(points: Array) -> tuple[Array, Array, Array]:
    """How shift, turn, scale, swell and bulge move all points and those that pull, and how gaps change them.

    All are in the shape's own frame, so that no equations are left to solve when a picture is read.
    """
    along = np.roll(points, -1, axis=1) - np.roll(points, 1, axis=1)
    normals, ones = 1j * along / np.maximum(np.abs(along), 1e-6), np.ones_like(points)
    swells = [normals, normals * (normals**2).real, normals * (normals**2).imag]
    moves = np.stack([ones, 1j * ones, 1j * points, points, *swells], axis=1)
    slopes = (moves * normals[:, None].conj()).real[..., ::STRIDE]
    steps = np.linalg.solve(HEEDED * slopes @ slopes.transpose(0, 2, 1) + _STIFFNESS / STRIDE, slopes)
    moves = moves.astype(np.complex64)
    return (
        moves.view(np.float32),
        moves[..., ::STRIDE].copy().view(np.float32),
        np.ascontiguousarray(steps.transpose(0, 2, 1), np.float32),
    )


def _from_edge(mask: Array) -> Array:
    """How far outside the mask each pixel is."""
    # A mask with no edge is infinitely far from one.
    outside, inside = (cv2.min(cv2.distanceTransform(m, cv2.DIST_L2, 3), _FAR) for m in (~mask, mask))
    return cv2.GaussianBlur(outside - inside + (mask * np.float32(1 / 255) - 0.5), (3, 3), 0)


def _sample(image: Array, at: Array, beyond: float = 0) -> Array:
    where = at.view(np.float32).reshape(*at.shape, 2)
    return cv2.remap(image, where, _NO_MAP, cv2.INTER_LINEAR, None, cv2.BORDER_CONSTANT, (beyond,))


def _cropped(mask: Array) -> Array:
    x, y, width, height = cv2.boundingRect(mask)
    return np.pad(mask[y : y + height, x : x + width], SURROUND + 2)


def _smooth_outline(mask: Array) -> Array:
    """Evenly spaced points on the edge, traced on an enlargement to find it between the pixels."""
    zoom = 4
    large = cv2.resize(cv2.GaussianBlur(mask, (3, 3), 0), None, fx=zoom, fy=zoom)
    traced = (outline_of(np.uint8(255) * (large > 112)) + 0.5) / zoom - 0.5
    points = traced[:, 0] + 1j * traced[:, 1]
    travelled = np.cumsum(np.abs(points - np.roll(points, 1)))
    return np.asarray(np.interp(np.linspace(0, travelled[-1], POINTS, endpoint=False), travelled, points))


def _anchors(depth: Array) -> Array:
    lobes = (depth >= cv2.dilate(depth, disc(3))) & (depth > 0.5 * depth.max())
    y, x = np.nonzero((depth >= ANCHOR_DEPTH * depth.max()) | lobes)
    places = x + 1j * y
    chosen = [places[depth[y, x].argmax()]]
    while len(chosen) < MOST_ANCHORS:
        apart = np.abs(places[:, None] - chosen).min(axis=1)
        if apart.max() < ANCHOR_SPACING:
            break
        chosen.append(places[apart.argmax()])
    return np.array(chosen)
