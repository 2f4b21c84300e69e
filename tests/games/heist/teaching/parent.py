"""A table in front of a camera, and a parent who walks through a calibration at it."""

from functools import cache

from pi.games.heist.formats import TaughtBoard
from pi.games.heist.library import BoardLibrary
from pi.games.heist.sim.table import HeistTable
from pi.games.heist.teaching import HeistTeaching
from pi.sim.room import Room

# An edition that lacks some sideways paths. Seed 0 is the project's own printed garden.
BOUGHT, PRINTED = 3, 0
LINES = {2: 9, 3: 11, 4: 12, 5: 14}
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
        self.room = HeistTeaching(self.library, lambda: self.showing, self.heard.append)

    @property
    def wizard(self):
        return self.room.state()["walk"]

    @property
    def faults(self):
        return {fault["key"]: fault["facts"] for fault in self.wizard["faults"]}

    def spot(self, name):
        return next(spot for spot in self.wizard["sketch"]["spots"] if spot["name"] == name)

    def join(self, a, b, joined):
        self.room.join(self.spot(a)["id"], self.spot(b)["id"], joined)

    def go_to(self, goal):
        if self.wizard is None:
            self.room.begin()
        while (step := self.wizard["step"]) != goal:
            if step in PHOTO_STEPS:
                self.showing = getattr(self.calibration, step)
                self.room.take_photo(step, False)
            else:
                self.room.forward(step, True)

    def save(self):
        self.go_to("finish")
        self.room.save("Ours", LINES)
        return self.library.entries()[0]
