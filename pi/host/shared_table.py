"""The camera and the voice, as teaching shares them with play."""

from pi.host.host import Host
from pi.host.runner import Runner
from pi.vision.arrays import Picture
from pi.words import RefusalError


class SharedTable:
    """Teaching's `Table`. A game that has begun keeps it; one that has not is paused, and never ended."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._paused: object = None

    def obstacle(self) -> str | None:
        return self._runner.read(_obstacle)

    def picture(self) -> Picture | None:
        def look(host: Host) -> Picture | None:
            _need_table(host)
            return self._runner.picture()

        return self._runner.read(look)

    def say(self, key: str) -> None:
        self._runner.post(lambda host: None if _obstacle(host) else host.say(key))

    def borrow(self) -> None:
        def pause(host: Host) -> None:
            # Or the referee would ask for the board to be cleared while a parent sets it up for a photo.
            referee = host.referee
            if referee and not (referee.paused or referee.over or _obstacle(host)):
                host.command({"do": "pause", "on": True})
                self._paused = referee

        self._runner.run(pause)

    def give_back(self) -> None:
        def go_on(host: Host) -> None:
            paused, self._paused = self._paused, None
            if host.referee and host.referee is paused and not host.in_play:
                host.command({"do": "pause", "on": False})

        self._runner.run(go_on)


def _obstacle(host: Host) -> str | None:
    if host.referee and host.referee.has_secrets:
        return "teach-during-game"
    return "game-in-play" if host.in_play else None


def _need_table(host: Host) -> None:
    if key := _obstacle(host):
        raise RefusalError(key)
