"""Where a parent teaches boards and looks after them. The page `/teach` is its face."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

import numpy as np

from engine import PIECES
from engine.heist.lines import finish_line_for
from pi.games.heist.board_file import FARTHEST_FINISH, PLAYER_COUNTS
from pi.games.heist.formats import TaughtBoard
from pi.games.heist.library import Shelf
from pi.games.heist.teaching.checks import advice
from pi.games.heist.teaching.draft import Sketch
from pi.games.heist.teaching.propose import Photos
from pi.games.heist.teaching.top_view import SIDE, Plan, point, shrunk
from pi.games.heist.teaching.wizard import PHOTO_STEPS, Step, Walk, check_playable
from pi.storage.bundle import LARGEST_FILE_MB, LONGEST_NAME
from pi.storage.files import StorageError, encode_jpeg
from pi.vision.heist.calibration import Picture, Point
from pi.words import RefusalError

_LIVE_PX, _LIVE_QUALITY = 800, 75
# Plans are shown this much larger than they are measured, for a phone's fine screen.
_PLAN_ZOOM = 2
# A parent who is setting up the table is not looking at the phone.
_SPOKEN = {
    Step.BARE: "teach-say-bare",
    Step.READY: "teach-say-ready",
    Step.RACCOONS: "teach-say-raccoons",
    Step.CORNERS: "teach-say-check",
}


class Classroom:
    """One walk at a time, shared by every paired device and safe to use from any thread.

    `picture` gives the camera's latest frame, or None. `say` takes a key of the catalogue's speech.
    Whatever cannot be done raises `RefusalError`. A `step` is the one that the caller believes it is on,
    so that a double tap or a second phone cannot skip one.
    """

    largest_file = LARGEST_FILE_MB << 20

    def __init__(
        self, shelf: Shelf, picture: Callable[[], Picture | None], say: Callable[[str], None]
    ) -> None:
        self._shelf, self._picture, self._say = shelf, picture, say
        self._lock = threading.Lock()
        self._walk: Walk | None = None

    def state(self) -> dict[str, Any]:
        """The shelf, and the walk if there is one."""
        with self._lock:
            return {
                "boards": [
                    {"id": b.id, "name": b.name, "spots": len(b.taps.spots), "paths": len(b.taps.board.links)}
                    for b in self._shelf.boards()
                ],
                "limits": {"name": LONGEST_NAME, "finish": FARTHEST_FINISH, "file": self.largest_file},
                "walk": _described(self._walk) if self._walk else None,
            }

    def advice(self) -> list[str]:
        """Catalogue keys for what to mend in the live picture."""
        picture = self._picture()
        return ["teach-no-camera"] if picture is None else advice(picture)

    def live_jpeg(self) -> bytes:
        return encode_jpeg(shrunk(self._live(), _LIVE_PX)[0], _LIVE_QUALITY)

    def step_jpeg(self, step: str) -> bytes:
        """The picture that a step shows: a photo, or for spots, raccoons and paths a plan of one."""
        with self._at(step) as walk:
            if walk.step in PHOTO_STEPS[: len(walk.photos)]:
                return encode_jpeg(walk.photos[PHOTO_STEPS.index(walk.step)])
            plan = Plan(walk.sketch.corners, zoom=_PLAN_ZOOM)
            photo = walk.photos[2 if walk.step is Step.PIECES else 0]
            return encode_jpeg(photo if walk.step is Step.CORNERS else plan.draw(photo))

    def begin(self) -> None:
        with self._lock:
            self._walk = Walk()
        self._say("teach-say-aim")

    def reopen(self, board_id: str) -> None:
        """Walk a shelved board's stone paths and finish lines again."""
        with self._lock:
            try:
                self._walk = Walk.reopening(self._shelf.board(board_id), self._shelf.taught(board_id))
            except StorageError as error:
                raise RefusalError("shelf-damaged", cause=str(error)) from error

    def abandon(self) -> None:
        with self._lock:
            self._walk = None

    def take_photo(self, step: str, anyway: bool) -> None:
        """With `anyway`, a photo is kept whatever seems wrong with it."""
        with self._at(step, *PHOTO_STEPS) as walk:
            walk.take(self._live().copy(), anyway)
            self._announce(walk)

    def forward(self, step: str, confirmed: bool) -> None:
        """The stone paths are left only once they are `confirmed`."""
        with self._at(step) as walk:
            walk.forward(confirmed)
            self._announce(walk)

    def back(self, step: str) -> None:
        with self._at(step) as walk:
            walk.back()

    def move_corner(self, corner: int, x: float, y: float) -> None:
        """Corners and the path are in pixels of the photo."""
        with self._at(Step.CORNERS) as walk:
            if corner not in range(4):
                raise RefusalError("teach-stale")
            walk.sketch.move_corner(corner, _in_photo(walk, x, y))

    def move_path(self, x: float, y: float) -> None:
        with self._at(Step.CORNERS) as walk:
            walk.sketch.move_path(_in_photo(walk, x, y))

    def add_spot(self, x: float, y: float) -> None:
        """Spots are in pixels of the plan."""
        with self._at(Step.SPOTS) as walk:
            walk.sketch.add_spot((x, y))

    def move_spot(self, spot: int, x: float, y: float) -> None:
        with self._at(Step.SPOTS) as walk:
            walk.sketch.move_spot(spot, (x, y))

    def mark_spot(self, spot: int, yellow: bool, bench: bool) -> None:
        with self._at(Step.SPOTS) as walk:
            walk.sketch.mark_spot(spot, yellow, bench)

    def remove_spot(self, spot: int) -> None:
        with self._at(Step.SPOTS) as walk:
            walk.sketch.remove_spot(spot)

    def place_raccoon(self, piece: str, spot: int) -> None:
        with self._at(Step.PIECES) as walk:
            if piece not in PIECES:
                raise RefusalError("teach-stale")
            walk.sketch.place(piece, spot)

    def join(self, a: int, b: int, joined: bool) -> None:
        with self._at(Step.PATHS) as walk:
            walk.sketch.join(a, b, joined)

    def save(self, name: str, finish_lines: Mapping[int, int]) -> None:
        with self._at(Step.FINISH) as walk:
            board, old = walk.sketch.board, walk.reopened
            if old:
                # Its photos are not encoded again, which would cost detail each time.
                kept = self._shelf.taught(old.id)
                links = sorted(tuple(sorted(link)) for link in board.links)
                taught = TaughtBoard(kept.taps.model_copy(update={"links": links}), kept.photos, name)
            else:
                taught = TaughtBoard.of(board, walk.sketch.lesson(Photos(*walk.photos)), name)
            self._shelf.keep(name, taught, finish_lines, replacing=old.id if old else None)
            self._walk = None
        self._say("teach-say-saved")

    def rename(self, board_id: str, name: str) -> None:
        self._shelf.rename(board_id, name)

    def delete(self, board_id: str) -> None:
        with self._lock:
            self._shelf.delete(board_id)
            if self._walk and self._walk.reopened and self._walk.reopened.id == board_id:
                self._walk = None

    def export(self, board_id: str) -> tuple[str, bytes]:
        """The board's name, and its file."""
        return self._shelf.board(board_id).name, self._shelf.export(board_id)

    def restore(self, data: bytes) -> None:
        """Import a board file, unless a game could not be played on its board."""
        self._shelf.restore(data, check=check_playable)

    @contextmanager
    def _at(self, step: str, *allowed: Step) -> Iterator[Walk]:
        with self._lock:
            walk = self._walk
            if walk is None or walk.step != step or (allowed and step not in allowed):
                raise RefusalError("teach-stale")
            yield walk

    def _live(self) -> Picture:
        picture = self._picture()
        if picture is None:
            raise RefusalError("teach-no-camera")
        return picture

    def _announce(self, walk: Walk) -> None:
        if walk.step in _SPOKEN:
            self._say(_SPOKEN[walk.step])


