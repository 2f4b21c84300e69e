"""Master Fox's box: from a family's wishes, or from what is stored, to a game."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

from pydantic import TypeAdapter

from engine.fox import GOALS
from engine.fox.setup import FEWEST_PLAYERS, MOST_PLAYERS
from pi.games.fox.config import FoxPlan
from pi.games.fox.formats import FoxHeader, TaughtPieces, parse_event
from pi.games.fox.library import SetShelf
from pi.games.fox.summary import tell
from pi.referee.commands import Name, Sent, parse
from pi.referee.game import Story
from pi.referee.inputs import Json
from pi.storage.files import validate
from pi.storage.journal import SavedGame
from pi.words import RefusalError

# Longer than any player's name. A spare sheet stays in the plan, since pieces were taught on it.
_SPARE_SHEET = "nobody plays on sheet {}"


class _Wishes(Sent):
    """`set` is a taught set's id, or `None` to play without the camera. Without `seats`, sheets go by age."""

    game: Literal["master-fox"] = "master-fox"
    players: list[Name]
    goal: int = GOALS[0]
    real_cards: bool = False
    set: str | None = None
    seats: list[int] = []


_FORM = TypeAdapter(_Wishes)


class FoxBox:
    name = "master-fox"

    def __init__(self, shelf: SetShelf | None = None) -> None:
        self._shelf = shelf

    def choices(self, last: SavedGame | None) -> Json:
        wishes = set(_Wishes.model_fields)
        return {
            "sets": [each.as_json() for each in self._shelf.sets()] if self._shelf else [],
            "goals": GOALS,
            "last": FoxHeader.model_validate(last.header).model_dump(include=wishes) if last else None,
        }

    def plan(self, wishes: Json, last: SavedGame | None = None) -> FoxPlan:
        wanted = parse(_FORM, wishes)
        _check(wanted)
        seats = wanted.seats or list(range(1, len(wanted.players) + 1))
        taught = None
        if wanted.set is not None and self._shelf:
            taught = _seated(self._shelf.taught(wanted.set), wanted.players, seats)
        settings = FoxHeader(
            **wanted.model_dump(exclude={"seats"}),
            seats=seats if taught else [],
            setup=taught.taps if taught else None,
            seed=secrets.randbelow(1 << 30),
        )
        return FoxPlan(settings, taught)

    def open(self, header: Json, photo: Callable[[str], bytes], source: str) -> FoxPlan:
        settings = validate(FoxHeader, header, source)
        return FoxPlan(
            settings, TaughtPieces.read(settings.setup, photo, source) if settings.setup else None, source
        )

    def story(self, header: Json, events: Sequence[Json]) -> Story:
        return tell(FoxHeader.model_validate(header).rules(), [parse_event(event) for event in events])


def _check(wanted: _Wishes) -> None:
    names = wanted.players
    if not (FEWEST_PLAYERS <= len(names) <= MOST_PLAYERS and all(names)):
        raise RefusalError("fox-start-players")
    if len({name.casefold() for name in names}) < len(names):
        raise RefusalError("fox-start-same-name")
    if wanted.goal not in GOALS:
        raise RefusalError("command-invalid", cause="goal")


def _seated(taught: TaughtPieces, players: Sequence[str], seats: Sequence[int]) -> TaughtPieces:
    """The same set, with its sheets named after their players."""
    sheets = dict(enumerate(taught.taps.sheets.values(), 1))
    if len(sheets) < len(players):
        raise RefusalError("fox-start-few-sheets", sheets=len(sheets))
    if len(seats) != len(players) or len(sheets.keys() & set(seats)) != len(players):
        raise RefusalError("fox-start-same-sheet")
    owners = dict(zip(seats, players, strict=True))
    named = {owners.get(number, _SPARE_SHEET.format(number)): corners for number, corners in sheets.items()}
    return replace(taught, taps=taught.taps.model_copy(update={"sheets": named}))
