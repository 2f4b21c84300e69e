import json
import multiprocessing
import platform
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import click
import cv2

from pi.bench import report
from pi.bench.speed import SIZE, recorded_speed
from pi.cli.boxes import open_config
from pi.cli.footprint import footprint
from pi.cli.progress import progress
from pi.errors import RefereeError
from pi.games.fox import bench as fox
from pi.games.heist.bench import virtual_speed
from pi.games.heist.bench.games import Accuracy, play_game
from pi.games.heist.bench.kills import kills
from pi.games.heist.bench.rig import QUICK, ZERO_2_W
from pi.games.heist.playtest import pick_speed
from pi.storage.files import StorageError
from pi.storage.recording import Recording

PARTS = ("speed", "robot", "kills", "memory", "games")
KILLS = 200
MEMORY_SEED = 1
PACES = {"10 frames a second": QUICK, "3 frames a second, a third of a second late": ZERO_2_W}

_Figures = dict[str, Any]


@click.command()
@click.option("--only", type=click.Choice(PARTS), multiple=True, help="Run just this part. May be repeated.")
@click.option("--games", type=click.IntRange(1), default=200, show_default=True, help="Games at each pace.")
@click.option("--seed", type=click.IntRange(0), default=1, show_default=True, help="The first game's seed.")
@click.option("--jobs", type=click.IntRange(1), default=1, show_default=True, help="Games to play at once.")
@click.option("--untidy", is_flag=True, help="Play on littered tables of any art, in harsh light.")
@click.option(
    "--recording",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Time this recording's frames instead of the virtual table's.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the figures as one JSON object.")
def bench(
    *,
    only: tuple[str, ...],
    games: int,
    seed: int,
    jobs: int,
    untidy: bool,
    recording: Path | None,
    as_json: bool,
) -> None:
    """Measure speed, memory and rulings on this computer. All of it takes about an hour."""
    parts: dict[str, tuple[Callable[[], _Figures], Callable[[_Figures], Iterator[str]]]] = {
        "speed": (partial(_speed, recording), report.speed),
        "robot": (pick_speed, report.robot),
        "kills": (partial(kills, KILLS), report.kills),
        "memory": (_memory, report.memory),
        "games": (partial(_games, range(seed, seed + games), jobs, untidy, not as_json), report.games),
    }
    machine = f"{platform.machine()}, Python {platform.python_version()}, OpenCV {cv2.__version__}"
    figures: _Figures = {"machine": machine}
    if not as_json:
        click.echo(machine)
    for name, (measure, tell) in parts.items():
        if name in (only or PARTS):
            if not as_json:
                click.echo(f"Measuring {name}...")
            figures[name] = measure()
            if not as_json:
                click.echo("\n".join(f"  {line}" for line in tell(figures[name])))
    if as_json:
        click.echo(json.dumps(figures))


def _speed(recording: Path | None) -> _Figures:
    if recording is None:
        return {"Garden Heist": virtual_speed(), "Master Fox": fox.virtual_speed()}
    opened = Recording.open(recording)
    if not opened.frames:
        raise StorageError(opened.file, "it has no pictures to time")
    return {str(recording): recorded_speed(open_config(opened)[1], opened)}


def _memory() -> _Figures:
    if platform.system() != "Linux":
        raise RefereeError("memory is measured on Linux only; choose the other parts with --only")
    with tempfile.TemporaryDirectory() as folder, _processes(1) as fresh:
        recording, data = Path(folder, "recording"), Path(folder, "data")
        play_game(MEMORY_SEED, ZERO_2_W, SIZE, record_to=recording)
        return fresh.submit(footprint, recording, data).result()


def _games(seeds: range, jobs: int, untidy: bool, shown: bool) -> _Figures:
    figures = {}
    with _processes(jobs) as players:
        for label, pace in PACES.items():
            accuracies = []
            with progress(f"  {label}", len(seeds), shown=shown) as advance:
                for accuracy in players.map(partial(play_game, pace=pace, untidy=untidy), seeds):
                    accuracies.append(accuracy)
                    advance(1)
            figures[label] = Accuracy.total(accuracies).figures()
    return figures


def _processes(count: int) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(count, multiprocessing.get_context("spawn"))
