"""One game of Garden Heist as it is set up."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError

from engine import PIECES, Linked
from pi.games.heist.formats import HeistHeader, StoredReading, TaughtBoard, parse_event
from pi.games.heist.options import Options
from pi.games.heist.referee import HeistReferee
from pi.referee.context import Services
from pi.referee.inputs import Json
from pi.storage.files import StorageError
from pi.vision.arrays import Picture
from pi.vision.heist.annotate import annotate
from pi.vision.heist.reader import HeistReader
from pi.vision.heist.reading import PATH, HeistReading
from pi.vision.reading import UNSURE, CalibrationError


class _GameReader(HeistReader):
    def annotate(self, picture: Picture) -> Picture:
        return annotate(self, picture)


@dataclass(frozen=True)
class HeistConfig:
    """`save_path` is told of a stone path that the table adds to its board."""

    settings: HeistHeader
    taught: TaughtBoard
    save_path: Callable[[str, str], None] = lambda a, b: None

    @property
    def header(self) -> Json:
        return self.settings.as_json()

    @property
    def photos(self) -> Mapping[str, bytes]:
        return self.taught.photos

    @property
    def options(self) -> Options:
        return Options.of(self.settings)

    @property
    def chant_lengths(self) -> Sequence[float]:
        return self.options.chant_lengths

    def reader(self) -> _GameReader:
        try:
            return _GameReader(self.taught.calibration(self.settings.rules().board))
        except CalibrationError as error:
            raise StorageError(self.taught.source, str(error)) from error

    def stored_reading(self, stored: Json) -> HeistReading:
        try:
            reading = HeistReading(**dict(StoredReading.model_validate(stored)))
        except ValidationError as error:
            first = error.errors()[0]
            raise ValueError(f"{first['loc'][0]}: {first['msg']}") from error
        spots = self.settings.setup.spots
        places = {
            *reading.raccoons.values(),
            *(place for maybe in reading.guesses.values() for place in maybe),
        }
        unknown = (
            places.difference(spots, (None, PATH, UNSURE))
            | {*reading.covered}.difference(spots, [PATH])
            | {*reading.lifted, *reading.crooked}.difference(spots)
            | {*reading.raccoons, *reading.guesses}.difference(PIECES)
        )
        if unknown:
            raise ValueError(f"{unknown.pop()!r} is not on this board")
        return reading

    def describe(self, reading: HeistReading) -> str:
        if reading.clear:
            standing = (f"{p} {'unsure' if at == UNSURE else at}" for p, at in reading.raccoons.items() if at)
            parts = [", ".join(standing) or "no raccoons"]
        else:
            parts = [f"cannot be read: {reading.trouble}" if reading.trouble else "a hand is in the way"]
        states = {"lifted": reading.lifted, "crooked": reading.crooked, "covered": reading.covered}
        parts += [f"{state}: {' '.join(places)}" for state, places in states.items() if places]
        return "; ".join(parts)

    def referee(self, services: Services, earlier: Sequence[Json] | None = None) -> HeistReferee:
        events = None if earlier is None else [parse_event(stored) for stored in earlier]
        return HeistReferee(self.options, services, events, self.save_path)

    def again(self, events: Sequence[Json]) -> "HeistConfig":
        played, old = [parse_event(stored) for stored in events], self.settings
        added = [(event.a, event.b) for event in played if isinstance(event, Linked)]
        taps = old.setup.model_copy(update={"links": [*old.setup.links, *added]})
        changes = {
            "setup": taps,
            "seed": old.seed + 1,
            "form": self.options.form_after(played),
            # The tutorial has been heard, unless the game never started.
            "lesson": old.lesson and not played,
        }
        return replace(self, settings=old.model_copy(update=changes), taught=replace(self.taught, taps=taps))

    def overridden(self, players: list[str] | None, **rules: Any) -> "HeistConfig":
        return replace(self, settings=self.settings.changed(players, **rules))
