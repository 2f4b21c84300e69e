"""The family's taught boards, each in one zip file with `board.json`. See docs/teaching.md."""

from collections.abc import Callable, Mapping

from pydantic import Field, field_validator

from pi.games.heist.formats import HeistTaps, TaughtBoard
from pi.storage.bundle import Index
from pi.storage.library import Library
from pi.words import RefusalError

# In the data folder.
FOLDER = "boards"

PLAYER_COUNTS = (2, 3, 4, 5)
FARTHEST_FINISH = 99


class BoardEntry(Index):
    file_name = "board.json"
    words = "shelf"
    finish_lines: dict[int, int]
    taps: HeistTaps = Field(alias="setup")

    @field_validator("finish_lines")
    @classmethod
    def checked(cls, lines: Mapping[int, int]) -> dict[int, int]:
        """A finish line for each number of players."""
        for players in PLAYER_COUNTS:
            if not 0 <= lines.get(players, -1) <= FARTHEST_FINISH:
                raise RefusalError("shelf-bad-finish", players=players, farthest=FARTHEST_FINISH)
        return {players: lines[players] for players in PLAYER_COUNTS}


class BoardLibrary(Library[BoardEntry, TaughtBoard]):
    kind = BoardEntry

    def save(
        self, name: str, taught: TaughtBoard, finish_lines: Mapping[int, int], replacing: str | None = None
    ) -> str:
        name, lines = BoardEntry.tidy(name), BoardEntry.checked(finish_lines)
        return self._store(BoardEntry(name=name, finish_lines=lines, setup=taught.taps), taught, replacing)

    def add_link(self, board_id: str, a: str, b: str) -> None:
        """Join two spots by a stone path."""
        with self._lock:
            entry, taught = self._load(board_id)
            if a == b or not {a, b} <= entry.taps.spots.keys():
                raise RefusalError("shelf-bad-link")
            if frozenset((a, b)) not in entry.taps.board.links:
                taps = entry.taps.model_copy(update={"links": [*entry.taps.links, (a, b)]})
                self._store(entry.model_copy(update={"taps": taps}), taught, board_id)

    def _read(self, entry: BoardEntry, fetch: Callable[[str], bytes]) -> TaughtBoard:
        return TaughtBoard.read(entry.taps, fetch, entry.name)
