"""Where a parent teaches boards and looks after them. The page `/teach` is its face."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

import numpy as np

from engine import PIECES
from engine.heist.setup import finish_line_for
from pi.games.heist.formats import TaughtBoard
from pi.games.heist.library import FARTHEST_FINISH, PLAYER_COUNTS, BoardLibrary
from pi.games.heist.teaching.checks import advice
from pi.games.heist.teaching.draft import Draft
from pi.games.heist.teaching.propose import Photos
from pi.games.heist.teaching.top_view import SIDE, TopView, point
from pi.games.heist.teaching.wizard import PHOTO_STEPS, Step, Wizard, check_playable
from pi.storage.bundle import LARGEST_FILE_MB, LONGEST_NAME
from pi.storage.files import StorageError, encode_jpeg
from pi.vision.arrays import Picture, Point, shrunk
from pi.words import RefusalError

_LIVE_PX, _LIVE_QUALITY = 800, 75
# Top views are shown this much larger than they are measured, for a phone's fine screen.
_TOP_VIEW_ZOOM = 2
# A parent who is setting up the table is not looking at the phone.
_SPOKEN = {
    Step.BARE: "teach-say-bare",
    Step.READY: "teach-say-ready",
    Step.RACCOONS: "teach-say-raccoons",
    Step.CORNERS: "teach-say-check",
}


class HeistTeaching:
    """One wizard at a time, shared by every paired device and safe to use from any thread.

    `picture` gives the camera's latest frame, or None. `say` takes a key of the catalogue's speech.
    Whatever cannot be done raises `RefusalError`. A `step` is the one that the caller believes it is on,
    so that a double tap or a second phone cannot skip one.
    """

    largest_file = LARGEST_FILE_MB << 20

    def __init__(
        self, library: BoardLibrary, picture: Callable[[], Picture | None], say: Callable[[str], None]
    ) -> None:
        self._library, self._picture, self._say = library, picture, say
        self._lock = threading.Lock()
        self._wizard: Wizard | None = None

    def state(self) -> dict[str, Any]:
        """The library, and the wizard if there is one."""
        with self._lock:
            return {
                "boards": [
                    {"id": b.id, "name": b.name, "spots": len(b.taps.spots), "paths": len(b.taps.board.links)}
                    for b in self._library.entries()
                ],
                "limits": {"name": LONGEST_NAME, "finish": FARTHEST_FINISH, "file": self.largest_file},
                "walk": _described(self._wizard) if self._wizard else None,
            }

    def advice(self) -> list[str]:
        """Catalogue keys for what to mend in the live picture."""
        picture = self._picture()
        return ["teach-no-camera"] if picture is None else advice(picture)

    def live_jpeg(self) -> bytes:
        return encode_jpeg(shrunk(self._live(), _LIVE_PX)[0], _LIVE_QUALITY)

    def step_jpeg(self, step: str) -> bytes:
        """The picture that a step shows: a photo, or for spots, raccoons and paths a top view of one."""
        with self._at(step) as wizard:
            if wizard.step in PHOTO_STEPS[: len(wizard.photos)]:
                return encode_jpeg(wizard.photos[PHOTO_STEPS.index(wizard.step)])
            top_view = TopView(wizard.draft.corners, zoom=_TOP_VIEW_ZOOM)
            photo = wizard.photos[2 if wizard.step is Step.PIECES else 0]
            return encode_jpeg(photo if wizard.step is Step.CORNERS else top_view.draw(photo))

    def begin(self) -> None:
        with self._lock:
            self._wizard = Wizard()
        self._say("teach-say-aim")

    def reopen(self, board_id: str) -> None:
        """Go through a saved board's stone paths and finish lines again."""
        with self._lock:
            try:
                self._wizard = Wizard.reopening(self._library.entry(board_id), self._library.taught(board_id))
            except StorageError as error:
                raise RefusalError("shelf-damaged", cause=str(error)) from error

    def abandon(self) -> None:
        with self._lock:
            self._wizard = None

    def take_photo(self, step: str, anyway: bool) -> None:
        """With `anyway`, a photo is kept whatever seems wrong with it."""
        with self._at(step, *PHOTO_STEPS) as wizard:
            wizard.take(self._live().copy(), anyway)
            self._announce(wizard)

    def forward(self, step: str, confirmed: bool) -> None:
        """The stone paths are left only once they are `confirmed`."""
        with self._at(step) as wizard:
            wizard.forward(confirmed)
            self._announce(wizard)

    def back(self, step: str) -> None:
        with self._at(step) as wizard:
            wizard.back()

    def move_corner(self, corner: int, x: float, y: float) -> None:
        """Corners and the path are in pixels of the photo."""
        with self._at(Step.CORNERS) as wizard:
            if corner not in range(4):
                raise RefusalError("teach-stale")
            wizard.draft.move_corner(corner, _in_photo(wizard, x, y))

    def move_path(self, x: float, y: float) -> None:
        with self._at(Step.CORNERS) as wizard:
            wizard.draft.move_path(_in_photo(wizard, x, y))

    def add_spot(self, x: float, y: float) -> None:
        """Spots are in pixels of the top view."""
        with self._at(Step.SPOTS) as wizard:
            wizard.draft.add_spot((x, y))

    def move_spot(self, spot: int, x: float, y: float) -> None:
        with self._at(Step.SPOTS) as wizard:
            wizard.draft.move_spot(spot, (x, y))

    def mark_spot(self, spot: int, yellow: bool, bench: bool) -> None:
        with self._at(Step.SPOTS) as wizard:
            wizard.draft.mark_spot(spot, yellow, bench)

    def remove_spot(self, spot: int) -> None:
        with self._at(Step.SPOTS) as wizard:
            wizard.draft.remove_spot(spot)

    def place_raccoon(self, piece: str, spot: int) -> None:
        with self._at(Step.PIECES) as wizard:
            if piece not in PIECES:
                raise RefusalError("teach-stale")
            wizard.draft.place(piece, spot)

    def join(self, a: int, b: int, joined: bool) -> None:
        with self._at(Step.PATHS) as wizard:
            wizard.draft.join(a, b, joined)

    def save(self, name: str, finish_lines: Mapping[int, int]) -> None:
        with self._at(Step.FINISH) as wizard:
            board, old = wizard.draft.board, wizard.reopened
            if old:
                # Its photos are not encoded again, which would cost detail each time.
                kept = self._library.taught(old.id)
                links = sorted(tuple(sorted(link)) for link in board.links)
                taught = TaughtBoard(kept.taps.model_copy(update={"links": links}), kept.photos, name)
            else:
                taught = TaughtBoard.of(board, wizard.draft.calibration(Photos(*wizard.photos)), name)
            self._library.save(name, taught, finish_lines, replacing=old.id if old else None)
            self._wizard = None
        self._say("teach-say-saved")

    def rename(self, board_id: str, name: str) -> None:
        self._library.rename(board_id, name)

    def delete(self, board_id: str) -> None:
        with self._lock:
            self._library.delete(board_id)
            if self._wizard and self._wizard.reopened and self._wizard.reopened.id == board_id:
                self._wizard = None

    def export(self, board_id: str) -> tuple[str, bytes]:
        """The board's name, and its file."""
        return self._library.export(board_id)

    def restore(self, data: bytes) -> None:
        """Import a board file, unless a game could not be played on its board."""
        self._library.restore(data, check=check_playable)

    @contextmanager
    def _at(self, step: str, *allowed: Step) -> Iterator[Wizard]:
        with self._lock:
            wizard = self._wizard
            if wizard is None or wizard.step != step or (allowed and step not in allowed):
                raise RefusalError("teach-stale")
            yield wizard

    def _live(self) -> Picture:
        picture = self._picture()
        if picture is None:
            raise RefusalError("teach-no-camera")
        return picture

    def _announce(self, wizard: Wizard) -> None:
        if wizard.step in _SPOKEN:
            self._say(_SPOKEN[wizard.step])


