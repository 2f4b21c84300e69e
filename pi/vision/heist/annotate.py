"""Draws what a reader saw in a picture, and why."""

import cv2
import numpy as np

from pi.vision.arrays import Array, Picture, pixel
from pi.vision.heist.layout import HIDING_RADIUS, HOLE_RADIUS
from pi.vision.heist.networks import softmax
from pi.vision.heist.reader import Evidence, HeistReader
from pi.vision.heist.reading import HeistReading

Colour = tuple[int, int, int]
WHITE, GREY, RED, AMBER, CYAN = (255, 255, 255), (190, 190, 190), (40, 40, 255), (0, 190, 255), (255, 255, 0)
# Smaller chances are not written.
WORTH_SHOWING = 0.15
_TURN = np.linspace(0, 2 * np.pi, 32, endpoint=False)
_CIRCLE = np.stack([np.cos(_TURN), np.sin(_TURN)], axis=1)


def annotate(reader: HeistReader, picture: Picture) -> Picture:
    """A copy of `picture`, just read by `reader`, with the evidence on it. It shows hidden raccoons."""
    pen = _Pen(reader, picture.copy())
    pen.outline(reader.layout.canvas.corners, WHITE)
    if reader.evidence:
        _draw_places(pen, reader, reader.evidence)
        _draw_cover(pen, reader, reader.evidence)
    for row, line in enumerate(_summary(reader.reading, reader.evidence), start=1):
        pen.write(line, (10, round(row * 30 * pen.scale)), WHITE, size=0.7)
    return pen.picture


class _Pen:
    """Draws on the picture, given points on the canvas."""

    def __init__(self, reader: HeistReader, picture: Picture) -> None:
        self.picture = picture
        self.scale = max(picture.shape[1] / 1280, 0.7)
        self._pose = reader.board.tracker.rectifier.pose

    def outline(self, points: Array, colour: Colour, thickness: int = 1) -> None:
        corners = self._pose.to_picture(points).round().astype(np.int32)
        cv2.polylines(self.picture, [corners], True, colour, thickness, cv2.LINE_AA)

    def label(self, text: str, at: Array, colour: Colour) -> None:
        self.write(text, pixel(self._pose.to_picture(at[None])[0]), colour, size=0.45)

    def write(self, text: str, at: tuple[int, int], colour: Colour, size: float) -> None:
        for ink, thickness in (((0, 0, 0), 3), (colour, 1)):
            cv2.putText(
                self.picture,
                text,
                at,
                cv2.FONT_HERSHEY_SIMPLEX,
                size * self.scale,
                ink,
                thickness,
                cv2.LINE_AA,
            )


def _draw_places(pen: _Pen, reader: HeistReader, evidence: Evidence) -> None:
    layout, reading = reader.layout, reader.reading
    for spot, centre in layout.holes.items():
        colour = RED if spot in reading.lifted else AMBER if spot in reading.crooked else WHITE
        judgement = evidence.places[spot]
        pen.outline(centre + _CIRCLE * HOLE_RADIUS, colour, thickness=2)
        pen.label(f"{spot} {judgement.crooked:.0%} {judgement.lifted:.0%}", centre - (20, 14), colour)
    for place, centre in layout.places.items():
        chances = {
            piece: softmax(np.array([odds, 0]))[0] for piece, odds in evidence.places[place].pieces.items()
        }
        seen = [f"{piece} {chance:.0%}" for piece, chance in chances.items() if chance > WORTH_SHOWING]
        pen.outline(
            centre + _CIRCLE * HIDING_RADIUS, AMBER if place in reading.covered else CYAN if seen else GREY
        )
        for row, text in enumerate(seen):
            pen.label(text, np.add(centre, (-14, 20 + 7 * row)), CYAN)


def _draw_cover(pen: _Pen, reader: HeistReader, evidence: Evidence) -> None:
    for chances, colour in ((evidence.cover.arms, RED), (evidence.cover.things, AMBER)):
        hidden = cv2.resize(chances.astype(np.float32), reader.layout.canvas.size) > 0.5
        for outline in cv2.findContours(hidden.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
            pen.outline(outline.reshape(-1, 2), colour, thickness=3)


def _summary(reading: HeistReading, evidence: Evidence | None) -> list[str]:
    if evidence is None:
        return [f"cannot read: {reading.trouble or 'no picture yet'}"]
    spots = {"lifted": reading.lifted, "crooked": reading.crooked, "covered": reading.covered}
    return [
        "clear" if reading.clear else "hand",
        ", ".join(f"{piece} {place or 'off'}" for piece, place in reading.raccoons.items()),
        "; ".join(f"{state}: {' '.join(names) or 'none'}" for state, names in spots.items()),
        "at each spot: the chances that it is crooked, and lifted",
    ]
