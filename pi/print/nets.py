"""Flat patterns that fold into solid things."""

from pi.drawing.shapes import Outline, Point
from pi.print.pen import Pen


def tab(pen: Pen, start: Point, end: Point, depth: float, *, fold: bool = True) -> Outline:
    """Hatch a glue tab to the right of an edge, and return its corners from `start` to `end`."""
    a, b = complex(*start), complex(*end)
    along = (b - a) / abs(b - a)
    out, taper = -1j * along * depth, along * min(depth * 0.8, abs(b - a) / 4)
    outline = tuple((z.real, z.imag) for z in (a, a + out + taper, b + out - taper, b))
    pen.glue(outline)
    if fold:
        pen.fold(start, end)
    return outline


def caption(pen: Pen, x: float, y: float, words: str) -> None:
    pen.text(x, y, words, 7.5)
