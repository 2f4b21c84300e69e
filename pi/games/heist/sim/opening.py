"""A virtual table with a game set up on it."""

from collections.abc import Sequence

from engine import ROBOT, Mode, Variant
from engine.heist.robot.levels import Level
from pi.games.heist.config import HeistConfig
from pi.games.heist.formats import TaughtBoard
from pi.games.heist.header import HeistHeader
from pi.games.heist.sim.table import HeistTable


def teach_table(
    table: HeistTable,
    players: Sequence[str],
    finish_line: int,
    chant_seconds: float,
    *,
    high_five: bool = False,
    robot: Level | None = None,
) -> HeistConfig:
    """Raises `InvalidError` for players who cannot share a game."""
    taught = TaughtBoard.of(table.board, table.calibration(), "the virtual table")
    chosen = {Variant.HIGH_FIVE: high_five, Variant.WOBBLY_BENCHES: bool(table.board.benches)}
    header = HeistHeader.model_construct(
        game="garden-heist",
        players=[ROBOT, *players] if robot else list(players),
        mode=Mode.TEAM if robot else Mode.TURNS,
        robot=robot,
        variants=[variant for variant, on in chosen.items() if on],
        finish_line=finish_line,
        chant_seconds=chant_seconds,
        setup=taught.taps,
    )
    header.rules()
    return HeistConfig(header, taught)
