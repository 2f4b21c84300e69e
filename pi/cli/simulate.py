import json
from dataclasses import asdict

import click

from engine import PIECES, Mode
from engine.heist.robot.levels import Level
from engine.heist.robot.playtest import Figures
from pi.games.heist.playtest import playtest, standard_setup


@click.command()
@click.option("--games", type=click.IntRange(1), default=200, show_default=True, help="How many to play.")
@click.option(
    "--gardener",
    type=click.Choice([level.value for level in Level]),
    default=Level.WATCHFUL.value,
    show_default=True,
    help="The robot's level.",
)
@click.option(
    "--raccoons", type=click.IntRange(1, len(PIECES)), default=3, show_default=True, help="The team's size."
)
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed plays the same games.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as one JSON object.")
def simulate(*, games: int, gardener: str, raccoons: int, seed: int, as_json: bool) -> None:
    """Play the robot gardener against simulated raccoons."""
    setup = standard_setup(raccoons + 1, Mode.TEAM)
    figures = Figures.of(playtest(setup, Level(gardener), seed).games(games))
    if as_json:
        rounded = {name: round(figure, 4) for name, figure in asdict(figures).items()}
        click.echo(json.dumps({"gardener": gardener, "raccoons": raccoons, "seed": seed, **rounded}))
        return
    click.echo(
        f"Gardener: {gardener}. Raccoons: {raccoons}. Games: {games}, with {figures.rounds} rounds in all.\n"
        f"Catches per round: {figures.catches_per_round:.3f}\n"
        f"Games won by the gardener: {figures.robot_wins:.0%}\n"
        f"An average game: {figures.shifts_per_game:.1f} shifts, {figures.rounds_per_game:.0f} rounds, "
        f"about {figures.minutes_per_game:.0f} minutes at a table"
    )
