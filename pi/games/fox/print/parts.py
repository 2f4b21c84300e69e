"""The parts of Master Fox: pieces, mission cards, masks, eggs and the sheets that bags are emptied on."""

from functools import partial

from engine.fox.pieces import BAG_LIMIT, LOOT, SUPPLY
from pi.drawing.colours import BARK, GOLD
from pi.drawing.shapes import Colour, oval, placed, rect, scallop
from pi.games.fox.art import masks
from pi.games.fox.art import pieces as fox
from pi.print.booklet import Page
from pi.print.pen import BOLD, CREAM, GREY, PAPER, Pen, caption, rectangle

NAVY: Colour = (58, 80, 122)
A5_MM = (210.0, 148.0)
CARD_MM = (62.0, 79.0)
# Enough for four players who all get to 15.
EGGS = {1: 20, 3: 20}
_EGG_COLOURS: dict[int, Colour] = {1: (244, 230, 204), 3: GOLD}
_PIECES_PER_SHEET = 15
_BLEED_MM = 1.2


def piece_pages() -> list[Page]:
    pieces = [(kind, number) for kind, count in SUPPLY.items() for number in range(1, count + 1)]
    batches = [pieces[i : i + _PIECES_PER_SHEET] for i in range(0, len(pieces), _PIECES_PER_SHEET)]
    fronts = (
        f"Glue this sheet on something about {fox.THICKNESS_MM:g} mm thick: plywood, craft foam or layers of "
        "corrugated card.",
        "An adult cuts along the black lines, with a fretsaw or a craft knife. Keep every horn, leg and "
        "tail: fingers and camera both go by the outline.",
        "Smooth the edges. Glue on the backs, or paint each piece in one colour. Add no faces: they "
        "confuse the camera.",
    )
    backs = (
        "Cut these out, and glue each on the back of its piece, so that it looks the same either side up.",
        "If you paint the pieces, or leave them plain wood on both sides, you do not need this sheet.",
    )
    return [
        Page(f"{title} {number} of {len(batches)}", partial(_pieces, pieces=batch, back=back), steps)
        for title, steps, back in (("Pieces", fronts, False), ("Backs of the pieces", backs, True))
        for number, batch in enumerate(batches, 1)
    ]


def card_pages() -> list[Page]:
    back = "Glue this sheet on cereal-box card"
    return [
        Page(
            "Mission cards", _cards, (f"{back}, so that nothing shows through.", "Cut out the eight cards.")
        ),
        Page(
            "Eggs",
            _eggs,
            (f"{back}, and cut out the eggs.", "With the referee you can do without: it counts."),
        ),
    ]


def mask_pages() -> list[Page]:
    steps = (
        "Cut out each mask, and round off its points. The eyes stay shut!",
        "Put tape behind the two white holes, then punch them.",
        "Tie on soft elastic, just long enough to hold. Take masks off after play, and never wear one "
        "round the neck.",
    )
    return [
        Page(f"Masks {i + 1} and {i + 2}", partial(_masks, furs=masks.FURS[i : i + 2]), steps) for i in (0, 2)
    ]


def scoring_pages() -> list[Page]:
    steps = (
        "Cut out the blue sheet, leaving no white edge. Any plain, dark, matt A5 paper will do instead.",
        "Write nothing on it, and keep it flat: the camera takes any mark for a piece.",
        "Cut out the name card, and keep it by you, clear of the sheet.",
    )
    return [
        Page(f"Scoring sheet {i}", partial(_scoring, fur=fur), steps) for i, fur in enumerate(masks.FURS, 1)
    ]


def _pieces(pen: Pen, pieces: list[tuple[str, int]], back: bool) -> None:
    """Each is one flat colour, since the camera takes a printed face for more than one piece."""
    for i, (kind, number) in enumerate(pieces):
        row, column = divmod(i, 5)
        with pen.at(26 + 51.8 * column, 138 - 53.5 * row):
            with pen.at(0, 0, turn=180 * back, flip=back):
                pen.fill(fox.silhouette(kind), fox.PAINTS[kind], _BLEED_MM)
                pen.cut(fox.silhouette(kind))
            caption(pen, 0, -26.5, f"{kind}, {number} of {SUPPLY[kind]}")


def _cards(pen: Pen) -> None:
    width, height = CARD_MM
    for i, kind in enumerate(LOOT):
        row, column = divmod(i, 4)
        with pen.at(32 + 65 * column, 124 - 82 * row):
            edge = rect(NAVY, 0, 0, width, height, 4)
            pen.draw((edge, rect(CREAM, 0, 0, width - 6, height - 6, 2.5)))
            pen.text(0, 28.5, "WANTED", 14, font=BOLD, colour=BARK)
            pen.draw((scallop(NAVY, 0, 0, 26, 26, 16, 0.06), *placed(fox.piece(kind), 0, 0, 0.86)))
            pen.text(0, -33, kind.capitalize(), 14, font=BOLD, colour=NAVY)
            pen.cut(edge.outline)


def _eggs(pen: Pen) -> None:
    for i, worth in enumerate(worth for worth, count in EGGS.items() for _ in range(count)):
        row, column = divmod(i, 10)
        art = masks.egg(_EGG_COLOURS[worth])
        with pen.at(13 + 25.9 * column, 140 - 38 * row):
            pen.fill(art[0].outline, _EGG_COLOURS[worth], _BLEED_MM)
            pen.draw(art)
            pen.text(0, -5, str(worth), 26, font=BOLD, colour=BARK)
            pen.cut(art[0].outline)


def _masks(pen: Pen, furs: tuple[Colour, ...]) -> None:
    for x, fur in zip((85, 215), furs, strict=True):
        art = masks.mask(fur)
        with pen.at(x, 82, turn=90):
            pen.fill(art[0].outline, fur, _BLEED_MM)
            pen.draw((*art, *(oval(None, *hole, 2.5) for hole in masks.STRING_HOLES)))
            pen.cut(art[0].outline)


def _scoring(pen: Pen, fur: Colour) -> None:
    page = rectangle(2, 9, *A5_MM)
    pen.fill(page, NAVY, 1.8)
    pen.cut(page)
    with pen.at(238.5, 9):
        card = rect(CREAM, 0, 74, 40, 148, 4)
        pen.draw((card, *placed(masks.mask(fur), 0, 126, 0.22)))
        pen.text(0, 111, "This thief is", colour=GREY)
        pen.fill(rectangle(-17, 98, 34, 10.5), PAPER)
        reminders = (
            ("hen", "+1 for each wanted kind"),
            ("pig", "-1 if unwanted or twice"),
            ("fox", "+1"),
            ("snake", "steals one loot"),
            ("hammer", "stops a snake"),
        )
        for i, (kind, words) in enumerate(reminders):
            pen.draw(placed(fox.piece(kind), 0, 90 - 17 * i, 0.25))
            pen.text(0, 81.5 - 17 * i, words, 7.5)
        pen.text(0, 7, f"{BAG_LIMIT} pieces at most,", 7.5, font=BOLD)
        pen.text(0, 3.4, "and only one trick", 7.5, font=BOLD)
        pen.cut(card.outline)
