"""The Master Fox kit: its cover, its rules, and then the parts."""

from functools import partial

from engine.fox.pieces import KINDS, LOOT, SUPPLY
from engine.fox.setup import GOALS
from pi.drawing.colours import GOLD
from pi.drawing.shapes import INK, WHITE, mix, oval, placed, rect
from pi.games.fox.art import masks, pieces
from pi.games.fox.print import parts
from pi.games.fox.print.parts import NAVY
from pi.print.booklet import RIGHT_COLUMN_MM, SHORT_MM, TOP_MM, Page, Section, banner, column, contents
from pi.print.pen import BOLD, Pen

TITLE = "Master Fox"

_NEEDS: Section = (
    "You need",
    (
        "White matt card, a colour printer, scissors, glue, tape, a hole punch, soft elastic, a cereal "
        "box, and a shoe box with a lid. For the pieces: plywood, craft foam or corrugated card.",
        "Print on one side, at 100% or “actual size”, never “fit to page”. Each sheet has its steps at the "
        "top.",
        "An adult does the cutting. The small parts are not for children under three.",
    ),
)
_PLAYING: tuple[Section, ...] = (
    (
        "The idea",
        (
            "The old fox wants an heir, and sends you to raid the farm in the dark. Find what he asks for "
            "by touch alone, and he pays you in eggs.",
        ),
    ),
    (
        "Before you start",
        (
            f"Put the {sum(SUPPLY[kind] for kind in LOOT)} pieces of loot in the box, and keep the tricks "
            "aside. Shuffle the cards. Everyone takes a mask and a scoring sheet.",
        ),
    ),
    (
        "A round",
        (
            "1. Turn up three cards, on top of any old ones: they are the mission. Every third round only "
            "two are left, so the old card on the right stays wanted. After that round, shuffle all eight.",
            "2. The oldest shakes the box. Masks down! The oldest lifts the lid and counts to three.",
            "3. Feel in the box with one hand, and pass pieces one at a time to your other hand, your bag. "
            "It holds four at most. You may put pieces back.",
            "4. Anyone with three pieces of loot in their bag may shout STOP. Masks up! Whatever is in your "
            "searching hand goes back.",
            "5. Empty your bag on your sheet, with the pieces apart. Snakes strike, everyone scores, and "
            "all the pieces return to the box.",
        ),
    ),
)
_SCORING: tuple[Section, ...] = (
    (
        "Scoring",
        (
            "Each wanted kind in your bag earns one egg. Each unwanted piece costs one, and so does each "
            "second or third of a kind. A bad round counts as nothing: eggs already won are safe.",
        ),
    ),
    (
        "Tricks",
        (
            "From round 2, add the foxes. A fox earns one more egg.",
            "From round 3, add the snakes. A snake may steal one piece of loot from another bag before "
            "scoring. If two have snakes, whoever has more eggs goes first, or else the older.",
            "From round 4, add the hammer. No snake can steal from the bag that holds it.",
            "Two or more tricks in one bag spoil each other: none works, and they cost one egg in all.",
        ),
    ),
    (
        "Winning",
        (
            f"The game ends when someone has {GOALS[0]} eggs, or {GOALS[1]} among old hands. The most eggs "
            "win. A tie goes to the youngest.",
        ),
    ),
    (
        "Our own rulings",
        (
            "It is the right-hand card that stays. A snake need not steal; what it steals may be a fifth "
            "piece, and the second snake may take it again. After a false STOP, bags score as they are.",
        ),
    ),
)


def pages() -> list[Page]:
    chapters = {
        "The rules": [Page("How to play", _rules, read=True)],
        f"{sum(SUPPLY.values())} pieces, and their backs": parts.piece_pages(),
        "Mission cards and eggs": parts.card_pages(),
        "Four masks": parts.mask_pages(),
        "A scoring sheet for each player": parts.scoring_pages(),
    }
    cover = Page("Cover", partial(_cover, chapters=chapters), read=True)
    return [cover, *(page for chapter in chapters.values() for page in chapter)]


def _cover(pen: Pen, chapters: dict[str, list[Page]]) -> None:
    with pen.at(SHORT_MM / 2, TOP_MM - 176):
        pen.draw((rect(mix(NAVY, INK, 0.35), 0, 88, SHORT_MM, 176, 7), oval(NAVY, 0, 72, 58)))
        pen.text(0, 150, TITLE, 58, font=BOLD, colour=GOLD)
        pen.text(
            0, 139, "A game of feeling in the dark, to print and build, for 2 to 4 players", 12, colour=WHITE
        )
        pen.draw(placed(masks.mask(masks.FURS[0]), 0, 64, 0.66, -5))
        places = ((-76, 112), (76, 112), (-80, 80), (80, 80), (-76, 48), (76, 48), (-64, 18), (64, 18))
        for i, (kind, at) in enumerate(zip(LOOT, places, strict=True)):
            pen.draw(placed(pieces.piece(kind), *at, 0.6, 10 * (-1) ** (i + i // 2)))
        for x, colour in ((-17, WHITE), (17, WHITE), (0, GOLD)):
            pen.draw(placed(masks.egg(colour), x, 23, 0.75, -x))
    column(pen, 0, 66, [_NEEDS], NAVY)
    contents(pen, 66, chapters, NAVY)


def _rules(pen: Pen) -> None:
    top = banner(pen, "How to play", NAVY)
    for i, fur in enumerate(masks.FURS):
        pen.draw(placed(masks.mask(fur), 118 + 21.5 * i, TOP_MM - 12.5, 0.125))
    column(pen, 0, top, _PLAYING, NAVY, 10)
    column(pen, RIGHT_COLUMN_MM, top, _SCORING, NAVY, 10)
    pen.draw([rect(NAVY, SHORT_MM / 2, 19, SHORT_MM, 36, 5)])
    for i, kind in enumerate(KINDS):
        x = 11.5 + 17.3 * i
        pen.draw(placed(pieces.piece(kind), x, 24, 0.35))
        pen.text(x, 11, kind, colour=WHITE)
        pen.text(x, 6, f"× {SUPPLY[kind]}", font=BOLD, colour=GOLD)
