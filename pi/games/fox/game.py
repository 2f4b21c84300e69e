"""Master Fox's box: from a family's start options, or from what is stored, to a game."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

from pydantic import TypeAdapter

from engine.fox import GOALS
from engine.fox.setup import FEWEST_PLAYERS, MOST_PLAYERS
from pi.games.fox.config import FoxConfig
from pi.games.fox.formats import FoxHeader, TaughtPieces, parse_event
from pi.games.fox.library import SetLibrary
from pi.games.fox.summary import summarise
from pi.referee.commands import Name, RequestModel, parse
from pi.referee.game import Summary
from pi.referee.inputs import Json
from pi.storage.files import validate
from pi.storage.journal import SavedGame
from pi.words import RefusalError

# Longer than any player's name. A spare sheet stays in the config, since pieces were taught on it.
_SPARE_SHEET = "nobody plays on sheet {}"


class _StartOptions(RequestModel):
    """`set` is a taught set's id, or `None` to play without the camera. Without `seats`, sheets go by age."""

    game: Literal["master-fox"] = "master-fox"
    players: list[Name]
    goal: int = GOALS[0]
    real_cards: bool = False
    set: str | None = None
    seats: list[int] = []


_SCHEMA = TypeAdapter(_StartOptions)


class FoxGame:
    name = "master-fox"

    def __init__(self, library: SetLibrary | None = None) -> None:
        self._library = library

    def choices(self, last: SavedGame | None) -> Json:
        start_options = set(_StartOptions.model_fields)
        return {
            "sets": [each.as_json() for each in self._library.sets()] if self._library else [],
            "goals": GOALS,
            "last": FoxHeader.model_validate(last.header).model_dump(include=start_options) if last else None,
        }

    def configure(self, start_options: Json, last: SavedGame | None = None) -> FoxConfig:
        wanted = parse(_SCHEMA, start_options)
        _check(wanted)
        seats = wanted.seats or list(range(1, len(wanted.players) + 1))
        taught = None
        if wanted.set is not None and self._library:
            taught = _seated(self._library.taught(wanted.set), wanted.players, seats)
        settings = FoxHeader(
            **wanted.model_dump(exclude={"seats"}),
            seats=seats if taught else [],
            setup=taught.taps if taught else None,
            seed=secrets.randbelow(1 << 30),
        )
        return FoxConfig(settings, taught)

    def open(self, header: Json, photo: Callable[[str], bytes], source: str) -> FoxConfig:
        settings = validate(FoxHeader, header, source)
        return FoxConfig(
            settings, TaughtPieces.read(settings.setup, photo, source) if settings.setup else None, source
        )

    def summary(self, header: Json, events: Sequence[Json]) -> Summary:
        return summarise(FoxHeader.model_validate(header).rules(), [parse_event(event) for event in events])


def _check(wanted: _StartOptions) -> None:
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
