"""Colour, measured so that shade changes it little, and learned from the picture at hand."""

import cv2
import numpy as np

from pi.vision.arrays import Array, Picture

# Added before the logarithm, so that noise in near-black does not become colour.
_BLACK = 6
_LOG = np.log(np.arange(256, dtype=np.float32) + _BLACK)
# Blue and lightness count for less, since shade and sheen move them most.
_OPPONENTS = np.array([(0, -1, 1), (0.6, -0.6, 0), (0.1, 0.25, 0.15)], np.float32)
_BINS = 32
# A change of colour that noise and compression do not reach.
PLAIN_CHANGE = 0.1


def logs(picture: Picture, blur: float = 1.0) -> Array:
    return cv2.LUT(cv2.GaussianBlur(picture, (0, 0), blur), _LOG)


def colours_of(picture: Picture, blur: float = 1.0) -> Array:
    """Three planes of logarithms: red over green, blue over green, and lightness."""
    return cv2.transform(logs(picture, blur), _OPPONENTS)


def length(vectors: Array) -> Array:
    return np.asarray(np.sqrt(np.einsum("...i,...i", vectors, vectors)))


def edges_of(colours: Array, window: int) -> Array:
    """Edges as complex numbers of size 0 to 1, at twice the angle of their normals.

    Doubled angles let dark-to-light and light-to-dark agree, as they must on a checked cloth. Each edge is
    weighed against those in the `window` around it, since glare weakens them all.
    """
    dx, dy = (np.atleast_3d(cv2.Sobel(colours, -1, *way, scale=1 / 8)) for way in ((1, 0), (0, 1)))
    edges = length(dx) ** 2 - length(dy) ** 2 + 2j * np.einsum("...i,...i", dx, dy)
    size = np.abs(edges)
    usual = np.exp(cv2.blur(np.log(size + 1e-5), (window, window)))
    return np.asarray(edges / (size + 3 * usual), np.complex64)


def likeness(colours: Array, inside: Array, outside: Array) -> Array:
    """From 0 to 1, how much more usual each pixel's colour is `inside` than `outside`."""
    low, high = np.quantile(colours[::3, ::3], (0.005, 0.995), axis=(0, 1)).astype(np.float32)
    steps = (colours - low) * (_BINS / np.maximum(high - low, 3 * PLAIN_CHANGE))
    bins = np.clip(steps, 0, _BINS - 1).astype(np.int32)
    index = (bins[..., 0] * _BINS + bins[..., 1]) * _BINS + bins[..., 2]

    def density(mask: Array) -> Array:
        counts = np.bincount(index[mask], minlength=_BINS**3).reshape([_BINS] * 3).astype(np.float32)
        smooth = cv2.GaussianBlur(counts, (0, 0), 0.6).reshape(-1, _BINS)
        return np.asarray(cv2.GaussianBlur(smooth, (7, 1), 1.2) / max(counts.sum(), 1))

    usual, other = density(inside), density(outside)
    # The floor keeps colours that are rare on both sides from counting as inside.
    table = usual / (usual + other + 0.003 * usual.max() + 1e-9)
    return np.asarray(table.ravel()[index], np.float32)


def main_kinds(samples: Array, rank: Array, count: int) -> Array:
    """The middles of `count` clusters. They grow from bands of `rank`, to be the same every time."""
    bands = (rank.argsort().argsort() * count // len(rank)).astype(np.int32)[:, None]
    until = (cv2.TERM_CRITERIA_MAX_ITER, 12, 0)
    return cv2.kmeans(samples.copy(), count, bands, until, 1, cv2.KMEANS_USE_INITIAL_LABELS)[2]


def change_of(before: Picture, after: Picture, blur: float = 1.5) -> Array:
    """The change of colour between two pictures, less what exposure and white balance did to all of it."""
    change = colours_of(after, blur) - colours_of(before, blur)
    return np.asarray(change - np.median(change[::4, ::4], axis=(0, 1)))


def unshaded(change: Array) -> Array:
    """The size of the part of a change that a shadow does not explain."""
    darkening = np.maximum(-change[..., 2], 0)
    shaded = darkening > PLAIN_CHANGE / 2
    # Shade has the colour of the room's other light, which most of what darkened reveals.
    cast = np.median(change[shaded] / darkening[shaded, None], axis=0) if shaded.any() else np.zeros(3)
    return length(change - darkening[..., None] * np.clip(cast, (-0.2, -0.2, -1), 0.2).astype(np.float32))
