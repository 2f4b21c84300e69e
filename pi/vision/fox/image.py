"""One sheet from above, evenly lit, with what is not paper marked."""

import math

import cv2
import numpy as np

from pi.vision.arrays import Array, Picture, disc, pixel, quantile
from pi.vision.fox.balance import Balance
from pi.vision.fox.light import cells_of, on_canvas, paper_in, veil_on
from pi.vision.fox.shadows import lifted
from pi.vision.fox.sheet import HEIGHT, MARGIN, MM, PAPER, WIDTH, Sheet

# Shares of the paper's brightness.
OFF_HUE = 0.1
BRIGHTER = 1.16
DARKER = 0.82
# If no piece is a mere shade of the paper, everything between these is taken for sunlight and shadow.
DEEPEST_SHADOW, BRIGHTEST_SUN = 0.3, 1.75
PAINT_LEEWAY = 0.7
LEAST_OWN = 0.1  # Of a pixel's light, that is no reflection. A hand that blocks one must not turn black.
# Grey levels.
FAINTEST_TINT = 11.0
EDGE_STEP = 14.0

# How far a pixel's colour may be from that of a piece's top.
TOP_TOLERANCE = 0.075  # Of its brightness: this leaves out the piece's sides, which are lit differently.
WHOLE_TOLERANCE = 0.45  # Of its contrast with the paper: this takes in grain and printed detail.
SPECK = 20 * MM**2  # A smaller hole is an eye or a knot, and a smaller island is noise.

ON_PAPER = np.pad(np.full((HEIGHT - 4, WIDTH - 4), 255, np.uint8), MARGIN + 2)
_SUM = np.ones((3, 3))  # OpenCV is quick only with three rows.
# How shades, the tint at its limit and steps in grey levels are scaled to fit bytes.
_SHADE_UNIT, _TINT_UNIT, _STEP_UNIT = 128, 32, 4
_ZEROS = np.array([[0.0], [128], [128]])


class Paper:
    """An empty sheet's colour, and how the light fell on it when it was taught."""

    def __init__(self, sheet: Sheet, bare: Picture) -> None:
        cells = cells_of(_canvas(sheet, bare, np.eye(3)))
        self.colour: Array = np.maximum(np.median(cells.reshape(-1, 3), axis=0), 1).astype(np.float32)
        self._room = _glance(bare)
        self._brightness = float(np.linalg.norm(self.colour))
        self._axis = self.colour / self._brightness
        # Rows for a colour's shade of the paper, and for two tints that no shade of it has.
        self._axes = np.vstack([self._axis / self._brightness, np.linalg.svd(self._axis[None])[2][1:]])
        self.tint_limit = max(FAINTEST_TINT, OFF_HUE * self._brightness)
        self.darker, self.brighter = DARKER, BRIGHTER

    def expect(self, paints: Array) -> None:
        """Heed only those changes of brightness that one of these colours could cause."""
        shades, *tints = self._axes @ paints.T
        greys = shades[np.hypot(*tints) < 1.6 * self.tint_limit]
        self.darker = DARKER if (greys < 1).any() else DEEPEST_SHADOW
        self.brighter = float(
            np.clip(PAINT_LEEWAY * greys[greys >= 1].min(initial=9), BRIGHTER, BRIGHTEST_SUN)
        )

    def evened(self, picture: Picture, sheet: Sheet, matrix: Array) -> Array:
        """The sheet's canvas as it would be if all of its paper had the taught colour."""
        canvas = _canvas(sheet, picture, matrix)
        paper = paper_in(cells_of(canvas), self.colour)
        veil = veil_on(paper, self.colour * float(quantile(_glance(picture) / self._room)))
        if veil is not None:
            paper = np.sqrt(paper**2 - veil)
            squares = cv2.multiply(canvas, canvas, dtype=cv2.CV_32F)
            canvas = cv2.convertScaleAbs(cv2.sqrt(cv2.max(squares - on_canvas(veil), LEAST_OWN * squares)))
        # Canvases stay in bytes: in floats, making room for them takes longer than the arithmetic.
        gains = self.colour / paper
        unit = float(gains.max()) / 255
        return cv2.multiply(canvas, on_canvas(cv2.convertScaleAbs(gains, alpha=1 / unit)), scale=unit)

    def off_hue(self, paint: Array) -> float:
        """The angle between this colour and the paper's, which no shadow changes."""
        return math.acos(min(float(paint @ self._axis) / (math.hypot(*paint.tolist()) + 1e-6), 1))

    def marks(self, canvas: Array, tint_limit: float) -> tuple[Array, Array]:
        """Masks of what is tinted or brighter than the paper, and of what is darker."""
        units = np.array([[_SHADE_UNIT], [_TINT_UNIT / tint_limit], [_TINT_UNIT / tint_limit]])
        shade, *tints = cv2.split(cv2.transform(canvas, np.hstack([self._axes * units, _ZEROS])))
        sizes = (cv2.absdiff(tint, _ZEROS[1]) for tint in tints)
        first, second = (cv2.multiply(size, size, scale=128 / _TINT_UNIT**2) for size in sizes)
        tinted = above(cv2.add(first, second), 128)
        return tinted | above(shade, _SHADE_UNIT * self.brighter), ~above(shade, _SHADE_UNIT * self.darker)


