"""Runs the fitted networks through OpenCV. `python -m tools.reader.fit` makes them."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from pi.vision.arrays import Array
from pi.vision.heist.layout import WINDOW_HEIGHT, WINDOW_WIDTH

WEIGHTS = Path(__file__).with_name("weights")
# A network answers for cells of this many of its pixels a side.
CELL = 4
# In logarithms a change of light adds a constant. The offset keeps noise in near-black small.
LEVELS = (np.log1p(np.arange(256) / 12) - 2).astype(np.float32)
# Two planes that tell a network where in its window a pixel lies.
POSITIONS = np.mgrid[-1 : 1 : WINDOW_HEIGHT * 1j, -1 : 1 : WINDOW_WIDTH * 1j].astype(np.float32)


class Network:
    def __init__(self, name: str, outputs: Sequence[str]) -> None:
        # From bytes, since OpenCV cannot open every path on every system.
        self._net = cv2.dnn.readNetFromONNX(np.fromfile(WEIGHTS / f"{name}.onnx", np.uint8))
        self._outputs = outputs

    def __call__(self, planes: Array) -> Sequence[Array]:
        self._net.setInput(planes)
        return self._net.forward(self._outputs)


def planes_of(image: Array, planes: Array) -> None:
    """Write a colour picture into the first three `planes`, as the networks take it."""
    for colour, plane in zip(cv2.split(image), planes, strict=False):
        cv2.LUT(colour, LEVELS, plane)


def paint_of(pixels: Array) -> Array:
    """The colour of a piece, from a list of its pixels. The darkest are its mask and its shaded side."""
    brighter = pixels[np.argsort(pixels.max(axis=1))[len(pixels) // 3 :]]
    return np.asarray(np.median(brighter, axis=0), np.float32)


def softmax(scores: Array, axis: int = 0) -> Array:
    odds = np.exp(scores - scores.max(axis=axis, keepdims=True))
    return np.asarray(odds / odds.sum(axis=axis, keepdims=True))
