"""What is wrong with a draft, in words for a parent. Each check belongs to one step of the wizard."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import combinations

import cv2
import numpy as np

from engine import PATH, PIECES, Board, Place
from pi.games.heist.teaching.additions import BENCHES_IN_THE_BOX
from pi.games.heist.teaching.draft import Draft
from pi.games.heist.teaching.spots import SPOTS_IN_THE_BOX
from pi.games.heist.teaching.top_view import SIDE
from pi.vision.heist.canvas import SMALLEST_BOARD_PX

# In top view pixels.
_ONE_HOLE_PX = 36


@dataclass(frozen=True)
class Fault:
    """`key` and `facts` name it in the catalogue. One that is not `grave` is odd, but may be right."""

    key: str
    facts: Mapping[str, object] = field(default_factory=dict)
    grave: bool = True


def in_corners(draft: Draft) -> Iterator[Fault]:
    if not draft.outlines_a_board:
        yield Fault("teach-fault-corners")
    elif cv2.contourArea(np.array(draft.corners, np.float32)) < SMALLEST_BOARD_PX**2:
        yield Fault("teach-fault-small")
    else:
        x, y = draft.top_view.from_photo([draft.path])[0]
        if not (0 < x < SIDE and -SIDE / 2 < y < 0):
            yield Fault("teach-fault-path")


def in_spots(draft: Draft) -> Iterator[Fault]:
    spots, places = draft.spots, draft.on_top_view()
    if len(spots) < len(PIECES):
        yield Fault("teach-fault-few-spots")
        return
    for number, at in places.items():
        if not (at.min() > 0 and at.max() < SIDE):
            yield Fault("teach-fault-off-board", {"spot": spots[number].name})
    for a, b in combinations(places, 2):
        if math.dist(places[a], places[b]) < _ONE_HOLE_PX:
            yield Fault("teach-fault-one-hole", {"a": spots[a].name, "b": spots[b].name})
    board = draft.board
    if len(spots) != SPOTS_IN_THE_BOX:
        yield Fault("teach-odd-count", {"count": len(spots), "usual": SPOTS_IN_THE_BOX}, grave=False)
    if len(board.rows[0]) <= len(board.rows[-1]):
        yield Fault("teach-odd-rows", grave=False)
    if not board.yellow:
        yield Fault("teach-odd-no-yellow", grave=False)
    if len(board.benches) not in (0, BENCHES_IN_THE_BOX):
        yield Fault("teach-odd-benches", {"count": len(board.benches)}, grave=False)
    if empty := sorted(spot.name for spot in spots.values() if spot.empty):
        yield Fault("teach-odd-empty", {"spots": ", ".join(empty)}, grave=False)


def in_pieces(draft: Draft) -> Iterator[Fault]:
    for piece in PIECES:
        if piece not in draft.behind:
            yield Fault(f"teach-fault-no-{piece}")
    taken = list(draft.behind.values())
    for number in sorted({number for number in taken if taken.count(number) > 1}):
        yield Fault("teach-fault-shared", {"spot": draft.spots[number].name})


def in_paths(draft: Draft) -> Iterator[Fault]:
    board = draft.board
    faults = list(_dead_ends(board))
    yield from faults
    if not faults and (stranded := [fault.facts["spots"] for fault in _dead_ends(board.for_two())]):
        yield Fault("teach-odd-for-two", {"spots": stranded[0]}, grave=False)


def _dead_ends(board: Board) -> Iterator[Fault]:
    entered = _reachable(board, None)
    if shut_out := [spot for spot in board.spots if spot not in entered]:
        yield Fault("teach-fault-no-way-in", {"spots": ", ".join(shut_out)})
    if shut_in := [spot for spot in board.spots if spot in entered and PATH not in _reachable(board, spot)]:
        yield Fault("teach-fault-no-way-out", {"spots": ", ".join(shut_in)})


def _reachable(board: Board, start: Place) -> set[Place]:
    reached, fresh = set[Place](), [start]
    while fresh:
        onward = set(board.moves(fresh.pop())) - reached
        reached |= onward
        fresh += onward
    return reached
