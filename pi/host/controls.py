"""The host as a paired device reaches it. Whatever is refused raises `RefusalError`."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field, TypeAdapter

from pi.audio.phrases import Phrases
from pi.host.archive import Archive
from pi.host.host import Host
from pi.host.runner import LiveHost
from pi.referee.commands import Sent, parse
from pi.referee.inputs import Json
from pi.storage.files import StorageError, encode_jpeg
from pi.storage.settings import SettingsFile
from pi.vision.heist.calibration import Picture
from pi.words import RefusalError, languages

PICTURE_QUALITY = 80


class _Changes(Sent):
    language: str | None = None
    volume: Annotated[float, Field(ge=0, le=1)] | None = None


_FORM = TypeAdapter(_Changes)


class Remote:
    """The page's `Controls`."""

    def __init__(self, live: LiveHost, settings: SettingsFile) -> None:
        self._live, self._settings = live, settings
        self._boxes = live.host.boxes
        self._archive = Archive(live.host.journal, self._boxes)
        self._tune()

    def choices(self) -> Json:
        return {name: box.choices(self._archive.last(name)) for name, box in self._boxes.items()}

    def start(self, wishes: Json) -> None:
        box = self._boxes.get(str(wishes.get("game", next(iter(self._boxes)))))
        if box is None:
            raise RefusalError("command-invalid", cause="game")
        plan = box.plan(wishes, self._archive.last(box.name))
        self._live.do(lambda host: host.start(plan))

    def command(self, command: Json) -> None:
        if command.get("do") in Hideout.COMMANDS:
            raise RefusalError("command-invalid", cause="do")
        self._live.do(lambda host: host.command(command))

    def settings(self) -> Json:
        can_switch_off = self._live.host.switch_off is not None
        return {
            **self._settings.current.model_dump(),
            "languages": languages(),
            "can_switch_off": can_switch_off,
        }

    def change_settings(self, changes: Json) -> None:
        wanted = parse(_FORM, changes)
        if wanted.language not in (None, *languages()):
            raise RefusalError("command-invalid", cause="language")
        try:
            self._settings.change(wanted.model_dump(exclude_none=True))
        except StorageError as error:
            raise RefusalError("settings-unsaved", cause=str(error)) from error
        finally:
            self._tune()
            self._live.do(self._sound_check)

    def games(self) -> Json:
        return self._archive.games()

    def game(self, game_id: int) -> Json:
        return self._archive.game(game_id)

    def export(self, form: str) -> bytes:
        return self._archive.as_csv() if form == "csv" else self._archive.as_json()

    def delete_game(self, game_id: int) -> None:
        def delete(host: Host) -> None:
            if host.game_id == game_id:
                if host.referee and not host.referee.over:
                    raise RefusalError("game-in-play")
                host.stop()
            if not host.journal.delete(game_id):
                raise RefusalError("game-unknown")

        self._live.do(delete)

    def _tune(self) -> None:
        current = self._settings.current
        self._live.announcer.tune(current.language, current.volume)
        self._live.announcer.prepare(Phrases(current.language).clips())

    def _sound_check(self, host: Host) -> None:
        host.speak(self._settings.current.language)
        if host.state()["phase"] != "chant":
            host.crier.hush(host.now)
            host.say("sound-check")


class Hideout:
    """The page's view for those who hide: the only way to positions and to pictures of a game."""

    COMMANDS = ("place",)

    def __init__(self, live: LiveHost) -> None:
        self._live = live

    def secrets(self) -> Mapping[str, object]:
        return self._live.look(lambda host: host.referee.secrets() if host.referee else {})

    def place(self, player: str, place: str | None) -> None:
        self._live.do(lambda host: host.command({"do": "place", "player": player, "place": place}))

    def picture(self) -> bytes | None:
        picture = self._live.picture()
        return None if picture is None else encode_jpeg(picture, PICTURE_QUALITY)


def teaching_picture(live: LiveHost) -> Picture | None:
    """The camera's frame for a lesson. A referee who only waits for its board leaves the table to it."""

    def make_way(host: Host) -> None:
        if host.referee and host.referee.has_secrets:
            raise RefusalError("teach-during-game")
        if host.in_play:
            raise RefusalError("game-in-play")
        host.stop()

    if live.host.referee:
        live.do(make_way)
    return live.picture()
