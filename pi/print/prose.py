"""The layout of the pages that are read, not cut."""

from collections.abc import Iterable, Mapping, Sequence

from pi.drawing.colours import PINE
from pi.drawing.shapes import WHITE, Colour, mix, rect
from pi.print.booklet import FOOTER_MM, LONG_MM, SHORT_MM, Page
from pi.print.pen import BOLD, PAPER, Pen

TOP_MM = LONG_MM - FOOTER_MM
COLUMN_MM = 94.0
RIGHT_COLUMN_MM = SHORT_MM - COLUMN_MM

Section = tuple[str, tuple[str, ...]]


def banner(pen: Pen, title: str, colour: Colour = PINE) -> float:
    """Returns the y at which the page goes on."""
    pen.draw([rect(colour, SHORT_MM / 2, TOP_MM - 10, SHORT_MM, 20, 5)])
    pen.text(8, TOP_MM - 12.7, title, 21, font=BOLD, colour=WHITE, align="left")
    return TOP_MM - 24


def column(
    pen: Pen, left: float, top: float, sections: Iterable[Section], colour: Colour = PINE, size: float = 9
) -> float:
    """Headed paragraphs, of which any that starts "1. " gets its number in a disc. Returns the lower edge."""
    for heading, paragraphs in sections:
        pen.text(left, top - 5, heading, 11.5, font=BOLD, colour=colour, align="left")
        top -= 7.5
        for words in paragraphs:
            number, _, step = words.partition(". ")
            if number.isdigit():
                pen.badge(left + 2.4, top - 2.3, int(number), colour)
                top = pen.paragraph(left + 7, top, COLUMN_MM - 7, step, size) - 1.6
            else:
                top = pen.paragraph(left, top, COLUMN_MM, words, size) - 1.6
        top -= 1.5
    return top


def contents(pen: Pen, top: float, chapters: Mapping[str, Sequence[Page]], colour: Colour = PINE) -> None:
    """The right-hand column of a cover, which is page 1."""
    top, first = column(pen, RIGHT_COLUMN_MM, top, [("Inside", ())], colour), 2
    for name, pages in chapters.items():
        last = first + len(pages) - 1
        pen.text(RIGHT_COLUMN_MM, top - 2, name, 9, align="left")
        pen.text(
            SHORT_MM, top - 2, f"{first}–{last}" if last > first else str(first), 9, font=BOLD, align="right"
        )
        pen.line((RIGHT_COLUMN_MM, top - 4.4), (SHORT_MM - 0.2, top - 4.4), colour=mix(colour, PAPER, 0.75))
        top, first = top - 7.5, last + 1
