"""How far the board slid between two photos, as it does when hiding spots are pushed in."""

from dataclasses import dataclass

import cv2
import numpy as np

from pi.games.heist.teaching.colour import logs
from pi.games.heist.teaching.top_view import SIDE
from pi.vision.arrays import Array, Picture

# Flat art has few landmarks.
_LANDMARKS, _FEWEST_LANDMARKS = 200, 12
# The share of landmarks that must agree. Hiding spots and their shadows cover many.
_AGREEING = 0.25
_CORNERS = np.array([[(0, 0), (SIDE, 0), (SIDE, SIDE), (0, SIDE)]], np.float32)


@dataclass(frozen=True, eq=False)
class Slide:
    motion: Array

    @property
    def distance(self) -> float:
        """How far the farthest corner went, in top view pixels."""
        return float(np.linalg.norm(cv2.transform(_CORNERS, self.motion) - _CORNERS, axis=2).max())

    def undone(self, top_view: Array) -> Array:
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(
            top_view, self.motion, (SIDE, SIDE), flags=flags, borderMode=cv2.BORDER_REPLICATE
        )


def slide(before: Picture, after: Picture) -> Slide | None:
    """The slide from one top view to another, or None if the board cannot be followed."""
    first, second = _detail(before), _detail(after)
    landmarks = cv2.goodFeaturesToTrack(first, _LANDMARKS, 0.02, 16)
    if landmarks is None or len(landmarks) < _FEWEST_LANDMARKS:
        return None
    followed, _, _ = cv2.calcOpticalFlowPyrLK(first, second, landmarks, landmarks.copy(), winSize=(21, 21))
    motion, agreeing = cv2.estimateAffine2D(landmarks, followed, ransacReprojThreshold=1.0)
    return None if motion is None or agreeing.mean() < _AGREEING else Slide(motion)


def steadied(before: Picture, after: Picture) -> Picture:
    """The top view `after`, slid back onto `before`."""
    slid = slide(before, after)
    return slid.undone(after) if slid else after


def _detail(top_view: Picture) -> Array:
    level = logs(cv2.cvtColor(top_view, cv2.COLOR_BGR2GRAY))
    return np.asarray(np.clip(128 + 300 * (level - cv2.blur(level, (21, 21))), 0, 255), np.uint8)
