"""A table in front of a camera, and a parent who walks through a calibration at it."""

from functools import cache

from pi.games.heist.formats import TaughtBoard
from pi.games.heist.library import BoardLibrary
from pi.games.heist.sim.table import HeistTable
from pi.games.heist.teaching import HeistTeaching
from pi.sim.room import Room
from tests.free_table import FreeTable

# An edition that lacks some sideways paths. Seed 0 is the project's own printed garden.
BOUGHT, PRINTED = 3, 0
LINES = {2: 9, 3: 11, 4: 12, 5: 14}
SENT_LINES = {str(players): line for players, line in LINES.items()}
PHOTO_STEPS = ("bare", "ready", "raccoons")
CALM = Room()


@cache
def edition(seed=BOUGHT, room=CALM, **options):
    """A board and its true calibration."""
    table = HeistTable(seed, room, **options)
    return table.board, table.calibration()


@cache
def taught():
    return TaughtBoard.of(*edition(), "a test")


@cache
def with_a_hand():
    table = HeistTable(BOUGHT)
    table.hover(0, 2)
    return table.picture(1)


class Parent:
    def __init__(self, folder):
        self.board, self.calibration = edition()
        self.showing, self.heard = self.calibration.bare, []
        self.library = BoardLibrary(folder)
        self.teaching = HeistTeaching(self.library, FreeTable(lambda: self.showing, self.heard.append))

    def ask(self, do, **fields):
        self.teaching.apply({"do": do, **fields})

    @property
    def wizard(self):
        return self.teaching.state()["walk"]

    @property
    def faults(self):
        return {fault["key"]: fault["facts"] for fault in self.wizard["faults"]}

    def spot(self, name):
        return next(spot for spot in self.wizard["sketch"]["spots"] if spot["name"] == name)

    def join(self, a, b, joined):
        self.ask("join", a=self.spot(a)["id"], b=self.spot(b)["id"], joined=joined)

    def go_to(self, goal):
        if self.wizard is None:
            self.ask("begin")
        while (step := self.wizard["step"]) != goal:
            if step in PHOTO_STEPS:
                self.showing = getattr(self.calibration, step)
                self.ask("photo", step=step, anyway=False)
            else:
                self.ask("forward", step=step, confirmed=True)

    def save(self):
        self.go_to("finish")
        self.ask("save", name="Ours", finish_lines=SENT_LINES)
        return self.library.entries()[0]
