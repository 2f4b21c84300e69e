"""The soft light on a sheet: how its paper would look everywhere, under the pieces too."""

import cv2
import numpy as np
from numpy.polynomial.legendre import legvander2d

from pi.vision.arrays import Array, disc, quantile
from pi.vision.fox.sheet import CANVAS, HEIGHT, MARGIN, PAPER, WIDTH

CELL = 6  # Pixels.
CELLS = (WIDTH // CELL, HEIGHT // CELL)
DEGREE = 6  # Of the surface: enough for a lamp's reflection or a person's shadow, too low to follow a piece.
STIFF, SUPPLE = 1.0, 0.001
DIM_SHARE = 0.15  # Of a sheet, that is taken to be free of a reflection.
REFLECTING = 1.25  # Times the plain paper's brightness. Less is the fall of ordinary light.
# The rest are natural logarithms of brightness.
KINK = 0.035  # How far a cell of bare paper may be from its neighbours' mean,
NOISE = 4  # or this many times as far as the calmest cells are.
NEAR, NEARER = 0.12, 0.06  # How far it may be from the surface, at first and at last.
FURTHER = 0.3  # How far the surface may go beyond all paper that is seen.
TINT = 0.3  # A difference in hue that halves a cell's claim to be paper,
OTHER_HUE = 0.5  # and one that ends it.

_DEGREES = np.indices((DEGREE + 1, DEGREE + 1)).sum(axis=0).ravel()
_X, _Y = np.meshgrid(*(np.linspace(-1, 1, side) for side in CELLS))
_TERMS = legvander2d(_X, _Y, (DEGREE, DEGREE))[..., _DEGREES <= DEGREE].astype(np.float32)
_SOME = np.s_[::2, 1::2]
_SOME_TERMS = np.ascontiguousarray(_TERMS[_SOME].reshape(-1, _TERMS.shape[2]).T)
_HALF = _SOME_TERMS.shape[1] // 2
_BENDING = np.diag((_DEGREES * (_DEGREES - 1))[_DEGREES <= DEGREE] ** 2)
_SLACK = 1e-3 * np.eye(len(_BENDING))


def cells_of(canvas: Array) -> Array:
    paper = canvas[PAPER][: CELLS[1] * CELL, : CELLS[0] * CELL]
    return cv2.blur(paper, (CELL, CELL))[CELL // 2 :: CELL, CELL // 2 :: CELL].astype(np.float32)


def paper_in(cells: Array, colour: Array) -> Array:
    """The colour of bare paper in each cell, given roughly what `colour` it has."""
    logs = cv2.log(np.maximum(cells, 1))
    smooth = _smooth(logs)
    bare, smooth = _bare(smooth, logs - np.log(colour))[_SOME].ravel(), smooth[_SOME].ravel() > 0
    seen = np.ascontiguousarray(logs[_SOME].reshape(-1, 3).T)
    usual = quantile(seen[:, bare] if bare.any() else seen, axis=1)
    smooth &= _paper_hued(seen, usual)
    seen, bare = seen - usual[:, None], bare & smooth
    # A stiff surface carries over to paper that a row of pieces has cut off, where a supple one would stray.
    misses = np.minimum(_misses(_fitted(seen, bare, STIFF), seen), np.abs(seen).max(axis=0))
    heed = bare | (smooth & (misses < NEAR))
    for near in (NEAR, NEARER):
        heed = smooth * np.maximum(1 - (_misses(_fitted(seen, heed, SUPPLE), seen) / near) ** 2, 0) ** 2
    surface = _TERMS @ _fitted(seen, heed, SUPPLE)
    used = seen[:, heed > 0]
    low, high = used.min(initial=0), used.max(initial=0)
    return np.asarray(np.exp(surface.clip(low - FURTHER, high + FURTHER) + usual))


def veil_on(paper: Array, colour: Array) -> Array | None:
    """What a reflection adds to each cell, if there is one, in squared grey levels: light adds up in those.

    It is all by which the `paper` outshines both its own dimmer part and the `colour` that it should have.
    """
    dim = quantile(paper[_SOME].reshape(-1, 3), DIM_SHARE)
    plain = dim * max(1, colour.sum() / dim.sum())
    if not (paper[_SOME] > REFLECTING * plain).all(axis=2).any():
        return None
    return np.asarray(np.maximum(paper**2 - plain**2, 0))


def on_canvas(cells: Array) -> Array:
    rim = MARGIN // CELL
    return cv2.resize(cv2.copyMakeBorder(cells, rim, rim, rim, rim, cv2.BORDER_REPLICATE), CANVAS)


def _smooth(logs: Array) -> Array:
    """Light may slope, but only things make kinks."""
    blue, green, red = cv2.split(cv2.absdiff(logs, cv2.blur(logs, (3, 3)))[1:-1, 1:-1])
    kinks = cv2.copyMakeBorder(cv2.max(cv2.max(blue, green), red), 1, 1, 1, 1, cv2.BORDER_REPLICATE)
    noise = float(quantile(kinks[_SOME].ravel(), 0.2))
    return np.asarray(np.uint8(255) * (kinks < max(KINK, NOISE * noise)))


def _paper_hued(seen: Array, usual: Array) -> Array:
    """Light changes the paper's hue a little, and a reflection takes it towards white. Skin does more."""
    hues, own = seen - seen.mean(axis=0), usual - usual.mean()
    shares = (np.einsum("c,cn->n", own, hues) / (own @ own + 1e-6)).clip(0, 1)
    return np.asarray(np.ptp(hues - own[:, None] * shares, axis=0) < OTHER_HUE)


def _bare(smooth: Array, gains: Array) -> Array:
    """The smooth stretch that is largest and most like the paper in hue."""
    count, labels = cv2.connectedComponents(cv2.erode(smooth, disc(1)), connectivity=4)
    blue, green, red = cv2.split(gains)
    tints = cv2.max(cv2.max(blue, green), red) - cv2.min(cv2.min(blue, green), red)
    votes = np.bincount(labels.ravel(), 1 / (1 + (tints.ravel() / TINT) ** 2), count)
    return np.asarray(labels == 1 + votes[1:].argmax() if count > 1 else labels > 0)


def _fitted(seen: Array, heed: Array, stiffness: float) -> Array:
    # In halves: for one large product, BLAS would start threads.
    heeded = _SOME_TERMS * heed.astype(np.float32)
    squares = heeded[:, :_HALF] @ _SOME_TERMS.T[:_HALF] + heeded[:, _HALF:] @ _SOME_TERMS.T[_HALF:]
    squares = squares + (stiffness * _BENDING + _SLACK)
    return cv2.solve(squares, (heeded @ seen.T).astype(float), flags=cv2.DECOMP_LU)[1].astype(np.float32)


def _misses(surface: Array, seen: Array) -> Array:
    return np.asarray(np.abs(surface.T @ _SOME_TERMS - seen).max(axis=0))
