"""The rendered tables beside these tests."""

import json
from functools import cache
from pathlib import Path

import cv2

from pi.vision.heist.calibration import HeistCalibration
from pi.vision.heist.reader import HeistReader

TABLES = Path(__file__).parent / "tables"
NAMES = sorted(path.parent.name for path in TABLES.glob("*/table.json"))


@cache
def described(table):
    return json.loads((TABLES / table / "table.json").read_text(encoding="utf-8"))


def picture(table, name):
    return cv2.imread(str(TABLES / table / name))


def calibration_of(table, change=lambda photo: photo):
    taps = described(table)
    return HeistCalibration(
        *(change(picture(table, f"{name}.jpg")) for name in ("bare", "ready", "raccoons")),
        behind=taps["behind"],
        corners=tuple(map(tuple, taps["corners"])),
        path=tuple(taps["path"]),
        holes={spot: tuple(at) for spot, at in taps["holes"].items()},
        yellow=frozenset(taps["yellow"]),
    )


def started(calibration):
    reader = HeistReader(calibration)
    reader.set_baseline(calibration.ready)
    return reader


def assert_right(reading, table, frame):
    true = described(table)["frames"][frame]
    assert (reading.clear, reading.trouble) == (true["clear"], None)
    if reading.clear:
        assert reading.raccoons == true["raccoons"]
        assert (sorted(reading.lifted), sorted(reading.crooked)) == (true["lifted"], true["crooked"])
    else:
        assert set(reading.lifted) <= set(true["lifted"])
