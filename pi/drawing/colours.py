"""The palette, and colours picked at random."""

import colorsys
import random

from pi.drawing.shapes import Colour

RED: Colour = (206, 58, 48)
ORANGE: Colour = (236, 136, 44)
GOLD: Colour = (244, 202, 66)
LEAF: Colour = (112, 178, 72)
PINE: Colour = (36, 96, 60)
WOOD: Colour = (176, 128, 78)
BARK: Colour = (104, 72, 46)
TIN: Colour = (150, 176, 186)

PAINTS: dict[str, Colour] = {
    "blue": (44, 108, 206),
    "orange": (236, 120, 34),
    "yellow": (242, 204, 48),
    "pink": (236, 108, 170),
}


def any_colour(rng: random.Random, saturation: float = 1, darkest: float = 0.15) -> Colour:
    return from_hsv(rng.random(), rng.uniform(0, saturation), rng.uniform(darkest, 1))


def near(colour: Colour, rng: random.Random, hue: float = 0.02, tone: float = 0.15) -> Colour:
    """Another printer's idea of a colour."""
    h, s, v = colorsys.rgb_to_hsv(*(c / 255 for c in colour))
    s, v = (each * rng.uniform(1 - tone, 1 + tone) for each in (s, v))
    return from_hsv(h + rng.uniform(-hue, hue), s, v)


def from_hsv(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = (
        round(255 * c) for c in colorsys.hsv_to_rgb(hue % 1, min(saturation, 1), min(value, 1))
    )
    return red, green, blue
