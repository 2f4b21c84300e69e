"""Measure the Master Fox vision: `python -m tests.vision.fox.measure [RECORDING...]`.

Recordings need a truth.json, and are read as they are and in every variation of benchmarks/vary.py
and with the shadows and cameras below. With none, bags are read on the virtual table in random rooms, on
ordinary evenings and with each mishap.
"""

import json
import sys
import time
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from benchmarks.vary import VARIATIONS, Variation, colour, relit
from pi.games import open_config
from pi.sim.room import Room
from pi.storage.files import decode_picture, encode_jpeg
from pi.storage.recording import Recording
from pi.vision.fox.calibration import FoxCalibration
from pi.vision.fox.reader import FoxReader
from pi.vision.reading import CalibrationError
from tests.vision.fox.mishaps import MISHAPS, PI_COLOURS, ordinary

ROOMS = range(100, 130)
HELD_OUT = range(1000, 1200)  # Never tune on these. The first rooms of each light are read.
HELD_OUT_EACH = 20
MISHAP_ROOMS = range(2000, 2024)  # Nor on these.


def shadow(depth, edge=0.008):
    """`depth` says how far a point is inside it, and `edge` how wide its penumbra is, in picture heights."""

    def light(x, y):
        turned = (x + 1j * y) * np.exp(1000j * x[0, 0])
        shade = np.clip(depth(turned.real, turned.imag) / edge + 0.5, 0, 1).astype(np.float32)
        return 1 - colour(0.6, 0.68, 0.72) * shade, colour(0, 0, 0)

    return relit(light)


SHADOWS = {
    "soft-bar": shadow(lambda x, y: 0.1 - abs(x), edge=0.03),
    "crossed-bars": shadow(lambda x, y: 0.03 - np.minimum(abs(x), abs(y))),
    "round-shadow": shadow(lambda x, y: 0.25 - np.hypot(x + 0.1, y)),
}


def knocked(picture):
    rng, size = np.random.default_rng(int(picture.sum())), picture.shape[1::-1]
    move = cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), rng.uniform(-15, 15), rng.uniform(0.9, 1.08))
    move[:, 2] += rng.uniform(-0.1, 0.1, 2) * size[0]
    return cv2.warpAffine(picture, move, size, borderMode=cv2.BORDER_REFLECT)


CAMERAS = {"knocked": Variation(knocked, in_play=True)} | {
    f"pi-colours-{number}": Variation(partial(cv2.transform, m=matrix), in_play=True)
    for number, matrix in enumerate(PI_COLOURS, 1)
}


def timed(work, *arguments):
    start = time.thread_time()
    return work(*arguments), time.thread_time() - start


def grade(calibration, frames):
    """`frames` are pairs of a JPEG and what `see` should print. Gives counts, and costs in decodings."""
    count, costs = Counter(), defaultdict(list)
    try:
        reader = FoxReader(calibration)
    except CalibrationError:
        return Counter({"lessons refused": 1}), costs
    for jpeg, truth in frames:
        picture = decode_picture(jpeg, "a frame")
        decoding = min(timed(decode_picture, jpeg, "a frame")[1] for _ in range(3))
        reading, seconds = timed(reader.read, picture)
        costs["changed"].append(seconds / decoding)
        costs["unchanged"].append(timed(reader.read, picture)[1] / decoding)
        if truth["clear"] is False:
            count["hands missed" if reading.clear else "hands noticed"] += 1
        for player, bag in truth.get("bags", {}).items():
            seen = reading.bags.get(player)
            doubt = "excused" if player in truth.get("excused", ()) else "unsure"
            count[doubt if seen is None else "right" if list(seen) == bag else "wrong"] += 1
    return count, costs


def varied(calibration, frames, variation):
    def jpeg(picture):
        return encode_jpeg(variation.picture(picture), variation.quality)

    def photo(picture):
        return picture if variation.in_play else decode_picture(jpeg(picture), "a photo")

    def tap(point):
        return tuple(variation.tap(list(point), calibration.bare.shape[1::-1]))

    sheets = {player: tuple(map(tap, corners)) for player, corners in calibration.sheets.items()}
    taps = {kind: tap(at) for kind, at in calibration.at.items()}
    frames = ((jpeg(decode_picture(data, "a frame")), truth) for data, truth in frames)
    return FoxCalibration(photo(calibration.bare), sheets, photo(calibration.pieces), taps), frames


def measure_recording(folder):
    calibration = open_config(Recording.open(folder))[1].taught.calibration()
    truths = json.loads((folder / "truth.json").read_text("utf-8"))["frames"]
    frames = [((folder / name).read_bytes(), truth) for name, truth in truths.items()]
    count, costs = grade(calibration, frames)
    print(folder.name, dict(count))
    for name, ratios in costs.items():
        print(f"  {name}: median {np.median(ratios):.1f} decodings, most {max(ratios):.1f}")
    for name, variation in (VARIATIONS | SHADOWS | CAMERAS).items():
        print(f"  {name}", dict(grade(*varied(calibration, frames, variation))[0]), flush=True)


def light_in(seed):
    room = Room.random(seed)
    return "hard sun" if room.light.bars or any(light.bars for _, light in room.changes) else "even light"


def held_out():
    lights = ("even light", "hard sun")
    return [s for light in lights for s in [s for s in HELD_OUT if light_in(s) == light][:HELD_OUT_EACH]]


def measure_rooms(name, seeds):
    totals = defaultdict(Counter)
    for seed in seeds:
        count, _ = grade(*ordinary(seed))
        totals[light_in(seed)].update(count, rooms=1)
    for light, count in totals.items():
        print(name, light, dict(count), flush=True)


if __name__ == "__main__":
    cv2.setNumThreads(1)
    for argument in sys.argv[1:]:
        measure_recording(Path(argument))
    if not sys.argv[1:]:
        measure_rooms("development", ROOMS)
        measure_rooms("held out", held_out())
        for name, evening in MISHAPS.items():
            counts = (grade(*evening(seed))[0] for seed in MISHAP_ROOMS)
            print("held out", name, dict(sum(counts, Counter())), flush=True)
