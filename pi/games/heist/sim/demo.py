from pathlib import Path

from engine.heist.lines import finish_line_for
from engine.heist.robot.levels import Level
from pi.cli import boxes, options
from pi.devices.window import MockWindow
from pi.games.heist.config import HeistConfig
from pi.games.heist.game import PLAYER_COUNTS, HeistGame
from pi.games.heist.sim.opening import teach_table
from pi.games.heist.sim.playground import HeistDemoControls
from pi.games.heist.sim.table import HeistTable
from pi.host.runner import Runner
from pi.referee.game import GameConfig
from pi.sim.camera import TableCamera

PLAYERS = ["blue", "pink", "orange"]
# Short, so that a newcomer sees a winner within minutes.
FINISH_LINE = 7
BOARD_NAME = "The virtual table"


class HeistDemo:
    game = HeistGame.name

    def __init__(
        self,
        players: list[str] | None,
        *,
        finish_line: int | None = None,
        high_five: bool | None = None,
        chant_seconds: float | None = None,
        robot: str | None = None,
    ) -> None:
        players = players or PLAYERS
        table = HeistTable(ten_spots=len(players) == 2 and not robot)
        self._config = teach_table(
            table,
            players,
            FINISH_LINE if finish_line is None else finish_line,
            chant_seconds or options.CHANT_SECONDS,
            high_five=bool(high_five),
            robot=Level(robot) if robot else None,
        )
        self.camera = TableCamera(table)

    def configure(self, data: Path) -> HeistConfig:
        library = boxes.library(data)
        if not library.boards():
            lines = {count: finish_line_for(count) for count in PLAYER_COUNTS}
            library.save(BOARD_NAME, teach_table(HeistTable(), PLAYERS, 0, 3).taught, lines)
        return self._config

    def continues(self, last: GameConfig) -> bool:
        return isinstance(last, HeistConfig) and _asked_for(last) == _asked_for(self._config)

    def demo_controls(self, window: MockWindow, runner: Runner) -> HeistDemoControls:
        return HeistDemoControls(self.camera, window, runner)


def _asked_for(config: HeistConfig) -> object:
    return config.options.setup, config.settings.robot, config.settings.chant_seconds
