"""Master Fox as it is stored: a game's header, its taught pieces, its events and its readings."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal, Self

from pydantic import model_validator

from engine.fox import (
    GOALS,
    KINDS,
    Adjusted,
    Corrected,
    Dealt,
    Emptied,
    Event,
    Scored,
    Setup,
    Spared,
    Stole,
    Tapped,
    Undone,
)
from pi.storage.events import EventFormat
from pi.storage.files import decode_picture, encode_jpeg, validate
from pi.storage.models import FileModel, FileName
from pi.vision.arrays import Point
from pi.vision.fox.calibration import Corners, FoxCalibration
from pi.vision.fox.reading import FoxReading
from pi.vision.reading import UNSURE, Trouble

# These names, and those of the events' fields, are stored, so they never change.
EVENTS = EventFormat[Event](
    {
        "dealt": Dealt,
        "tapped": Tapped,
        "emptied": Emptied,
        "corrected": Corrected,
        "stole": Stole,
        "spared": Spared,
        "scored": Scored,
        "adjusted": Adjusted,
        "undone": Undone,
    }
)
event_json, parse_event = EVENTS.dump, EVENTS.parse


class PiecesPhoto(FileModel):
    photo: FileName
    at: dict[str, Point]

    @model_validator(mode="after")
    def _check(self) -> Self:
        if unknown := self.at.keys() - set(KINDS):
            raise ValueError(f"{min(unknown)!r} is not a piece")
        if missing := set(KINDS) - self.at.keys():
            raise ValueError(f"the {min(missing)} is missing")
        return self


class FoxTaps(FileModel):
    """A recording's `setup`."""

    bare: FileName
    sheets: dict[str, Corners]
    pieces: PiecesPhoto

    @property
    def photos(self) -> list[str]:
        return [self.bare, self.pieces.photo]


class FoxHeader(FileModel):
    """`players` run from the oldest to the youngest. A game without a camera has no `setup`.

    `set` is the id of the taught set, and `seats` has each player's sheet in it, counted from 1.
    """

    game: Literal["master-fox"]
    players: list[str]
    goal: int = GOALS[0]
    real_cards: bool = False
    seed: int = 0
    setup: FoxTaps | None = None
    set: str | None = None
    seats: list[int] = []
    lesson: bool = True

    @model_validator(mode="after")
    def _check(self) -> Self:
        self.rules()
        if self.setup and (sheetless := [who for who in self.players if who not in self.setup.sheets]):
            raise ValueError(f"setup.sheets: {sheetless[0]} has no sheet")
        return self

    def rules(self) -> Setup:
        return Setup(tuple(self.players), self.goal)

    def as_json(self) -> dict[str, object]:
        return self.model_dump(mode="json", exclude_none=True)


@dataclass(frozen=True)
class TaughtPieces:
    """`photos` are the files that `taps` names. `source` says where they came from, for errors."""

    taps: FoxTaps
    photos: Mapping[str, bytes]
    source: str

    @classmethod
    def read(cls, taps: FoxTaps, fetch: Callable[[str], bytes], source: str) -> Self:
        return cls(taps, {name: fetch(name) for name in taps.photos}, source)

    @classmethod
    def of(cls, calibration: FoxCalibration, source: str) -> Self:
        taps = {
            "bare": "bare.jpg",
            "sheets": calibration.sheets,
            "pieces": {"photo": "pieces.jpg", "at": calibration.at},
        }
        photos = {"bare.jpg": encode_jpeg(calibration.bare), "pieces.jpg": encode_jpeg(calibration.pieces)}
        return cls(validate(FoxTaps, taps, source), photos, source)

    def calibration(self) -> FoxCalibration:
        bare, pieces = (decode_picture(self.photos[n], f"{self.source}: {n}") for n in self.taps.photos)
        return FoxCalibration(bare, self.taps.sheets, pieces, self.taps.pieces.at)


class StoredReading(FileModel):
    clear: bool
    bags: dict[str, list[str] | Literal["?"]] = {}
    trouble: Trouble | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if unknown := {piece for bag in self.bags.values() if bag != UNSURE for piece in bag} - set(KINDS):
            raise ValueError(f"{min(unknown)!r} is not a piece")
        return self

    def reading(self) -> FoxReading:
        bags = {player: None if bag == UNSURE else tuple(sorted(bag)) for player, bag in self.bags.items()}
        return FoxReading(self.clear, bags, self.trouble)
