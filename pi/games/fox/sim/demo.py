"""The demo: a virtual table with a game set up on it, and the page's controls."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from engine.fox import BAG_LIMIT, KINDS
from pi.devices.window import MockWindow
from pi.games.fox.config import FoxConfig, configure
from pi.games.fox.formats import TaughtPieces
from pi.games.fox.library import FOLDER, SetLibrary
from pi.games.fox.referee import FoxReferee
from pi.games.fox.sim.children import Children
from pi.games.fox.sim.table import FoxTable
from pi.host.runner import Runner
from pi.referee.game import GameConfig
from pi.sim.demo import DemoControls, TableCamera
from pi.words import RefusalError

SET_NAME = "The virtual table"

# Named as a taught set numbers them.
SHEETS = ("1", "2", "3", "4")
# Enough for a bag that is too full, or a full one after a theft.
MOST_PIECES = BAG_LIMIT + 1

PLAYERS = ["Ada", "Ben", "Cleo"]


def add_to_library(table: FoxTable, library: SetLibrary) -> str:
    """The id of the table's set, which is taught only if the library lacks it."""
    taught = TaughtPieces.of(table.calibration(), SET_NAME)
    known = next((each.id for each in library.entries() if each.taps == taught.taps), None)
    return known or library.save(SET_NAME, taught)


class FoxDemoControls(DemoControls):
    game = "master-fox"

    def __init__(
        self, camera: TableCamera[FoxTable], window: MockWindow, runner: Runner, seed: int = 0
    ) -> None:
        super().__init__(camera, window)
        self._table, self._runner = camera.table, runner
        self._children = Children(self._table, partial(self.press, hold=False), seed)
        # Asked for on the page, their press is meant, however much the referee has left to say.
        self._helpers = Children(
            self._table, lambda: runner.run(lambda host: host.command({"do": "press"})), seed
        )
        self._autoplay = False
        self._laid_for: FoxReferee | None = None
        self._lay_table()

    @property
    def _referee(self) -> FoxReferee | None:
        referee = self._runner.host.referee
        return referee if isinstance(referee, FoxReferee) else None

    def actions(self) -> Mapping[str, tuple[Callable[..., None], Mapping[str, object]]]:
        return {
            "put": (self.put, {"sheet": str, "pieces": list}),
            "steal": (self.steal, {"piece": str, "source": str, "target": str}),
            "help": (self.help, {}),
        }

    def layout(self) -> Mapping[str, object]:
        referee, seen = self._referee, self._runner.last_seen
        with self._camera.lock:
            layout = self._table.layout()
        owners = {sheet: player for player, sheet in _sheets(referee).items()} if referee else {}
        for name, sheet in layout["sheets"].items():
            sheet["player"] = owners.get(name)
        reading = seen.reading.as_json() if seen and referee else {"clear": False}
        return {**layout, "autoplay": self._autoplay, "seen": reading}

    def put(self, sheet: str, pieces: list[str]) -> None:
        """Make a sheet hold just these pieces."""
        if len(pieces) > MOST_PIECES:
            raise RefusalError("fox-table-full")
        if any(piece not in KINDS for piece in pieces):
            raise RefusalError("command-invalid", cause="pieces")
        with self._camera.lock:
            self._table.alter(sheet, pieces, self._camera.now())

    def steal(self, piece: str, source: str, target: str) -> None:
        with self._camera.lock:
            if len(self._table.bags.get(target, ())) >= MOST_PIECES:
                raise RefusalError("fox-table-full")
            self._table.move(piece, source, target, self._camera.now())

    def help(self) -> None:
        """Do the one thing that the referee is waiting for."""
        with self._camera.lock:
            if referee := self._referee:
                self._helpers.act(referee, _sheets(referee), self._camera.now())

    def set_autoplay(self, on: bool) -> None:
        self._autoplay = on

    def _lay_table(self) -> None:
        """Real sheets keep their pieces through a power cut; these have to be laid out again."""
        if (referee := self._referee) and referee is not self._laid_for:
            self._laid_for = referee
            for player, bag in referee.game.bags.items():
                self.put(_sheets(referee)[player], list(bag))

    def _step(self, now: float) -> None:
        self._lay_table()
        if self._autoplay and (referee := self._referee):
            self._runner.read(lambda _: self._children.step(referee, _sheets(referee), now))
            self._autoplay = not referee.over


def _sheets(referee: FoxReferee) -> dict[str, str]:
    """Each player's sheet. In a game without the camera, they go by age."""
    seats = [str(seat) for seat in referee.seats] or SHEETS
    return dict(zip(referee.game.setup.players, seats, strict=False))


class FoxDemo:
    def __init__(self, players: list[str] | None, **rules: object) -> None:
        if given := [name for name, value in rules.items() if value is not None]:
            raise click.UsageError(f"--{given[0].replace('_', '-')} is not an option of Master Fox.")
        self._names = [name.title() for name in players] if players else PLAYERS
        self._has_flags = bool(players)
        self._seed = 0
        self.camera = TableCamera(FoxTable(SHEETS))

    def configure(self, data: Path) -> FoxConfig:
        sets = SetLibrary(data / FOLDER)
        config = configure({"players": self._names, "set": add_to_library(self.camera.table, sets)}, sets)
        self._seed = config.settings.seed
        # Only a game from the page names its set.
        return replace(config, settings=config.settings.model_copy(update={"set": None}))

    def continues(self, last: GameConfig) -> bool:
        if not isinstance(last, FoxConfig):
            return False
        from_page = last.settings.set is not None or not last.photos
        return from_page or not self._has_flags or last.settings.players == self._names

    def controls(self, window: MockWindow, runner: Runner) -> FoxDemoControls:
        return FoxDemoControls(self.camera, window, runner, self._seed)
