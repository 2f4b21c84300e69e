"""The small JSON files that the Pi keeps for itself: its settings and its paired devices."""

import logging
from pathlib import Path
from typing import Self

from pi.games.heist.formats import FileModel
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
