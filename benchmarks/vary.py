"""Write varied copies of recordings, as other cameras and other fingers would have made them.

    python benchmarks/vary.py RECORDINGS DEST [--only gamma-dark --only jpeg]

RECORDINGS is one recording or a folder of them. Each copy goes to DEST/VARIATION/NAME. Pictures and taps
change; every other file is copied as it is.
"""

import json
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
import cv2
import numpy as np

from pi.vision.arrays import Picture

Size = tuple[int, int]
Tap = list[float]


@dataclass(frozen=True)
class Variation:
    """`in_play` variations spare the set-up photos, as a change after teaching would."""

    picture: Callable[[Picture], Picture] = lambda picture: picture
    tap: Callable[[Tap, Size], Tap] = lambda tap, size: tap
    quality: int = 92
    in_play: bool = False


def gamma(power: float) -> Callable[[Picture], Picture]:
    curve = (255 * (np.arange(256) / 255) ** power).round().astype(np.uint8)
    return lambda picture: cv2.LUT(picture, curve)


def cast(blue: float, green: float, red: float) -> Callable[[Picture], Picture]:
    return lambda picture: cv2.transform(picture, np.diag([blue, green, red]))


def scale(factor: float) -> Variation:
    return Variation(
        lambda picture: cv2.resize(picture, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA),
        lambda tap, size: [tap[0] * factor, tap[1] * factor],
    )


def noisy(picture: Picture) -> Picture:
    noise = np.random.default_rng(int(picture.sum())).standard_normal(picture.shape, np.float32)
    return cv2.add(picture, 8 * noise, dtype=cv2.CV_8U)


def repainted(turns: dict[int, int], saturation: float = 1) -> Variation:
    """Other paint and print: `turns` says by how many degrees each hue turns."""
    degrees = np.arange(256) * 360 / 256
    hues = (degrees + np.interp(degrees, list(turns), list(turns.values()), period=360)) * 256 / 360
    curves = np.dstack([hues.round() % 256, np.arange(256) * saturation, np.arange(256)]).astype(np.uint8)
    return Variation(
        lambda picture: cv2.cvtColor(
            cv2.LUT(cv2.cvtColor(picture, cv2.COLOR_BGR2HSV_FULL), curves), cv2.COLOR_HSV2BGR_FULL
        )
    )


