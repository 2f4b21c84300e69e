from pathlib import Path

import click

from pi.cli import boxes
from pi.devices.window import MockWindow
from pi.games.fox.config import FoxConfig
from pi.games.fox.game import FoxGame
from pi.games.fox.sim.opening import add_to_library
from pi.games.fox.sim.playground import SHEETS, FoxDemoControls
from pi.games.fox.sim.table import FoxTable
from pi.host.runner import Runner
from pi.referee.game import GameConfig
from pi.sim.camera import TableCamera

THIEVES = ["Ada", "Ben", "Cleo"]


class FoxDemo:
    game = FoxGame.name

    def __init__(self, players: list[str] | None, **rules: object) -> None:
        if given := [name for name, value in rules.items() if value is not None]:
            raise click.UsageError(f"--{given[0].replace('_', '-')} is not an option of Master Fox.")
        self._names = [name.title() for name in players] if players else THIEVES
        self._seed = 0
        self.camera = TableCamera(FoxTable(SHEETS))

    def configure(self, data: Path) -> FoxConfig:
        sets = boxes.set_shelf(data)
        config = FoxGame(sets).configure(
            {"players": self._names, "set": add_to_library(self.camera.table, sets)}
        )
        self._seed = config.settings.seed
        return config

    def continues(self, last: GameConfig) -> bool:
        return isinstance(last, FoxConfig) and bool(last.photos) and last.settings.players == self._names

    def demo_controls(self, window: MockWindow, runner: Runner) -> FoxDemoControls:
        return FoxDemoControls(self.camera, window, runner, self._seed)
