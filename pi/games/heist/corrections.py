"""People outrank the camera: what a paired page can tell the referee."""

from contextlib import suppress
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from engine import (
    PATH,
    Adjusted,
    Foul,
    Fouled,
    Game,
    Linked,
    OutOfTurnError,
    Pardoned,
    Picked,
    Placed,
    Round,
    Tapped,
    Undone,
)
from pi.errors import RefereeError
from pi.games.heist import calls
from pi.games.heist.context import Phase, Sitting
from pi.games.heist.phases import between, chant, freeze, pick, questions, start, undo
from pi.referee.commands import Sent, parse
from pi.referee.inputs import Json

_Change = Annotated[int, Field(ge=-99, le=99)]


class Undo(Sent):
    do: Literal["undo"]

    def carry_out(self, phase: Phase) -> Phase:
        if isinstance(phase, chant.Chant | freeze.Freeze):
            return undo.chant_again(phase.sitting)
        return undo.take_back(phase.sitting)


class Overrule(Sent):
    """The foul was none. After the pick, the round is scored again."""

    do: Literal["overrule"]
    player: str
    add_path: bool = False

    def carry_out(self, phase: Phase) -> Phase:
        sitting = phase.sitting
        judged = _round_in_question(phase)
        if self.player not in judged.fouls or judged.winners:
            raise OutOfTurnError(f"{self.player} has no foul")
        ending = None if sitting.game.awaiting_pick else _ending(judged, sitting.game.rounds[-1])
        origin, target = judged.tried.get(self.player, (None, None))
        foul = judged.fouls[self.player]
        place = origin if foul == Foul.MOVED_LATE else target
        # If the move that was seen is impossible, the camera may have been wrong about where it went.
        adding = self.add_path and foul == Foul.JUMPED and origin and target and PATH not in (origin, target)
        doubts = frozenset([None, PATH, *judged.setup.board.spots] if place is None else [])
        if ending:
            sitting.rule(Undone())
        if adding and origin and target:
            sitting.rule(Linked(origin, target))
            with suppress(RefereeError):  # the board may have been deleted; this game has the path anyway
                sitting.keep_path(origin, target)
        sitting.rule(Pardoned(self.player, place, doubts - {PATH}))
        if not adding:
            sitting.excused.add(self.player)
        sitting.hush()
        sitting.say("overruled", self.player)
        if self.add_path:
            sitting.say("path-added")
        return _end_round(sitting, ending) if ending else pick.again(sitting)


class CallFoul(Sent):
    do: Literal["foul"]
    player: str
    foul: Foul = Foul.JUMPED

    def carry_out(self, phase: Phase) -> Phase:
        sitting, foul = phase.sitting, Fouled(self.player, self.foul)
        _judge_for(phase, foul)
        sitting.rule(foul)
        sitting.hush()
        sitting.announce(calls.fouls(sitting.words, sitting.view, self.player))
        return pick.Pick(sitting, unsettled=True)


class Pick(Sent):
    """Choose the pick on the page, or change the last one. `None` is no pick."""

    do: Literal["pick"]
    spot: str | None

    def carry_out(self, phase: Phase) -> Phase:
        sitting = phase.sitting
        if isinstance(phase, freeze.Freeze):
            _judge_for(phase, Picked(self.spot))
        _round_in_question(phase).after(Picked(self.spot))  # refuse before anything is taken back
        sitting.hush()
        if not sitting.game.awaiting_pick:
            sitting.rule(Undone())
            sitting.say("pick-changed")
        elif self.spot:
            return questions.Found(sitting, self.spot).settled()
        return _end_round(sitting, Picked(self.spot))


class Result(Sent):
    """How a round went, when the camera could not tell."""

    do: Literal["result"]
    spot: str | None = None
    caught: tuple[str, ...] = ()
    gnawing: tuple[str, ...] = ()
    high_five: tuple[str, ...] = ()
    on_path: tuple[str, ...] = ()

    def carry_out(self, phase: Phase) -> Phase:
        sitting, facts = phase.sitting, (self.caught, self.gnawing, self.high_five, self.on_path)
        _judge_for(phase, Tapped(self.spot, *facts))
        sitting.rule(Tapped(self.spot or sitting.robot_pick, *facts))
        sitting.hush()
        pick.announce_score(sitting)
        return pick.after_round(sitting)


class Place(Sent):
    """From the raccoons' own view. The referee says only that something was mended."""

    do: Literal["place"]
    player: str
    place: str | None

    def carry_out(self, phase: Phase) -> Phase:
        sitting = phase.sitting
        if isinstance(phase, chant.Chant) or not sitting.begun:
            raise OutOfTurnError("the raccoons are not in hiding")
        fouls = (phase.judged if isinstance(phase, freeze.Freeze) else sitting.game).fouls
        placed = (Pardoned if self.player in fouls else Placed)(self.player, self.place)
        _judge_for(phase, placed)
        sitting.rule(placed)
        sitting.excused.discard(self.player)
        sitting.hush()
        sitting.say("placed")
        return pick.again(sitting) if sitting.game.awaiting_pick else between.Between(sitting)


class Adjust(Sent):
    do: Literal["adjust"]
    player: str
    score: _Change = 0
    tokens: _Change = 0

    def carry_out(self, phase: Phase) -> Phase | None:
        sitting, was_over = phase.sitting, bool(phase.sitting.game.winners)
        event = Adjusted(self.player, self.score, self.tokens)
        sitting.game.after(event)  # refuse before the game counts as begun
        sitting.begin_day()
        sitting.rule(event)
        sitting.hush()
        sitting.announce(calls.adjusted(sitting.words, sitting.view, self.player, tokens=bool(self.tokens)))
        if sitting.game.winners:
            return start.Over(sitting)
        return start.go_on(sitting) if was_over else None


_Correction = Undo | Overrule | CallFoul | Pick | Result | Place | Adjust
_FORM = TypeAdapter[_Correction](Annotated[_Correction, Field(discriminator="do")])


def carry_out(command: Json, phase: Phase) -> Phase | None:
    return parse(_FORM, command).carry_out(phase)


def open_to_appeal(sitting: Sitting) -> dict[str, Foul]:
    """The fouls that can still be overruled: this round's, or the last one's until the next is judged."""
    judged = _judged_game(sitting)
    return dict(judged.fouls) if judged else {}


def _judged_game(sitting: Sitting) -> Game | None:
    games = (sitting.game, *sitting.history.earlier[-1:])
    return next((game for game in games if game.awaiting_pick), None)


def _round_in_question(phase: Phase) -> Game:
    """The game as it stands before the pick that is due, or as it stood before the last."""
    judged = _judged_game(phase.sitting)
    if judged is None or (judged is not phase.sitting.game and phase.shown_as in ("chant", "freeze")):
        raise OutOfTurnError("no round is open to correction")
    return judged


def _judge_for(phase: Phase, correction: Fouled | Picked | Tapped | Pardoned | Placed) -> None:
    """People need not wait for the camera to make up its mind."""
    if isinstance(phase, freeze.Freeze):
        phase.judged.after(correction)  # refuse before anything is ruled
        phase.rule()


def _ending(judged: Game, result: Round) -> Picked | Tapped:
    """What ended a round. Only what people tapped in does not follow from the pick."""
    picked = Picked(result.pick)
    if judged.after(picked).rounds[-1] == result:
        return picked
    return Tapped(result.pick, result.caught, result.clues.gnawing, result.clues.high_five, result.trash_can)


def _end_round(sitting: Sitting, ending: Picked | Tapped) -> Phase:
    sitting.rule(ending)
    pick.announce_score(sitting)
    return pick.after_round(sitting)
