"""Rulings, as facts. A game is a fold over them, and folding never judges a move again."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.heist.board import Foul, Place
from engine.undo import Undone


@dataclass(frozen=True)
class Froze:
    """The window opened and the moves were judged.

    `places` has the raccoons that did not foul. For one that was not plainly seen, `doubts` lists where it
    may be, and `places` has the best guess, if there is one. `tried` has the two ends of each fouled move.
    """

    places: Mapping[str, str]
    fouls: Mapping[str, Foul] = field(default_factory=dict)
    doubts: Mapping[str, frozenset[Place]] = field(default_factory=dict)
    crooked: tuple[str, ...] = ()
    tried: Mapping[str, tuple[Place, Place]] = field(default_factory=dict)


@dataclass(frozen=True)
class MovedLate:
    """A raccoon changed spot between the freeze and the pick. `to` is where it went, if that was seen."""

    player: str
    to: Place = None


@dataclass(frozen=True)
class Placed:
    """More became known about where a raccoon is. With no `doubts`, it is certain."""

    player: str
    place: Place
    doubts: frozenset[Place] = frozenset()


@dataclass(frozen=True)
class Picked:
    """The gardener chose a spot, or none, and the round ended."""

    spot: str | None


@dataclass(frozen=True)
class Tapped:
    """People told how the round ended, in public facts alone, because the camera could not.

    What is told of a fouled raccoon counts once its foul is overruled. `legacy` marks one that the first
    release stored, and keeps the score that its table heard: a high five was paid without a partner.
    """

    spot: str | None = None
    caught: tuple[str, ...] = ()
    gnawing: tuple[str, ...] = ()
    high_five: tuple[str, ...] = ()
    on_path: tuple[str, ...] = ()
    legacy: bool = False


@dataclass(frozen=True)
class Signs:
    """Before the pick, people told what the gardener may know, because the camera could not."""

    gnawing: tuple[str, ...] = ()
    high_five: tuple[str, ...] = ()
    on_path: tuple[str, ...] = ()


@dataclass(frozen=True)
class Fouled:
    """Before the pick, people called a foul that the camera missed."""

    player: str
    foul: Foul


@dataclass(frozen=True)
class Pardoned:
    """Before the pick, people lifted this round's foul. The raccoon stands at `place`, as for `Placed`."""

    player: str
    place: Place
    doubts: frozenset[Place] = frozenset()


@dataclass(frozen=True)
class Overruled:
    """People lifted a foul of this round, or else of the last one, which is then scored again.

    The raccoon stands at `place`, as for `Placed`. `link` is a stone path that the board gains with it.
    """

    player: str
    place: Place
    doubts: frozenset[Place] = frozenset()
    link: tuple[str, str] | None = None


@dataclass(frozen=True)
class Repicked:
    """Between rounds, people changed the last round's pick, and it is scored again."""

    spot: str | None


@dataclass(frozen=True)
class Adjusted:
    """People changed a score or a heap of tokens, at any time. Neither goes below 0.

    Between shifts, a score may end the game or reopen it. Five tokens end the shift only at the next pick.
    """

    player: str
    score_change: int = 0
    token_change: int = 0


@dataclass(frozen=True)
class Linked:
    """The board has a stone path that it was not taught. That is no move in the game, so undo leaves it."""

    a: str
    b: str


@dataclass(frozen=True)
class HandedOver:
    """Between rounds, the table went on to this player's shift, though the rulings had not ended the last.

    The tokens are scored as they stand.
    """

    gardener: str


_Correction = Fouled | Pardoned | Overruled | Repicked | Adjusted | Linked | HandedOver
Ruling = Froze | MovedLate | Placed | Signs | Picked | Tapped | _Correction
Event = Ruling | Undone
