"""The hiding spots: each is two faces glued back to back, whose feet bend apart to make a round stand."""

import math
from collections.abc import Iterator
from functools import partial

from pi.drawing.colours import LEAF
from pi.drawing.shapes import Colour, Drawing, Outline, Shape
from pi.games.heist.art import figures
from pi.games.heist.art.garden import Garden
from pi.print.booklet import Page
from pi.print.pen import Pen, bounds, caption, rectangle

_PER_SHEET = 3
_PITCH_MM = 75.0
_FOLD_Y_MM = 81.5
_FOOT_LINE_MM = 65.5  # From the middle fold.
_BLEED_MM = 1.2
_STEPS = (
    "Cut off the bases. Fold the sheet on the dashed line, and bend both dotted lines the other way.",
    "Glue the halves back to back between the dotted lines. Leave the feet free.",
    "Cut round each bush and its foot through both layers. Punch out any white peep-hole.",
    "Back the bases with cereal-box card. Spread each pair of feet and glue it on a base.",
)


def pages(garden: Garden) -> Iterator[Page]:
    standees = [(art, garden.stand_colour(spot)) for spot, art in garden.standees().items()]
    for first in range(0, len(standees), _PER_SHEET):
        some = standees[first : first + _PER_SHEET]
        yield Page(f"Hiding spots {first + 1} to {first + len(some)}", partial(_sheet, standees=some), _STEPS)


def _sheet(pen: Pen, standees: list[tuple[Drawing, Colour]]) -> None:
    width = len(standees) * _PITCH_MM
    for i, (art, colour) in enumerate(standees):
        for side in (-1, 1):
            with pen.at((i + 0.5) * _PITCH_MM, _FOLD_Y_MM + side * _FOOT_LINE_MM, flip=side > 0):
                _face(pen, art, colour, cut=side < 0)
        base = figures.stand(colour)[0]
        with pen.at(width + 18, 125 - 40 * i):
            pen.fill(base.outline, colour, _BLEED_MM)
            pen.cut(base.outline)
            caption(pen, 0, -19.5, "base")
    pen.fold((0, _FOLD_Y_MM), (width, _FOLD_Y_MM))
    for side in (-1, 1):
        y = _FOLD_Y_MM + side * _FOOT_LINE_MM
        pen.fold((0, y), (width, y), valley=True)
    pen.line((width + 0.5, 0), (width + 0.5, 2 * _FOLD_Y_MM))


def _face(pen: Pen, art: Drawing, colour: Colour, cut: bool) -> None:
    """Only one face has a cutting line, since the other never lies exactly under it."""
    bush, stand = art[0], figures.stand(colour)
    pen.fill(stand[0].outline, colour, _BLEED_MM)
    pen.draw(stand)
    with pen.within(rectangle(-_PITCH_MM / 2, 0, _PITCH_MM, _FOOT_LINE_MM)):
        # The cutting line needs a lighter green beside it, to show.
        pen.fill(bush.outline, LEAF if cut else bush.colour or LEAF, _BLEED_MM)
        pen.draw(shape for shape in art if cut or shape.colour)
    if cut:
        pen.cut(_with_foot(bush, bounds(stand[0].outline)[2]))


def _with_foot(bush: Shape, radius: float) -> Outline:
    """The bush's outline, which runs anticlockwise from its top, with half a disc below its flat base."""
    base = [i for i, (_, y) in enumerate(bush.outline) if y == 0]
    angles = (math.pi * (1 + step / 16) for step in range(17))
    foot = ((radius * math.cos(angle), radius * math.sin(angle)) for angle in angles)
    return *bush.outline[: base[0] + 1], *foot, *bush.outline[base[-1] :]
