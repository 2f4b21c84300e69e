"""Taking back the last ruling, or the chant that has had none yet."""

from engine import Undone
from pi.games.heist.context import Context, Phase
from pi.games.heist.phases import between, pick, start
from pi.referee.phase import Confirm


def offer_undo(phase: Phase) -> Phase | None:
    context = phase.context
    if not context.history.can_undo:
        context.say("nothing-to-undo")
        return None
    return Confirm(phase, "ask-undo", lambda: take_back(context))


def take_back(context: Context) -> Phase:
    before = context.game
    context.apply(Undone())
    context.trail = None
    context.hush()
    context.say("undone" if context.game.awaiting_pick == before.awaiting_pick else "undone-go-back")
    if context.game.winners:
        return start.Over(context)
    return pick.again(context) if context.game.awaiting_pick else between.Between(context, unsettled=True)


def chant_again(context: Context) -> Phase:
    context.hush()
    context.say("undone-go-back")
    return between.Between(context, unsettled=True)
