import json
import platform
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from http.client import HTTPConnection
from importlib import import_module
from pathlib import Path

import click
import cv2

from pi.audio.speaker import MockSpeaker
from pi.bench import Benchmark, BenchOptions, Figures, fresh_processes
from pi.bench.memory import RecordedDevices, megabytes
from pi.bench.speed import recorded_speed, report_speed
from pi.cli.app import App
from pi.cli.options import progress
from pi.errors import RefereeError
from pi.games import load_games, open_config
from pi.host.address import HomeAddress
from pi.storage.files import StorageError
from pi.storage.journal import Journal
from pi.storage.recording import Recording

PARTS = ("speed", "robot", "kills", "memory", "games")

GAMES = 10
POLLS_A_GAME = 300
LOOPBACK = "127.0.0.1"


@click.command()
@click.option("--only", type=click.Choice(PARTS), multiple=True, help="Run just this part. May be repeated.")
@click.option("--games", type=click.IntRange(1), default=200, show_default=True, help="Games at each pace.")
@click.option("--seed", type=click.IntRange(0), default=1, show_default=True, help="The first game's seed.")
@click.option("--jobs", type=click.IntRange(1), default=1, show_default=True, help="Games to play at once.")
@click.option("--untidy", is_flag=True, help="Play on littered tables of any art, in harsh light.")
@click.option("--no-pictures", is_flag=True, help="Play from readings with made-up errors, which is quick.")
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
    no_pictures: bool,
    recording: Path | None,
    as_json: bool,
) -> None:
    """Measure speed, memory and rulings on this computer. All of it takes about an hour."""
    options = BenchOptions(
        range(seed, seed + games), jobs, untidy, no_pictures, partial(progress, shown=not as_json), _memory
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
        return fresh.submit(_footprint, recording, data).result()


def _footprint(recorded: Path, data: Path) -> dict[str, object]:
    """In a process of its own: the referee as `play` wires it, with stand-ins for the devices."""
    import_module("pi.cli.play")  # for the memory that its devices' code takes
    recording = Recording.open(recorded)
    devices, config = RecordedDevices(recording), open_config(recording)[1]
    won, after_each = 0, []
    with ExitStack() as running:
        journal = running.enter_context(Journal(data / "journal.sqlite"))
        app = App(running, data, journal, devices, running.enter_context(MockSpeaker()), clock=devices.clock)
        port = app.serve(HomeAddress(LOOPBACK, 0))
        for _ in range(GAMES):
            won += devices.play(app.runner, config)
            with closing(HTTPConnection(LOOPBACK, port)) as browser:
                for route in ("/", *["/api/state"] * POLLS_A_GAME):
                    browser.request("GET", route)
                    browser.getresponse().read()
            after_each.append(megabytes("VmRSS"))
    return {"games_won": won, "after_each_game_mb": after_each, "peak_mb": megabytes("VmHWM")}
