"""The games that this referee knows."""

from functools import partial
from pathlib import Path

from flask import Blueprint

from pi.games.fox.game import FoxBox
from pi.games.fox.library import SetShelf
from pi.games.fox.teaching import FoxClassroom
from pi.games.heist.game import HeistBox
from pi.games.heist.library import Shelf
from pi.games.heist.teaching import Classroom
from pi.host.controls import teaching_picture
from pi.host.runner import LiveHost
from pi.referee.game import Box, Plan
from pi.storage.files import StorageError
from pi.storage.recording import Recording
from web.games.garden_heist import heist_teaching_blueprint
from web.games.master_fox import fox_teaching_blueprint


def shelf(data: Path) -> Shelf:
    return Shelf(data / "boards")


def set_shelf(data: Path) -> SetShelf:
    return SetShelf(data / "fox-sets")


def boxes(boards: Shelf | None = None, sets: SetShelf | None = None) -> dict[str, Box]:
    return {box.name: box for box in (HeistBox(boards), FoxBox(sets))}


def classrooms(live: LiveHost, boards: Shelf, sets: SetShelf) -> list[Blueprint]:
    """The pages on which the family teaches its own board and pieces."""

    def say(key: str) -> None:
        live.post(lambda host: host.say(key))

    picture = partial(teaching_picture, live)
    return [
        heist_teaching_blueprint(Classroom(boards, picture, say)),
        fox_teaching_blueprint(FoxClassroom(sets, picture, say)),
    ]


def open_plan(recording: Recording) -> tuple[Box, Plan]:
    known, game = boxes(), recording.header.get("game")
    if not isinstance(game, str) or game not in known:
        raise StorageError(recording.file, f"game: must be {' or '.join(known)}, not {game!r}")
    return known[game], known[game].open(recording.header, recording.read, str(recording.file))
