"""Judges each hiding place, with its hole and standee, and the path, each by itself.

A network compares the place's window with how it looked today and on the bare board.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from pi.vision.arrays import Array, halve
from pi.vision.heist.board import AlignedFrame, Aligner
from pi.vision.heist.layout import WINDOW_HEIGHT, WINDOW_WIDTH, Layout
from pi.vision.heist.networks import CELL, LEVELS, POSITIONS, Network, paint_of, planes_of, softmax
from pi.vision.heist.reading import PATH
from pi.vision.reading import CalibrationError

# A window is judged again once one of its cells is brighter or darker by this share, in any colour.
CHANGED = 0.14
# Chances this near to 0 or 1, and log odds this far from 0, leave no doubt.
PLAIN_CHANCE, PLAIN_ODDS = 0.03, 3.5
# A paint is learned from at least this many pixels.
SMALLEST_PIECE = 10
# Paints whose ratios of blue, green and red differ by less than this share cannot be told apart.
SAME_PAINT = 0.1


@dataclass(frozen=True, eq=False)
class Judgement:
    """The chances that a place's spot is crooked or lifted, and the log odds that each piece is there."""

    crooked: float
    lifted: float
    pieces: Mapping[str, float]

    @property
    def plain(self) -> bool:
        states = all(min(chance, 1 - chance) < PLAIN_CHANCE for chance in (self.crooked, self.lifted))
        return states and all(abs(odds) > PLAIN_ODDS for odds in self.pieces.values())


class Places:
    def __init__(self, board: Aligner, layout: Layout) -> None:
        self._board, self._layout = board, layout
        self._network = Network("places", ("states", "looks", "outline"))
        self.set_baseline()

    def set_baseline(self) -> None:
        """Compare with the board's `today` from now on."""
        self._planes = {}
        for place, window in self._layout.windows.items():
            # The picture, today's set-up, the bare board, the burnt pixels and the positions.
            planes = self._planes[place] = np.empty((1, 12, WINDOW_HEIGHT, WINDOW_WIDTH), np.float32)
            planes_of(self._board.today.image[window], planes[0, 3:])
            planes_of(self._board.bare.image[window], planes[0, 6:])
            planes[0, 10:] = POSITIONS
        self._kept: dict[str, tuple[Array, Judgement]] = {}

    def learn_paints(self, frame: AlignedFrame, behind: Mapping[str, str]) -> None:
        """Learn each piece's colour from a picture in which it stands `behind` a spot."""
        paints = {}
        for piece, spot in behind.items():
            cells = self._run(frame, spot)[2].reshape(CELL, CELL, WINDOW_HEIGHT // CELL, -1)
            odds = cells.transpose(2, 0, 3, 1).reshape(WINDOW_HEIGHT, WINDOW_WIDTH)
            faintest = np.sort(odds, axis=None)[-SMALLEST_PIECE]
            # A piece on print of its own colour is faint, but a board that was taught so must still open.
            if faintest < -PLAIN_ODDS:
                raise CalibrationError(f"teach-fault-no-{piece}")
            own = odds >= min(faintest, 0)
            paints[piece] = LEVELS[paint_of(frame.image[self._layout.windows[spot]][own]).astype(int)]
        for first, second in combinations(paints, 2):
            if np.ptp(paints[first] - paints[second]) < SAME_PAINT:
                raise CalibrationError("teach-fault-alike", a=behind[first], b=behind[second])
        weights = Network("paints", ("weights",))
        self._pieces = list(paints)
        # A cell's first look is its score as background, and each piece weighs the others in its own way.
        own = np.vstack([weights(paint[None])[0] for paint in paints.values()])
        self._weights = np.pad(own, ((1, 0), (1, 0)))
        self._weights[0, 0] = 1
        rows = range(len(self._weights))
        self._rivals = np.array([[other for other in rows if other != row] for row in rows[1:]])

    def judge(self, frame: AlignedFrame) -> dict[str, Judgement]:
        """Every place. One that was plain, and still looks the same, keeps its judgement."""
        detail, judgements = _detail(frame), {}
        for place, (rows, columns) in self._layout.windows.items():
            cells = detail[
                rows.start // CELL : rows.stop // CELL, columns.start // CELL : columns.stop // CELL
            ]
            kept = self._kept.get(place)
            if not (kept and kept[1].plain and cv2.norm(cells, kept[0], cv2.NORM_INF) < CHANGED):
                kept = self._kept[place] = cells.copy(), self._judge(frame, place)
            judgements[place] = kept[1]
        return judgements

    def _judge(self, frame: AlignedFrame, place: str) -> Judgement:
        states, looks, _ = self._run(frame, place)
        _, crooked, lifted, _ = softmax(states[0]).tolist() if place != PATH else (0, 0, 0, 0)
        scores = self._weights @ looks.reshape(looks.shape[1], -1)
        # A piece's lead over the background and the other pieces, in its two best cells.
        leads = scores[1:] - scores[self._rivals].max(axis=1)
        leads.partition(-2)
        odds = (leads[:, -1] + leads[:, -2]) / 2
        return Judgement(crooked, lifted, dict(zip(self._pieces, odds.tolist(), strict=True)))

    def _run(self, frame: AlignedFrame, place: str) -> Sequence[Array]:
        window, planes = self._layout.windows[place], self._planes[place]
        planes_of(frame.image[window], planes[0])
        planes[0, 9] = frame.burnt[window] > 0
        return self._network(planes)


def _detail(frame: AlignedFrame) -> Array:
    """Each cell's brightness against its surroundings', which a passing shadow leaves as it is."""
    cells = cv2.LUT(halve(frame.image, 2), LEVELS)
    return cv2.subtract(cells, cv2.blur(cells, (7, 7)))
