"""The gardener's house: a front with a gable, two sides and a floor, and a shutter that drops open."""

from collections.abc import Iterator

from pi.drawing.colours import BARK, GOLD, LEAF, PINE, RED, WOOD
from pi.drawing.shapes import (
    INK,
    WHITE,
    Drawing,
    Outline,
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
from pi.print.booklet import LONG_MM, Page
from pi.print.pen import BOLD, CREAM, GREY, PAPER, Pen, bounds, caption, rectangle, tab

_, _, _HALF_MM, _RIDGE_MM = bounds(figures.HOUSE[0].outline)
_EAVES_MM = 130.0
_DEPTH_MM = 90.0
_TAB_MM = 12.0
_WINDOW_Y_MM = 84.0
OPENING_MM = (82.0, 58.0)
# It laps over the opening all round, so that nobody can peep past it.
SHUTTER_MM = (96.0, 70.0)
_SWITCH_MM = (32.0, 14.0)  # Room for a cased reed switch, or its magnet.
_SWITCH_GAP_MM = 2.0
_BRICK = mix(RED, BARK, 0.3)
_PLASTER = figures.HOUSE[0].colour or WHITE


def pages() -> Iterator[Page]:
    yield Page(
        "House 1: the front",
        _front,
        (
            "Cut out the front and its window opening.",
            "If your card is thin, glue cereal-box card behind the wall, keeping the opening and the "
            "tabs free.",
            "Fold the three tabs back.",
        ),
    )
    yield Page(
        "House 2: the gable and the floor",
        _gable_and_floor,
        (
            "Cut out the gable and glue its tab behind the top of the front. Do not fold it.",
            "Cut out the floor, and keep it for the next sheet.",
        ),
    )
    yield Page(
        "House 3: the sides",
        _sides,
        (
            "Glue a side to each of the front's side tabs, bricks outwards, and fold its own tab in.",
            "Glue the floor on top of the three bottom tabs, with its words towards the gardener.",
            "When you play, tape the floor to the table.",
        ),
    )
    yield Page(
        "House 4: the window",
        _window,
        (
            "Glue the frame inside the house, opening on opening, with the switch's place at the top.",
            "Fold the shutter and glue it double, but not its hinge. Glue and tape the hinge to the "
            "frame. The shutter drops open towards the gardener.",
            "Fold the handle into a T, glue its stem double, and stick it on.",
            "If you have a window switch, strap it and its magnet in place and tape them in for good."
            " Use only a cased magnet, too big to swallow.",
        ),
    )


def facade() -> Drawing:
    """The house of the virtual table, with the details that only a player is near enough to see."""
    vines = (*placed(tuple(_vine()), -98, 38), *placed(tuple(_vine()), 98, 38))
    slats = [rect((48, 104, 98), side * 60, y, 18, 1.2) for side in (-1, 1) for y in range(56, 115, 7)]
    attic = (
        oval(BARK, 0, 155, 19),
        oval(mix(INK, PINE, 0.3), 0, 155, 16),
        *placed(figures.face(figures.FUR), 0, 153, 1.2),
    )
    wall, *rest = figures.HOUSE
    ridge = mirrored(RED, (0, 186), (12, 192), (0, _RIDGE_MM + 2))
    return wall, *vines, *rest, ridge, *slats, *attic, *placed(motifs.LADYBIRD, 40, 22, 0.3, -30)


def _vine() -> Iterator[Shape]:
    for i in range(8):
        side, y = (-1) ** i, 9 * i
        yield stroke(PINE, (3 * side, y), (-3 * side, y + 9), 1)
        yield leaf(LEAF, (3 * side, y), (12 * side, y + 7), 6)
    for y in (18, 45, 72):
        yield from placed(motifs.flower(RED), 0, y, 0.26)


def _opening(y: float) -> Outline:
    width, height = OPENING_MM
    return rectangle(-width / 2, y - height / 2, width, height)


def _front(pen: Pen) -> None:
    x = _HALF_MM
    with pen.at(LONG_MM / 2, 26):
        with pen.within(rectangle(-x, 0, 2 * x, _EAVES_MM)):
            pen.draw(facade())
        pen.draw([Shape(_opening(_WINDOW_Y_MM), None)])
        pen.text(0, _WINDOW_Y_MM, "cut out", colour=GREY)
        pen.cut(
            (
                *tab(pen, (-x, 0), (x, 0), _TAB_MM),
                *tab(pen, (x, 0), (x, _EAVES_MM), _TAB_MM),
                *tab(pen, (-x, _EAVES_MM), (-x, 0), _TAB_MM),
            )
        )


def _gable_and_floor(pen: Pen) -> None:
    x = _HALF_MM
    with pen.at(LONG_MM / 2, 95 - _EAVES_MM):
        gable = ((-x, _EAVES_MM), (x, _EAVES_MM), (0, _RIDGE_MM))
        with pen.within(gable):
            pen.draw(facade())
        pen.cut((*tab(pen, gable[0], gable[1], _TAB_MM, fold=False), gable[2]))
    with pen.at(LONG_MM / 2, 40):
        floor = rectangle(1 - x, -39, 2 * x - 2, 78)
        pen.fill(floor, mix(WOOD, WHITE, 0.65))
        pen.draw(rect(mix(WOOD, WHITE, 0.3), 0, y, 2 * x - 2, 0.5) for y in range(-26, 27, 13))
        pen.draw((rect(PINE, 0, 0, 124, 40, 8), rect(CREAM, 0, 0, 118, 34, 6)))
        pen.text(0, 2, "Gardener at home", 20, font=BOLD, colour=PINE)
        pen.text(0, -8, "Look through the window, and nowhere else!", 10)
        pen.cut(floor)


def _sides(pen: Pen) -> None:
    for left, motif in ((25, motifs.TOADSTOOL), (144, motifs.butterfly(GOLD))):
        wall = rectangle(0, 0, _DEPTH_MM, _EAVES_MM)
        with pen.at(left, 26):
            with pen.within(wall):
                pen.fill(wall, _PLASTER)
                pen.draw(
                    rect(
                        mix(_BRICK, _PLASTER, 0.1 * ((row + 2 * i) % 4)),
                        22 * i + 11 * (row % 2),
                        19 + 10 * row,
                        20.6,
                        8.6,
                        1,
                    )
                    for row in range(12)
                    for i in range(5)
                )
                pen.draw((rect((176, 166, 156), 45, 7, _DEPTH_MM, 14), scallop(PINE, 45, 22, 36, 27, 9, 0.2)))
                pen.draw(placed(motif, 45, 23, 0.8))
            pen.cut((*tab(pen, wall[0], wall[1], _TAB_MM), *wall[2:]))


def _window(pen: Pen) -> None:
    with pen.at(64, 103):
        _frame(pen)
    with pen.at(200, 89):
        _shutter(pen)
    for y, name in ((33, "switch strap"), (10, "magnet strap")):
        with pen.at(4, y):
            _strip(
                pen, (10, 8, _SWITCH_MM[0] - 2, 8, 10), _SWITCH_MM[1] - 2, (True, False, False, True), name
            )
    with pen.at(80, 19):
        _strip(pen, (12, 16, 16, 12), 18, (True, False, True), "handle")


def _frame(pen: Pen) -> None:
    """Seen from inside the house, with the origin in the middle of the opening."""
    width, height = SHUTTER_MM
    outline = rectangle(-62, -height / 2 - _TAB_MM - 3, 124, height + _TAB_MM + 24)
    pen.fill(outline, mix(WOOD, WHITE, 0.65))
    pen.fill(rectangle(-width / 2, -height / 2, width, height), WOOD)
    pen.draw([Shape(_opening(0), None)])
    pen.text(0, 0, "cut out", colour=GREY)
    pen.glue(rectangle(-width / 2, -height / 2 - _TAB_MM, width, _TAB_MM))
    caption(pen, 0, -height / 2 - 7, "the shutter's hinge goes here")
    low = height / 2 + _SWITCH_GAP_MM
    _place(pen, low, "switch")
    wire = low + _SWITCH_MM[1] / 2
    pen.line((_SWITCH_MM[0] / 2, wire), (55, wire), (55, -height / 2 - _TAB_MM), colour=RED, width=0.6)
    caption(pen, 40, wire + 2, "tape the wire here")
    pen.cut(outline)


def _shutter(pen: Pen) -> None:
    """The gardener's side is below the fold, and the garden's above it."""
    width, height = SHUTTER_MM
    x = width / 2
    pen.fill(rectangle(-x, 0, width, height), WHITE)
    pen.draw(
        rect(mix(GOLD, WHITE, 0.3), a, height / 2 + b, 39, 27) for a in (-21.5, 21.5) for b in (-15.5, 15.5)
    )
    pen.fill(rectangle(-x, -height, width, height), mix(WOOD, WHITE, 0.45))
    _place(pen, -_SWITCH_MM[1] - 0.5, "magnet")
    pen.glue(rectangle(-12, -38, 24, 18))
    caption(pen, 0, -30, "handle")
    pen.text(0, -50, "1, 2, 3 –", 14, font=BOLD, colour=BARK)
    pen.text(0, -58, "Who sneaks by?", 14, font=BOLD, colour=BARK)
    pen.fold((-x, 0), (x, 0))
    # Its unprinted back takes the glue, so that the shutter swings towards the gardener.
    hinge = rectangle(-x, -height - _TAB_MM, width, _TAB_MM)
    pen.fill(hinge, mix(WOOD, WHITE, 0.65))
    caption(pen, 0, -height - 7, "hinge: glue its back to the frame")
    pen.fold((-x, -height), (x, -height), valley=True)
    pen.cut((*hinge[:2], (x, height), (-x, height)))


def _place(pen: Pen, bottom: float, name: str) -> None:
    width, height = _SWITCH_MM
    pen.draw(
        (
            rect(RED, 0, bottom + height / 2, width, height, 2),
            rect(PAPER, 0, bottom + height / 2, width - 1, height - 1, 1.6),
        )
    )
    caption(pen, 0, bottom + height / 2 - 1, name)


def _strip(pen: Pen, panels: tuple[float, ...], width: float, valleys: tuple[bool, ...], name: str) -> None:
    """A band of panels, whose first and last are glued down by their backs."""
    outline = rectangle(0, 0, sum(panels), width)
    pen.fill(outline, mix(WOOD, WHITE, 0.45))
    for i, valley in enumerate(valleys, 1):
        pen.fold((sum(panels[:i]), 0), (sum(panels[:i]), width), valley=valley)
    pen.cut(outline)
    caption(pen, sum(panels) / 2, -4, name)
