"""The garden: hiding spots, stone paths, and the moves that they allow."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from engine.errors import InvalidError

PATH = "path"

# A spot's name, PATH, or None for off the board.
Place = str | None

_SPOT_NAME = re.compile(r"[A-Z][1-9][0-9]?")


class Foul(StrEnum):
    """Why a raccoon is sent off. The kind is public, so none of them names a spot."""

    STAYED = "stayed"
    JUMPED = "jumped"
    TOO_FAR = "too-far"
    NOT_ENTERED = "not-entered"
    LEFT = "left"
    MOVED_LATE = "moved-late"


@dataclass(frozen=True)
class Board:
    """A taught board. Spots are named by row and place: `A1` is at the back, on the raccoons' left."""

    spots: tuple[str, ...]
    links: frozenset[frozenset[str]]
    yellow: frozenset[str] = frozenset()
    benches: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        if not self.spots:
            raise InvalidError("a board needs hiding spots")
        for spot in self.spots:
            if not _SPOT_NAME.fullmatch(spot):
                raise InvalidError(f"{spot!r} is not a spot's name: use a row letter and a number, like 'B2'")
        if len(set(self.spots)) < len(self.spots):
            raise InvalidError("two hiding spots have the same name")
        for link in self.links:
            if len(link) != 2:
                raise InvalidError(f"a stone path joins two different spots, not {sorted(link)}")
        named = {
            "a stone path": frozenset[str]().union(*self.links),
            "a yellow spot": self.yellow,
            "a bench": self.benches,
        }
        for what, spots in named.items():
            if unknown := spots.difference(self.spots):
                raise InvalidError(f"{what} names {min(unknown)!r}, which is not on the board")

    @classmethod
    def of(
        cls,
        spots: Iterable[str],
        links: Iterable[Iterable[str]],
        yellow: Iterable[str] = (),
        benches: Iterable[str] = (),
    ) -> "Board":
        """A board from plain lists."""
        ordered = tuple(sorted(spots, key=lambda spot: (spot[:1], len(spot), spot)))
        return cls(ordered, frozenset(map(frozenset, links)), frozenset(yellow), frozenset(benches))

    @cached_property
    def rows(self) -> tuple[tuple[str, ...], ...]:
        """The spots row by row, from the back, each row from the left."""
        letters = sorted({spot[0] for spot in self.spots})
        ordered = sorted(self.spots, key=lambda spot: int(spot[1:]))
        return tuple(tuple(spot for spot in ordered if spot[0] == letter) for letter in letters)

    def for_two(self) -> "Board":
        """The board for two players, without the last spot of each row."""
        kept = {spot for row in self.rows for spot in row[:-1] or row}
        links = (link for link in self.links if link <= kept)
        return Board.of(kept, links, self.yellow & kept, self.benches & kept)

    def linked(self, a: str, b: str) -> "Board":
        """The board with a stone path between two of its spots."""
        return replace(self, links=self.links | {frozenset((a, b))})

    def check(self, place: Place) -> None:
        """Raise `InvalidError` unless `place` exists here."""
        if place not in (None, PATH, *self.spots):
            raise InvalidError(f"there is no place {place!r} on this board")

    def moves(self, origin: Place) -> tuple[str, ...]:
        """Where a raccoon may go from `origin`."""
        self.check(origin)
        if origin is None:
            return self.rows[0]
        onward = tuple(spot for spot in self.spots if frozenset((origin, spot)) in self.links)
        return (*onward, PATH) if origin in self.rows[-1] else onward

    def foul(self, origin: Place, target: Place) -> Foul | None:
        """What is wrong with a move, if anything."""
        self.check(target)
        if target in self.moves(origin):
            return None
        if origin is None:
            return Foul.NOT_ENTERED if target is None else Foul.TOO_FAR
        if target is None:
            return Foul.LEFT
        return Foul.STAYED if target == origin else Foul.JUMPED
