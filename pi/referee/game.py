"""What a game must offer to be refereed on the kit. Each game's package has a `Box`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from pi.referee.context import Stage
from pi.referee.inputs import Json, View
from pi.referee.referee import Referee
from pi.storage.journal import SavedGame
from pi.vision.heist.calibration import Picture


class Eyes(Protocol):
    """A game's vision, taught one table."""

    def start_day(self, picture: Picture) -> None:
        """This picture shows the table ready for play. Raises `LessonError` if it cannot be used."""

    def read(self, picture: Picture) -> View:
        """The very same reading is given again as long as nothing changes."""

    def annotate(self, picture: Picture) -> Picture:
        """Draw what the last `read` saw, and why."""


class Plan(Protocol):
    """One game as it is set up: who plays, by which options, on which taught table."""

    @property
    def header(self) -> Json:
        """The plan as it is stored. Its `game` names the box."""

    @property
    def photos(self) -> Mapping[str, bytes]:
        """The set-up photos that the header names. With none, the game is played without a camera."""

    @property
    def chant_lengths(self) -> Sequence[float]:
        """Every length of chant that may come up, to be rendered ahead."""

    def eyes(self) -> Eyes:
        """Slow. Raises `RefereeError` if the table cannot be learned."""

    def stored_reading(self, stored: Json) -> View:
        """A reading that a recording holds in place of a picture. Raises `ValueError`."""

    def describe(self, reading: Any) -> str:
        """A reading, in a line for people."""

    def referee(self, stage: Stage, earlier: Sequence[Json] | None = None) -> Referee[Any]:
        """For a new game, or one that was cut off after the `earlier` events."""

    def again(self, events: Sequence[Json]) -> "Plan":
        """The same game once more, after one that had these events."""


@dataclass(frozen=True)
class Story:
    """What may be told of a game. `scores` and `winners` go by name.

    `outcome` and `report` are what `replay` prints, with and without `--json`. `detail` is for one
    game's page, and too slow for a list.
    `unnamed` gives the colour behind each stand-in name, for the page to translate.
    """

    scores: Mapping[str, int]
    winners: Sequence[str]
    over: bool
    outcome: Json
    report: Sequence[str]
    detail: Callable[[], Json]
    unnamed: Mapping[str, str] = field(default_factory=dict)


class Box(Protocol):
    """A game, with the tables that the family has taught for it."""

    @property
    def name(self) -> str: ...

    def choices(self, last: SavedGame | None) -> Json:
        """What the start page offers. `last` is the last game of this kind."""

    def plan(self, wishes: Json, last: SavedGame | None = None) -> Plan:
        """From the start page. Raises `RefusalError`."""

    def open(self, header: Json, photo: Callable[[str], bytes], source: str) -> Plan:
        """From the journal or a recording. Raises `StorageError`, which names `source`."""

    def story(self, header: Json, events: Sequence[Json]) -> Story:
        """Raises `ValueError` if the events do not make a game."""
