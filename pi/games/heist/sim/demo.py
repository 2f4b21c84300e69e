from pathlib import Path

from engine.heist.lines import finish_line_for
from engine.heist.robot.levels import Level
from pi.cli import boxes, options
from pi.devices.window import MockWindow
from pi.games.heist.config import HeistPlan
from pi.games.heist.game import PLAYER_COUNTS, HeistBox
from pi.games.heist.sim.opening import teach_table
from pi.games.heist.sim.playground import VirtualPlayground
from pi.games.heist.sim.table import VirtualTable
from pi.host.runner import LiveHost
from pi.referee.game import Plan
from pi.sim.camera import TableCamera

PLAYERS = ["blue", "pink", "orange"]
# Short, so that a newcomer sees a winner within minutes.
FINISH_LINE = 7
BOARD_NAME = "The virtual table"


class HeistDemo:
    game = HeistBox.name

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
        table = VirtualTable(ten_spots=len(players) == 2 and not robot)
        self._plan = teach_table(
            table,
            players,
            FINISH_LINE if finish_line is None else finish_line,
            chant_seconds or options.CHANT_SECONDS,
            high_five=bool(high_five),
            robot=Level(robot) if robot else None,
        )
        self.camera = TableCamera(table)

    def plan(self, data: Path) -> HeistPlan:
        shelf = boxes.shelf(data)
        if not shelf.boards():
            lines = {count: finish_line_for(count) for count in PLAYER_COUNTS}
            shelf.keep(BOARD_NAME, teach_table(VirtualTable(), PLAYERS, 0, 3).taught, lines)
        return self._plan

    def continues(self, last: Plan) -> bool:
        return isinstance(last, HeistPlan) and _asked_for(last) == _asked_for(self._plan)

    def playground(self, window: MockWindow, live: LiveHost) -> VirtualPlayground:
        return VirtualPlayground(self.camera, window, live)


def _asked_for(plan: HeistPlan) -> object:
    return plan.terms.setup, plan.settings.robot, plan.settings.chant_seconds
