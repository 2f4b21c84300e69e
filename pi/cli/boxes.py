"""The games that this referee knows."""

from functools import partial
from pathlib import Path

from flask import Blueprint

from pi.games.fox.game import FoxGame
from pi.games.fox.library import SetLibrary
from pi.games.fox.teaching import FoxTeaching
from pi.games.heist.game import HeistGame
from pi.games.heist.library import BoardLibrary
from pi.games.heist.teaching import HeistTeaching
from pi.host.controls import teaching_picture
from pi.host.runner import Runner
from pi.referee.game import GameConfig, Playable
from pi.storage.files import StorageError
from pi.storage.recording import Recording
from web.games.garden_heist import heist_routes
from web.games.master_fox import fox_routes


def library(data: Path) -> BoardLibrary:
    return BoardLibrary(data / "boards")


def set_shelf(data: Path) -> SetLibrary:
    return SetLibrary(data / "fox-sets")


def boxes(boards: BoardLibrary | None = None, sets: SetLibrary | None = None) -> dict[str, Playable]:
    return {game.name: game for game in (HeistGame(boards), FoxGame(sets))}


def classrooms(runner: Runner, boards: BoardLibrary, sets: SetLibrary) -> list[Blueprint]:
    """The pages on which the family teaches its own board and pieces."""

    def say(key: str) -> None:
        runner.post(lambda host: host.say(key))

    picture = partial(teaching_picture, runner)
    return [
        heist_routes(HeistTeaching(boards, picture, say)),
        fox_routes(FoxTeaching(sets, picture, say)),
    ]


def open_config(recording: Recording) -> tuple[Playable, GameConfig]:
    known, game = boxes(), recording.header.get("game")
    if not isinstance(game, str) or game not in known:
        raise StorageError(recording.file, f"game: must be {' or '.join(known)}, not {game!r}")
    return known[game], known[game].open(recording.header, recording.read, str(recording.file))
