"""What people tell the referee on the page. They outrank the camera."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from engine import OutOfTurnError, fox
from engine.fox.pieces import bag_of
from pi.games.fox import calls
from pi.games.fox.context import Next, Sitting
from pi.games.fox.phases import bags, between, search, theft, undo
from pi.referee.commands import Sent, parse
from pi.referee.inputs import Json
from pi.words import RefusalError

MOST_EGGS = 20
# The phases, as the page names them, of a search that has no ruling yet.
_SEARCHING = (search.Search.name, bags.Look.name, bags.Agree.name)


class _Undo(Sent):
    do: Literal["undo"]


class _Cards(Sent):
    do: Literal["cards"]
    mission: tuple[str, str, str]


class _Bag(Sent):
    do: Literal["bag"]
    player: str
    pieces: list[str]


class _Steal(Sent):
    """`thief` is named so that a late second tap cannot take the next snake's turn."""

    do: Literal["steal"]
    thief: str
    victim: str
    piece: str


class _Spare(Sent):
    do: Literal["spare"]
    thief: str


class _Adjust(Sent):
    do: Literal["adjust"]
    player: str
    eggs: Annotated[int, Field(ge=-MOST_EGGS, le=MOST_EGGS)]


_Command = _Undo | _Cards | _Bag | _Steal | _Spare | _Adjust
_FORM: TypeAdapter[_Command] = TypeAdapter(Annotated[_Command, Field(discriminator="do")])


def carry_out(sent: Json, phase: Next) -> Next | None:
    sitting, command = phase.sitting, parse(_FORM, sent)
    match command:
        case _Undo():
            return search.again(sitting) if phase.shown_as in _SEARCHING else undo.take_back(sitting)
        case _Cards():
            return between.deal(sitting, command.mission)
        case _Bag():
            return _bag(phase, command.player, bag_of(command.pieces))
        case _Steal():
            return theft.settle(sitting, fox.Stole(command.thief, command.victim, command.piece))
        case _Spare():
            return theft.settle(sitting, fox.Spared(command.thief))
        case _Adjust():
            return _adjust(sitting, command.player, command.eggs)


def takes_bags(phase: Next) -> bool:
    """Whether a bag can be tapped in, or corrected, now."""
    game = phase.sitting.game
    try:
        game.after(fox.Corrected(game.shaker, ()))
    except OutOfTurnError:
        return phase.shown_as in _SEARCHING
    return True


def _bag(phase: Next, player: str, bag: fox.Bag) -> Next | None:
    sitting, game = phase.sitting, phase.sitting.game
    if player not in game.setup.players:
        raise RefusalError("command-invalid", cause="player")
    if len(bag) > len(fox.KINDS) or game.overfull({player: bag}):
        raise RefusalError("fox-bag-full")
    if game.phase is not fox.Phase.SEARCH:
        return _correct(sitting, player, bag)
    sitting.tapped[player] = bag
    return None if isinstance(phase, bags.Agree) else bags.Look(sitting)


def _correct(sitting: Sitting, player: str, bag: fox.Bag) -> Next:
    sitting.rule(fox.Corrected(player, bag))
    words, game = sitting.words, sitting.game
    sitting.hush()
    sitting.announce([words.line("fox-corrected"), *calls.bags(words, {player: bag})])
    if not game.mission:
        sitting.announce(
            [*calls.score(words, player, game.rounds[-1].scores[player]), *calls.standings(words, game)]
        )
    return between.go_on(sitting)


def _adjust(sitting: Sitting, player: str, eggs: int) -> Next | None:
    before = sitting.game
    sitting.rule(fox.Adjusted(player, eggs))
    words, game = sitting.words, sitting.game
    sitting.hush()
    sitting.announce([words.to(player, "fox-holds", eggs=words.eggs(game.eggs[player]))])
    # Eggs decide who wins, and who steals first.
    return None if (game.winner, game.thief) == (before.winner, before.thief) else between.go_on(sitting)
