"""Nudges about things left lying. Play never waits for them."""

from pi.games.heist.context import Phase
from pi.games.heist.votes import FRAMES_TO_ACCUSE
from pi.vision.heist.reading import UNSURE

TIDY_SECONDS = 8.0


def leftovers(phase: Phase) -> None:
    """Name raccoons that are out of the round but still stand on the board."""
    context, game = phase.context, phase.context.game
    if phase.waited < TIDY_SECONDS:
        return
    left = [
        player
        for player in game.raccoons
        if game.origins(player) == {None}
        and context.votes.place(game.piece(player), frames=FRAMES_TO_ACCUSE) not in (None, UNSURE)
        and phase.once(("left", player))
    ]
    if left:
        context.say("take-off", *left)


def spots_down(phase: Phase) -> None:
    context = phase.context
    if phase.waited >= TIDY_SECONDS and context.lifts.down and phase.once("down"):
        context.say("stand-up")
