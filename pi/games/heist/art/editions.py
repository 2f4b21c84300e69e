"""Editions of the game that share nothing with the project's own garden but its rules.

Nobody here has seen the bought board, so the reader is fitted to these and tested on them.
"""

import cmath
import colorsys
import math
import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from pi.drawing.colours import BARK, LEAF, PAINTS, PINE, RED, WOOD, any_colour, from_hsv, near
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
from pi.games.heist.art import figures, motifs
from pi.games.heist.art.figures import MARKER_PAINTS, PATH_MM, STAND_GREEN, STAND_YELLOW
from pi.games.heist.art.garden import TRACK_SPACES, Garden

_PALE_CARD: Colour = (222, 204, 170)


def blob(colour: Colour, rng: random.Random, x: float, y: float, rx: float, ry: float) -> Shape:
    """An oval whose edge wanders."""
    waves = [(n, rng.uniform(0, 0.3 / n**0.7), rng.uniform(0, math.tau)) for n in (2, 3, rng.randint(4, 8))]
    angles = [math.tau * i / 28 for i in range(28)]
    rim = (cmath.rect(1 + sum(size * math.sin(n * a + at) for n, size, at in waves), a) for a in angles)
    return Shape(tuple((x + rx * z.real, y + ry * z.imag) for z in rim), colour)


def doodle(rng: random.Random, colour: Colour) -> Drawing:
    """A picture of nothing in particular, about 40 mm across."""
    shapes = [blob(colour, rng, 0, 0, rng.uniform(10, 20), rng.uniform(10, 20))]
    for _ in range(rng.randint(0, 6)):
        ink = rng.choice((near(colour, rng, 0.05, 0.4), any_colour(rng), INK, WHITE, LEAF))
        x, y, width, height = (*(rng.uniform(-11, 11) for _ in "xy"), *(rng.uniform(2, 12) for _ in "xy"))
        tip = (x + width, y + height)
        shapes.append(
            rng.choice(
                (oval(ink, x, y, width / 2), rect(ink, x, y, width, height), leaf(ink, (x, y), tip, 5))
            )
        )
    return tuple(shapes)


