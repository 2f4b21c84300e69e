"""Draws what a reader saw on the sheets, and why."""

import unicodedata

import cv2
import numpy as np

from pi.vision.arrays import Array, Picture, pixel
from pi.vision.fox.bag import SheetContents
from pi.vision.fox.reader import FoxReader

Colour = tuple[int, int, int]
WHITE, GREEN, AMBER, RED = (255, 255, 255), (90, 255, 90), (0, 190, 255), (40, 40, 255)


def annotate(reader: FoxReader, picture: Picture) -> Picture:
    """A copy of `picture`, which `reader` has just read.

    Named pieces are green, with their misfit and their lead over the next kind in mm. The best guess that
    was refused is amber, and whatever is unexplained is red.
    """
    drawing, reading = picture.copy(), reader.reading
    for player, bag in reader.bags.items():
        sure = reading.bags.get(player) is not None
        corners = bag.image.sheet.corners
        _outline(drawing, corners, WHITE if sure else AMBER)
        verdict = "sheet not found" if player in reader.lost else len(bag.pieces) if sure else "?"
        _write(drawing, f"{player}: {verdict}", corners[corners.sum(axis=1).argmin()] - (0, 6), WHITE)
        _draw_bag(drawing, bag)
    if not reading.clear:
        _write(drawing, f"not clear: {reading.trouble or 'a hand'}", np.array([10, 30]), RED)
    return drawing


def _draw_bag(drawing: Picture, bag: SheetContents) -> None:
    to_picture = bag.image.sheet.to_picture
    for outline in cv2.findContours(bag.leftover, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        _outline(drawing, to_picture(outline), RED)
    refused = [min(bag.doubts, key=lambda piece: piece.misfit)] if bag.doubts and bag.kinds is None else []
    for piece in (*bag.pieces, *refused):
        outline, colour = to_picture(piece.outline), GREEN if piece.sure else AMBER
        _outline(drawing, outline, colour)
        _write(drawing, f"{piece.kind} {piece.misfit:.1f} +{piece.lead:.1f}", outline.min(axis=0), colour)


def _outline(drawing: Picture, points: Array, colour: Colour) -> None:
    cv2.polylines(drawing, [points.round().astype(np.int32)], True, colour, 1, cv2.LINE_AA)


def _write(drawing: Picture, text: str, at: Array, colour: Colour) -> None:
    # OpenCV's fonts have no accents.
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    size = 0.42 * max(drawing.shape[1] / 1280, 0.8)
    for ink, thickness in (((0, 0, 0), 3), (colour, 1)):
        cv2.putText(drawing, plain, pixel(at), cv2.FONT_HERSHEY_SIMPLEX, size, ink, thickness, cv2.LINE_AA)
