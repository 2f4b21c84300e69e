"""Where everybody went, which stops being a secret when a shift ends."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from engine.heist.board import Foul, Place
from engine.heist.events import Event
from engine.heist.game import Game
from engine.heist.history import History
from engine.heist.public import PublicView, public_view
from engine.heist.rounds import Round
from engine.heist.setup import Setup


@dataclass(frozen=True)
class Move:
    """A raccoon's part in a round: it stood at `place`, or with a `foul`, it tried to get there.

    `None` is off the board, or not seen. A late move starts from the spot where it was first read.
    """

    origin: Place
    place: Place
    foul: Foul | None = None


@dataclass(frozen=True)
class ShiftRound:
    """One round of a shift. `view` is what the gardener knew just before the pick."""

    moves: Mapping[str, Move]
    pick: str | None
    caught: tuple[str, ...]
    view: PublicView


@dataclass(frozen=True)
class Shift:
    number: int
    gardener: str
    rounds: tuple[ShiftRound, ...]


def shifts(setup: Setup, events: Iterable[Event]) -> tuple[Shift, ...]:
    """The finished shifts, as they stand after undos. A shift in play is secret, and left out."""
    history = History.of(setup)
    judged: list[Game] = []
    for event in events:
        history = history.after(event)
        game = history.game
        del judged[len(game.rounds) :]
        if not game.awaiting_pick and (last := game.judged):
            judged[len(game.rounds) - 1 :] = [last]
    steps = [
        ShiftRound(
            {p: _move(game, p) for p in game.raccoons}, result.pick, result.caught, _view(game, result)
        )
        for game, result in zip(judged, history.game.rounds, strict=True)
    ]
    finished = (tuple(s for s in steps if s.view.shift == number) for number in range(1, history.game.shift))
    return tuple(
        Shift(rounds[0].view.shift, rounds[0].view.gardener, rounds) for rounds in finished if rounds
    )


def _view(game: Game, result: Round) -> PublicView:
    """With what people tapped in, where the camera saw nothing."""
    clues = result.clues
    return replace(
        public_view(game), gnawing=clues.gnawing, high_five=clues.high_five, on_path=result.trash_can
    )


def _move(game: Game, player: str) -> Move:
    origin, place = game.tried.get(player, (game.came_from.get(player), game.places.get(player)))
    return Move(origin, place, game.fouls.get(player))
