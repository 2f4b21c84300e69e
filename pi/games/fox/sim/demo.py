from pathlib import Path

import click

from pi.cli import boxes
from pi.devices.window import MockWindow
from pi.games.fox.config import FoxPlan
from pi.games.fox.game import FoxBox
from pi.games.fox.sim.opening import shelve
from pi.games.fox.sim.playground import SHEETS, FoxPlayground
from pi.games.fox.sim.table import FoxTable
from pi.host.runner import LiveHost
from pi.referee.game import Plan
from pi.sim.camera import TableCamera

THIEVES = ["Ada", "Ben", "Cleo"]


class FoxDemo:
    game = FoxBox.name

    def __init__(self, players: list[str] | None, **rules: object) -> None:
        if given := [name for name, value in rules.items() if value is not None]:
            raise click.UsageError(f"--{given[0].replace('_', '-')} is not an option of Master Fox.")
        self._names = [name.title() for name in players] if players else THIEVES
        self._seed = 0
        self.camera = TableCamera(FoxTable(SHEETS))

    def plan(self, data: Path) -> FoxPlan:
        sets = boxes.set_shelf(data)
        plan = FoxBox(sets).plan({"players": self._names, "set": shelve(self.camera.table, sets)})
        self._seed = plan.settings.seed
        return plan

    def continues(self, last: Plan) -> bool:
        return isinstance(last, FoxPlan) and bool(last.photos) and last.settings.players == self._names

    def playground(self, window: MockWindow, live: LiveHost) -> FoxPlayground:
        return FoxPlayground(self.camera, window, live, self._seed)
