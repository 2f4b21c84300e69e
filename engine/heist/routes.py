"""Where everybody went, which stops being a secret when a shift ends."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from engine.heist.board import Foul, Place
from engine.heist.events import Event, Picked, Tapped
from engine.heist.game import Game, History
from engine.heist.public import PublicView, public_view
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
    steps: list[ShiftRound] = []
    for event in events:
        before, history = history.game, history.after(event)
        if isinstance(event, Picked | Tapped):
            moves = {player: _move(before, player) for player in before.raccoons}
            steps.append(ShiftRound(moves, event.spot, history.game.rounds[-1].caught, public_view(before)))
        del steps[len(history.game.rounds) :]
    finished = (tuple(s for s in steps if s.view.shift == number) for number in range(1, history.game.shift))
    return tuple(
        Shift(rounds[0].view.shift, rounds[0].view.gardener, rounds) for rounds in finished if rounds
    )


def _move(game: Game, player: str) -> Move:
    origin, place = game.tried.get(player, (game.came_from.get(player), game.places.get(player)))
    return Move(origin, place, game.fouls.get(player))
