"""A command may name the screen that it answers, so that a late or second tap does nothing."""

import secrets

from pi.referee.inputs import Json
from pi.words import RefusalError


class Screens:
    """Names what a page offers just now. No name comes twice, even after a restart."""

    def __init__(self) -> None:
        self.run_id = secrets.token_hex(4)
        self._count = 0
        self._answered: str | None = None

    @property
    def current(self) -> str:
        return f"{self.run_id}-{self._count}"

    def is_stale(self, command: Json) -> bool:
        """A command that names no screen is never stale."""
        named = command.get("screen")
        if not isinstance(named, str | None):
            raise RefusalError("error-field", name="screen")
        return named not in (None, self.current)

    def advance(self, *, answered: bool = False) -> None:
        if answered:
            self._answered = self.current
        self._count += 1

    def as_json(self) -> Json:
        return {"screen": self.current, "answered": self._answered}
