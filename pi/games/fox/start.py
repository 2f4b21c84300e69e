"""From the start page's options to a game of Master Fox."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from pydantic import TypeAdapter

from engine.fox import GOALS
from engine.fox.setup import FEWEST_PLAYERS, MOST_PLAYERS
from pi.games.fox.config import FoxConfig
from pi.games.fox.formats import FoxHeader, TaughtPieces
from pi.games.fox.library import SetLibrary
from pi.referee.commands import Name, RequestModel, parse
from pi.referee.inputs import Json
from pi.words import RefusalError

# Longer than any player's name. A spare sheet stays in the config, since pieces were taught on it.
_SPARE_SHEET = "nobody plays on sheet {}"


class StartOptions(RequestModel):
    """`set` is a taught set's id, or `None` to play without the camera. Without `seats`, sheets go by age."""

    game: Literal["master-fox"] = "master-fox"
    players: list[Name]
    goal: int = GOALS[0]
    real_cards: bool = False
    set: str | None = None
    seats: list[int] = []


_SCHEMA = TypeAdapter(StartOptions)


def _check(wanted: StartOptions) -> None:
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


def configure(start_options: Json, library: SetLibrary | None) -> FoxConfig:
    wanted = parse(_SCHEMA, start_options)
    _check(wanted)
    seats = wanted.seats or list(range(1, len(wanted.players) + 1))
    taught = None
    if wanted.set is not None and library:
        taught = _seated(library.taught(wanted.set), wanted.players, seats)
    settings = FoxHeader(
        **wanted.model_dump(exclude={"seats"}),
        seats=seats if taught else [],
        setup=taught.taps if taught else None,
        seed=secrets.randbelow(1 << 30),
    )
    return FoxConfig(settings, taught)
