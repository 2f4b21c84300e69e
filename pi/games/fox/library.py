"""The family's taught sets of Master Fox: sheets and shapes, each set in one zip file with `set.json`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from pydantic import field_validator

from engine.fox.setup import FEWEST_PLAYERS, MOST_PLAYERS
from pi.games.fox.formats import FoxTaps, TaughtPieces
from pi.storage import bundle
from pi.storage.library import Library, free_name
from pi.words import RefusalError

# In the data folder.
FOLDER = "fox-sets"

# The common refusals speak of boards. Any not listed here means a damaged file.
_REFUSALS = {
    "shelf-bad-name": "fox-set-bad-name",
    "shelf-no-such-board": "fox-set-gone",
    "shelf-too-large": "fox-set-too-large",
    "shelf-newer": "fox-set-newer",
    "shelf-unwritable": "fox-set-unwritable",
}


class _SetIndex(bundle.BundleIndex):
    """The sheets are numbered from 1, in the order of `setup.sheets`."""

    file_name = "set.json"
    setup: FoxTaps

    @field_validator("setup")
    @classmethod
    def _check_sheets(cls, setup: FoxTaps) -> FoxTaps:
        if not FEWEST_PLAYERS <= len(setup.sheets) <= MOST_PLAYERS:
            raise ValueError(f"needs {FEWEST_PLAYERS} to {MOST_PLAYERS} sheets")
        return setup


@dataclass(frozen=True)
class SetEntry:
    id: str
    name: str
    taps: FoxTaps

    def as_json(self) -> dict[str, object]:
        return {"id": self.id, "name": self.name, "sheets": list(self.taps.sheets.values())}


class SetLibrary(Library):
    def sets(self) -> list[SetEntry]:
        return self._all(self._entry)

    def taught(self, set_id: str) -> TaughtPieces:
        with self._at_work():
            return _unpack(self._file(set_id))[1]

    def save(self, name: str, taught: TaughtPieces, replacing: str | None = None) -> str:
        """Return the set's id. A name that another set has gets a number added."""
        with self._at_work():
            file = self._file(replacing) if replacing else self._new_file()
            name = free_name(name, (other.name for other in self.sets() if other.id != replacing))
            self._write(file, bundle.pack(_SetIndex(name=name, setup=taught.taps), taught.photos))
        return file.stem

    def rename(self, set_id: str, name: str) -> None:
        with self._lock:
            self.save(name, self.taught(set_id), replacing=set_id)

    def delete(self, file_id: str) -> None:
        with self._at_work():
            super().delete(file_id)

    def export(self, set_id: str) -> tuple[str, bytes]:
        """The set's name, and its file."""
        with self._at_work():
            index, taught = _unpack(self._file(set_id))
        return index.name, bundle.pack(index, taught.photos)

    def restore(self, data: bytes, check: Callable[[TaughtPieces], None]) -> str:
        """Import a file as a new set, unless `check` refuses it, and return its id."""
        with self._at_work():
            index, taught = _unpack(data)
        check(taught)
        return self.save(index.name, taught)

    def _entry(self, set_id: str) -> SetEntry:
        with self._at_work(), bundle.opened(self._file(set_id), _SetIndex) as (index, _):
            return SetEntry(set_id, index.name, index.setup)

    @contextmanager
    def _at_work(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except RefusalError as error:
            raise RefusalError(_REFUSALS.get(error.key, "fox-set-damaged"), **error.facts) from error


def _unpack(file: Path | bytes) -> tuple[_SetIndex, TaughtPieces]:
    with bundle.opened(file, _SetIndex) as (index, fetch):
        taught = TaughtPieces.read(index.setup, fetch, index.name)
    bundle.check_photos(taught.photos)
    return index, taught
