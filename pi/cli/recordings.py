"""The commands that read and referee a recording."""

import json
from pathlib import Path

import click

from pi.cli.options import progress
from pi.games import open_config
from pi.referee.replay import Replay, calibrated_reader, read_frames
from pi.storage.files import StorageError, encode_jpeg, make_folder, write_bytes
from pi.storage.recording import Recording


@click.command()
@click.argument("recording", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each frame.")
@click.option(
    "--annotate",
    "drawings",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Draw what was seen in each frame, and why, into this folder.",
)
def see(recording: Path, as_json: bool, drawings: Path | None) -> None:
    """Read each picture of a recording."""
    opened = Recording.open(recording)
    _, config = open_config(opened)
    if not opened.frames:
        click.echo(f"{opened.file} has no pictures to read.", err=True)
        return
    if drawings:
        make_folder(drawings)
        if drawings.samefile(opened.file.parent):
            raise StorageError(drawings, "the drawings would replace the recording; choose another folder")
    reader, total = calibrated_reader(config, opened), len(opened.frames)
    for number, (name, reading) in enumerate(read_frames(opened, reader), 1):
        if as_json:
            click.echo(json.dumps({"frame": name, **reading.as_json()}))
        else:
            click.echo(f"{number:>{len(str(total))}}/{total}  {name}  {config.describe(reading)}")
        if drawings:
            file = (drawings / name).with_suffix(".jpg")
            make_folder(file.parent)
            write_bytes(file, encode_jpeg(reader.annotate(opened.picture(name))))


@click.command()
@click.argument("recording", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print the game as one JSON object.")
def replay(recording: Path, as_json: bool) -> None:
    """Referee a recorded game, faster than real time."""
    opened = Recording.open(recording)
    game, config = open_config(opened)
    replayed = Replay(config, opened)
    with progress("Reading pictures", len(opened.frames), shown=not as_json) as advance:
        replayed.run(advance)
    summary = game.summary(config.header, replayed.events)
    if as_json:
        click.echo(json.dumps({**summary.outcome, "questions": replayed.questions}))
    else:
        click.echo("\n".join([*summary.report, f"Questions to the table: {replayed.questions}"]))
