import json
from pathlib import Path

import click

from pi.cli.progress import progress
from pi.games import open_config
from pi.referee.replay import Replay
from pi.storage.recording import Recording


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
