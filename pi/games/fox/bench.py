"""How long a frame of Master Fox takes to read, against how long it takes to decode."""

import random
from dataclasses import replace

import cv2

from engine.fox import BAG_LIMIT, KINDS
from pi.bench import Benchmark, BenchOptions, Figures
from pi.bench.speed import QUALITY, SEEDS, SIZE, Stopwatch, report_speed
from pi.games.fox.config import FoxConfig
from pi.games.fox.formats import FoxHeader, TaughtPieces
from pi.games.fox.sim.scenery import Edition
from pi.games.fox.sim.table import CALM, FoxTable
from pi.storage.files import encode_jpeg

PLAYERS = ["Ada", "Ben", "Cleo", "Dara"]
ROUNDS = 4


def benchmarks(options: BenchOptions) -> dict[str, Benchmark]:
    return {"speed": Benchmark(_speed, report_speed)}


def _speed() -> Figures:
    """Four sheets of three or four pieces, pushed together in the last round. The figures of `speed.py`."""
    cv2.setNumThreads(1)
    stopwatch = Stopwatch()
    for seed in SEEDS:
        table = FoxTable(PLAYERS, seed, replace(CALM, size=SIZE), Edition.random(seed))
        config = FoxConfig(
            FoxHeader(game="master-fox", players=PLAYERS), TaughtPieces.of(table.calibration(), "bench")
        )
        reader, rng = config.reader(), random.Random(seed)
        for t in range(1, ROUNDS + 1):
            for player in PLAYERS:
                bag = rng.choices(KINDS, k=rng.randint(BAG_LIMIT - 1, BAG_LIMIT))
                table.put(player, bag, t, together=t == ROUNDS, seconds=0)
            for frame in range(3):
                stopwatch.time(
                    reader, encode_jpeg(table.picture(t + frame / 10), QUALITY), changed=frame == 0
                )
    return {"Master Fox": stopwatch.figures()}