def _in_photo(wizard: Wizard, x: float, y: float) -> Point:
    return point(np.clip((x, y), 0, np.array(wizard.photos[0].shape[1::-1]) - 1))


def _described(wizard: Wizard) -> dict[str, Any]:
    old = wizard.reopened
    suggested = {players: finish_line_for(players) for players in PLAYER_COUNTS}
    drafted = wizard.step not in (Step.AIM, *PHOTO_STEPS)
    return {
        "step": wizard.step,
        "steps": wizard.steps,
        "has_photo": wizard.step in PHOTO_STEPS[: len(wizard.photos)],
        "photo_size": wizard.photos[0].shape[1::-1] if wizard.photos else None,
        "plan_side": SIDE,
        "objected": wizard.objected,
        "recognised": wizard.recognised,
        "found_nothing": wizard.found_nothing,
        "faults": [asdict(fault) for fault in wizard.faults()],
        "sketch": _drawn(wizard.draft) if drafted else None,
        "name": old.name if old else None,
        "finish_lines": old.finish_lines if old else suggested,
        "suggested_lines": suggested,
    }


def _drawn(draft: Draft) -> dict[str, Any]:
    places = draft.on_top_view() if draft.outlines_a_board else {}
    names = {number: spot.name for number, spot in draft.spots.items()}
    pairs = [sorted(pair, key=names.__getitem__) for pair in draft.pairs()] if places else []
    return {
        "corners": draft.corners,
        "path": draft.path,
        "spots": [
            asdict(draft.spots[number]) | {"id": number, "at": point(places[number])}
            for number in sorted(places, key=names.__getitem__)
        ],
        "pairs": [
            {"a": a, "b": b, "joined": {a, b} in draft.links, "doubtful": {a, b} in draft.doubtful}
            for a, b in sorted(pairs, key=lambda pair: [names[number] for number in pair])
        ],
        "behind": {piece: draft.behind.get(piece) for piece in PIECES},
    }
