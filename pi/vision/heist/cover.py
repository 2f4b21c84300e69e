"""Finds arms, and things that were left lying, by comparing the canvas with today's and the bare board."""

from dataclasses import dataclass

import cv2
import numpy as np

from pi.vision.arrays import Array, Mask, disc, halve
from pi.vision.heist.board import AlignedFrame, Aligner
from pi.vision.heist.networks import CELL, Network, planes_of, softmax

# The network sees the canvas at half size, so this is the side of its cells in canvas pixels.
CELL_PX = 2 * CELL
# Cells of arm that make a hand: a fingertip.
HAND_CELLS = 1.0
# An arm comes from outside. A patch that does not is a hand only if it looks like one with this chance.
LONE_HAND = 0.8
# The network halves its picture this often.
_STEP = 16


@dataclass(frozen=True, eq=False)
class Cover:
    """For each cell of the canvas, the chance that an arm hides it, and that a thing does."""

    arms: Array
    things: Array

    def hand_in(self, area: Array) -> bool:
        """Whether an arm reaches into an area, given as `cells_of` a mask."""
        return bool((self.arms * area).sum() >= HAND_CELLS)


class CoverFinder:
    def __init__(self, board: Aligner) -> None:
        self._board = board
        self._network = Network("cover", ("kinds",))
        self.set_baseline()

    def set_baseline(self) -> None:
        """Compare with the board's `today` from now on."""
        today, bare = (_halved(each) for each in (self._board.today, self._board.bare))
        self._planes = np.empty((1, 9, *today.shape[:2]), np.float32)
        planes_of(today, self._planes[0, 3:])
        planes_of(bare, self._planes[0, 6:])

    def find(self, frame: AlignedFrame) -> Cover:
        planes_of(_halved(frame), self._planes[0])
        seen = self._board.tracker.rectifier.in_frame[CELL::CELL_PX, CELL::CELL_PX] > 0
        _, arm, thing = softmax(self._network(self._planes)[0][0, :, : seen.shape[0], : seen.shape[1]])
        covered = (arm + thing) * seen
        solid = covered > 0.5
        # Each patch is one or the other as a whole, across a cuff that looks like the table.
        count, patches = cv2.connectedComponents(cv2.dilate(solid.view(np.uint8), disc(1)))
        inland = cv2.erode(seen.view(np.uint8), disc(1), borderType=cv2.BORDER_CONSTANT, borderValue=(0,))
        from_outside = np.bincount(patches[inland == 0], minlength=count) > 0
        votes = np.bincount(patches[solid], (arm - LONE_HAND * covered)[solid], count)
        is_arm = np.take((votes > 0) | from_outside, np.asarray(patches, np.intp))
        return Cover(covered * (solid & is_arm), covered * (solid & ~is_arm))


def cells_of(mask: Mask) -> Array:
    """The share of each cell that is in a mask of the canvas."""
    return np.asarray(halve(mask, CELL_PX.bit_length() - 1) / np.float32(255))


def _halved(frame: AlignedFrame) -> Array:
    image = halve(frame.image)
    below, beside = (-side % _STEP for side in image.shape[:2])
    return cv2.copyMakeBorder(image, 0, below, 0, beside, cv2.BORDER_REPLICATE)