def _in_photo(walk: Walk, x: float, y: float) -> Point:
    return point(np.clip((x, y), 0, np.array(walk.photos[0].shape[1::-1]) - 1))


def _described(walk: Walk) -> dict[str, Any]:
    old = walk.reopened
    suggested = {players: finish_line_for(players) for players in PLAYER_COUNTS}
    sketched = walk.step not in (Step.AIM, *PHOTO_STEPS)
    return {
        "step": walk.step,
        "steps": walk.steps,
        "has_photo": walk.step in PHOTO_STEPS[: len(walk.photos)],
        "photo_size": walk.photos[0].shape[1::-1] if walk.photos else None,
        "plan_side": SIDE,
        "objected": walk.objected,
        "recognised": walk.recognised,
        "found_nothing": walk.found_nothing,
        "faults": [asdict(fault) for fault in walk.faults()],
        "sketch": _drawn(walk.sketch) if sketched else None,
        "name": old.name if old else None,
        "finish_lines": old.finish_lines if old else suggested,
        "suggested_lines": suggested,
    }


def _drawn(sketch: Sketch) -> dict[str, Any]:
    places = sketch.on_plan() if sketch.outlines_a_board else {}
    names = {number: spot.name for number, spot in sketch.spots.items()}
    pairs = [sorted(pair, key=names.__getitem__) for pair in sketch.pairs()] if places else []
    return {
        "corners": sketch.corners,
        "path": sketch.path,
        "spots": [
            asdict(sketch.spots[number]) | {"id": number, "at": point(places[number])}
            for number in sorted(places, key=names.__getitem__)
        ],
        "pairs": [
            {"a": a, "b": b, "joined": {a, b} in sketch.links, "doubtful": {a, b} in sketch.doubtful}
            for a, b in sorted(pairs, key=lambda pair: [names[number] for number in pair])
        ],
        "behind": {piece: sketch.behind.get(piece) for piece in PIECES},
    }
