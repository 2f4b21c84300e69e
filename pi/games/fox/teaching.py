"""Where a parent teaches sets of Master Fox and looks after them."""

import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

import cv2

from engine.fox import KINDS
from engine.fox.setup import FEWEST_PLAYERS, MOST_PLAYERS
from pi.games.fox.formats import TaughtPieces
from pi.games.fox.library import SetLibrary
from pi.referee.inputs import Json
from pi.storage.bundle import LONGEST_NAME
from pi.storage.files import StorageError, decode_picture, encode_jpeg
from pi.teaching import SHOWN_QUALITY, Teaching, command
from pi.vision.arrays import Picture, Point
from pi.vision.fox.calibration import Corners, FoxCalibration
from pi.vision.fox.propose import FoundPiece, propose_pieces, propose_sheets
from pi.vision.fox.reader import FoxReader
from pi.vision.reading import CalibrationError
from pi.words import RefusalError


class Wizard:
    """A photo of the sheets, one of the pieces, and their names. Positions are in the camera's pixels."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say
        self.sheets: Sequence[Corners] = ()
        self.found: Sequence[FoundPiece] = ()
        self.turn_to([])

    @property
    def step(self) -> str:
        return ("sheets", "pieces", "names")[len(self.photos)]

    def turn_to(self, photos: list[Picture]) -> None:
        """`take` changes with each step, so that a page never shows an earlier photo."""
        self.photos, self.take = photos, secrets.token_hex(4)
        self.faults: Sequence[Point] = ()
        # A parent who is laying out the table is not looking at the phone.
        self._say(f"fox-teach-say-{self.step}")

    def back(self) -> None:
        self.sheets, self.found = self.sheets if self.found else (), ()
        self.turn_to(self.photos[:-1])

    @contextmanager
    def ringing_faults(self) -> Iterator[None]:
        """Keep the places that a refusal is about."""
        try:
            yield
        except CalibrationError as error:
            self.faults = error.at
            raise

    def as_json(self) -> Json:
        return {
            "step": self.step,
            "take": self.take,
            "size": self.photos[0].shape[1::-1] if self.photos else None,
            "sheets": self.sheets,
            "found": len(self.found),
            "faults": self.faults,
        }


class FoxTeaching(Teaching[Wizard, SetLibrary]):
    path, kind, stale = "/teach/master-fox", "set", "fox-teach-moved-on"

    def described(self) -> Json:
        return {
            "sets": [each.as_json() for each in self.library.entries()],
            "limits": {"name": LONGEST_NAME, "file": self.largest_file},
            "lesson": self.wizard.as_json() if self.wizard else None,
        }

    def views(self) -> Mapping[str, Callable[..., bytes]]:
        return {"pieces/<int:number>.png": self.piece_png, "sets/<set_id>.jpg": self.sheets_jpeg}

    def piece_png(self, number: int) -> bytes:
        found = self.at("names").found
        if number >= len(found):
            raise RefusalError(self.stale)
        return cv2.imencode(".png", found[number].cut_out)[1].tobytes()

    def sheets_jpeg(self, set_id: str) -> bytes:
        """A set's photo of its empty sheets, at full size so that their corners fit it."""
        taught = self.library.taught(set_id)
        try:
            return encode_jpeg(decode_picture(taught.photos[taught.taps.bare], taught.source), SHOWN_QUALITY)
        except StorageError as error:
            raise RefusalError("fox-set-damaged") from error

    def new_wizard(self) -> Wizard:
        self.live()
        return Wizard(self.prompt)

    def check(self, taught: TaughtPieces) -> None:
        FoxReader(taught.calibration())

    @command
    def sheets(self, count: int) -> None:
        if not FEWEST_PLAYERS <= count <= MOST_PLAYERS:
            raise RefusalError("command-invalid", cause="count")
        wizard, bare = self.at("sheets"), self.live()
        wizard.sheets = propose_sheets(bare, count)
        wizard.turn_to([bare])

    @command
    def pieces(self) -> None:
        wizard, photo = self.at("pieces"), self.live()
        with wizard.ringing_faults():
            wizard.found = propose_pieces(wizard.photos[0], wizard.sheets, photo, len(KINDS))
        wizard.turn_to([*wizard.photos, photo])

    @command
    def save(self, name: str, kinds: list[object]) -> None:
        """`kinds` says what each of the pieces found is."""
        wizard = self.at("names")
        if sorted(map(str, kinds)) != sorted(KINDS):
            raise RefusalError("fox-teach-unnamed")
        bare, pieces = wizard.photos
        sheets = {str(number): corners for number, corners in enumerate(wizard.sheets, 1)}
        at = {str(kind): found.at for kind, found in zip(kinds, wizard.found, strict=True)}
        taught = TaughtPieces.of(FoxCalibration(bare, sheets, pieces, at), name)
        with wizard.ringing_faults():
            self.check(taught)
        self.library.save(name, taught)
        self.wizard = None
        self.table.say("fox-teach-say-done")
