"""Overruling a foul with the button alone."""

from pi.games.heist import corrections
from pi.games.heist.context import Phase
from pi.games.heist.phases import between, pick
from pi.games.heist.phases.second_chance import SecondChance
from pi.referee.phase import Confirm


def appellants(phase: Phase) -> list[str]:
    """Whose fouls a hold would question. Where a hold is the no to a question, it stays that."""
    offers_undo = isinstance(phase, pick.Pick | SecondChance | between.Between | between.Over)
    return list(corrections.open_to_appeal(phase)) if offers_undo else []


def hear(phase: Phase, players: list[str]) -> Phase:
    """Ask about each foul in turn. After the last no, the hold offers to undo, as it does with no foul."""
    if not players:
        return phase.hold() or phase
    return Confirm(
        phase,
        "ask-overrule",
        lambda: corrections.overrule(phase, players[0]),
        who=players[:1],
        no=lambda: hear(phase, players[1:]),
    )
