"""Watches any flat board: where it is, whether it can be seen, and what colours it has in today's light."""

from dataclasses import dataclass

import cv2
import numpy as np

from pi.vision.arrays import Array, Mask, Picture, as_mask, disc, halve
from pi.vision.heist.canvas import Canvas
from pi.vision.heist.colour import BURNT, Chart, exposed
from pi.vision.heist.tracker import Sighting, Tracker
from pi.vision.reading import Trouble

# Mean grey levels of the board: too dark to trust colours, and dark enough to explain a lost board.
DARK, DIM = 12, 30
# Share of the bare photo's sharpness below which pieces run together.
BLURRED = 0.3
# Correlation of the coarse picture with the day's, above which it shows the same thing.
SAME_SCENE = 0.55
# Grey levels of coarse detail in a picture of a cloth over the lens.
FEATURELESS = 5.0


@dataclass(frozen=True, eq=False)
class AlignedFrame:
    """A picture on the canvas, in the bare photo's colours. `burnt` is where it was too bright."""

    image: Array
    burnt: Mask
    texture: Array


class Aligner:
    """Learned from one photo, `bare`. `today` is the reference with the game's furniture on it."""

    def __init__(self, canvas: Canvas, bare: Picture) -> None:
        self.canvas = canvas
        self.tracker = Tracker(canvas, bare)
        image = self.tracker.bare.image
        self.bare = _frame(self.tracker.bare, exposed(image, image[canvas.board]))
        self._sharpness = self._sharpness_of(self.bare)
        self._taught_frame = self.tracker.rectifier.in_frame
        self.adopt(self.bare, canvas.board_mask())

    def adopt(self, today: AlignedFrame, needed: Mask) -> None:
        """Compare later pictures with `today`, and insist on seeing what is `needed` of the canvas."""
        self.today, self._needed = today, needed & self._taught_frame
        self._chart = Chart(today.image[self.canvas.board])

    def look(self, picture: Picture, halved: Picture | None = None) -> AlignedFrame | Trouble:
        """Pass the picture `halved` too, if that is at hand."""
        sighting = self.tracker.follow(picture, halved)
        board = sighting.image[self.canvas.board]
        if np.mean(cv2.mean(board[::8])[:3]) < (DARK if sighting.located else DIM):
            return Trouble.DARK
        if not sighting.located:
            return self._why_lost(picture, sighting.image)
        if cv2.hasNonZero(self._needed & ~self.tracker.rectifier.in_frame):
            return Trouble.OUT_OF_FRAME
        frame = _frame(sighting, cv2.transform(sighting.image, self._chart.matrix(board)))
        return Trouble.BLURRED if self._sharpness_of(frame) < BLURRED * self._sharpness else frame

    def _sharpness_of(self, frame: AlignedFrame) -> float:
        """Contrast at the scale of a raccoon's width, where sensor noise has mostly averaged out."""
        level = halve(frame.texture[self.canvas.board])
        return float(cv2.meanStdDev(cv2.Laplacian(level, cv2.CV_16S))[1][0, 0])

    def _why_lost(self, picture: Picture, image: Array) -> Trouble:
        thumbnail = cv2.resize(picture, (32, 24), interpolation=cv2.INTER_AREA)
        if cv2.meanStdDev(cv2.Laplacian(thumbnail, cv2.CV_32F))[1].max() < FEATURELESS:
            return Trouble.COVERED
        now, then = (np.log(halve(each, 3) + 6.0) for each in (image, self.today.image))
        on_board = halve(self.canvas.board_mask(), 3)
        if _alike(now, then, cv2.erode(on_board, disc(1)) > 0):
            return Trouble.BLURRED
        # If the table is as it was, the camera has not turned away.
        table_as_it_was = _alike(now, then, cv2.dilate(on_board, disc(1)) == 0)
        return Trouble.COVERED if table_as_it_was else Trouble.OUT_OF_FRAME


def _frame(sighting: Sighting, image: Array) -> AlignedFrame:
    burnt = cv2.bitwise_not(cv2.inRange(sighting.image, np.zeros(3), np.full(3, float(BURNT))))
    return AlignedFrame(image, as_mask(burnt), sighting.texture)


def _alike(first: Array, second: Array, where: Array) -> bool:
    first, second = ((image[where] - image[where].mean(axis=0)).ravel() for image in (first, second))
    return bool(first @ second > SAME_SCENE * np.sqrt((first @ first) * (second @ second)))
