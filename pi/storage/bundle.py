"""One zip file with a JSON index and the photos that it names: how anything taught is kept and shared."""

import io
import json
import lzma
import math
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import ClassVar, TypeVar

from pydantic import field_validator

from pi.storage.files import StorageError, parse_json, reason, validate
from pi.storage.models import FileModel
from pi.words import RefusalError

FORMAT = 1
LONGEST_NAME = 40
LARGEST_FILE_MB = 16
_MB = 1 << 20
_LARGEST_INDEX = _MB // 4
_MOST_PIXELS = 13_000_000
_JPEG_FRAMES = (0xC0, 0xC1, 0xC2)
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)


class BundleIndex(FileModel):
    """`file_name` is its own in the zip file."""

    file_name: ClassVar[str]
    name: str

    @field_validator("name")
    @classmethod
    def _check_name(cls, name: str) -> str:
        return tidy_name(name)


_Index = TypeVar("_Index", bound=BundleIndex)


def tidy_name(name: str) -> str:
    tidy = " ".join(name.split())
    if not (0 < len(tidy) <= LONGEST_NAME and tidy.replace("\N{ZERO WIDTH JOINER}", "").isprintable()):
        raise RefusalError("shelf-bad-name", longest=LONGEST_NAME)
    return tidy


def pack(index: BundleIndex, photos: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    fields = {"format": FORMAT, **index.model_dump(mode="json", exclude_none=True)}
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(index.file_name, json.dumps(fields, indent=1, ensure_ascii=False))
        for name, photo in photos.items():
            archive.writestr(name, photo)
    return packed.getvalue()


def check_photos(photos: Mapping[str, bytes]) -> None:
    for name, photo in photos.items():
        size = _stated_size(photo)
        if size is None:
            raise RefusalError("shelf-not-a-photo", photo=name)
        # A few kilobytes can decode to more than a Pi's memory.
        if math.prod(size) > _MOST_PIXELS:
            raise RefusalError("shelf-vast-photo", photo=name, millions=_MOST_PIXELS // 10**6)


def _stated_size(photo: bytes) -> tuple[int, int] | None:
    """The sides that a PNG's or JPEG's header gives."""
    if photo.startswith(b"\x89PNG"):
        return int.from_bytes(photo[16:20]), int.from_bytes(photo[20:24])
    at = 2 if photo.startswith(b"\xff\xd8") else len(photo)
    while at + 9 < len(photo) and photo[at] == 0xFF:
        if photo[at + 1] in _JPEG_FRAMES:
            return int.from_bytes(photo[at + 5 : at + 7]), int.from_bytes(photo[at + 7 : at + 9])
        at += 2 + int.from_bytes(photo[at + 2 : at + 4])
    return None


@contextmanager
def opened(file: Path | bytes, kind: type[_Index]) -> Iterator[tuple[_Index, Callable[[str], bytes]]]:
    """Members are only ever read into memory, so their names never reach the file system."""
    if isinstance(file, bytes) and len(file) > LARGEST_FILE_MB * _MB:
        raise RefusalError("shelf-too-large", megabytes=LARGEST_FILE_MB)
    try:
        with zipfile.ZipFile(io.BytesIO(file) if isinstance(file, bytes) else file) as archive:
            members = {_path(member.filename): member for member in archive.infolist()}
            home = _find_index(members, kind.file_name).parent

            def fetch(name: str, limit: int = LARGEST_FILE_MB * _MB // 3) -> bytes:
                if (member := members.get(home / _path(name))) is None:
                    raise RefusalError("shelf-missing-photo", photo=name)
                # The size that a zip states for a member may be a lie.
                with archive.open(member) as stream:
                    data = stream.read(limit + 1)
                if len(data) > limit:
                    raise RefusalError("shelf-too-large", megabytes=LARGEST_FILE_MB)
                return data

            yield _parse(fetch(kind.file_name, _LARGEST_INDEX), kind), fetch
    except RefusalError:
        raise
    except StorageError as error:
        raise RefusalError("shelf-damaged", cause=str(error)) from error
    except OSError as error:
        raise RefusalError("shelf-damaged", cause=reason(error)) from error
    except _ZIP_ERRORS as error:
        raise RefusalError("shelf-not-a-board") from error


def _path(name: str) -> PurePosixPath:
    """Windows tools may write backslashes and change a name's case."""
    return PurePosixPath(name.replace("\\", "/").casefold())


def _find_index(members: Mapping[PurePosixPath, zipfile.ZipInfo], name: str) -> PurePosixPath:
    found = [path for path in members if path.name == name and "__macosx" not in path.parts]
    if len(found) != 1:
        raise RefusalError("shelf-several-boards" if found else "shelf-not-a-board")
    return found[0]


def _parse(data: bytes, kind: type[_Index]) -> _Index:
    parsed = parse_json(data, kind.file_name)
    version = parsed.get("format")
    if type(version) is not int:
        raise StorageError(kind.file_name, f"format: must be the number {FORMAT}")
    if version != FORMAT:
        raise RefusalError("shelf-newer", version=version)
    return validate(kind, parsed, kind.file_name)
