"""The family's taught boards, each kept as one board file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from pi.games.heist import board_file
from pi.games.heist.board_file import BoardIndex, checked_finish_lines
from pi.games.heist.formats import HeistTaps, TaughtBoard
from pi.storage import bundle
from pi.storage.files import StorageError
from pi.storage.library import Library, free_name
from pi.words import RefusalError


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
            index = board_file.read_index(self._file(board_id))
        return BoardEntry(board_id, index.name, index.finish_lines, index.setup)

    def taught(self, board_id: str) -> TaughtBoard:
        with self._lock:
            return board_file.unpack(self._file(board_id))[1]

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
            index, taught = board_file.unpack(self._file(board_id))
            taps = taught.taps
            if a == b or not {a, b} <= taps.spots.keys():
                raise RefusalError("shelf-bad-link")
            if frozenset((a, b)) not in taps.board.links:
                taps = taps.model_copy(update={"links": [*taps.links, (a, b)]})
                joined = TaughtBoard(taps, taught.photos, taught.source)
                self.save(index.name, joined, index.finish_lines, replacing=board_id)

    def rename(self, board_id: str, name: str) -> None:
        with self._lock:
            index, taught = board_file.unpack(self._file(board_id))
            self.save(name, taught, index.finish_lines, replacing=board_id)

    def export(self, board_id: str) -> bytes:
        with self._lock:
            index, taught = board_file.unpack(self._file(board_id))
        return bundle.pack(index, taught.photos)

    def restore(self, data: bytes, check: Callable[[TaughtBoard], None] | None = None) -> str:
        """Import a board file as a new board, and return its id. `check` may refuse it too."""
        index, taught = board_file.unpack(data)
        try:
            taught.calibration()
        except StorageError as error:
            raise RefusalError("shelf-damaged", cause=str(error)) from error
        if check:
            check(taught)
        return self.save(index.name, taught, index.finish_lines)
