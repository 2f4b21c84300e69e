"""The board file: one zip with `board.json` and the set-up photos. See docs/teaching.md."""

from collections.abc import Mapping
from pathlib import Path

from pydantic import field_validator

from pi.games.heist.formats import HeistTaps, TaughtBoard
from pi.storage import bundle
from pi.words import RefusalError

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
