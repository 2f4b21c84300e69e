"""Reading and writing single files, with errors that name the file."""

import io
import json
import math
import os
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

import cv2
import numpy as np
from pydantic import BaseModel, ValidationError

from pi.errors import RefereeError, explain
from pi.vision.arrays import Picture

JPEG_QUALITY = 92
_PICTURE_FORMATS = ("JPEG", "PNG")

_Model = TypeVar("_Model", bound=BaseModel)


class StorageError(RefereeError):
    def __init__(self, file: Path | str, cause: str) -> None:
        super().__init__(f"{file}: {cause}")


def read_bytes(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise StorageError(file, reason(error)) from error


def write_bytes(file: Path, data: bytes) -> None:
    """All or nothing, so that a power cut leaves the file as it was."""
    try:
        if file.exists() and not file.is_file():
            # A pipe, or a device such as /dev/stdout, must not be replaced.
            file.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(file)), data)
    except OSError as error:
        raise StorageError(file, f"cannot be written: {reason(error)}") from error


def _replace(file: Path, data: bytes) -> None:
    draft = file.with_name(f".{file.name}.part")
    try:
        with draft.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StorageError(folder, f"the folder cannot be made: {reason(error)}") from error


def set_aside(file: Path, *companions: str) -> Path:
    """Rename a damaged file, and those with its name plus a `companions` suffix, overwriting nothing."""
    names = (file.with_name(f"{file.name}.damaged-{number}") for number in count(1))
    aside = next(name for name in names if not name.exists())
    try:
        for suffix in (*companions, ""):
            if (part := Path(f"{file}{suffix}")).exists():
                part.rename(f"{aside}{suffix}")
    except OSError as error:
        raise StorageError(file, f"it is damaged and cannot be set aside: {reason(error)}") from error
    return aside


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def parse_json(data: bytes | str, source: Path | str) -> dict[str, Any]:
    try:
        parsed = json.loads(data)
    except json.JSONDecodeError as error:
        raise StorageError(source, f"damaged JSON at line {error.lineno}: {error.msg}") from error
    except (ValueError, RecursionError) as error:
        raise StorageError(source, "not a JSON text file") from error
    if not isinstance(parsed, dict):
        raise StorageError(source, "expected a JSON object")
    return parsed


def check_format(parsed: dict[str, Any], known: int, source: Path | str) -> None:
    version = parsed.get("format")
    if version is None:
        raise StorageError(source, "it has no format version, so it is not one of the referee's files")
    if version != known or isinstance(version, bool):
        raise StorageError(source, f"unknown format version {version!r}: this release reads format {known}")


def validate(model: type[_Model], parsed: object, source: Path | str) -> _Model:
    try:
        return model.model_validate(parsed)
    except ValidationError as error:
        raise StorageError(source, explain(error)) from error


def decode_picture(data: bytes, source: Path | str) -> Picture:
    # A decoder paints the missing part of a cut-off file grey, and grumbles on the terminal.
    if _is_cut_off(data):
        raise StorageError(source, "the picture is cut off")
    picture = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR) if data else None
    if picture is None:
        raise StorageError(source, "not a picture, or a damaged one")
    return picture


def encode_jpeg(picture: Picture, quality: int = JPEG_QUALITY) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def stated_pixels(data: bytes) -> float | None:
    """How many a JPEG's or PNG's header claims, or None if it is neither."""
    # Imported late, since `play` can start without it.
    from PIL import Image

    try:
        return math.prod(Image.open(io.BytesIO(data), formats=_PICTURE_FORMATS).size)
    except Image.DecompressionBombError:
        return math.inf
    except (OSError, ValueError):
        return None


def _is_cut_off(data: bytes) -> bool:
    from PIL import Image

    try:
        picture = Image.open(io.BytesIO(data), formats=_PICTURE_FORMATS)
        # The smallest, quickest decoding still reads to the end.
        picture.draft("L", (1, 1))
        picture.load()
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        # Pillow has no class for this error. Any other damage is left to OpenCV.
        return "truncated" in str(error).lower()
    return False