class SheetImage:
    """`things` marks what cannot be paper or shadow, and `dark` what is either a shadow or a dark piece.

    The rest of the paper is `bare`.
    """

    def __init__(self, sheet: Sheet, paper: Paper, picture: Picture, balance: Balance) -> None:
        self.sheet, self.paper = sheet, paper
        self.colours = paper.evened(picture, sheet, balance.matrix)
        smooth = cv2.blur(self.colours, (3, 3))
        steps = _squared_lengths(cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, disc(1)), _STEP_UNIT)
        noise = _STEP_UNIT * math.sqrt(quantile(steps[PAPER][::7, ::7].ravel()))
        # If the balance is mistaken, it must not hide a piece.
        things, dark = paper.marks(smooth, balance.kept * paper.tint_limit + noise / 3)
        self.things: Array = things & ON_PAPER
        self.dark: Array = dark & ON_PAPER & ~things
        self.bare: Array = ON_PAPER & ~(things | dark)
        self.level: Array = ~above(steps, (2 * (EDGE_STEP + noise) / _STEP_UNIT) ** 2)

    def paint_at(self, at: Array, radius: float) -> tuple[Array, float]:
        """The colour around a point, and how many grey levels it strays there."""
        (x, y), reach = pixel(at), min(max(round(radius * 0.6), 1), MARGIN)
        patch = self.colours[y - reach : y + reach + 1, x - reach : x + reach + 1].reshape(-1, 3)
        paint = quantile(patch).astype(np.float32)
        return paint, math.sqrt(quantile(((patch - paint) ** 2).sum(axis=1)))

    def painted(self, window: tuple[slice, slice], paint: Array, spread: float, whole: bool) -> Array:
        """255 where the window has this colour: on the tops of pieces only, or on the `whole` of them."""
        tolerance = WHOLE_TOLERANCE * math.dist(paint, self.paper.colour)
        if not whole:
            tolerance = min(tolerance, TOP_TOLERANCE * math.hypot(*paint) + 2 * spread)
        apart = cv2.absdiff(self.colours[window], np.array([*paint, 0], float))
        mask = ~above(_squared_lengths(apart, max(tolerance, 1) / 12), 12**2)
        outlines = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
        for outline in outlines:
            # Holes run one way round and islands the other.
            if abs(area := cv2.contourArea(outline, oriented=True)) < SPECK:
                cv2.drawContours(mask, [outline], 0, (255 if area > 0 else 0,), cv2.FILLED)
        return np.asarray(mask)


def above(image: Array, level: float) -> Array:
    return cv2.threshold(image, level, 255, cv2.THRESH_BINARY)[1]


def _squared_lengths(colours: Array, unit: float) -> Array:
    """In bytes, so up to 16 units."""
    return cv2.extractChannel(cv2.transform(cv2.multiply(colours, colours, scale=unit**-2), _SUM), 0)


def grown(mask: Array, reach: int) -> Array:
    return cv2.dilate(mask, disc(reach))


def deepest(mask: Array) -> tuple[Array, float]:
    """The centre and radius of the largest circle inside a mask."""
    x, y, width, height = cv2.boundingRect(mask)
    if not width:
        return np.zeros(2), 0.0
    depth = cv2.distanceTransform(mask[y - 1 : y + height + 1, x - 1 : x + width + 1], cv2.DIST_L2, 5)
    _, radius, _, at = cv2.minMaxLoc(depth)
    return np.array([at[0] + x - 1, at[1] + y - 1], float), radius


def around(at: Array, reach: int) -> tuple[tuple[slice, slice], Array]:
    """A window on the canvas, and its top left corner."""
    x, y = pixel(at)
    left, top = max(x - reach, 0), max(y - reach, 0)
    return np.s_[top : y + reach + 1, left : x + reach + 1], np.array([left, top])


def _canvas(sheet: Sheet, picture: Picture, matrix: Array) -> Array:
    canvas = cv2.transform(cv2.GaussianBlur(sheet.from_above(picture), (3, 3), 0.6), matrix)
    return lifted(canvas, sheet, picture)


def _glance(picture: Picture) -> Array:
    """The brightness of a few pixels, which tell how the exposure has changed."""
    return np.asarray(picture[::40, ::40].sum(axis=2).ravel() + 1.0)
