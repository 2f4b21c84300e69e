import json
import platform
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click
import cv2

from pi.bench import Benchmark, BenchOptions, Figures, fresh_processes
from pi.bench.speed import recorded_speed, report_speed
from pi.cli.footprint import footprint
from pi.cli.progress import progress
from pi.errors import RefereeError
from pi.games import load_games, open_config
from pi.storage.files import StorageError
from pi.storage.recording import Recording

PARTS = ("speed", "robot", "kills", "memory", "games")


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
    options = BenchOptions(
        range(seed, seed + games), jobs, untidy, partial(progress, shown=not as_json), _memory
    )
    offered = [game.benchmarks(options) for game in load_games().values()]
    parts = {
        part: [each[part] for each in offered if part in each] for part in PARTS if part in (only or PARTS)
    }
    if recording and "speed" in parts:
        parts["speed"] = [Benchmark(partial(_recorded_speed, recording), report_speed)]
    machine = f"{platform.machine()}, Python {platform.python_version()}, OpenCV {cv2.__version__}"
    figures: dict[str, dict[str, object]] = {part: {} for part in parts}
    tell: Callable[[str], None] = (lambda line: None) if as_json else click.echo
    tell(machine)
    for part, benchmarks in parts.items():
        tell(f"Measuring {part}...")
        for measure, report in benchmarks:
            measured = measure()
            figures[part].update(measured)
            tell("\n".join(f"  {line}" for line in report(measured)))
    if as_json:
        click.echo(json.dumps({"machine": machine, **figures}))


def _recorded_speed(recording: Path) -> Figures:
    opened = Recording.open(recording)
    if not opened.frames:
        raise StorageError(opened.file, "it has no pictures to time")
    return {str(recording): recorded_speed(open_config(opened)[1], opened)}


def _memory(record: Callable[[Path], object]) -> Figures:
    if platform.system() != "Linux":
        raise RefereeError("memory is measured on Linux only; choose the other parts with --only")
    with tempfile.TemporaryDirectory() as folder, fresh_processes(1) as fresh:
        recording, data = Path(folder, "recording"), Path(folder, "data")
        record(recording)
        return fresh.submit(footprint, recording, data).result()
