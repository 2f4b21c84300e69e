"""The game's loose parts. The first shape of each is its cutting line, anticlockwise; y = 0 is its foot."""

import random

from pi.drawing.colours import BARK, GOLD, LEAF, PAINTS, PINE, RED, TIN, WOOD
from pi.drawing.shapes import (
    INK,
    WHITE,
    Colour,
    Drawing,
    Shape,
    leaf,
    mirrored,
    mix,
    oval,
    placed,
    rect,
    scallop,
    stroke,
)
from pi.games.heist.art import motifs

MARKER_PAINTS: dict[str, Colour] = {**PAINTS, "grey": (140, 140, 146)}
STAND_GREEN: Colour = (40, 124, 62)
STAND_YELLOW: Colour = (232, 192, 46)
CARD: Colour = (190, 172, 136)
FUR: Colour = (146, 146, 156)

HOLE_RADIUS_MM = 15.0
RACCOON_MM = (23.0, 28.0, 11.0)  # Width, height, thickness.
BENCH_MM = (56.0, 34.0)
PATH_MM = (84.0, 150.0)


def raccoon(paint: Colour) -> Drawing:
    """A raccoon sitting up, with its mask and striped chest printed on."""
    body = ((10.5, 0), (11.5, 4), (10, 10), (7, 14), (10.5, 17), (9, 22), (9.5, 27), (7, 28), (4, 25))
    dark = mix(paint, INK, 0.7)
    return (
        mirrored(paint, *body),
        *(leaf(dark, (side * 0.5, 20.5), (side * 9, 18), 4.2) for side in (-1, 1)),
        *(oval(WHITE, side * 4, 19.6, 1) for side in (-1, 1)),
        oval(dark, 0, 16.3, 1.3, 1),
        oval(mix(paint, WHITE, 0.25), 0, 7, 5, 5.5),
    )


def face(fur: Colour) -> Drawing:
    """A raccoon's head, 21 mm wide and centred on the origin."""
    dark, pale = mix(fur, INK, 0.8), mix(fur, WHITE, 0.8)
    half = (
        leaf(dark, (3.4, 2), (8.2, 9.6), 6),
        leaf(pale, (4.6, 4), (7.5, 8.4), 2.6),
    )
    cheeks = (
        leaf(pale, (0.3, 2.2), (9.6, -0.6), 4.8),
        leaf(dark, (0.2, 1), (10, -2), 5.2),
        oval(WHITE, 4.2, 0.1, 1.55),
        oval(INK, 4, 0, 1),
        oval(WHITE, 4.3, 0.4, 0.35),
    )
    head = ((0, -7), (3.5, -6.4), (7, -4.8), (10.6, -2), (8.9, 1.6), (6.8, 4.4), (3.6, 6.1), (0, 6.6))
    return (
        *_both_sides(half),
        *placed((mirrored(dark, *head),), 0, 0, 1.04),
        mirrored(fur, *head),
        *_both_sides(cheeks),
        oval(pale, 0, -3.7, 3.6, 2.8),
        oval(dark, 0, -4.7, 1.5, 0.9),
        oval(pale, 0, -4.2, 1.8, 0.8),
        oval(INK, 0, -2.6, 1.4, 1),
    )


def bandit(fur: Colour) -> Drawing:
    """A whole raccoon with its ringed tail up, within the width and height of a piece."""
    dark, pale = mix(fur, INK, 0.6), mix(fur, WHITE, 0.45)
    tail = ((5, 3, 2), (6.9, 3.8, 2.3), (8.2, 5.5, 2.4), (8.7, 7.6, 2.3), (8.8, 9.6, 2), (8.6, 11.2, 1.4))
    return (
        *(oval(dark, x, y, radius + 0.35) for x, y, radius in tail),
        *(oval((pale, dark)[i % 2], *ring) for i, ring in enumerate(tail)),
        oval(dark, 0, 7.4, 6.8, 6.7),
        oval(fur, 0, 7.4, 6.4, 6.3),
        oval(pale, 0, 6.4, 3.8, 4.4),
        *_both_sides((oval(dark, 3.6, 1.7, 2.4, 1.2), leaf(dark, (6, 10), (1.4, 7), 2.4))),
        *placed(face(fur), 0, 17.8, 0.96),
    )


