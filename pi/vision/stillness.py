"""Spots the frames in which nothing has changed, so that they need no reading."""

import cv2
import numpy as np

from pi.vision.arrays import Array, Picture, halve

THUMBNAIL_WIDTH = 160
# A piece changes several of a thumbnail's pixels by this many grey levels, in at least one colour.
LOCAL_CHANGE, FEWEST_CHANGED = 9, 3
# Noise is measured as the mean difference in each colour. It seldom reaches this multiple of that.
NOISE_REACH = 8
# A mean difference beyond this is no noise, but another light or a knock.
NOISIEST = 3.0


class Stillness:
    """Compares with the last picture that was read, not the last one seen, so slow drifts add up."""

    def __init__(self) -> None:
        self._read: Array | None = None
        # The last picture at half size, which whoever reads it need not make again.
        self.halved: Picture | None = None

    def changed(self, picture: Picture) -> bool:
        """Whether the picture needs reading. If so, it is the one that later pictures are compared with."""
        halvings = int(np.log2(max(picture.shape) / THUMBNAIL_WIDTH) + 0.5)
        self.halved = halve(picture)
        thumbnail = halve(self.halved, halvings - 1) if halvings > 0 else picture
        if self._read is not None and self._read.shape == thumbnail.shape:
            difference = cv2.absdiff(thumbnail, self._read)
            noise = np.array(cv2.mean(difference))
            beyond_noise = cv2.subtract(difference, np.maximum(NOISE_REACH * noise, LOCAL_CHANGE))
            if np.count_nonzero(beyond_noise) < FEWEST_CHANGED and noise.max() < NOISIEST:
                return False
        self._read = thumbnail.copy()
        return True

    def forget(self) -> None:
        self._read = None
