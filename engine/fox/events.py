"""Rulings, as facts. A game is a fold over them."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.fox.pieces import Bag
from engine.undo import Undone


@dataclass(frozen=True)
class Dealt:
    """The three cards that now show, from left to right. In a two-card round the kept card is among them."""

    mission: tuple[str, ...]


@dataclass(frozen=True)
class Tapped:
    """All the bags that people have told so far in this search. They score nothing until `Emptied`."""

    bags: Mapping[str, Bag]


@dataclass(frozen=True)
class Emptied:
    """Somebody called STOP, and these are everyone's bags before any theft."""

    bags: Mapping[str, Bag]


@dataclass(frozen=True)
class Corrected:
    """What a player's bag really held before any theft: in this round, or else in the one just scored."""

    player: str
    bag: Bag


@dataclass(frozen=True)
class Stole:
    thief: str
    victim: str
    piece: str


@dataclass(frozen=True)
class Spared:
    """A snake chose to take nothing."""

    thief: str


@dataclass(frozen=True)
class Scored:
    """The eggs were handed out, and the round ended."""


@dataclass(frozen=True)
class Adjusted:
    """The table gave a player some `eggs`, or took them away if negative."""

    player: str
    eggs: int


Ruling = Dealt | Tapped | Emptied | Corrected | Stole | Spared | Scored | Adjusted
Event = Ruling | Undone