@dataclass(frozen=True)
class Edition(Garden):
    """`Edition.grow(seed)` has flat or busy art of any colour, and its own holes, stands and pieces."""

    def _rng(self, part: str) -> random.Random:
        return random.Random(f"edition {self.seed} {part}")

    @cached_property
    def _ground(self) -> Colour:
        rng = self._rng("ground")
        lawn = from_hsv(rng.uniform(0.2, 0.42), rng.uniform(0.4, 0.75), rng.uniform(0.4, 0.8))
        return lawn if rng.random() < 0.45 else any_colour(rng, 0.7, 0.25)

    @cached_property
    def _hole(self) -> tuple[float, float, float]:
        """Its width, its depth and the radius of its corners."""
        rng = self._rng("hole")
        across, deep = rng.uniform(21, 33), rng.uniform(7, 15)
        slot = (rng.uniform(26, 44), deep, rng.choice((1, deep / 2, deep / 2)))
        return rng.choice((*[(across, across, across / 2)] * 5, *[slot] * 4, (across, across, 2)))

    @cached_property
    def grain(self) -> float:
        return self._rng("grain").choice((0, 0, 0.02, 0.05, 0.08, 0.12))

    def stand_colour(self, spot: str) -> Colour:
        return near(STAND_YELLOW if spot in self.yellow else STAND_GREEN, self._rng("stands"), 0.015)

    def paints(self) -> dict[str, Colour]:
        rng = self._rng("paints")
        turn = rng.random() if rng.random() < 0.12 else 0
        fading = rng.choice((0, 0, 0, 0.1, 0.2, 0.35))
        turned = {name: _turned(paint, turn) for name, paint in MARKER_PAINTS.items()}
        if rng.random() < 0.12:
            turned["pink"] = _turned((226, 66, 90), turn)
        return {name: mix(near(paint, rng, 0.014), _PALE_CARD, fading) for name, paint in turned.items()}

    def piece(self, paint: Colour) -> tuple[Drawing, float]:
        rng = self._rng("piece")
        scale, kind = rng.uniform(0.8, 1.2), rng.random()
        if kind < 0.12:  # Flat counters, which are as thick as they are wide because they lie down.
            side = rng.uniform(18, 32)
            return (rect(paint, 0, 1, side, 2),), side
        if kind < 0.2:
            return placed(figures.card_raccoon(paint), 0, 0, scale), rng.uniform(9, 16)
        if kind < 0.28:
            pawn = ((10, 0), (9, 4), (4, 14), (6.5, 18), (6.5, 23), (3, 27))
            return placed((mirrored(paint, *pawn),), 0, 0, scale), rng.uniform(10, 18)
        body, *face = figures.raccoon(paint)
        mask = (rect(INK, 0, 19, 16, 4.6, 2), *(oval(WHITE, side * 4, 19, 1.5) for side in (-1, 1)))
        return placed((body, *rng.choice((face, mask, mask, ()))), 0, 0, scale), rng.uniform(8, 14)

    def stand(self, spot: str) -> Drawing:
        width, depth, radius = self._hole
        return (_rounded(self.stand_colour(spot), 0, 0, width - 0.8, depth - 0.8, radius - 0.4),)

    def clip(self, spot: str) -> Drawing:
        rng = self._rng("clip")
        width, height = self._hole[0] * rng.uniform(0.6, 1), rng.uniform(5, 11)
        return (rect(self.stand_colour(spot), 0, height / 2, width, height),) if rng.random() < 0.8 else ()

    def standees(self) -> dict[str, Drawing]:
        rng = self._rng("standees")
        leafy, tall, rimmed = rng.random() < 0.7, rng.uniform(0.85, 1.2), rng.random() < 0.6
        standees = {}
        for spot in self.holes:
            width, height = rng.uniform(50, 76), tall * rng.uniform(46, 66)
            colour = near(rng.choice((PINE, PINE, BARK)), rng, 0.06, 0.35)
            colour = colour if leafy else any_colour(rng)
            crown = rng.choice(
                (
                    blob(colour, rng, 0, height * 0.45, width / 2, height * 0.55),
                    scallop(colour, 0, height * 0.42, width / 2, height * 0.58, rng.randint(4, 8), 0.25),
                    rect(colour, 0, height / 2, width * 0.85, height, rng.uniform(1, 15)),
                )
            )
            outline = tuple((x, max(y, 0)) for x, y in crown.outline)
            inner = tuple((x * 0.9, 3 + y * 0.89) for x, y in outline)
            bright = near(rng.choice((*self.paints().values(), RED, WHITE, LEAF)), rng)
            motif = rng.choice((*[doodle(rng, bright)] * 2, rng.choice((*motifs.FOOD, *motifs.ORNAMENTS))))
            standees[spot] = (
                Shape(outline, self.stand_colour(spot) if rimmed else colour),
                Shape(inner, colour),
                *placed(motif, 0, height * 0.5, rng.uniform(0.8, 1.25) * height / 60),
                *([oval(None, width * 0.3, height * 0.5, 3.5)] if rng.random() < 0.3 else []),
            )
        return standees

    def path(self, rng: random.Random) -> Iterator[Shape]:
        ground = rng.choice((near((176, 170, 160), rng, 0.1, 0.25), any_colour(rng, 0.5, 0.4)))
        yield rect(ground, 0, 0, *PATH_MM)
        stone = mix(ground, rng.choice((INK, WHITE)), rng.uniform(0.15, 0.45))
        for _ in range(rng.randint(15, 90)):
            x, y = (rng.uniform(6 - side / 2, side / 2 - 6) for side in PATH_MM)
            yield blob(stone, rng, x, y, rng.uniform(2, 7), rng.uniform(2, 7))

    def print(self) -> Iterator[Shape]:
        rng = self._rng("print")
        yield rect(self._ground, 0, 0, *self.size)
        yield from self._squares(rng) if rng.random() < 0.15 else self._patches(rng)
        yield from self._scatter(rng)
        if rng.random() < 0.6:
            yield rect(mix(self._ground, INK, 0.5), 0, 0, self.size[0], 0.4)
            yield rect(mix(self._ground, INK, 0.5), 0, 0, 0.4, self.size[1])
        pale = sum(self._ground) < 480
        stone = near((196, 188, 176) if pale else (110, 104, 98), rng, 0.1, 0.12)
        yield from self._stepping_stones(rng, stone)
        space, rounding = rng.choice((stone, (214, 184, 136))), rng.choice((2, 9))
        for score in range(TRACK_SPACES):
            yield rect(space, *self.track_space(score), 19, 21, rounding)
        (width, depth, radius), frame = self._hole, rng.uniform(2, 4.5)
        for spot, (x, y) in self.holes.items():
            colour = self.stand_colour(spot)
            yield _rounded(colour, x, y, width + 2 * frame, depth + 2 * frame, radius + frame)
            yield _rounded(None, x, y, width, depth, radius)

    def _patches(self, rng: random.Random) -> Iterator[Shape]:
        for _ in range(rng.choice((2, 8, 14, 50))):
            tint = mix(self._ground, any_colour(rng), rng.choice((0.1, 0.15, 0.3, 0.7)))
            yield blob(tint, rng, *self._anywhere(rng, 30), rng.uniform(15, 80), rng.uniform(15, 80))
        for side in (-1, 1):
            x, y = side * (self.size[0] / 2 - 70), self.size[1] / 2 - 70
            yield blob(any_colour(rng), rng, x, y, rng.uniform(25, 45), rng.uniform(25, 45))

    def _squares(self, rng: random.Random) -> Iterator[Shape]:
        step, gap = rng.uniform(24, 62), rng.choice((0, 0, 1.5))
        inks = [any_colour(rng), *(rng.sample(list(PAINTS.values()), 2) if rng.random() < 0.5 else ())]
        columns, rows = (int(side / step) for side in self.size)
        for column in range(columns):
            for row in range(rows):
                x, y = (column + 0.5 - columns / 2) * step, (row + 0.5 - rows / 2) * step
                filled = (column + row) % 2 and rng.random() < 1.2 / len(inks)
                yield rect(INK, x, y, step, step)
                yield rect(rng.choice(inks) if filled else self._ground, x, y, step - gap, step - gap)

    def _scatter(self, rng: random.Random) -> Iterator[Shape]:
        """Flowers and the like, in the raccoons' own colours and where raccoons stand."""
        colours, largest = (
            [WHITE, RED, any_colour(rng), *self.paints().values()],
            rng.uniform(0.3, 0.7),
        )
        for _ in range(rng.choice((8, 30, 60, 130, 200))):
            colour = near(rng.choice(colours), rng)
            star = (scallop(colour, 0, 0, 20, 20, 5, 0.5),)
            motif = rng.choice((star, star, motifs.flower(colour), motifs.LADYBIRD, doodle(rng, colour)))
            yield from placed(
                motif, *self._anywhere(rng, 14), rng.uniform(0.15, largest), rng.uniform(0, 360)
            )

    def _stepping_stones(self, rng: random.Random, stone: Colour) -> Iterator[Shape]:
        step = rng.uniform(13, 20)
        for link in self.links:
            start, end = (complex(*self.holes[spot]) for spot in link)
            length = abs(end - start)
            count = round((length - 40) / step)
            for i in range(count):
                along = 20 + (length - 40) * (i + 0.5) / count
                at = start + (end - start) / length * complex(along, rng.uniform(-2, 2))
                rx, ry = rng.uniform(4.5, 7), rng.uniform(4, 6)
                yield oval(near(stone, rng, 0.01, 0.06), at.real, at.imag, rx, ry)


