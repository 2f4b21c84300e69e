"""The Pi as gardener. All of it works from the public view, so it cannot cheat."""

from collections.abc import Mapping
from random import Random

from engine import PublicView
from engine.heist.robot.gardener import choose, explain
from engine.heist.robot.levels import Level
from engine.heist.routes import ShiftRound
from pi.audio.phrases import Line, Phrases
from pi.games.heist.options import Options
from pi.referee.inputs import Json
from pi.words import catalogue

_PREFIX = "robot-"


class RobotPhrases(Phrases):
    """Where the catalogue has a `robot-` wording, the Pi speaks as the gardener."""

    def __init__(self, language: str, names: Mapping[str, str]) -> None:
        super().__init__(language, names)
        self._keys = catalogue(language).speech.keys()

    def line(self, key: str, **parts: Line) -> Line:
        return super().line(_PREFIX + key if _PREFIX + key in self._keys else key, **parts)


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
