"""A proposal while a parent corrects it."""

import math
from dataclasses import dataclass, replace
from typing import Self

import cv2
import numpy as np

from engine import PIECES, Board
from pi.games.heist.formats import HeistTaps
from pi.games.heist.teaching import spots, stones
from pi.games.heist.teaching.propose import Photos, Proposal, surveyed
from pi.games.heist.teaching.top_view import SIDE, TopView, point
from pi.vision.arrays import Array, Point
from pi.vision.heist.calibration import HeistCalibration
from pi.words import RefusalError

MOST_SPOTS = 26
# Spots stay this far inside the board's edge, in top view pixels.
_RIM_PX = 12

Pair = frozenset[int]


@dataclass(frozen=True)
class Spot:
    name: str
    at: Point
    yellow: bool = False
    bench: bool = False
    empty: bool = False


class Draft:
    """Positions are pixels of the photos. Spots go by number, since moving one can rename the others."""

    def __init__(self, proposal: Proposal) -> None:
        self.corners, self.path = proposal.corners, proposal.path
        self.spots = {
            number: Spot(name, at, name in proposal.yellow, name in proposal.benches, name in proposal.empty)
            for number, (name, at) in enumerate(sorted(proposal.holes.items()))
        }
        self.links: set[Pair] = set()
        self.doubtful: set[Pair] = set()
        self.behind: dict[str, int] = {}
        self._next_number = len(self.spots)
        self._decided: dict[Pair, bool] = {}
        self._placed: set[str] = set()
        self._adopt(proposal)

    @classmethod
    def of(cls, taps: HeistTaps) -> Self:
        return cls(proposal_of(taps))

    @property
    def top_view(self) -> TopView:
        return TopView(self.corners)

    @property
    def outlines_a_board(self) -> bool:
        return bool(cv2.isContourConvex(np.array(self.corners, np.float32)))

    @property
    def board(self) -> Board:
        spots = self.spots.values()
        return Board.of(
            (spot.name for spot in spots),
            ([self.spots[number].name for number in link] for link in self.links),
            (spot.name for spot in spots if spot.yellow),
            (spot.name for spot in spots if spot.bench),
        )

    def on_top_view(self) -> dict[int, Array]:
        top_view = self.top_view
        return {number: top_view.from_photo([spot.at])[0] for number, spot in self.spots.items()}

    def pairs(self) -> set[Pair]:
        """Every stone path, and every pair of neighbours that might have one."""
        near = stones.neighbours({self.spots[number].name: at for number, at in self.on_top_view().items()})
        return self.links | self._decided.keys() | {self._pair(link) for link in near}

    def calibration(self, photos: Photos) -> HeistCalibration:
        board = self.board
        return HeistCalibration(
            *photos,
            behind={piece: self.spots[self.behind[piece]].name for piece in PIECES if piece in self.behind},
            corners=self.corners,
            path=self.path,
            holes={spot.name: spot.at for spot in sorted(self.spots.values(), key=lambda spot: spot.name)},
            yellow=board.yellow,
            benches=board.benches,
        )

    def move_corner(self, corner: int, to: Point) -> None:
        if corner not in range(4):
            raise RefusalError("teach-stale")
        self.corners = (*self.corners[:corner], to, *self.corners[corner + 1 :])
        self._orient()

    def move_path(self, to: Point) -> None:
        self.path = to
        self._orient()

    def add_spot(self, on_top_view: Point) -> None:
        if len(self.spots) >= MOST_SPOTS:
            raise RefusalError("teach-too-many-spots", most=MOST_SPOTS)
        self.spots[self._next_number] = Spot("", self._in_photo(on_top_view))
        self._next_number += 1
        self._rename()

    def move_spot(self, number: int, on_top_view: Point) -> None:
        self.spots[number] = replace(self._spot(number), at=self._in_photo(on_top_view))
        self._rename()

    def mark_spot(self, number: int, yellow: bool, bench: bool) -> None:
        self.spots[number] = replace(self._spot(number), yellow=yellow, bench=bench)

    def remove_spot(self, number: int) -> None:
        self._spot(number)
        del self.spots[number]
        self.links = {link for link in self.links if number not in link}
        self.doubtful = {link for link in self.doubtful if number not in link}
        self._decided = {link: joined for link, joined in self._decided.items() if number not in link}
        self.behind = {piece: spot for piece, spot in self.behind.items() if spot != number}
        self._rename()

    def join(self, a: int, b: int, joined: bool) -> None:
        if self._spot(a) is self._spot(b):
            raise RefusalError("shelf-bad-link")
        link = frozenset((a, b))
        self._decided[link] = joined
        self.links = self.links | {link} if joined else self.links - {link}
        self.doubtful.discard(link)

    def place(self, piece: str, number: int) -> None:
        if piece not in PIECES or number not in self.spots:
            raise RefusalError("teach-stale")
        self.behind[piece] = number
        self._placed.add(piece)

    def forget_raccoons(self) -> None:
        self.behind, self._placed = {}, set()

    def survey(self, photos: Photos) -> None:
        """Look for stone paths and raccoons again, around today's spots. What the parent decided stands."""
        holes = {spot.name: spot.at for spot in self.spots.values()}
        self._adopt(surveyed(Proposal(self.corners, self.path, holes), photos))

    def _adopt(self, proposal: Proposal) -> None:
        decided = self._decided
        seen = set(map(self._pair, proposal.links))
        self.links = {link for link in seen | decided.keys() if decided.get(link, True)}
        self.doubtful = set(map(self._pair, proposal.doubtful)) - decided.keys()
        placed = {piece: spot for piece, spot in self.behind.items() if piece in self._placed}
        self.behind = {piece: self._number(name) for piece, name in proposal.behind.items()} | placed

    def _orient(self) -> None:
        """The side nearest the path is the front, so nobody has to put corners in order."""
        x, y = np.mean(self.corners, axis=0)
        ring = sorted(self.corners, key=lambda corner: -math.atan2(corner[1] - y, corner[0] - x))
        orders = [tuple(ring[start:] + ring[:start]) for start in range(4)]
        self.corners = min(orders, key=lambda order: math.dist(np.mean(order[2:], axis=0), self.path))
        self._rename()

    def _rename(self) -> None:
        if self.spots and self.outlines_a_board:
            numbers = list(self.spots)
            for index, name in spots.names_of(np.array(list(self.on_top_view().values()))).items():
                self.spots[numbers[index]] = replace(self.spots[numbers[index]], name=name)

    def _in_photo(self, on_top_view: Point) -> Point:
        return point(self.top_view.to_photo(np.clip([on_top_view], _RIM_PX, SIDE - _RIM_PX))[0])

    def _spot(self, number: int) -> Spot:
        if number not in self.spots:
            raise RefusalError("teach-stale")
        return self.spots[number]

    def _number(self, name: str) -> int:
        return next(number for number, spot in self.spots.items() if spot.name == name)

    def _pair(self, link: stones.Link) -> Pair:
        return frozenset(map(self._number, link))


def proposal_of(taps: HeistTaps) -> Proposal:
    if taps.corners is None or taps.path is None:
        raise RefusalError("shelf-wrong-file")
    board = taps.board
    return Proposal(
        corners=taps.corners,
        path=taps.path,
        holes={name: spot.at for name, spot in taps.spots.items() if spot.at},
        yellow=board.yellow,
        benches=board.benches,
        links=frozenset(taps.links),
        behind=taps.raccoons.behind if taps.raccoons else {},
    )
