"""The family's taught boards, each in one zip file with `board.json`. See docs/teaching.md."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from pydantic import field_validator

from pi.games.heist.formats import HeistTaps, TaughtBoard
from pi.storage import bundle
from pi.storage.files import StorageError
from pi.storage.library import Library, free_name
from pi.words import RefusalError

# In the data folder.
FOLDER = "boards"

PLAYER_COUNTS = (2, 3, 4, 5)
FARTHEST_FINISH = 99


class BoardIndex(bundle.BundleIndex):
    file_name = "board.json"
    finish_lines: dict[int, int]
    setup: HeistTaps

    @field_validator("finish_lines")
    @classmethod
    def _check_finish_lines(cls, lines: dict[int, int]) -> dict[int, int]:
        return checked_finish_lines(lines)


def checked_finish_lines(lines: Mapping[int, int]) -> dict[int, int]:
    for players in PLAYER_COUNTS:
        if not 0 <= lines.get(players, -1) <= FARTHEST_FINISH:
            raise RefusalError("shelf-bad-finish", players=players, farthest=FARTHEST_FINISH)
    return {players: lines[players] for players in PLAYER_COUNTS}


def read_index(file: Path) -> BoardIndex:
    """Without reading the photos."""
    with bundle.opened(file, BoardIndex) as (index, _):
        return index


def unpack(file: Path | bytes) -> tuple[BoardIndex, TaughtBoard]:
    with bundle.opened(file, BoardIndex) as (index, fetch):
        taught = TaughtBoard.read(index.setup, fetch, index.name)
    bundle.check_photos(taught.photos)
    return index, taught


@dataclass(frozen=True)
class BoardEntry:
    """`finish_lines` has an entry for each number of players, 2 to 5."""

    id: str
    name: str
    finish_lines: dict[int, int]
    taps: HeistTaps


class BoardLibrary(Library):
    def boards(self) -> list[BoardEntry]:
        return self._all(self.board)

    def board(self, board_id: str) -> BoardEntry:
        with self._lock:
            index = read_index(self._file(board_id))
        return BoardEntry(board_id, index.name, index.finish_lines, index.setup)

    def taught(self, board_id: str) -> TaughtBoard:
        with self._lock:
            return unpack(self._file(board_id))[1]

    def save(
        self, name: str, taught: TaughtBoard, finish_lines: Mapping[int, int], replacing: str | None = None
    ) -> str:
        """Return the board's id. A name that another board has gets a number added."""
        with self._lock:
            file = self._file(replacing) if replacing else self._new_file()
            index = BoardIndex(
                name=free_name(name, (board.name for board in self.boards() if board.id != replacing)),
                finish_lines=checked_finish_lines(finish_lines),
                setup=taught.taps,
            )
            self._write(file, bundle.pack(index, taught.photos))
        return file.stem

    def add_link(self, board_id: str, a: str, b: str) -> None:
        """Join two spots by a stone path."""
        with self._lock:
            index, taught = unpack(self._file(board_id))
            taps = taught.taps
            if a == b or not {a, b} <= taps.spots.keys():
                raise RefusalError("shelf-bad-link")
            if frozenset((a, b)) not in taps.board.links:
                taps = taps.model_copy(update={"links": [*taps.links, (a, b)]})
                joined = TaughtBoard(taps, taught.photos, taught.source)
                self.save(index.name, joined, index.finish_lines, replacing=board_id)

    def rename(self, board_id: str, name: str) -> None:
        with self._lock:
            index, taught = unpack(self._file(board_id))
            self.save(name, taught, index.finish_lines, replacing=board_id)

    def export(self, board_id: str) -> bytes:
        with self._lock:
            index, taught = unpack(self._file(board_id))
        return bundle.pack(index, taught.photos)

    def restore(self, data: bytes, check: Callable[[TaughtBoard], None] | None = None) -> str:
        """Import a board file as a new board, and return its id. `check` may refuse it too."""
        index, taught = unpack(data)
        try:
            taught.calibration()
        except StorageError as error:
            raise RefusalError("shelf-damaged", cause=str(error)) from error
        if check:
            check(taught)
        return self.save(index.name, taught, index.finish_lines)
