"""Keeps a camera's white balance still, since left alone it follows every sleeve that comes into view."""

import threading
from collections import deque
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

SAMPLES_ACROSS = 40
DARKEST, BRIGHTEST = 20, 245  # samples outside these tell nothing of colour
# libcamera weighs the light every 10 frames, and then moves a twentieth of the way in each.
STEADY_FRAMES = 20
MOST_SETTLING_FRAMES = 120
LAG_FRAMES = 6  # until a control shows in the pictures
CHANGED_FRAMES = 15  # for which new light has to last
# Shifts of red or blue against green, as logarithms.
STEADY, CHANGED, SPOILT = 0.01, 0.08, 0.2

_Samples = NDArray[np.float32]


class WhiteBalance:
    """Lets the camera settle, holds it there, and lets it settle again when the light has changed.

    `hold` and `release` switch the camera's own white balance off and on; it starts on. It is on only while
    `idle` is set: settling that is cut short is taken up again later.
    """

    def __init__(
        self, hold: Callable[[], None], release: Callable[[], object], idle: threading.Event
    ) -> None:
        self._hold, self._release, self._idle = hold, release, idle
        self._held = self._settled = self._given_up = False
        self._frames = self._changed_frames = 0
        self._recent = deque[_Samples](maxlen=STEADY_FRAMES)
        self._reference: _Samples | None = None

    def note(self, picture: NDArray[np.uint8]) -> None:
        """Call with every frame."""
        if self._given_up:
            return
        step = max(1, picture.shape[1] // SAMPLES_ACROSS)
        samples = picture[::step, ::step].astype(np.float32)
        self._frames += 1
        if self._held:
            self._watch(samples)
        else:
            self._settle(samples)

    def _settle(self, samples: _Samples) -> None:
        self._recent.append(samples)
        steady = self._frames >= STEADY_FRAMES + LAG_FRAMES and _shift(self._recent[0], samples) < STEADY
        self._settled = steady or self._frames >= MOST_SETTLING_FRAMES
        if self._settled or not self._idle.is_set():
            self._hold()
            self._held, self._frames, self._changed_frames, self._reference = True, 0, 0, None

    def _watch(self, samples: _Samples) -> None:
        if self._frames < LAG_FRAMES:
            return
        if self._reference is None:
            self._reference = samples
        changed = _shift(self._reference, samples) > CHANGED
        self._changed_frames = self._changed_frames + 1 if changed else 0
        # Some webcams cannot hold what they found, and jump to a tint of their own.
        spoilt = self._settled and _shift(self._recent[-1], self._reference) > SPOILT
        if self._idle.is_set() and (spoilt or not self._settled or self._changed_frames >= CHANGED_FRAMES):
            self._release()
            self._held, self._frames, self._given_up = False, 0, spoilt


def _shift(before: _Samples, after: _Samples) -> float:
    """How far the colour of most of the view has moved. Hands and pieces cover too little to count."""
    both = np.concatenate([before, after], axis=-1)
    usable = ((both > DARKEST) & (both < BRIGHTEST)).all(axis=-1)
    if not usable.any():
        return 0.0
    gains = np.log(after[usable] / before[usable])
    return float(np.abs(np.median(gains[:, ::2] - gains[:, 1:2], axis=0)).max())
