"""Garden Heist's box: from a family's start options, or from what is stored, to a game."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from engine import ROBOT, Event, InvalidError, Mode, Variant
from engine.heist.robot.levels import Level
from engine.heist.setup import finish_line_for
from pi.audio.chant import LONGEST, SHORTEST
from pi.games.heist.config import HeistConfig
from pi.games.heist.formats import HeistHeader, HeistTaps, SpotTap, TaughtBoard, parse_event
from pi.games.heist.library import BoardLibrary
from pi.games.heist.options import Options
from pi.games.heist.summary import ROBOT_NAME, board_json, summarise
from pi.referee.commands import Name, RequestModel, parse
from pi.referee.game import Summary
from pi.referee.inputs import Json
from pi.storage.files import validate
from pi.storage.journal import SavedGame
from pi.words import RefusalError

CHANT_SECONDS = 3.0
PLAYER_COUNTS = range(2, 6)
BENCHES = 2
# With no camera only the spots' names matter: people judge the moves and say who gnaws.
_UNTAUGHT = HeistTaps(
    spots={
        f"{row}{n + 1}": SpotTap(yellow=False)
        for row, size in zip("ABCD", (5, 4, 3, 2), strict=True)
        for n in range(size)
    },
    links=[],
)


class _Seat(RequestModel):
    colour: str
    name: Name | None = None
    young: bool = False


class _StartOptions(RequestModel):
    """`board` is a taught board's id, or `None` to play without the camera."""

    game: Literal["garden-heist"] = "garden-heist"
    board: str | None
    players: list[_Seat]
    first_gardener: str | None = None
    variants: list[Variant] = []
    benches: Annotated[list[str], Field(min_length=BENCHES, max_length=BENCHES)] | None = None
    finish_line: Annotated[int, Field(ge=1, le=99)] | None = None
    chant_seconds: Annotated[float, Field(ge=SHORTEST, le=LONGEST)] = CHANT_SECONDS
    surprise: bool = False
    lesson: bool = False
    mode: Mode = Mode.TURNS
    robot: Level = Level.ADAPTIVE
    spot_names: Annotated[dict[str, Name], Field(max_length=99)] = {}


_SCHEMA = TypeAdapter(_StartOptions)


class HeistGame:
    name = "garden-heist"

    def __init__(self, library: BoardLibrary | None = None) -> None:
        self._library = library

    def choices(self, last: SavedGame | None) -> Json:
        boards = [
            {
                "id": board.id,
                "name": board.name,
                "finish_lines": board.finish_lines,
                "benches": board.taps.benches,
                **board_json(board.taps.board),
            }
            for board in (self._library.boards() if self._library else ())
        ]
        start_options = (
            _start_options_of(HeistHeader.model_validate(last.header)).model_dump(mode="json")
            if last
            else None
        )
        if last and start_options and last.photos and start_options["board"] is None and boards:
            # Its board is not in the library, but it was played with the camera, and so should the next be.
            start_options["board"] = boards[0]["id"]
        return {
            "boards": boards,
            "untaught": board_json(_UNTAUGHT.board),
            "finish_lines": {count: finish_line_for(count) for count in PLAYER_COUNTS},
            "robot_finish_line": finish_line_for(2, Mode.TEAM),
            "last": start_options,
        }

    def configure(self, start_options: Json, last: SavedGame | None = None) -> HeistConfig:
        wanted = parse(_SCHEMA, start_options)
        among_people, players = wanted.mode == Mode.TURNS, _seating(wanted)
        taught, finish_line = self._board(wanted, len(players))
        header = HeistHeader.model_construct(
            game=wanted.game,
            players=players,
            variants=sorted(set(wanted.variants)),
            finish_line=wanted.finish_line
            or (finish_line if among_people else finish_line_for(2, wanted.mode)),
            chant_seconds=wanted.chant_seconds,
            # A board taught with the ten spots has none to leave out.
            ten_spots=among_people and len(players) == 2 and len(taught.taps.spots) >= len(_UNTAUGHT.spots),
            setup=taught.taps,
            board=wanted.board,
            names={seat.colour: seat.name for seat in wanted.players if seat.name},
            young=[seat.colour for seat in wanted.players if seat.young],
            surprise=wanted.surprise,
            lesson=wanted.lesson,
            seed=secrets.randbelow(1 << 30),
            mode=wanted.mode,
            robot=None if among_people else wanted.robot,
            form=_options(last.header).form_after(_events(last.events)) if last else 0,
            spot_names={
                spot: name for spot, name in wanted.spot_names.items() if spot in taught.taps.spots and name
            },
        )
        try:
            header.rules()
        except InvalidError as error:
            raise RefusalError("command-invalid", cause=str(error)) from error
        return self._config(header, taught)

    def open(self, header: Json, photo: Callable[[str], bytes], source: str) -> HeistConfig:
        settings = validate(HeistHeader, header, source)
        return self._config(settings, TaughtBoard.read(settings.setup, photo, source))

    def summary(self, header: Json, events: Sequence[Json]) -> Summary:
        return summarise(_options(header), _events(events))

    def _board(self, wanted: _StartOptions, players: int) -> tuple[TaughtBoard, int]:
        if wanted.board is None or self._library is None:
            return TaughtBoard(_UNTAUGHT, {}, "no board"), finish_line_for(players)
        taught = self._library.taught(wanted.board)
        benches = (wanted.benches or taught.taps.benches) if Variant.WOBBLY_BENCHES in wanted.variants else []
        taught = replace(taught, taps=taught.taps.model_copy(update={"benches": benches}))
        return taught, self._library.board(wanted.board).finish_lines[players]

    def _config(self, header: HeistHeader, taught: TaughtBoard) -> HeistConfig:
        if self._library and header.board:
            return HeistConfig(header, taught, partial(self._library.add_link, header.board))
        return HeistConfig(header, taught)


def _seating(wanted: _StartOptions) -> list[str]:
    """The players in gardener order."""
    colours = [seat.colour for seat in wanted.players]
    if len({(seat.name or seat.colour).casefold() for seat in wanted.players}) < len(set(colours)):
        raise RefusalError("start-same-name")
    if wanted.mode != Mode.TURNS:
        if len(colours) + 1 not in PLAYER_COUNTS:
            raise RefusalError("start-robot-count")
        if any(seat.name == ROBOT_NAME for seat in wanted.players):
            raise RefusalError("start-same-name")
        return [ROBOT, *colours]
    if len(colours) not in PLAYER_COUNTS:
        raise RefusalError("start-player-count")
    if wanted.first_gardener not in (None, *colours):
        raise RefusalError("start-gardener-absent")
    first = colours.index(wanted.first_gardener or colours[0])
    return colours[first:] + colours[:first]


def _options(header: Json) -> Options:
    return Options.of(HeistHeader.model_validate(header))


def _events(stored: Sequence[Json]) -> list[Event]:
    return [parse_event(event) for event in stored]


def _start_options_of(header: HeistHeader) -> _StartOptions:
    seats = [
        _Seat.model_construct(colour=colour, name=header.names.get(colour), young=colour in header.young)
        for colour in header.players
        if colour != ROBOT
    ]
    return _StartOptions.model_construct(
        board=header.board,
        players=seats,
        first_gardener=seats[0].colour,
        variants=header.variants,
        benches=header.setup.benches or None,
        finish_line=header.finish_line,
        chant_seconds=header.chant_seconds,
        surprise=header.surprise,
        mode=header.mode,
        robot=header.robot or Level.ADAPTIVE,
        spot_names=header.spot_names,
    )
