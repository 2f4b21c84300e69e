"""Taking back the last ruling, or the chant that has had none yet."""

from engine import Undone
from pi.games.heist.context import Phase, Sitting
from pi.games.heist.phases import between, pick, start
from pi.referee.phase import Confirm


def offer(phase: Phase) -> Phase | None:
    sitting = phase.sitting
    if not sitting.history.can_undo:
        sitting.say("nothing-to-undo")
        return None
    return Confirm(phase, "ask-undo", lambda: take_back(sitting))


def take_back(sitting: Sitting) -> Phase:
    before = sitting.game
    sitting.rule(Undone())
    sitting.trail = None
    sitting.hush()
    sitting.say("undone" if sitting.game.awaiting_pick == before.awaiting_pick else "undone-go-back")
    if sitting.game.winners:
        return start.Over(sitting)
    return pick.again(sitting) if sitting.game.awaiting_pick else between.Between(sitting, unsettled=True)


def chant_again(sitting: Sitting) -> Phase:
    sitting.hush()
    sitting.say("undone-go-back")
    return between.Between(sitting, unsettled=True)
