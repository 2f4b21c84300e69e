"""The Garden Heist kit: its cover, how to put it together, its rules, and then the parts."""

import random
from functools import partial

from engine.heist.setup import finish_line_for
from pi.drawing.colours import GOLD, LEAF, PAINTS, PINE
from pi.drawing.shapes import INK, WHITE, mix, oval, placed, rect, scallop
from pi.games.heist.art import figures, motifs
from pi.games.heist.art.figures import PATH_MM
from pi.games.heist.art.garden import PLAYER_COUNTS, Garden
from pi.games.heist.print import board, diagrams, house, pieces, spots
from pi.games.heist.print import words as garden_words
from pi.print.booklet import RIGHT_COLUMN_MM, SHORT_MM, TOP_MM, Page, banner, column, contents
from pi.print.pen import BOLD, PAPER, Pen, rectangle

TITLE = "Garden Heist"
_NIGHT = (44, 62, 112)


def pages() -> list[Page]:
    garden = Garden.grow(0)
    parts = {
        "The board, 50 × 48 cm, in six tiles": list(board.pages(garden)),
        "14 hiding spots and their stands": list(spots.pages(garden)),
        "Raccoons, path and small parts": list(pieces.pages()),
        "The house and its window": list(house.pages()),
    }
    guide = [
        Page("Putting it together", partial(_assembly, garden=garden), read=True),
        Page("How to play", partial(_rules, garden=garden), read=True),
    ]
    chapters = {"Putting it together, and the rules": guide, **parts}
    cover = Page("Cover", partial(_cover, garden=garden, chapters=chapters), read=True)
    return [cover, *(page for chapter in chapters.values() for page in chapter)]


def _cover(pen: Pen, garden: Garden, chapters: dict[str, list[Page]]) -> None:
    picture = rect(_NIGHT, 0, 88, SHORT_MM, 176, 7)
    with pen.at(SHORT_MM / 2, TOP_MM - 176), pen.within(picture.outline):
        pen.draw([picture])
        _moonlit_garden(pen, garden)
        pen.text(0, 150, TITLE, 54, font=BOLD, colour=GOLD)
        pen.text(0, 139, "A sneaking game to print and build, for 2 to 5 players", 12, colour=WHITE)
    column(pen, 0, 66, [garden_words.NEEDS])
    contents(pen, 66, chapters)


def _moonlit_garden(pen: Pen, garden: Garden) -> None:
    rng = random.Random("stars")
    pen.draw(scallop(WHITE, rng.uniform(-96, 96), rng.uniform(78, 133), 1, 1, 4, 0.7) for _ in range(46))
    pen.draw((oval(mix(GOLD, WHITE, 0.6), -70, 114, 13), oval(_NIGHT, -64, 118, 11.5)))
    pen.draw(scallop(mix(PINE, _NIGHT, 0.4), x, 64, 30, 22 + x % 7, 9, 0.2) for x in range(-90, 100, 30))
    pen.draw((oval(mix(LEAF, PINE, 0.45), 0, 20, 190, 52), *placed(house.facade(), 38, 64, 0.33)))
    pen.draw((oval(mix(LEAF, PINE, 0.15), -20, -4, 170, 50), *placed(figures.TRASH_CAN, -10, 62, 0.42)))
    pen.draw(
        oval((196, 190, 176), 2 + 5 * (-1) ** i, 60 - 3.5 * i - i * i / 2, 3 + i * 0.7, 1.2 + i * 0.3)
        for i in range(8)
    )
    standees = garden.standees()
    hiding = (("blue", "A3", -68, 47, 0.5, 1), ("yellow", "C3", 76, 40, 0.52, -1))
    nearer = (("pink", "A2", -64, 6, 0.72, 1), ("orange", "C1", 56, 3, 0.72, -1))
    for piece, spot, x, y, scale, side in hiding + nearer:
        pen.draw(placed(figures.bandit(PAINTS[piece]), x + side * 33 * scale, y + 3, scale * 2.1, -side * 14))
        pen.draw(placed([shape for shape in standees[spot] if shape.colour], x, y, scale))
    for x, y in ((-92, 8), (-22, 5), (90, 9), (84, 24), (-90, 38)):
        pen.draw(placed(motifs.flower(WHITE, 7), x, y, 0.18))


def _assembly(pen: Pen, garden: Garden) -> None:
    top = banner(pen, "Putting it together")
    with pen.at(SHORT_MM / 2, top - 74, scale=0.225):
        _config(pen, garden)
    for x, y, words in (
        (34, -9, "The house stands at this end"),
        (0, -133.5, "The raccoons and the camera are on this side"),
    ):
        pen.text(SHORT_MM / 2 + x, top + y, words)
    with pen.at(19, top - 62):
        diagrams.hiding_spot(pen, garden)
    with pen.at(SHORT_MM - 19, top - 62):
        diagrams.house(pen)
    column(pen, 0, top - 137, [garden_words.BUILDING, garden_words.THE_REST])
    column(pen, RIGHT_COLUMN_MM, top - 137, [garden_words.SETTING_UP, garden_words.WITH_THE_REFEREE])


def _config(pen: Pen, garden: Garden) -> None:
    """The finished board, with its tiles numbered, and the near end of the path."""
    edge = garden.size[1] / 2
    with pen.within(rectangle(-50, edge, 100, 85)):
        pen.draw(placed(figures.path(random.Random("printed path")), 0, edge + PATH_MM[1] / 2))
    pen.draw(garden.print())
    board.lettering(pen, garden)
    for number, tile in enumerate(board.tiles(garden), 1):
        seam = rectangle(tile.left, tile.bottom, tile.right - tile.left, tile.top - tile.bottom)
        pen.line(*seam, seam[0], colour=PAPER, width=2.5)
        x, y = (tile.left + tile.right) / 2, -72 if tile.top == 0 else 38
        pen.badge(x, y, number, INK, 19)


def _rules(pen: Pen, garden: Garden) -> None:
    top = banner(pen, "How to play")
    for i, paint in enumerate(PAINTS.values()):
        pen.draw(placed(figures.face(paint), 130 + 18 * i, TOP_MM - 11, 0.72))
    lines = ", ".join(f"{finish_line_for(players)} with {players} players" for players in PLAYER_COUNTS)
    winning = (
        "Winning",
        (
            f"The game ends when scoring takes a marker past the finish line: to more than {lines}. "
            "The highest score wins, and a tie is shared.",
        ),
    )
    column(pen, 0, top, garden_words.PLAYING, size=10)
    column(
        pen,
        RIGHT_COLUMN_MM,
        top,
        [garden_words.NEW_GARDENER, winning, garden_words.VARIANTS, garden_words.RULINGS],
        size=10,
    )
    standees = garden.standees()
    examples = (
        ("A1", "blue", "Green: keep very quiet."),
        ("A2", "orange", "Yellow: munch, and earn a token."),
    )
    for x, (spot, piece, words) in zip((30, 96), examples, strict=True):
        pen.draw(
            (
                oval(garden.stand_colour(spot), x, 14, 16, 3.5),
                *placed(figures.bandit(PAINTS[piece]), x + 19, 14, 0.95, -10),
            )
        )
        pen.draw(placed([shape for shape in standees[spot] if shape.colour], x, 14, 0.55))
        pen.text(x + 3, 4, words)
    pen.draw(
        (*placed(figures.TRASH_CAN, 158, 13, 0.75), *placed(figures.bandit(PAINTS["pink"]), 180, 13, 0.95))
    )
    pen.text(166, 4, "The trash can: three points.")
