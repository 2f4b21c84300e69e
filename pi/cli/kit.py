from pathlib import Path

import click

from pi.games.fox import print as master_fox
from pi.games.heist import print as garden_heist
from pi.print.booklet import PAPERS, bind
from pi.storage.files import write_bytes

_GAMES = {"garden-heist": garden_heist, "master-fox": master_fox}


@click.command()
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), required=True, help="The PDF file to write."
)
@click.option(
    "--paper", type=click.Choice(list(PAPERS), case_sensitive=False), default="a4", show_default=True
)
@click.option("--game", type=click.Choice(list(_GAMES)), default="garden-heist", show_default=True)
def kit(out: Path, paper: str, game: str) -> None:
    """Write a game to print and build."""
    pages = _GAMES[game].pages()
    write_bytes(out, bind(_GAMES[game].TITLE, pages, paper))
    click.echo(f"Wrote {out}: {len(pages)} pages. Print them on one side, at 100%.")
