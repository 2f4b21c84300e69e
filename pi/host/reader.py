"""A game's vision, as the camera's thread uses it."""

import logging

from pi.devices import system
from pi.errors import RefereeError
from pi.referee.game import GameConfig
from pi.vision.arrays import Picture
from pi.vision.reading import Reader, Reading

log = logging.getLogger(__name__)


class LazyReader:
    """All learning is left to the thread that reads, since it takes seconds on a small Pi."""

    def __init__(self, config: GameConfig) -> None:
        self.baseline: Picture | None = None
        self._config: GameConfig | None = config if config.photos else None
        self._reader: Reader | None = None

    def read(self, picture: Picture) -> Reading | None:
        """`None` if this game has no use for pictures. Set `baseline` to have it learned first."""
        try:
            if self._config:
                config, self._config = self._config, None
                self._reader = config.reader()
                system.release_memory()
            if self._reader and self.baseline is not None:
                baseline, self.baseline = self.baseline, None
                self._reader.set_baseline(baseline)
                system.release_memory()
        except RefereeError as error:
            log.warning("The table could not be learned: %s", error)
        return self._reader.read(picture) if self._reader else None
