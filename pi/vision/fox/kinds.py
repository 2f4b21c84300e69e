"""The family's own pieces, and which of them lies at a point."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from pi.vision.arrays import Array, disc, pixel
from pi.vision.fox.faces import Face
from pi.vision.fox.image import OFF_HUE, SheetImage, around, deepest
from pi.vision.fox.shapes import Fits, Shapes
from pi.vision.fox.sheet import MM
from pi.vision.reading import CalibrationError

# All of these are in mm of misfit.
FAIR_MISFIT, WORST_MISFIT = 0.7, 1.05
LEAST_LEAD = 0.12  # Over the next best kind,
LEAD_SHARE = 0.25  # and this share of the misfit besides,
POOR_LEAD = 1.5  # and this many times the misfit that is worse than fair.
WRONG_PAINT = 0.6  # What is added for a quite different colour.
# Of an outline's inside. A thin piece's own side follows its outline closely, but does not fill it.
LEAST_FILLED = 0.9

# Paints are compared as logarithms, where a change in the light's strength is a shift that counts for less.
SAME_PAINT, OTHER_PAINT = 0.15, 0.45
BRIGHTNESS_WEIGHT = 0.5
BLACK_LEVEL = 25
FADED = 0.35  # Of the angle between a kind's colour and the paper's.
RECENTRE = round(3 * MM)


@dataclass(frozen=True, eq=False)
class Piece:
    """The kind that fits best somewhere. `lead` is how much worse the `rival` fits, in mm like `misfit`.

    It is `faded` if it has the paper's hue, and the kind has not: a patch of light or shade, of any outline.
    """

    kind: str
    misfit: float
    rival: str | None
    lead: float
    outline: Array
    filled: float
    faded: bool

    @property
    def sure(self) -> bool:
        fits = self.misfit < WORST_MISFIT and self.filled > LEAST_FILLED and not self.faded
        poorness = max(self.misfit - FAIR_MISFIT, 0)
        return fits and self.lead > LEAST_LEAD + LEAD_SHARE * self.misfit + POOR_LEAD * poorness


@dataclass(frozen=True, eq=False)
class Patch:
    """A circle on something in a view, and a mask of the pieces already `taken` there."""

    image: SheetImage
    at: Array
    radius: float
    taken: Array


@dataclass(frozen=True, eq=False)
class _Patch:
    """A mask of one paint around a `seed`, in a window of the view that starts at `corner`."""

    image: SheetImage
    paint: Array
    mask: Array
    seed: Array
    corner: Array


class Kinds:
    """Refuses two kinds of which one does not lead the other by `unlike`."""

    def __init__(self, faces: Mapping[str, Face], unlike: float = LEAST_LEAD) -> None:
        self._names = list(faces)
        self.paints = np.array([face.paint for face in faces.values()])
        self._tops = Shapes([face.top for face in faces.values()])
        self._wholes = Shapes([face.whole for face in faces.values()])
        self.thinnest, self.thickest = self._wholes.thinnest, self._wholes.thickest
        self.smallest = min(cv2.countNonZero(face.whole) for face in faces.values())
        for face in faces.values():
            self._check_unlike(face, faces, unlike)

    def at(self, spots: Sequence[Patch]) -> list[Piece]:
        """The piece at each spot."""
        pieces = self._best(self._tops, [self._patch(spot, whole=False) for spot in spots])
        if doubtful := [i for i, piece in enumerate(pieces) if not piece.sure]:
            again = self._best(self._wholes, [self._patch(spots[i], whole=True) for i in doubtful])
            for i, piece in zip(doubtful, again, strict=True):
                if piece.sure or piece.misfit < pieces[i].misfit:
                    pieces[i] = piece
        return pieces

    def _patch(self, spot: Patch, whole: bool) -> _Patch:
        paint, spread = spot.image.paint_at(spot.at, spot.radius)
        window, corner = around(spot.at, (self._wholes if whole else self._tops).reach)
        mask = spot.image.painted(window, paint, spread, whole) & ~spot.taken[window]
        return _Patch(spot.image, paint, mask, spot.at - corner, corner)

    def _best(self, shapes: Shapes, patches: Sequence[_Patch]) -> list[Piece]:
        fits = shapes.fits([(patch.mask, _anchor(patch, shapes.thickest)) for patch in patches])
        return [self._judged(patch, own) for patch, own in zip(patches, fits, strict=True)]

    def _judged(self, patch: _Patch, fits: Fits) -> Piece:
        image, paint, mask, corner = patch.image, patch.paint, patch.mask, patch.corner
        costs = fits.misfits + self._paint_penalties(paint)[fits.shapes]
        best = costs.argmin()
        shape, misfit = fits.shapes[best], float(costs[best])
        costs[fits.shapes == shape] = np.inf
        lead = float(costs.min()) - misfit
        rival = self._names[fits.shapes[costs.argmin()]] if lead < np.inf else None
        outline = fits.outlines[best].view(np.float32).reshape(-1, 2)
        inside = cv2.fillPoly(np.zeros_like(mask), [outline.round().astype(np.int32)], (255,))
        (left, top), (height, width) = corner, mask.shape
        window = np.s_[top : top + height, left : left + width]
        filled = cv2.mean(cv2.subtract(mask, image.bare[window]), cv2.erode(inside, disc(1)))[0] / 255
        faded = image.paper.off_hue(paint) < FADED * image.paper.off_hue(self.paints[shape]) - OFF_HUE / 4
        return Piece(self._names[shape], misfit, rival, lead, outline + corner, filled, faded)

    def _paint_penalties(self, paint: Array) -> Array:
        ratios = np.log((self.paints + BLACK_LEVEL) / (paint + BLACK_LEVEL))
        ratios -= (1 - BRIGHTNESS_WEIGHT) / 3 * ratios.sum(axis=1, keepdims=True)
        apart = np.sqrt((ratios * ratios).sum(axis=1))
        penalties = np.interp(apart, (SAME_PAINT, OTHER_PAINT), (0, WRONG_PAINT))
        # A colour that no piece had says more about the light than about the piece.
        return np.asarray(penalties - penalties.min())

    def _check_unlike(self, face: Face, faces: Mapping[str, Face], unlike: float) -> None:
        seed = deepest(np.pad(face.top, 1))[0] - 1
        window, corner = around(seed, self._tops.reach)
        [piece] = self._best(
            self._tops, [_Patch(face.image, face.paint, face.top[window], seed - corner, corner)]
        )
        if piece.rival and piece.lead < unlike:
            raise CalibrationError(
                "fox-calibration-alike", [faces[piece.kind].centre, faces[piece.rival].centre]
            )


def _anchor(patch: _Patch, thickest: float) -> Array:
    """The deepest point of the mask near its seed."""
    window, start = around(patch.seed, RECENTRE + round(thickest))
    depth = cv2.distanceTransform(patch.mask[window], cv2.DIST_L2, 5)
    near = cv2.circle(
        np.zeros(depth.shape, np.uint8), pixel(patch.seed - start), RECENTRE, (255,), cv2.FILLED
    )
    return np.asarray(start + cv2.minMaxLoc(depth, near)[3])
