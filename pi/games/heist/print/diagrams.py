"""Small pictures of finished parts. Each is 36 mm wide and stands on the origin, with its caption below."""

from pi.drawing.colours import BARK, LEAF, PINE, RED, WOOD
from pi.drawing.shapes import INK, WHITE, mix, oval, placed, polygon, rect
from pi.games.heist.art.garden import Garden
from pi.print.pen import PAPER, Pen


def hiding_spot(pen: Pen, garden: Garden) -> None:
    colour = garden.stand_colour("A2")
    pen.draw((oval(mix(colour, INK, 0.3), 0, 2.2, 7.3, 2.6), oval(colour, 0, 3, 7.3, 2.6)))
    pen.draw(placed([shape for shape in garden.standees()["A2"] if shape.colour], 0, 3, 0.48))
    pen.paragraph(
        -17,
        -2,
        36,
        "A hiding spot, and below, the same from the side: two faces, with their feet spread on a base.",
        7,
    )
    with pen.at(0, -52):
        pen.draw((rect(LEAF, -13, 0, 9, 1), rect(LEAF, 13, 0, 9, 1), rect(mix(WOOD, BARK, 0.3), 0, 0, 15, 1)))
        pen.line((-0.5, 3), (-0.5, 26), (0.5, 26), (0.5, 3), colour=PINE, width=0.7)
        for side in (-1, 1):
            pen.line((side * 0.5, 3), (side * 0.5, 1.1), (side * 7.2, 1.1), colour=colour, width=0.7)


def house(pen: Pen) -> None:
    """From the gardener's seat, with the shutter dropped open."""
    pale, floor = mix(WOOD, WHITE, 0.85), mix(WOOD, WHITE, 0.6)
    sides = (
        polygon(mix(pale, INK, 0.12), (s * 14, 9), (s * 18, 0), (s * 18, 19), (s * 14, 25)) for s in (-1, 1)
    )
    parts = (
        polygon(pale, (-14, 9), (14, 9), (14, 25), (0, 34), (-14, 25)),
        polygon(floor, (-18, 0), (18, 0), (14, 9), (-14, 9)),
        *sides,
        rect(floor, 0, 19.7, 15, 13),
        rect(PAPER, 0, 19.3, 10, 7),
        polygon(WOOD, (-6, 15), (6, 15), (7.5, 6.5), (-7.5, 6.5)),
    )
    for part in parts:
        pen.draw([part])
        pen.line(*part.outline, part.outline[0], width=0.15)
    pen.draw([rect(RED, 0, 24.7, 4, 1.7)])
    pen.paragraph(
        -17,
        -2,
        35,
        "The house from the gardener's seat, with its shutter dropped open. The switch, in red, is optional.",
        7,
    )
