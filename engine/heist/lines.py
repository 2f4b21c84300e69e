"""The project's own finish lines and head starts. docs/robot.md says how they were chosen."""

from engine.errors import InvalidError
from engine.heist.setup import ROBOT, Mode, Setup

# Both tables go by the number of players, the robot included.
_FINISH_LINES = {2: 10, 3: 13, 4: 15, 5: 15}
# Spaces, on the way to ROBOT_FINISH_LINE. Above 0 they are the robot's, and below 0 the raccoons'.
# Stored games do not record theirs, so other figures would need a new mode.
_HEAD_STARTS = {
    Mode.TEAM: {2: -1, 3: -3, 4: 5, 5: 8},
    Mode.RACE: {2: -1, 3: -10, 4: -10, 5: -10},
}
# The furthest that a marker can still cross on a track of 20 spaces.
ROBOT_FINISH_LINE = 18


def finish_line_for(players: int, mode: Mode = Mode.TURNS) -> int:
    """The default line: among people, for a game of 15 to 20 minutes. The robot counts as a player."""
    if players not in _FINISH_LINES:
        raise InvalidError("the game needs 2 to 5 players")
    return _FINISH_LINES[players] if mode == Mode.TURNS else ROBOT_FINISH_LINE


def starting_scores(setup: Setup) -> dict[str, int]:
    """Where the markers start. Against the robot, a head start makes the game fair for each count."""
    if setup.mode == Mode.TURNS:
        return dict.fromkeys(setup.players, 0)
    ahead = round(_HEAD_STARTS[setup.mode][len(setup.players)] * setup.finish_line / ROBOT_FINISH_LINE)
    return {player: max(0, ahead if player == ROBOT else -ahead) for player in setup.players}
