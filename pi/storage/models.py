"""What every stored file is built on."""

import logging
from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from pi.storage.files import (
    StorageError,
    check_format,
    parse_json,
    read_bytes,
    set_aside,
    validate,
    write_bytes,
)

log = logging.getLogger(__name__)


def _plain_name(name: str) -> str:
    if not name.isprintable() or name.startswith(("/", "\\")) or ".." in name.replace("\\", "/").split("/"):
        raise ValueError(f"{name!r} is not a file inside the recording's folder")
    return name


FileName = Annotated[str, Field(min_length=1), AfterValidator(_plain_name)]


class FileModel(BaseModel):
    """Unknown keys are ignored, so that a file may carry more than this version reads."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class JsonFile(FileModel):
    """Every field has a default, and that of `format` is the version that this release reads."""

    format: int

    @classmethod
    def load(cls, file: Path) -> Self:
        """Never fails, since a Pi with no keyboard has to start. What cannot be read is set aside."""
        fresh = cls.model_validate({})
        try:
            stored = parse_json(read_bytes(file), file)
            check_format(stored, fresh.format, file)
            return validate(cls, stored, file)
        except StorageError as error:
            if not isinstance(error.__cause__, FileNotFoundError):
                log.warning("%s. The referee starts without it. %s", error, _put_away(file))
        return fresh

    def save(self, file: Path) -> None:
        write_bytes(file, self.model_dump_json(indent=1).encode())


def _put_away(file: Path) -> str:
    try:
        return f"It is kept as {set_aside(file).name}."
    except StorageError as error:
        return str(error)
