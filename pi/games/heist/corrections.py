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
from pi.games.heist.context import Context, Phase
from pi.games.heist.phases import between, chant, freeze, pick, start
from pi.games.heist.phases.between import Over, after_round
from pi.referee.commands import RequestModel, parse
from pi.referee.inputs import Json

_Change = Annotated[int, Field(ge=-99, le=99)]


class _UndoCommand(RequestModel):
    do: Literal["undo"]

    def carry_out(self, phase: Phase) -> Phase:
        if isinstance(phase, chant.Chanting | freeze.Freeze):
            return between.chant_again(phase.context)
        return between.take_back(phase.context)


class _OverruleCommand(RequestModel):
    """The foul was none. After the pick, the round is scored again."""

    do: Literal["overrule"]
    player: str
    add_path: bool = False

    def carry_out(self, phase: Phase) -> Phase:
        context = phase.context
        judged = _round_in_question(phase)
        if self.player not in judged.fouls or judged.winners:
            raise OutOfTurnError(f"{self.player} has no foul")
        ending = None if context.game.awaiting_pick else _ending(judged, context.game.rounds[-1])
        origin, target = judged.tried.get(self.player, (None, None))
        foul = judged.fouls[self.player]
        place = origin if foul == Foul.MOVED_LATE else target
        # If the move that was seen is impossible, the camera may have been wrong about where it went.
        adding = self.add_path and foul == Foul.JUMPED and origin and target and PATH not in (origin, target)
        doubts = frozenset([None, PATH, *judged.setup.board.spots] if place is None else [])
        if ending:
            context.apply(Undone())
        if adding and origin and target:
            context.apply(Linked(origin, target))
            with suppress(RefereeError):  # the board may have been deleted; this game has the path anyway
                context.save_path(origin, target)
        context.apply(Pardoned(self.player, place, doubts - {PATH}))
        if not adding:
            context.excused.add(self.player)
        context.hush()
        context.say("overruled", self.player)
        if self.add_path:
            context.say("path-added")
        return _end_round(context, ending) if ending else pick.again(context)


class _FoulCommand(RequestModel):
    do: Literal["foul"]
    player: str
    foul: Foul = Foul.JUMPED

    def carry_out(self, phase: Phase) -> Phase:
        context, foul = phase.context, Fouled(self.player, self.foul)
        _judge_for(phase, foul)
        context.apply(foul)
        context.hush()
        context.announce(calls.fouls(context.words, context.view, self.player))
        return pick.Pick(context, unsettled=True)


class _PickCommand(RequestModel):
    """Choose the pick on the page, or change the last one. `None` is no pick."""

    do: Literal["pick"]
    spot: str | None

    def carry_out(self, phase: Phase) -> Phase:
        context = phase.context
        if isinstance(phase, freeze.Freeze):
            _judge_for(phase, Picked(self.spot))
        _round_in_question(phase).after(Picked(self.spot))  # refuse before anything is taken back
        context.hush()
        if not context.game.awaiting_pick:
            context.apply(Undone())
            context.say("pick-changed")
        elif self.spot:
            return pick.AskFound(context, self.spot).settled()
        return _end_round(context, Picked(self.spot))


class _ResultCommand(RequestModel):
    """How a round went, when the camera could not tell."""

    do: Literal["result"]
    spot: str | None = None
    caught: tuple[str, ...] = ()
    gnawing: tuple[str, ...] = ()
    high_five: tuple[str, ...] = ()
    on_path: tuple[str, ...] = ()

    def carry_out(self, phase: Phase) -> Phase:
        context, facts = phase.context, (self.caught, self.gnawing, self.high_five, self.on_path)
        _judge_for(phase, Tapped(self.spot, *facts))
        context.apply(Tapped(self.spot or context.robot_pick, *facts))
        context.hush()
        pick.announce_score(context)
        return after_round(context)


class _PlaceCommand(RequestModel):
    """From the raccoons' own view. The referee says only that something was mended."""

    do: Literal["place"]
    player: str
    place: str | None

    def carry_out(self, phase: Phase) -> Phase:
        context = phase.context
        if isinstance(phase, chant.Chanting) or not context.begun:
            raise OutOfTurnError("the raccoons are not in hiding")
        fouls = (phase.judged if isinstance(phase, freeze.Freeze) else context.game).fouls
        placed = (Pardoned if self.player in fouls else Placed)(self.player, self.place)
        _judge_for(phase, placed)
        context.apply(placed)
        context.excused.discard(self.player)
        context.hush()
        context.say("placed")
        return pick.again(context) if context.game.awaiting_pick else between.Between(context)


class _AdjustCommand(RequestModel):
    do: Literal["adjust"]
    player: str
    score: _Change = 0
    tokens: _Change = 0

    def carry_out(self, phase: Phase) -> Phase | None:
        context, was_over = phase.context, bool(phase.context.game.winners)
        event = Adjusted(self.player, self.score, self.tokens)
        context.game.after(event)  # refuse before the game counts as begun
        context.begin_play()
        context.apply(event)
        context.hush()
        context.announce(calls.adjusted(context.words, context.view, self.player, tokens=bool(self.tokens)))
        if context.game.winners:
            return Over(context)
        return start.go_on(context) if was_over else None


_Command = (
    _UndoCommand
    | _OverruleCommand
    | _FoulCommand
    | _PickCommand
    | _ResultCommand
    | _PlaceCommand
    | _AdjustCommand
)
_SCHEMA = TypeAdapter[_Command](Annotated[_Command, Field(discriminator="do")])


def carry_out(command: Json, phase: Phase) -> Phase | None:
    return parse(_SCHEMA, command).carry_out(phase)


def open_to_appeal(context: Context) -> dict[str, Foul]:
    """The fouls that can still be overruled: this round's, or the last one's until the next is judged."""
    judged = _judged_game(context)
    return dict(judged.fouls) if judged else {}


def _judged_game(context: Context) -> Game | None:
    games = (context.game, *context.history.earlier[-1:])
    return next((game for game in games if game.awaiting_pick), None)


def _round_in_question(phase: Phase) -> Game:
    """The game as it stands before the pick that is due, or as it stood before the last."""
    judged = _judged_game(phase.context)
    if judged is None or (judged is not phase.context.game and phase.shown_as in ("chant", "freeze")):
        raise OutOfTurnError("no round is open to correction")
    return judged


def _judge_for(phase: Phase, correction: Fouled | Picked | Tapped | Pardoned | Placed) -> None:
    """People need not wait for the camera to make up its mind."""
    if isinstance(phase, freeze.Freeze):
        phase.judged.after(correction)  # refuse before anything is ruled
        phase.judge()


def _ending(judged: Game, result: Round) -> Picked | Tapped:
    """What ended a round. Only what people tapped in does not follow from the pick."""
    picked = Picked(result.pick)
    if judged.after(picked).rounds[-1] == result:
        return picked
    return Tapped(result.pick, result.caught, result.clues.gnawing, result.clues.high_five, result.trash_can)


def _end_round(context: Context, ending: Picked | Tapped) -> Phase:
    context.apply(ending)
    pick.announce_score(context)
    return after_round(context)
