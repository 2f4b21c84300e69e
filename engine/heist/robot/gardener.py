"""The robot's pick: a function of the public view and the dice, with no memory of its own."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from engine.dice import Dice, draw
from engine.errors import InvalidError, OutOfTurnError
from engine.heist.board import Board
from engine.heist.public import PublicView
from engine.heist.robot.belief import Belief, believe
from engine.heist.robot.levels import Level, mood
from engine.heist.rounds import Clues

# Sharp tosses a coin between spots within this share of the best, so that it cannot be learnt by heart.
AS_GOOD = 0.97
# A raccoon is named in a reason only if it was this likely to be there.
WORTH_NAMING = 0.15


class Why(StrEnum):
    CROOKED = "crooked"
    GNAWING = "gnawing"
    HIGH_FIVE = "high-five"
    JUST_STARTED = "just-started"
    NEAR_HOUSE = "near-house"
    TRAIL = "trail"  # earlier rounds lead here
    GUESS = "guess"


@dataclass(frozen=True)
class HunchReason:
    """`who` are the raccoons that it is about: nobody, for `CROOKED` and `GUESS`."""

    why: Why
    who: tuple[str, ...] = ()


@dataclass(frozen=True)
class Hunch:
    """A pick, with what the robot suspected. It is made from public facts, so it gives nobody away.

    `level` is the one played, never `ADAPTIVE`. `chances` is, for every spot, the chance that somebody is
    there; `raccoons` has each catchable raccoon's own. There is at least one reason, the most telling first.
    """

    spot: str
    level: Level
    chances: Mapping[str, float]
    raccoons: Mapping[str, Mapping[str, float]]
    reasons: tuple[HunchReason, ...]


def choose(view: PublicView, level: Level, dice: Dice, form: int = 0) -> Hunch:
    """The robot's pick, once the raccoons have frozen. `form` matters only to the adaptive level: see `mood`.

    To get the same pick after a power cut, seed the dice from the game and `len(view.rounds)`.
    """
    level = mood(view, level, form)
    belief = _belief(view, level)
    return _hunch(view.setup.board, level, belief, draw(dice, _appeal(view.setup.board, level, belief)))


def explain(view: PublicView, level: Level, spot: str, form: int = 0) -> Hunch:
    """What `choose` gave when it picked `spot`. After a shift, pass each `Step`'s `view` and `pick`."""
    if spot not in view.setup.board.spots:
        raise InvalidError(f"there is no hiding spot {spot!r} on this board")
    level = mood(view, level, form)
    return _hunch(view.setup.board, level, _belief(view, level), spot)


def _belief(view: PublicView, level: Level) -> Belief:
    if not view.awaiting_pick:
        raise OutOfTurnError("the raccoons have not moved yet")
    if level == Level.RANDOM:
        spots = view.setup.board.spots
        hiding = (player for player in view.pieces if player not in (*view.fouls, *view.on_path))
        return Belief({p: dict.fromkeys(spots, 1 / len(spots)) for p in hiding}, frozenset(), Clues())
    return believe(view, listening=level != Level.SLEEPY)


def _appeal(board: Board, level: Level, belief: Belief) -> dict[str, float]:
    """Each spot's weight in the draw."""
    expected = {spot: belief.expected(spot) for spot in board.spots}
    best = max(expected.values())
    if not best:
        return dict.fromkeys(board.spots, 1.0)
    if level == Level.SHARP:
        return {spot: float(catch >= AS_GOOD * best) for spot, catch in expected.items()}
    return {spot: catch**0.5 if level == Level.SLEEPY else catch for spot, catch in expected.items()}


def _hunch(board: Board, level: Level, belief: Belief, spot: str) -> Hunch:
    reasons = () if level == Level.RANDOM else tuple(_reasons(board, belief, spot))
    return Hunch(
        spot,
        level,
        chances={spot: belief.anyone(spot) for spot in board.spots},
        raccoons=belief.chances,
        reasons=reasons or (HunchReason(Why.GUESS),),
    )


def _reasons(board: Board, belief: Belief, spot: str) -> Iterator[HunchReason]:
    if spot in belief.clues.crooked and belief.chances:
        yield HunchReason(Why.CROOKED)
    suspects = [player for player, chances in belief.chances.items() if chances[spot] >= WORTH_NAMING]
    followed = [player for player in suspects if player not in belief.starters]
    about = {
        Why.GNAWING: belief.clues.gnawing,
        Why.HIGH_FIVE: belief.clues.high_five,
        Why.JUST_STARTED: belief.starters,
        Why.NEAR_HOUSE if spot in board.rows[-1] else Why.TRAIL: followed,
    }
    for why, players in about.items():
        if who := tuple(player for player in suspects if player in players):
            yield HunchReason(why, who)
