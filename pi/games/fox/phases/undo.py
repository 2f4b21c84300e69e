"""Taking back the last ruling."""

from engine import fox
from pi.games.fox.context import Context, Next
from pi.games.fox.phases import bags, between, theft
from pi.referee.phase import Confirm


def offer_undo(phase: Next) -> Next | None:
    context = phase.context
    if not context.history.can_undo:
        context.say("nothing-to-undo")
        return None
    return Confirm(phase, "ask-undo", lambda: take_back(context))


def take_back(context: Context) -> Next:
    """A score follows by itself from the ruling before it, so the two go together."""
    undone = context.game
    context.apply(fox.Undone())
    while context.game.phase is fox.Phase.SCORE:
        undone = context.game
        context.apply(fox.Undone())
    context.hush()
    context.say("undone")
    game = context.game
    if game.phase is fox.Phase.SEARCH and undone.emptied:
        context.tapped = dict(undone.emptied) if context.blind else {}
        context.say("fox-tap-bags" if context.blind else "fox-look-again")
        return bags.ReadBags(context, refused=undone.emptied)
    if game.phase is fox.Phase.THEFT and undone.thefts and undone.thefts[-1] in game.legal_thefts:
        stolen = undone.thefts[-1]
        assert isinstance(stolen, fox.Stole)
        context.say("fox-give-back")
        return theft.Theft(context, taken_back=stolen)
    return between.go_on(context)
