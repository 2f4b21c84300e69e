"""Where a parent teaches sets of Master Fox and looks after them, on the page `/teach/master-fox`."""

import secrets
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import cv2

from engine.fox import KINDS
from engine.fox.setup import FEWEST_PLAYERS, MOST_PLAYERS
from pi.games.fox.formats import TaughtPieces
from pi.games.fox.library import SetLibrary
from pi.storage.bundle import LARGEST_FILE_MB, LONGEST_NAME
from pi.storage.files import StorageError, decode_picture, encode_jpeg
from pi.vision.arrays import Picture, Point, shrunk
from pi.vision.fox.calibration import Corners, FoxCalibration
from pi.vision.fox.propose import FoundPiece, propose_pieces, propose_sheets
from pi.vision.fox.reader import FoxReader
from pi.vision.reading import CalibrationError
from pi.words import RefusalError

_SHOWN_PX, _SHOWN_QUALITY = 800, 75


@dataclass(frozen=True, eq=False)
class _Draft:
    """A calibration so far. `take` changes with each step, so that a page never shows an earlier photo."""

    bare: Picture | None = None
    sheets: Sequence[Corners] = ()
    pieces: Picture | None = None
    found: Sequence[FoundPiece] = ()
    take: str = field(default_factory=lambda: secrets.token_hex(4))

    @property
    def step(self) -> str:
        return "names" if self.found else "pieces" if self.sheets else "sheets"


class FoxTeaching:
    """One calibration at a time, shared by every paired device and safe to use from any thread.

    `picture` gives the camera's latest frame, or None. `say` takes a key of the catalogue's speech.
    Whatever cannot be done raises `RefusalError`.
    """

    largest_file = LARGEST_FILE_MB << 20

    def __init__(
        self, library: SetLibrary, picture: Callable[[], Picture | None], say: Callable[[str], None]
    ) -> None:
        self._library, self._picture, self._say = library, picture, say
        self._lock = threading.Lock()
        self._draft: _Draft | None = None
        self._faults: Sequence[Point] = ()
        self.rename, self.delete, self.export = library.rename, library.delete, library.export

    def state(self) -> dict[str, Any]:
        """Positions are in the camera's pixels. `faults` are the places that the last refusal was about."""
        draft, calibration = self._draft, None
        if draft:
            calibration = {
                "step": draft.step,
                "take": draft.take,
                "size": None if draft.bare is None else draft.bare.shape[1::-1],
                "sheets": draft.sheets,
                "found": len(draft.found),
                "faults": self._faults,
            }
        return {
            "sets": [each.as_json() for each in self._library.entries()],
            "limits": {"name": LONGEST_NAME, "file": self.largest_file},
            "lesson": calibration,
        }

    def live_jpeg(self) -> bytes:
        return encode_jpeg(shrunk(self._live(), _SHOWN_PX)[0], _SHOWN_QUALITY)

    def sheets_jpeg(self, set_id: str) -> bytes:
        """A set's photo of its empty sheets, at full size so that their corners fit it."""
        taught = self._library.taught(set_id)
        with _readable():
            return encode_jpeg(decode_picture(taught.photos[taught.taps.bare], taught.source), _SHOWN_QUALITY)

    def piece_png(self, number: int) -> bytes:
        with self._at("names") as draft:
            if number >= len(draft.found):
                raise RefusalError("fox-teach-moved-on")
            return cv2.imencode(".png", draft.found[number].cut_out)[1].tobytes()

    def begin(self) -> None:
        self._live()
        with self._lock:
            self._turn_to(_Draft())

    def abandon(self) -> None:
        with self._lock:
            self._draft = None

    def back(self, step: str) -> None:
        with self._at(step) as draft:
            self._turn_to(_Draft(draft.bare, draft.sheets) if draft.found else _Draft())

    def find_sheets(self, count: int) -> None:
        if not FEWEST_PLAYERS <= count <= MOST_PLAYERS:
            raise RefusalError("command-invalid", cause="count")
        with self._at("sheets"):
            bare = self._live()
            self._turn_to(_Draft(bare, propose_sheets(bare, count)))

    def find_pieces(self) -> None:
        with self._at("pieces") as draft:
            assert draft.bare is not None
            photo = self._live()
            found = propose_pieces(draft.bare, draft.sheets, photo, len(KINDS))
            self._turn_to(_Draft(draft.bare, draft.sheets, photo, found))

    def save(self, name: str, kinds: Sequence[object]) -> None:
        """`kinds` says what each of the pieces found is."""
        with self._at("names") as draft:
            assert draft.bare is not None
            assert draft.pieces is not None
            if sorted(map(str, kinds)) != sorted(KINDS):
                raise RefusalError("fox-teach-unnamed")
            sheets = {str(number): corners for number, corners in enumerate(draft.sheets, 1)}
            at = {str(kind): found.at for kind, found in zip(kinds, draft.found, strict=True)}
            taught = TaughtPieces.of(FoxCalibration(draft.bare, sheets, draft.pieces, at), name)
            _check(taught)
            self._library.save(name, taught)
            self._draft = None
        self._say("fox-teach-say-done")

    def restore(self, data: bytes) -> None:
        self._library.restore(data, _check)

    def _live(self) -> Picture:
        picture = self._picture()
        if picture is None:
            raise RefusalError("teach-no-camera")
        return picture

    def _turn_to(self, draft: _Draft) -> None:
        self._draft, self._faults = draft, ()
        # A parent who is laying out the table is not looking at the phone.
        self._say(f"fox-teach-say-{draft.step}")

    @contextmanager
    def _at(self, step: str) -> Iterator[_Draft]:
        """A double tap, or a second phone, must not skip a step."""
        with self._lock:
            if self._draft is None or self._draft.step != step:
                raise RefusalError("fox-teach-moved-on")
            try:
                yield self._draft
            except CalibrationError as error:
                self._faults = error.at
                raise


def _check(taught: TaughtPieces) -> None:
    """A set is kept only if a game can learn from it, as it is stored."""
    with _readable():
        FoxReader(taught.calibration())


@contextmanager
def _readable() -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        raise RefusalError("fox-set-damaged") from error
