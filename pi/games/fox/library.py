"""The family's taught sets of Master Fox: sheets and shapes, each set in one zip file with `set.json`."""

from collections.abc import Callable

from pydantic import Field, field_validator

from engine.fox.setup import FEWEST_PLAYERS, MOST_PLAYERS
from pi.games.fox.formats import FoxTaps, TaughtPieces
from pi.storage.bundle import Index
from pi.storage.library import Library

# In the data folder.
FOLDER = "fox-sets"


class SetEntry(Index):
    """The sheets are numbered from 1, in the order of `taps.sheets`."""

    file_name = "set.json"
    words = "fox-set"
    taps: FoxTaps = Field(alias="setup")

    @field_validator("taps")
    @classmethod
    def _check_sheets(cls, taps: FoxTaps) -> FoxTaps:
        if not FEWEST_PLAYERS <= len(taps.sheets) <= MOST_PLAYERS:
            raise ValueError(f"needs {FEWEST_PLAYERS} to {MOST_PLAYERS} sheets")
        return taps

    def as_json(self) -> dict[str, object]:
        return {"id": self.id, "name": self.name, "sheets": list(self.taps.sheets.values())}


class SetLibrary(Library[SetEntry, TaughtPieces]):
    kind = SetEntry

    def save(self, name: str, taught: TaughtPieces) -> str:
        return self._store(SetEntry(name=SetEntry.tidy(name), setup=taught.taps), taught)

    def _read(self, entry: SetEntry, fetch: Callable[[str], bytes]) -> TaughtPieces:
        return TaughtPieces.read(entry.taps, fetch, entry.name)
