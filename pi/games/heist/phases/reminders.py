"""Nudges about things left lying. Play never waits for them."""

from pi.games.heist.context import Phase
from pi.games.heist.votes import FRAMES_TO_ACCUSE
from pi.vision.heist.reading import UNSURE

TIDY_SECONDS = 8.0


def leftovers(phase: Phase) -> None:
    """Name raccoons that are out of the round but still stand on the board."""
    sitting, game = phase.sitting, phase.sitting.game
    if phase.waited < TIDY_SECONDS:
        return
    left = [
        player
        for player in game.raccoons
        if game.origins(player) == {None}
        and sitting.watch.place(game.piece(player), frames=FRAMES_TO_ACCUSE) not in (None, UNSURE)
        and phase.once(("left", player))
    ]
    if left:
        sitting.say("take-off", *left)


def spots_down(phase: Phase) -> None:
    sitting = phase.sitting
    if phase.waited >= TIDY_SECONDS and sitting.lifts.down and phase.once("down"):
        sitting.say("stand-up")