def card_raccoon(paint: Colour) -> Drawing:
    """The printed game's piece is a closed block, since a flat card would show a camera only its edge."""
    width, height, _ = RACCOON_MM
    return rect(paint, 0, height / 2, width, height), *bandit(paint)


def _both_sides(right: Drawing) -> Drawing:
    return *right, *(Shape(tuple((-x, y) for x, y in shape.outline), shape.colour) for shape in right)


def standee(motif: Drawing, rng: random.Random) -> Drawing:
    """A bush with a picture on it, and sometimes a peep-hole."""
    width, height = rng.uniform(58, 72), rng.uniform(52, 64)
    green = mix(PINE, rng.choice((LEAF, BARK, (30, 110, 100))), rng.uniform(0, 0.45))
    lobes = rng.randint(7, 11)
    crown = scallop(green, 0, height * 0.42, width / 2, height * 0.58, lobes, 0.16)
    inner = scallop(mix(green, LEAF, 0.22), 0, height * 0.46, width * 0.42, height * 0.44, lobes, 0.16)
    peep_holes = [oval(None, rng.choice((-1, 1)) * width * 0.36, height * 0.36, 3.5)]
    return (
        Shape(tuple((x, max(y, 0)) for x, y in crown.outline), green),
        inner,
        *placed(motif, 0, height * 0.48, height / 62),
        *(peep_holes if rng.random() < 0.35 else ()),
    )


def stand(colour: Colour) -> Drawing:
    """The round foot of a standee, from above."""
    return (
        oval(colour, 0, 0, HOLE_RADIUS_MM - 0.4),
        rect(mix(colour, INK, 0.2), 0, 0, 24, 7, 1),
    )


def disc(colour: Colour) -> Drawing:
    """A score marker or a token, from above."""
    return (
        oval(colour, 0, 0, 9.5),
        oval(mix(colour, INK, 0.3), 0, -2, 3.6, 3),
        *(oval(mix(colour, INK, 0.3), x, y, 1.4) for x, y in ((-4.5, 2), (-1.6, 4), (1.6, 4), (4.5, 2))),
    )


def path(rng: random.Random) -> Drawing:
    """The loose strip of cobbles between board and house, from above."""
    width, length = PATH_MM
    shapes = [rect((128, 126, 122), 0, 0, width, length, 3)]
    for row in range(10):
        count = 4 + row % 2
        for i in range(count):
            grey = mix((150, 148, 146), (196, 192, 184), rng.random())
            x, y = (width - 3) * ((i + 0.5) / count - 0.5), (length - 3) * (row - 4.5) / 10
            shapes.append(rect(grey, x, y, width / count - rng.uniform(2, 4), rng.uniform(11, 13), 4))
    return tuple(shapes)


# From above.
BENCH: Drawing = (
    rect(WOOD, 0, 0, *BENCH_MM, 2),
    *(rect(BARK, 0, y, BENCH_MM[0], 0.8) for y in (-5.5, 5.5)),
)
TRASH_CAN: Drawing = (
    mirrored(mix(TIN, INK, 0.35), (14, 0), (17, 34), (19, 34), (19, 38), (5, 42), (5, 46)),
    *(stroke(TIN, (x, 4), (x * 1.2, 30), 2) for x in (-9, -3, 3, 9)),
    rect(TIN, 0, 36, 38, 3.5),
)
HOUSE: Drawing = (
    mirrored((240, 222, 184), (115, 0), (115, 130), (0, 200)),
    rect((176, 166, 156), 0, 7, 230, 14),
    *(stroke(RED, (0, 194), (side * 115, 125), 14) for side in (-1, 1)),
    rect(WHITE, 0, 84, 92, 68, 3),
    *(rect(mix(GOLD, WHITE, 0.3), x, y, 39, 27) for x in (-21.5, 21.5) for y in (68.5, 99.5)),
    *(rect((70, 132, 124), side * 60, 84, 24, 68, 2) for side in (-1, 1)),
    rect(BARK, 0, 42, 100, 14, 2),
    *(
        s
        for x in range(-40, 41, 16)
        for s in placed(motifs.flower(RED if x % 32 == 8 else WHITE), x, 50, 0.36)
    ),
    *(scallop(PINE, side * 86, 21, 27, 21, 9, 0.2) for side in (-1, 1)),
)