def relit(light: Callable[[Picture, Picture], tuple[Picture, Picture]], in_play: bool = True) -> Variation:
    """`light` gives a gain and an addition to linear brightness, from offsets from a random point.

    The offsets are in picture heights.
    """

    def change(picture: Picture) -> Picture:
        rng, (height, width) = np.random.default_rng(int(picture.sum())), picture.shape[:2]
        y, x = np.indices((height // 4, width // 4, 1), np.float32)[:2] * 4
        x, y = (x - width * rng.uniform(0.35, 0.65)) / height, (y - height * rng.uniform(0.3, 0.7)) / height
        gain, added = (cv2.resize(part * colour(1, 1, 1), (width, height)) for part in light(x, y))
        linear = cv2.LUT(picture, np.linspace(0, 1, 256, dtype=np.float32) ** 2)
        return cv2.convertScaleAbs(cv2.sqrt(linear * gain + added), alpha=255)

    return Variation(change, in_play=in_play)


def colour(blue: float, green: float, red: float) -> Picture:
    return np.array([[[blue, green, red]]], np.float32)


def glare(x: Picture, y: Picture) -> tuple[Picture, Picture]:
    return colour(1, 1, 1), 0.25 * np.exp(-(x * x + y * y) / 0.02)


def blue_shadow(x: Picture, y: Picture) -> tuple[Picture, Picture]:
    return np.where(np.abs(x + y / 2) < 0.1, colour(0.38, 0.3, 0.25), colour(1, 1, 1)), colour(0, 0, 0)


def onlooker(x: Picture, y: Picture) -> tuple[Picture, Picture]:
    """Someone stands between the table and the window, so that only the lamp reaches there."""
    return 1 - colour(0.8, 0.72, 0.65) * np.exp(-(((x * x + y * y / 4) / 0.03) ** 2)), colour(0, 0, 0)


def two_lights(x: Picture, y: Picture) -> tuple[Picture, Picture]:
    """A lamp at one side and a window at the other."""
    return np.exp(np.tanh(3 * x) * colour(-0.3, 0.05, 0.25)), colour(0, 0, 0)


def eight_pixels_off(tap: Tap, size: Size) -> Tap:
    angle = np.random.default_rng([round(tap[0]), round(tap[1])]).uniform(0, 2 * np.pi)
    return [
        float(np.clip(v, 0, n))
        for v, n in zip(tap + 8 * np.array([np.cos(angle), np.sin(angle)]), size, strict=True)
    ]


VARIATIONS = {
    "gamma-dark": Variation(gamma(1.4)),
    "gamma-pale": Variation(gamma(0.7)),
    "gamma-in-play": Variation(gamma(1.25), in_play=True),
    "warm": Variation(cast(0.75, 0.95, 1.12)),
    "cold": Variation(cast(1.2, 1.0, 0.82)),
    "warm-in-play": Variation(cast(0.75, 0.95, 1.12), in_play=True),
    "glare-in-play": relit(glare),
    "shadow-in-play": relit(blue_shadow),
    "shadow": relit(blue_shadow, in_play=False),
    "onlooker": relit(onlooker, in_play=False),
    "two-lights-in-play": relit(two_lights),
    "faded": repainted({0: 0}, saturation=0.75),
    "repainted": repainted({20: 6, 48: -2, 90: 25, 215: -15, 325: 12}),
    "blur": Variation(lambda picture: cv2.GaussianBlur(picture, (0, 0), 2)),
    "blur-in-play": Variation(lambda picture: cv2.GaussianBlur(picture, (0, 0), 1.5), in_play=True),
    "half-size": scale(0.5),
    "larger": scale(1.25),
    "noise": Variation(noisy),
    "jpeg": Variation(quality=25),
    "taps": Variation(tap=eight_pixels_off),
    "turned": Variation(
        lambda picture: cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE),
        lambda tap, size: [size[1] - 1 - tap[1], tap[0]],
    ),
}


def vary(source: Path, copy: Path, variation: Variation) -> None:
    recording: dict[str, Any] = json.loads((source / "recording.json").read_text(encoding="utf-8"))
    setup = recording["setup"]
    if recording["game"] != "garden-heist" or "bare" not in setup:
        return
    shutil.copytree(source, copy, dirs_exist_ok=True, copy_function=shutil.copyfile)
    copy.chmod(0o755)
    names = {entry["frame"] for entry in recording["timeline"] if "frame" in entry}
    if not variation.in_play:
        names |= {setup["bare"], setup["ready"], setup["raccoons"]["photo"]}
    for name in names:
        picture = variation.picture(cv2.imread(str(source / name)))
        cv2.imwrite(str(copy / name), picture, [cv2.IMWRITE_JPEG_QUALITY, variation.quality])
    height, width = cv2.imread(str(source / setup["bare"])).shape[:2]
    setup["corners"] = [variation.tap(corner, (width, height)) for corner in setup["corners"]]
    setup["path"] = variation.tap(setup["path"], (width, height))
    for spot in setup["spots"].values():
        spot["at"] = variation.tap(spot["at"], (width, height))
    (copy / "recording.json").write_text(json.dumps(recording), encoding="utf-8")


@click.command(help=__doc__)
@click.argument("recordings", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("dest", type=click.Path(file_okay=False, path_type=Path))
@click.option("--only", multiple=True, type=click.Choice(list(VARIATIONS)), help="Write only this variation.")
def main(recordings: Path, dest: Path, only: tuple[str, ...]) -> None:
    sources = sorted(file.parent for file in recordings.rglob("recording.json"))
    if not sources:
        raise click.ClickException(f"There is no recording.json under {recordings}.")
    for name in only or VARIATIONS:
        for source in sources:
            vary(source, dest / name / source.resolve().name, VARIATIONS[name])
        click.echo(dest / name)


if __name__ == "__main__":
    main()
