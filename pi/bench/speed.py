"""How long a frame takes to read, against how long it takes to decode."""

import time
from collections.abc import Callable, Iterator
from statistics import median
from typing import TypeVar

import cv2
import numpy as np

from pi.bench import Figures
from pi.referee.game import GameConfig
from pi.referee.replay import calibrated_reader
from pi.storage.recording import Recording
from pi.vision.arrays import Picture
from pi.vision.reading import Reader

SIZE = (1280, 960)
SEEDS = range(1, 5)
QUALITY = 85
WARM_UPS = 3
# Grey levels of fresh sensor noise that make a recording's still into an unchanged frame.
NOISE = 2.0

_Result = TypeVar("_Result")


def recorded_speed(config: GameConfig, recording: Recording) -> dict[str, float]:
    cv2.setNumThreads(1)
    stopwatch, reader, dice = Stopwatch(), calibrated_reader(config, recording), np.random.default_rng(0)
    for name in dict.fromkeys(recording.frames):
        jpeg, picture = recording.read(name), recording.picture(name)
        stopwatch.time(reader, jpeg, changed=True)
        noisy = np.clip(picture + dice.normal(0, NOISE, picture.shape), 0, 255).astype(np.uint8)
        stopwatch.time(reader, jpeg, changed=False, shown=noisy)
    return stopwatch.figures()


class Stopwatch:
    def __init__(self) -> None:
        self._decodes: list[float] = []
        self._reads: dict[bool, list[tuple[float, float]]] = {True: [], False: []}

    def time(self, reader: Reader, jpeg: bytes, *, changed: bool, shown: Picture | None = None) -> None:
        data = np.frombuffer(jpeg, np.uint8)
        decodes = [_timed(lambda: cv2.imdecode(data, cv2.IMREAD_COLOR)) for _ in range(WARM_UPS)]
        decode, picture = min(seconds for seconds, _ in decodes), decodes[-1][1]
        read, _ = _timed(lambda: reader.read(picture if shown is None else shown))
        self._decodes.append(decode)
        self._reads[changed].append((read, read / decode))

    def figures(self) -> dict[str, float]:
        figures = {"decode_ms": median(self._decodes) * 1000}
        for name, reads in (("changed", self._reads[True]), ("unchanged", self._reads[False])):
            figures[f"{name}_ms"] = median(seconds for seconds, _ in reads) * 1000
            figures[f"{name}_ratio"] = median(ratio for _, ratio in reads)
            figures[f"{name}_ratio_p95"] = float(np.percentile([ratio for _, ratio in reads], 95))
        return {name: round(figure, 2) for name, figure in figures.items()}


def _timed(work: Callable[[], _Result]) -> tuple[float, _Result]:
    # This thread's own time, so that other programs do not count.
    start = time.thread_time()
    result = work()
    return time.thread_time() - start, result


def report_speed(figures: Figures) -> Iterator[str]:
    for table, timed in figures.items():
        yield f"{table}: decoding a frame's JPEG takes {timed['decode_ms']} ms"
        for kind in ("changed", "unchanged"):
            ratio, p95 = timed[f"{kind}_ratio"], timed[f"{kind}_ratio_p95"]
            yield f"  Reading, {kind}: {timed[f'{kind}_ms']} ms, {ratio} times that (95th percentile {p95})"
