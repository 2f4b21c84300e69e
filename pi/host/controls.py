"""The host as a paired device reaches it. Whatever is refused raises `RefusalError`."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field, TypeAdapter

from pi.audio.phrases import Phrases
from pi.host.archive import Archive
from pi.host.host import Host
from pi.host.runner import Runner
from pi.referee.commands import RequestModel, parse
from pi.referee.inputs import Json
from pi.storage.files import StorageError, encode_jpeg
from pi.storage.settings import SettingsFile
from pi.words import RefusalError, languages
from pi.words.talk import Talk

PICTURE_QUALITY = 80


class _Changes(RequestModel):
    language: str | None = None
    volume: Annotated[float, Field(ge=0, le=1)] | None = None
    talk: Talk | None = None


_SCHEMA = TypeAdapter(_Changes)


class Controls:
    """The page's `Controls`."""

    def __init__(self, runner: Runner, settings: SettingsFile) -> None:
        self._runner, self._settings = runner, settings
        self._games = runner.host.games
        self._archive = Archive(runner.host.journal, self._games)
        self._tune()

    def choices(self) -> Json:
        return {name: game.choices(self._archive.last(name)) for name, game in self._games.items()}

    def start(self, start_options: Json) -> None:
        game = self._games.get(str(start_options.get("game", next(iter(self._games)))))
        if game is None:
            raise RefusalError("command-invalid", cause="game")
        options = dict(start_options)
        if not isinstance(practice := options.pop("practice", False), bool):
            raise RefusalError("command-invalid", cause="practice")
        config = game.configure(options, self._archive.last(game.name))
        self._runner.run(lambda host: host.start(config, practice=practice))

    def command(self, command: Json) -> bool:
        if command.get("do") in Hideout.COMMANDS:
            raise RefusalError("command-invalid", cause="do")
        return self._runner.command(command)

    def settings(self) -> Json:
        return {
            **self._settings.current.model_dump(),
            "languages": languages(),
            "can_switch_off": self._runner.host.can_switch_off,
        }

    def change_settings(self, changes: Json) -> None:
        wanted = parse(_SCHEMA, changes)
        if wanted.language not in (None, *languages()):
            raise RefusalError("command-invalid", cause="language")
        try:
            self._settings.change(wanted.model_dump(exclude_none=True))
        except StorageError as error:
            raise RefusalError("settings-unsaved", cause=str(error)) from error
        finally:
            self._tune()
            self._runner.run(self._sound_check)

    def games(self) -> Json:
        return self._archive.games()

    def game(self, game_id: int) -> Json:
        return self._archive.game(game_id)

    def export(self, form: str) -> bytes:
        return self._archive.as_csv() if form == "csv" else self._archive.as_json()

    def resume_game(self, game_id: int) -> None:
        if self._archive.game(game_id)["finished"]:
            raise RefusalError("game-finished")
        self._runner.run(lambda host: host.resume(game_id))

    def delete_game(self, game_id: int) -> None:
        def delete(host: Host) -> None:
            if host.game_id == game_id:
                if host.referee and not host.referee.over:
                    raise RefusalError("game-in-play")
                host.stop()
            if not host.journal.delete(game_id):
                raise RefusalError("game-unknown")

        self._runner.run(delete)

    def _tune(self) -> None:
        current = self._settings.current
        self._runner.host.call_log.audience.talk = current.talk
        self._runner.speech_queue.tune(current.language, current.volume)
        self._runner.speech_queue.prepare(Phrases(current.language).clips())

    def _sound_check(self, host: Host) -> None:
        host.set_language(self._settings.current.language)
        if not host.timed:
            host.call_log.hush(host.now)
            host.say("sound-check")


class Hideout:
    """The page's view for those who hide: the only way to positions and to pictures of a game."""

    COMMANDS = ("place",)

    def __init__(self, runner: Runner) -> None:
        self._runner = runner

    def secrets(self) -> Mapping[str, object]:
        return self._runner.read(lambda host: host.referee.secrets() if host.referee else {})

    def place(self, player: str, place: str | None, screen: str | None = None) -> bool:
        return self._runner.command({"do": "place", "player": player, "place": place, "screen": screen})

    def picture(self) -> bytes | None:
        picture = self._runner.picture()
        return None if picture is None else encode_jpeg(picture, PICTURE_QUALITY)
