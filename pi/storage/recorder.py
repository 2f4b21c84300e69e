"""Writing a recording while a game is played."""

import json
import logging
import math
import queue
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from pi.storage.files import StorageError, encode_jpeg, make_folder, write_bytes
from pi.storage.recording import FORMAT, INDEX
from pi.vision.arrays import Picture

log = logging.getLogger(__name__)

# The baseline picture shows for this long before play, so that a replay finds the board ready.
LEAD_SECONDS = 1.0
LEAD_FRAMES = 5
SAVE_EVERY_SECONDS = 5.0
# Frames beyond these are left out while the disk catches up; each takes about 4 MB.
PICTURES_WAITING = 6

_Entry = dict[str, Any]


class Recorder:
    """One game's recording. Files are written on a thread, so that a slow card never delays the referee."""

    def __init__(
        self,
        folder: Path,
        header: Mapping[str, object],
        photos: Mapping[str, bytes],
        baseline: Picture | None,
        now: float,
        resumed_after: Sequence[Mapping[str, object]] | None = None,
    ) -> None:
        self._folder, self._photos = folder, photos
        self._origin = now - LEAD_SECONDS
        self._index = {"format": FORMAT, **header, "continuous": True}
        if resumed_after is not None:
            self._index["resumed_after"] = list(resumed_after)
        self._timeline: list[_Entry] = []
        self._pictures = 0
        self._waiting = threading.Semaphore(PICTURES_WAITING)
        self._queue = queue.SimpleQueue[tuple[_Entry, Picture | None] | None]()
        self._failed = False
        self._thread = threading.Thread(target=self._write, name="recorder", daemon=True)
        self._thread.start()
        for number in range(0 if baseline is None else LEAD_FRAMES):
            moment = self._origin + number / 10
            self.frame(None if number else baseline, moment, moment)

    def frame(self, picture: Picture | None, taken_at: float, now: float) -> bool:
        """`None` repeats the last picture. Returns whether the frame was taken in."""
        if self._failed or (picture is not None and not self._waiting.acquire(blocking=False)):
            return False
        self._pictures += picture is not None
        entry = {"t": self._t(now), "frame": f"frame-{self._pictures:05}.jpg", "taken": self._t(taken_at)}
        self._queue.put((entry, picture))
        return True

    def note(self, entry: Mapping[str, object], now: float) -> None:
        self._queue.put(({"t": self._t(now), **entry}, None))

    def close(self) -> None:
        self._queue.put(None)
        self._thread.join()

    def _t(self, moment: float) -> float:
        return round(moment - self._origin, 3)

    def _write(self) -> None:
        try:
            make_folder(self._folder)
            for name, data in self._photos.items():
                make_folder((self._folder / name).parent)
                write_bytes(self._folder / name, data)
            saved_at = -math.inf
            while job := self._queue.get():
                entry, picture = job
                if picture is not None:
                    write_bytes(self._folder / str(entry["frame"]), encode_jpeg(picture))
                    self._waiting.release()
                self._timeline.append(entry)
                if self._end - saved_at >= SAVE_EVERY_SECONDS:
                    saved_at = self._end
                    self._save_index()
            self._save_index()
        except StorageError as error:
            self._failed = True
            log.warning("Recording stopped, but the game goes on. %s", error)

    @property
    def _end(self) -> float:
        return float(self._timeline[-1]["t"]) if self._timeline else 0.0

    def _save_index(self) -> None:
        index = {**self._index, "timeline": self._timeline, "end": self._end}
        write_bytes(self._folder / INDEX, json.dumps(index).encode())
