from pathlib import Path

import click

from pi.games import DEFAULT_GAME, GAMES, load_game
from pi.print.booklet import PAPERS, bind
from pi.storage.files import write_bytes


@click.command()
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), required=True, help="The PDF file to write."
)
@click.option(
    "--paper", type=click.Choice(list(PAPERS), case_sensitive=False), default="a4", show_default=True
)
@click.option("--game", type=click.Choice(list(GAMES)), default=DEFAULT_GAME, show_default=True)
def kit(out: Path, paper: str, game: str) -> None:
    """Write a game to print and build."""
    chosen = load_game(game)
    pages = chosen.pages()
    write_bytes(out, bind(chosen.title, pages, paper))
    click.echo(f"Wrote {out}: {len(pages)} pages. Print them on one side, at 100%.")
