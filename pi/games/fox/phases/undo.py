"""Taking back the last ruling."""

from engine import fox
from pi.games.fox.context import Next, Sitting
from pi.games.fox.phases import bags, between, theft
from pi.referee.phase import Confirm


def offer(phase: Next) -> Next | None:
    sitting = phase.sitting
    if not sitting.history.can_undo:
        sitting.say("nothing-to-undo")
        return None
    return Confirm(phase, "ask-undo", lambda: take_back(sitting))


def take_back(sitting: Sitting) -> Next:
    """A score follows by itself from the ruling before it, so the two go together."""
    undone = sitting.game
    sitting.rule(fox.Undone())
    while sitting.game.phase is fox.Phase.SCORE:
        undone = sitting.game
        sitting.rule(fox.Undone())
    sitting.hush()
    sitting.say("undone")
    game = sitting.game
    if game.phase is fox.Phase.SEARCH and undone.emptied:
        sitting.tapped = dict(undone.emptied) if sitting.blind else {}
        sitting.say("fox-tap-bags" if sitting.blind else "fox-look-again")
        return bags.Look(sitting, refused=undone.emptied)
    if game.phase is fox.Phase.THEFT and undone.thefts and undone.thefts[-1] in game.legal_thefts:
        stolen = undone.thefts[-1]
        assert isinstance(stolen, fox.Stole)
        sitting.say("fox-give-back")
        return theft.Theft(sitting, taken_back=stolen)
    return between.go_on(sitting)