def _rounded(colour: Colour | None, x: float, y: float, width: float, depth: float, radius: float) -> Shape:
    if width == depth and radius > width / 3:
        return oval(colour, x, y, width / 2)
    return Shape(rect(INK, x, y, width, depth, radius).outline, colour)


def clutter(rng: random.Random) -> tuple[Drawing, float]:
    """Something that was left lying, from above, and its height: a card, a biscuit, a mug or a pen."""
    colour = rng.choice((near(WHITE, rng), near(WOOD, rng), any_colour(rng), any_colour(rng)))
    width, depth, radius = rng.uniform(45, 100), rng.uniform(45, 130), rng.uniform(20, 45)
    outline, height = rng.choice(
        (
            (rect(colour, 0, 0, width, depth, 3), rng.choice((0.5, 0.5, 9))),
            (oval(colour, 0, 0, radius), rng.choice((6, 6, 70))),
            (blob(colour, rng, 0, 0, width / 2, depth / 2), rng.uniform(1, 20)),
            (stroke(colour, (0, depth / 2 + 20), (0, -depth / 2 - 20), 12), 9),
        )
    )
    return (outline, *(doodle(rng, any_colour(rng)) if rng.random() < 0.4 else ())), height


def _turned(colour: Colour, turn: float) -> Colour:
    h, s, v = colorsys.rgb_to_hsv(*(c / 255 for c in colour))
    return from_hsv(h + turn, s, v)
