"""A folder of things that the family has taught, one zip file each. Each game has one."""

import logging
import os
import re
import secrets
import threading
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from pi.storage.bundle import LONGEST_NAME, tidy_name
from pi.storage.files import StorageError, make_folder, reason, write_bytes
from pi.words import RefusalError

_ID = re.compile(r"[\w-]{1,64}", re.ASCII)
# The coarsest clock among file systems is FAT's.
_FILE_TICK_SECONDS = 2

_log = logging.getLogger(__name__)

_Thing = TypeVar("_Thing")


def free_name(wanted: str, others: Iterable[str]) -> str:
    """A name that is taken gets a number added."""
    taken = {other.casefold() for other in others}
    name = wanted = tidy_name(wanted)
    number = 1
    while name.casefold() in taken:
        number += 1
        suffix = f" ({number})"
        name = wanted[: LONGEST_NAME - len(suffix)].rstrip() + suffix
    return name


class Library:
    """Safe to use from any thread. Whatever goes wrong is a `RefusalError`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.RLock()
        self._warned: set[Path] = set()

    def delete(self, file_id: str) -> None:
        with self._lock:
            try:
                self._file(file_id).unlink()
            except OSError as error:
                raise RefusalError("shelf-unwritable", cause=reason(error)) from error

    def _all(self, read: Callable[[str], _Thing]) -> list[_Thing]:
        """The most recently changed first. A damaged file is left where it is."""
        things = []
        with self._lock:
            for _, file in self._files():
                try:
                    things.append(read(file.stem))
                except RefusalError as error:
                    if file not in self._warned:
                        self._warned.add(file)
                        _log.warning("%s is skipped. %s", file, error)
        return things

    def _new_file(self) -> Path:
        return self._folder / f"{secrets.token_hex(6)}.zip"

    def _file(self, file_id: str) -> Path:
        file = self._folder / f"{file_id}.zip"
        if not (_ID.fullmatch(file_id) and file.is_file()):
            raise RefusalError("shelf-no-such-board")
        return file

    def _files(self) -> list[tuple[float, Path]]:
        """Each file after the time of its last change, the latest first."""
        files = (file for file in self._folder.glob("[!.]*.zip") if file.is_file())
        return sorted(((file.stat().st_mtime, file) for file in files), reverse=True)

    def _write(self, file: Path, data: bytes) -> None:
        try:
            make_folder(self._folder)
            # A Pi has no clock battery, so "now" may be earlier than yesterday's change.
            changed = max([time.time(), *(latest + _FILE_TICK_SECONDS for latest, _ in self._files())])
            write_bytes(file, data)
            os.utime(file, (changed, changed))
        except (StorageError, OSError) as error:
            raise RefusalError("shelf-unwritable", cause=str(error)) from error
