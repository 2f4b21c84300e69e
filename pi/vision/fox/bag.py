"""Explains what lies on one sheet, piece by piece. Whatever stays unexplained makes the bag unsure."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from pi.vision.arrays import Array, disc, pixel
from pi.vision.fox.faces import SHADOW, SIDES, THINNEST
from pi.vision.fox.image import ON_PAPER, SheetImage, deepest, grown
from pi.vision.fox.kinds import Kinds, Patch, Piece
from pi.vision.fox.sheet import MM

MOST_PIECES = 16
MOST_MISSES = 5
# Shares of the slightest piece's thickness and area. Less is a crumb, a pencil line or a piece's own side.
THIN_SHARE = 0.5
SMALL_SHARE = 0.35
ARM_SHARE = 1.5  # Of the thickest piece's thickness: anything thicker is not worth matching.
# A hand covers more than a piece that overhangs, and reaches further in than a card or an arm on the edge.
HAND_AREA = 1100 * MM**2
HAND_REACH = 40 * MM

_RIM = ON_PAPER & grown(~ON_PAPER, 2)
_INWARDS = cv2.distanceTransform(ON_PAPER, cv2.DIST_L2, 3)
CROSSING = 2 * 16 * MM  # Pixels of that rim: a thumb's width.


@dataclass(frozen=True, eq=False)
class SheetContents:
    """`leftover` masks what is unexplained, `covered` says that some of it lies across the sheet's edge,
    and `hand` masks that part if it could be a hand.
    """

    image: SheetImage
    pieces: tuple[Piece, ...]
    doubts: tuple[Piece, ...]
    leftover: Array
    covered: bool
    hand: Array | None

    @property
    def kinds(self) -> tuple[str, ...] | None:
        return None if cv2.countNonZero(self.leftover) else tuple(sorted(piece.kind for piece in self.pieces))


def read_bags(views: Sequence[SheetImage], kinds: Kinds) -> list[SheetContents]:
    """The sheets are searched side by side, a piece from each at a time, which is quicker."""
    searches = going = [_PieceSearch(image, kinds) for image in views]
    while spots := {search: spot for search in going if (spot := search.next_spot())}:
        going = list(spots)
        for search, piece in zip(going, kinds.at(list(spots.values())), strict=True):
            search.note(spots[search], piece)
    return [search.bag() for search in searches]


class _PieceSearch:
    """Takes the thickest unexplained spot first. Each piece found frees its neighbours' edges."""

    def __init__(self, image: SheetImage, kinds: Kinds) -> None:
        self._view, self._kinds = image, kinds
        self._thinnest = max(THINNEST, THIN_SHARE * kinds.thinnest)
        self._taken = np.zeros_like(image.things)
        self._tried = np.zeros_like(image.things)
        self._things = image.things.copy()
        self._dark = image.dark.copy()
        self._pieces: list[Piece] = []
        self._doubts: list[Piece] = []
        self._has_arm = False
        if cv2.countNonZero(crossing := _crossing(image.things)):
            thick = cv2.distanceTransform(crossing, cv2.DIST_L2, 3) > ARM_SHARE * kinds.thickest
            self._has_arm = _INWARDS[thick].max(initial=0) > HAND_REACH

    def next_spot(self) -> Patch | None:
        if self._has_arm or len(self._doubts) >= MOST_MISSES or len(self._pieces) >= MOST_PIECES:
            return None
        free = self._view.level & ~self._tried
        at, radius = deepest(self._things & free)
        if radius < self._thinnest:
            at, radius = deepest((self._things | self._dark) & free)
        return Patch(self._view, at, radius, self._taken) if radius >= THINNEST else None

    def note(self, spot: Patch, piece: Piece) -> None:
        if piece.sure:
            self._take(piece)
        else:
            self._doubts.append(piece)
            cv2.circle(self._tried, pixel(spot.at), round(spot.radius), (255,), cv2.FILLED)

    def bag(self) -> SheetContents:
        leftover = self._leftover()
        crossing = _crossing(self._things) if cv2.countNonZero(leftover) else leftover
        area = cv2.countNonZero(crossing)
        hand = crossing if area > HAND_AREA and cv2.minMaxLoc(_INWARDS, crossing)[1] > HAND_REACH else None
        return SheetContents(self._view, tuple(self._pieces), tuple(self._doubts), leftover, area > 0, hand)

    def _leftover(self) -> Array:
        rest, least = cv2.bitwise_or(self._things, self._dark), SMALL_SHARE * self._kinds.smallest
        if cv2.countNonZero(rest) < least:
            return np.zeros_like(rest)
        thick = cv2.morphologyEx(rest, cv2.MORPH_OPEN, disc(int(self._thinnest)))
        for outline in cv2.findContours(thick, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            if cv2.contourArea(outline) < least:
                cv2.drawContours(thick, [outline], 0, (0,), cv2.FILLED)
        return thick

    def _take(self, piece: Piece) -> None:
        self._pieces.append(piece)
        outline = [piece.outline.round().astype(np.int32)]
        cv2.fillPoly(self._taken, outline, (255,))
        sparse = [cv2.approxPolyDP(outline[0], 1.5, closed=True)]
        for mask, reach in ((self._things, SIDES), (self._dark, SHADOW)):
            cv2.fillPoly(mask, outline, (0,))
            cv2.polylines(mask, sparse, True, (0,), 2 * reach if mask is self._dark else reach)
        self._tried[:] = 0


def _crossing(things: Array) -> Array:
    """Those things that lie across the sheet's edge, and do not merely touch it."""
    on_rim = (things & _RIM) > 0
    if np.count_nonzero(on_rim) < CROSSING:
        return np.zeros_like(things)
    count, labels = cv2.connectedComponents(things)
    crossing = np.bincount(labels[on_rim], minlength=count) >= CROSSING
    return np.asarray((np.uint8(255) * crossing)[np.asarray(labels, int)])
