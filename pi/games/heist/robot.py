"""The Pi as gardener. All of it works from the public view, so it cannot cheat."""

from random import Random

from engine import PublicView
from engine.heist.robot.gardener import choose, explain
from engine.heist.robot.levels import Level
from engine.heist.routes import ShiftRound
from pi.games.heist.options import Options
from pi.referee.inputs import Json


def pick(view: PublicView, options: Options) -> str | None:
    """`None` if a person is the gardener. The dice are the round's, so a power cut changes nothing."""
    if options.robot is None:
        return None
    return choose(view, options.robot, Random(f"robot {options.seed} {len(view.rounds)}"), options.form).spot


def hunch_json(step: ShiftRound, level: Level | None, form: int) -> Json | None:
    """What the robot suspected in a round of a finished shift, and why."""
    if level is None or step.pick is None:
        return None
    hunch = explain(step.view, level, step.pick, form)
    return {
        "chances": {spot: round(chance, 2) for spot, chance in hunch.chances.items()},
        "reasons": [{"why": reason.why, "who": list(reason.who)} for reason in hunch.reasons],
    }
