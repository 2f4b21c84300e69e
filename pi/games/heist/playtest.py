"""The robot gardener on the project's standard garden: how well it plays, and how fast."""

import time
from collections.abc import Sequence
from random import Random
from statistics import median

from engine import PIECES, ROBOT, Board, Mode, Setup, Variant, public_view
from engine.heist.robot.gardener import choose
from engine.heist.robot.levels import Level
from engine.heist.robot.playtest import MIX, Playtest
from engine.heist.robot.raccoons import Style
from engine.heist.setup import finish_line_for
from pi.games.heist.art.garden import Garden

TIMED_GAMES = 20


def standard_setup(players: int, mode: Mode, variants: frozenset[Variant] = frozenset()) -> Setup:
    """The robot counts among the `players`. Two people leave out the last spot of each row."""
    garden = Garden.grow(0)
    board = Board.of(garden.holes, garden.links, garden.yellow)
    seats = (*PIECES, "grey") if mode == Mode.TURNS else (ROBOT, *PIECES)
    line = finish_line_for(players, mode)
    return Setup(
        board.for_two() if (players, mode) == (2, Mode.TURNS) else board,
        seats[:players],
        line,
        variants,
        mode,
    )


def playtest(setup: Setup, level: Level, seed: int, styles: Sequence[Style] = MIX) -> Playtest:
    return Playtest(setup, level, Random(f"raccoons {seed}"), Random(f"robot {seed}"), styles)


def pick_speed() -> dict[str, float]:
    """Every pick of the sharp robot in its hardest game: four raccoons, with High Five."""
    setup = standard_setup(5, Mode.TEAM, frozenset([Variant.HIGH_FIVE]))
    trial, dice = playtest(setup, Level.SHARP, seed=0), Random(0)
    games = (game for _ in range(TIMED_GAMES) for game in trial.states())
    times = []
    for view in (public_view(game) for game in games if game.awaiting_pick):
        start = time.thread_time()
        choose(view, Level.SHARP, dice)
        times.append((time.thread_time() - start) * 1000)
    return {"picks": len(times), "pick_ms": round(median(times), 2), "pick_ms_max": round(max(times), 2)}
