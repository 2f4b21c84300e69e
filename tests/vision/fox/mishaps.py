"""Evenings on the virtual table at which something goes wrong, as JPEGs with what each should read as.

A frame's `excused` players may be unsure, since something lies on their sheet or part of it is out of view.
"""

from dataclasses import replace
from itertools import count
from random import Random

import cv2
import numpy as np

from engine.fox import KINDS
from pi.games.fox.sim.scenery import Edition
from pi.games.fox.sim.strays import STRAYS
from pi.games.fox.sim.table import FoxTable
from pi.sim.room import Room
from pi.storage.files import encode_jpeg

PLAYERS = ("Ada", "Ben", "Cy", "Dara")
SIZE = (1280, 960)
# Blue, green and red. The strongest of the shifts that were measured on a Pi camera, and their reverses.
_SHIFTS = (
    ((0.95, -0.24, 0.26), (0.23, 0.55, 0.16), (0.49, -0.37, 0.82)),
    ((0.77, 0.3, -0.09), (-0.02, 1.01, -0.02), (0.21, 0, 0.8)),
    ((1.12, -0.42, 0.34), (0.23, 0.58, 0.21), (0.4, -0.37, 0.93)),
)
PI_COLOURS = (*map(np.array, _SHIFTS), *map(np.linalg.inv, _SHIFTS))


class Evening:
    def __init__(self, seed, room, players=PLAYERS):
        self.table, self.players = FoxTable(players, seed, room, Edition.random(seed)), players
        self.calibration, self.rng = self.table.calibration(), Random(seed)
        self._rounds = count()

    def deal(self):
        """New bags for all, pushed together every fourth time. Gives the time."""
        number = next(self._rounds)
        for player in self.players:
            bag = self.rng.choices(KINDS, k=self.rng.choice((0, 2, 3, 3, 4, 4, 5)))
            self.table.put(player, bag, 20 * number, together=number % 4 == 3, seconds=0)
        return 20 * number

    def frame(self, t, excused=(), colours=None):
        picture, sheets = self.table.picture(t + 1), self.table.layout()["sheets"]
        picture = picture if colours is None else cv2.transform(picture, colours)
        cut = [who for who, sheet in sheets.items() if not _in_view(np.array(sheet["corners"]))]
        return encode_jpeg(picture, 85), self.table.truth(t + 1).as_json() | {"excused": [*excused, *cut]}


def _in_view(corners):
    return ((corners >= 0) & (corners < SIZE)).all()


def ordinary(seed):
    evening = Evening(seed, Room.random(seed, SIZE))
    frames = []
    for number in range(8):
        t = evening.deal()
        if number == 4:
            evening.table.nudge("Ada", t, x=-6, y=5, turn=3)
        if number == 5:
            evening.table.reach("Ben", t, seconds=2)
        frames.append(evening.frame(t))
    return evening.calibration, frames


def wandering_colour(seed):
    """Half of the rooms have the virtual camera's own wandering, and half the Pi camera's shifts."""
    own = seed % 4 < 2
    evening = Evening(seed, replace(Room.random(seed, SIZE), wander=float(own)))
    return evening.calibration, [
        evening.frame(evening.deal(), (), None if own else each) for each in PI_COLOURS
    ]


def stray_things(seed):
    """Each kind of thing lies beside one sheet, and then up to 30 mm over another."""
    evening = Evening(seed, Room.random(seed, SIZE))
    frames, table, rng = [], evening.table, evening.rng
    for beside, over in zip(STRAYS, rng.sample(STRAYS, len(STRAYS)), strict=True):
        t, (near, under) = evening.deal(), rng.sample(PLAYERS, 2)
        table.tidy(t)
        table.leave(beside, near, t, -rng.uniform(2, 15))
        frames.append(evening.frame(t))
        t = evening.deal()
        table.leave(over, under, t, rng.uniform(5, 30))
        frames.append(evening.frame(t, [under]))
    return evening.calibration, frames


def knocks(seed):
    """The camera swings by up to a fifth of its view and is put back, and sheets are pushed up to 9 cm."""
    room = Room.random(seed, SIZE)
    room = replace(room, camera=replace(room.camera, fill=0.6))
    evening = Evening(seed, room, PLAYERS[: (4, 4, 3, 2)[seed // 2 % 4]])
    frames, table, rng = [], evening.table, evening.rng
    for strength in (0.15, 0.5, 1):
        t, swing = evening.deal(), strength * room.camera.field / 5
        knock = [rng.uniform(-most, most) for most in (swing, 0.75 * swing, 25 * strength, 60 * strength)]
        table.knock(t, *knock)
        frames.append(evening.frame(t))
        t, player = evening.deal(), rng.choice(evening.players)
        outwards = -1 if player in ("Ada", "Dara") else 1
        push = (outwards * 90 * strength, 0, rng.uniform(-12, 12) * strength)
        table.nudge(player, t, *push)
        frames.append(evening.frame(t))
        table.nudge(player, t + 2, *(-each for each in push))
        table.knock(t + 2, *(-each for each in knock))
    frames.append(evening.frame(evening.deal()))
    return evening.calibration, frames


MISHAPS = {"wandering colour": wandering_colour, "stray things": stray_things, "knocks": knocks}
