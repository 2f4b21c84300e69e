"""A taught board as it is stored: taps, stone paths and set-up photos."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from engine import PIECES, Board
from pi.storage.files import StorageError, decode_picture, encode_jpeg
from pi.vision.heist.calibration import HeistCalibration, Point


def _plain_name(name: str) -> str:
    if not name.isprintable() or name.startswith(("/", "\\")) or ".." in name.replace("\\", "/").split("/"):
        raise ValueError(f"{name!r} is not a file inside the recording's folder")
    return name


FileName = Annotated[str, Field(min_length=1), AfterValidator(_plain_name)]


class FileModel(BaseModel):
    """Unknown keys are ignored, so that a file may carry more than this version reads."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class SpotTap(FileModel):
    yellow: bool
    at: Point | None = None


class RaccoonsPhoto(FileModel):
    photo: FileName
    behind: dict[str, str]


class HeistTaps(FileModel):
    """A recording's `setup`. One that holds readings, not pictures, has no photos or pixels."""

    bare: FileName | None = None
    ready: FileName | None = None
    raccoons: RaccoonsPhoto | None = None
    corners: tuple[Point, Point, Point, Point] | None = None
    path: Point | None = None
    spots: dict[str, SpotTap]
    links: list[tuple[str, str]]
    benches: list[str] = []

    @model_validator(mode="after")
    def _check(self) -> Self:
        board = self.board
        for piece, spot in self.raccoons.behind.items() if self.raccoons else ():
            if piece not in PIECES:
                raise ValueError(f"{piece!r} is not a raccoon's colour")
            if spot not in board.spots:
                raise ValueError(f"{piece} stands behind {spot!r}, which is not on the board")
        return self

    @property
    def board(self) -> Board:
        yellow = (name for name, spot in self.spots.items() if spot.yellow)
        return Board.of(self.spots, self.links, yellow, self.benches)

    @property
    def photos(self) -> list[str]:
        return [name for name in (self.bare, self.ready, self.raccoons and self.raccoons.photo) if name]


@dataclass(frozen=True)
class TaughtBoard:
    """`photos` are the files that `taps` names. `source` says where they came from, for errors."""

    taps: HeistTaps
    photos: Mapping[str, bytes]
    source: str

    @classmethod
    def read(cls, taps: HeistTaps, fetch: Callable[[str], bytes], source: str) -> Self:
        return cls(taps, {name: fetch(name) for name in taps.photos}, source)

    @classmethod
    def of(cls, board: Board, calibration: HeistCalibration, source: str) -> Self:
        photos = {
            "bare.jpg": calibration.bare,
            "ready.jpg": calibration.ready,
            "raccoons.jpg": calibration.raccoons,
        }
        taps = {
            "bare": "bare.jpg",
            "ready": "ready.jpg",
            "raccoons": {"photo": "raccoons.jpg", "behind": calibration.behind},
            "corners": calibration.corners,
            "path": calibration.path,
            "spots": {s: {"at": at, "yellow": s in board.yellow} for s, at in calibration.holes.items()},
            "links": sorted(sorted(link) for link in board.links),
            "benches": sorted(board.benches),
        }
        return cls(HeistTaps.model_validate(taps), {n: encode_jpeg(p) for n, p in photos.items()}, source)

    def calibration(self, in_play: Board | None = None) -> HeistCalibration:
        """What vision learns from, for the whole board or the part of it that is `in_play`."""
        taps, board = self.taps, in_play or self.taps.board
        holes = {name: at for name in board.spots if (at := taps.spots[name].at)}
        if not (taps.bare and taps.ready and taps.raccoons and taps.corners and taps.path):
            key = next(key for key in HeistTaps.model_fields if getattr(taps, key) is None)
            raise StorageError(self.source, f"setup.{key}: is missing, and reading pictures needs it")
        if untapped := set(board.spots).difference(holes):
            raise StorageError(self.source, f"setup.spots.{min(untapped)}.at: is missing")
        bare, ready, raccoons = (decode_picture(self.photos[n], f"{self.source}: {n}") for n in taps.photos)
        return HeistCalibration(
            bare=bare,
            ready=ready,
            raccoons=raccoons,
            behind=taps.raccoons.behind,
            corners=taps.corners,
            path=taps.path,
            holes=holes,
            yellow=board.yellow,
            benches=board.benches,
        )
