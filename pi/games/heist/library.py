"""The family's taught boards, each in one zip file with `board.json`. See docs/teaching.md."""

from collections.abc import Callable, Mapping

from pydantic import Field, field_validator

from engine import Board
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

    def save(self, name: str, taught: TaughtBoard, finish_lines: Mapping[int, int]) -> str:
        name, lines = BoardEntry.tidy(name), BoardEntry.checked(finish_lines)
        return self._store(BoardEntry(name=name, finish_lines=lines, setup=taught.taps), taught)

    def join(self, board_id: str, a: str, b: str, joined: bool = True) -> None:
        """Join two spots by a stone path, or part them."""
        with self._lock:
            entry, taught = self._load(board_id)
            if a == b or not {a, b} <= entry.taps.spots.keys():
                raise RefusalError("shelf-bad-link")
            if joined != (frozenset((a, b)) in entry.taps.board.links):
                others = [link for link in entry.taps.links if set(link) != {a, b}]
                taps = entry.taps.model_copy(update={"links": [*others, (a, b)] if joined else others})
                self._store(entry.model_copy(update={"taps": taps}), taught, board_id)

    def revise(self, opened: BoardEntry, name: str, board: Board, finish_lines: Mapping[int, int]) -> None:
        """Save only what differs from the entry as it was `opened`, so that changes made meanwhile last."""
        name, lines = BoardEntry.tidy(name), BoardEntry.checked(finish_lines)
        with self._lock:
            entry, taught = self._load(opened.id)
            before = opened.taps.board.links
            links = (entry.taps.board.links - (before - board.links)) | (board.links - before)
            changes = {
                "name": entry.name if name == opened.name else name,
                "finish_lines": entry.finish_lines
                | {players: line for players, line in lines.items() if line != opened.finish_lines[players]},
                "taps": entry.taps.model_copy(
                    update={"links": sorted(tuple(sorted(ends)) for ends in links)}
                ),
            }
            self._store(entry.model_copy(update=changes), taught, opened.id)

    def _read(self, entry: BoardEntry, fetch: Callable[[str], bytes]) -> TaughtBoard:
        return TaughtBoard.read(entry.taps, fetch, entry.name)
