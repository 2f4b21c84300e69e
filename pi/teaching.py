"""What every game's teaching is built on: a wizard that takes commands, and a library of what was taught."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from pydantic import ConfigDict, Field, ValidationError

from pi.referee.commands import RequestModel
from pi.referee.inputs import Json
from pi.storage.bundle import LARGEST_FILE_MB
from pi.storage.files import encode_jpeg
from pi.storage.library import Library
from pi.vision.arrays import Picture, shrunk
from pi.words import RefusalError

SHOWN_QUALITY = 75
_LIVE_PX = 800


class Command(RequestModel):
    """The body of a POST, and what it does."""

    model_config = ConfigDict(strict=True, extra="ignore")

    @abstractmethod
    def apply(self, teaching: Any) -> None: ...


class Begin(Command):
    def apply(self, teaching: "Teaching[Any, Any]") -> None:
        teaching.begin()


class Abandon(Command):
    def apply(self, teaching: "Teaching[Any, Any]") -> None:
        teaching.wizard = None


class Back(Command):
    step: str

    def apply(self, teaching: "Teaching[Any, Any]") -> None:
        teaching.at(self.step).back()


def _common_commands(kind: str) -> dict[str, type[Command]]:
    """An entry's id is sent under the game's word for one, which is its `kind`."""

    class Delete(Command):
        entry: str = Field(validation_alias=kind)

        def apply(self, teaching: "Teaching[Any, Any]") -> None:
            teaching.delete(self.entry)

    class Rename(Delete):
        name: str

        def apply(self, teaching: "Teaching[Any, Any]") -> None:
            teaching.library.rename(self.entry, self.name)

    return {"begin": Begin, "abandon": Abandon, "back": Back, "rename": Rename, "delete": Delete}


class Wizard(Protocol):
    @property
    def step(self) -> str: ...

    def back(self) -> None: ...


_Wizard = TypeVar("_Wizard", bound=Wizard)
_Library = TypeVar("_Library", bound=Library[Any, Any])


class Teaching(ABC, Generic[_Wizard, _Library]):
    """One wizard at a time, shared by every paired device. Whatever cannot be done raises `RefusalError`.

    A game names its page's `path`, the `kind` of thing that its library keeps, its own `commands` by their
    `do`, and the key of the refusal for a `stale` one. `picture` gives the camera's latest frame, or None.
    `say` takes a key of the catalogue's speech.
    """

    path: ClassVar[str]
    kind: ClassVar[str]
    stale: ClassVar[str]
    commands: ClassVar[Mapping[str, type[Command]]]
    largest_file = LARGEST_FILE_MB << 20

    def __init__(
        self, library: _Library, picture: Callable[[], Picture | None], say: Callable[[str], None]
    ) -> None:
        self.library, self.picture, self.say = library, picture, say
        self.wizard: _Wizard | None = None
        self._lock = threading.Lock()
        self._commands = {**_common_commands(self.kind), **self.commands}

    @abstractmethod
    def described(self) -> Json:
        """The library, and the wizard if there is one, as the game's page wants them."""

    @abstractmethod
    def views(self) -> Mapping[str, Callable[..., bytes | Json]]:
        """What else the page may get, by its URL rule under the game's API."""

    @abstractmethod
    def begin(self) -> None: ...

    @abstractmethod
    def check(self, taught: Any) -> None:
        """Refuse what no game could be played with."""

    def state(self) -> Json:
        with self._lock:
            return self.described()

    def command(self, body: Json) -> None:
        do = body.get("do")
        if not isinstance(do, str) or do not in self._commands:
            raise RefusalError("error-field", name="do")
        try:
            command = self._commands[do].model_validate(body)
        except ValidationError as error:
            raise RefusalError("error-field", name=error.errors()[0]["loc"][0]) from error
        with self._lock:
            command.apply(self)

    def at(self, step: str) -> _Wizard:
        """The wizard, if it is on the `step` that the caller saw. So a double tap cannot skip one."""
        if self.wizard is None or self.wizard.step != step:
            raise RefusalError(self.stale)
        return self.wizard

    def live(self) -> Picture:
        picture = self.picture()
        if picture is None:
            raise RefusalError("teach-no-camera")
        return picture

    def live_jpeg(self) -> bytes:
        return encode_jpeg(shrunk(self.live(), _LIVE_PX)[0], SHOWN_QUALITY)

    def delete(self, entry_id: str) -> None:
        self.library.delete(entry_id)

    def export(self, entry_id: str) -> tuple[str, bytes]:
        return self.library.export(entry_id)

    def restore(self, data: bytes) -> None:
        self.library.restore(data, self.check)
