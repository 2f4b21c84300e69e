"""A fox's face with its eyes shut, as a blindfold, and the eggs that Master Fox is played for."""

import math

from pi.drawing.shapes import INK, WHITE, Colour, Drawing, Outline, Shape, leaf, mirrored, mix, oval, stroke

FURS: tuple[Colour, ...] = ((236, 120, 34), (196, 70, 48), (232, 178, 70), (150, 158, 176))
STRING_HOLES: Outline = ((-66, 2), (66, 2))

# fmt: off
_HALF_FACE: Outline = (
    (0, -12), (4, -13), (8, -17), (12, -25), (16, -31), (24, -34), (38, -33), (52, -28), (65, -21),
    (78, -17), (72, -10), (79, -3), (74, 3), (76, 12), (68, 20), (62, 28), (66, 42), (67, 58), (62, 76),
    (47, 68), (35, 56), (26, 43), (13, 46), (0, 47),
)
_CHEEK: Outline = (
    (4, -13), (8, -17), (12, -25), (16, -31), (24, -34), (38, -33), (52, -28), (65, -21), (78, -17),
    (72, -10), (60, -6), (46, -5), (32, -7), (18, -8),
)
# fmt: on


def mask(fur: Colour) -> Drawing:
    """158 mm wide, with the eyes near y = 0 and a notch for the nose. The first shape is its cutting line."""
    dark, pale = mix(fur, INK, 0.75), mix(fur, WHITE, 0.55)
    lid = [(32 + 13 * math.cos(a), 13 - 8 * math.sin(a)) for a in (math.pi * i / 8 for i in range(9))]
    half = (
        Shape(_CHEEK, WHITE),
        Shape(((66, 46), (67, 58), (62, 76), (47, 68), (40, 61)), dark),
        leaf(pale, (43, 36), (58, 66), 17),
        Shape((*lid, *((x, 13 + (y - 13) * 0.6) for x, y in reversed(lid[1:-1]))), INK),
        *(leaf(INK, (x, y), (x + dx, y - 5.5), 1.6) for x, y, dx in ((33, 6, 0.5), (38, 7, 3), (42, 9, 5))),
        leaf(dark, (20, 27), (42, 26), 4),
        oval(mix((240, 130, 140), WHITE, 0.35), 46, -16, 9, 5.5),
        *(stroke(dark, (17, y), (33, y + dy), 0.6) for y, dy in ((-17, 2), (-20, -1), (-23, -4))),
    )
    return (
        mirrored(fur, *_HALF_FACE),
        leaf(pale, (0, 44), (0, 4), 11),
        *half,
        *(Shape(tuple((-x, y) for x, y in shape.outline), shape.colour) for shape in half),
        oval(INK, 0, -6, 8, 5.5),
        oval(WHITE, -2.5, -4, 2, 1.1),
    )


def egg(colour: Colour) -> Drawing:
    """22 by 30 mm. The first shape is its cutting line."""
    angles = [math.tau * i / 28 for i in range(28)]
    shell = tuple((11 * math.cos(a) * (1 - 0.16 * math.sin(a)), 15 * math.sin(a)) for a in angles)
    return Shape(shell, colour), leaf(mix(colour, WHITE, 0.7), (-7, 3), (-2.5, 11.5), 2.6)
