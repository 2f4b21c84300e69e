"""A game of Master Fox on a table that exists only as pictures."""

import cmath
import math
import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import cv2
import numpy as np

from pi.games.fox.art.pieces import PAINTS
from pi.games.fox.sim.renderer import Renderer
from pi.games.fox.sim.scenery import Edition, Lying, corners_of, drop, lay_sheets, on_table
from pi.games.fox.sim.strays import stray
from pi.sim.arms import Arm, Child
from pi.sim.lens import Lens
from pi.sim.room import CameraPose, Room
from pi.sim.solids import Pose, Solid
from pi.sim.sprites import Layer
from pi.vision.arrays import Array, Picture, Point
from pi.vision.fox.calibration import Corners, FoxCalibration
from pi.vision.fox.reading import FoxReading

CALM = Room(camera=CameraPose(elevation=72, field=45, fill=0.9))
_OWN_EDITION = Edition()
_TAP_ERROR_PX = 3.0
_ARM_TRAVEL_MM = 260.0
_ARRIVING = 0.25  # The share of its time that a hand takes to come, and again to go.


class _Visit(NamedTuple):
    player: str
    start: float
    end: float

    def away(self, t: float) -> float:
        """0 while the hand is over the middle of the sheet, and 1 when it is off the table."""
        share = (t - self.start) / (self.end - self.start)
        return max(0.0, 1 - min(share, 1 - share) / _ARRIVING)


class _Scene(NamedTuple):
    since: float
    sheets: Mapping[str, Pose]
    bags: Mapping[str, tuple[Lying, ...]]
    lens: Lens
    strays: tuple[Solid | Arm, ...] = ()


class FoxTable:
    """A sheet for each of up to four players, the pieces and children's hands, filmed in a `Room`.

    >>> table = FoxTable(["Ada", "Ben"])
    >>> done = table.put("Ada", ["pig", "hen"], t=1.0)
    >>> table.picture(done).shape, table.truth(done).bags["Ada"]
    ((720, 960, 3), ('hen', 'pig'))

    Times are seconds on the caller's clock. Each action returns the time by which its hand has left, and
    takes effect under that hand; with `seconds=0` there is no hand. The room's glare is left out, and
    its knocks give way to `knock` and `nudge`.
    """

    def __init__(
        self, players: Sequence[str], seed: int = 0, room: Room = CALM, edition: Edition = _OWN_EDITION
    ) -> None:
        self._seed, self._room, self._rng = seed, room, random.Random(f"fox table {seed}")
        sheets = lay_sheets(players, self._rng)
        if not players or len(sheets) != len(players):
            raise ValueError("The table has room for one to four players, with different names.")
        corners = np.concatenate([corners_of(sheet) for sheet in sheets.values()])
        lens = Lens.framing(corners, room.camera, room.size)
        self._paper, self._slabs = edition.sheet(), {kind: edition.slab(kind) for kind in PAINTS}
        self._children = {player: Child.random(self._rng) for player in players}
        self._renderer = Renderer(room, lens, random.Random(f"fox film {seed}"))
        self._empty = _Scene(-math.inf, sheets, dict.fromkeys(players, ()), lens)
        self._scenes, self._now = [self._empty], -math.inf
        self._visits: list[_Visit] = []

    def calibration(self) -> FoxCalibration:
        """The two set-up photos, and taps up to 3 pixels off."""
        rng, sheets = random.Random(f"fox lesson {self._seed}"), self._empty.sheets
        kinds, lens = list(PAINTS), self._empty.lens
        bags = {who: self._heap(kinds[i :: len(sheets)], (), rng, False) for i, who in enumerate(sheets)}

        def tap(pixel: Array) -> Point:
            slip = cmath.rect(rng.uniform(0, _TAP_ERROR_PX), rng.uniform(0, math.tau))
            return float(pixel[0] + slip.real), float(pixel[1] + slip.imag)

        def corners(sheet: Pose) -> Corners:
            a, b, c, d = map(tap, lens.project(corners_of(sheet)))
            return a, b, c, d

        return FoxCalibration(
            bare=self._renderer.picture(self._solids(self._empty), (), lens, 0),
            sheets={player: corners(sheet) for player, sheet in sheets.items()},
            pieces=self._renderer.picture(self._solids(self._empty._replace(bags=bags)), (), lens, 0),
            at={x.kind: tap(lens.project(_top_of(sheets[who], x))) for who in bags for x in bags[who]},
        )

    def picture(self, t: float) -> Picture:
        """What the camera sees at `t`, which must not be earlier than that of the last picture."""
        if t < self._now:
            raise ValueError(f"Pictures must be taken in order, but {t} s is before {self._now} s.")
        scene, self._now = self._scene(t), t
        self._scenes = [scene, *(later for later in self._scenes if later.since > t)]
        self._visits = [visit for visit in self._visits if visit.end > t]
        arms = [self._arm(visit, scene.sheets[visit.player], t) for visit in self._visits if visit.start < t]
        arms += [thing for thing in scene.strays if isinstance(thing, Arm)]
        return self._renderer.picture(self._solids(scene), arms, scene.lens, t)

    def truth(self, t: float) -> FoxReading:
        """It is not clear from when a hand sets out until it has left."""
        if any(visit.start < t < visit.end for visit in self._visits):
            return FoxReading(clear=False)
        return FoxReading(True, {who: _kinds(bag) for who, bag in self._scene(t).bags.items()})

    @property
    def bags(self) -> dict[str, tuple[str, ...]]:
        """What will be on each sheet once all hands have left."""
        return {player: _kinds(bag) for player, bag in self._scenes[-1].bags.items()}

    def put(
        self, player: str, bag: Iterable[str], t: float, *, together: bool = False, seconds: float = 1.0
    ) -> float:
        """Empty a bag onto a sheet, in place of what lay there: spread out, or pushed `together`."""
        return self._change(player, t, seconds, {player: self._heap(bag, (), self._rng, together)})

    def alter(self, player: str, bag: Iterable[str], t: float) -> float:
        """Add pieces to a sheet and take some off, until it holds this bag. The others stay as they lie."""
        self._check(player)
        wanted, staying = list(bag), []
        for piece in self._scenes[-1].bags[player]:
            if piece.kind in wanted:
                wanted.remove(piece.kind)
                staying.append(piece)
        return self._change(player, t, 1.0, {player: self._heap(wanted, tuple(staying), self._rng, False)})

    def move(self, kind: str, source: str, target: str, t: float, *, seconds: float = 1.5) -> float:
        """Take one piece from a player's sheet to another's."""
        self._check(source)
        self._check(target)
        bags = dict(self._scenes[-1].bags)
        taken = next((piece for piece in bags[source] if piece.kind == kind), None)
        if taken is None:
            raise ValueError(f"There is no {kind} on the sheet of {source}.")
        bags[source] = tuple(piece for piece in bags[source] if piece is not taken)
        bags[target] = self._heap([kind], bags[target], self._rng, False)
        self.reach(source, t, seconds=seconds)
        return self._change(target, t, seconds, bags)

    def clear(self, t: float, *, seconds: float = 1.0) -> float:
        """Everyone puts their pieces back in the box."""
        return max(self.put(player, (), t, seconds=seconds) for player in self._children)

    def reach(self, player: str, t: float, *, seconds: float = 1.0) -> float:
        """A hand comes over a sheet and leaves again."""
        self._check(player)
        if not 0 <= seconds < math.inf:
            raise ValueError(f"A hand cannot stay for {seconds} seconds.")
        if seconds:
            self._visits.append(_Visit(player, t, t + seconds))
        return t + seconds

    def nudge(self, player: str, t: float, x: float = 0, y: float = 0, turn: float = 0) -> None:
        """A sheet slides (mm) and turns (degrees), with all that is on it."""
        self._check(player)
        last = self._scenes[-1]
        old = last.sheets[player]
        moved = old._replace(x=old.x + x, y=old.y + y, turn=old.turn + turn)
        self._from(t, last._replace(sheets={**last.sheets, player: moved}))

    def knock(self, t: float, pan: float = 0, tilt: float = 0, roll: float = 0, rise: float = 0) -> None:
        """The camera swings (degrees), and rises (mm)."""
        last = self._scenes[-1]
        swing = cv2.Rodrigues(np.radians([tilt, pan, roll]))[0]
        lens = replace(last.lens, eye=last.lens.eye + np.array([0, 0, rise]), axes=swing @ last.lens.axes)
        self._from(t, last._replace(lens=lens))

    def leave(self, thing: str, player: str, t: float, overlap: float = -5) -> None:
        """One of `STRAYS` comes to rest `overlap` mm over the edge of a sheet, or beside it."""
        self._check(player)
        last = self._scenes[-1]
        left = stray(thing, last.sheets[player], overlap, self._children[player], self._rng)
        self._from(t, last._replace(strays=(*last.strays, left)))

    def tidy(self, t: float) -> None:
        """All that was left on the table is taken away."""
        self._from(t, self._scenes[-1]._replace(strays=()))

    def layout(self) -> dict[str, Any]:
        """Where things are or are going, in the picture's pixels, for a page to put controls on."""
        scene = self._scenes[-1]
        return {
            "size": list(self._room.size),
            "sheets": {
                player: {
                    "corners": _whole(scene.lens.project(corners_of(sheet))),
                    "pieces": [
                        {"kind": piece.kind, "at": _whole(scene.lens.project(_top_of(sheet, piece)))}
                        for piece in scene.bags[player]
                    ],
                }
                for player, sheet in scene.sheets.items()
            },
        }

    def _change(self, player: str, t: float, seconds: float, bags: Mapping[str, tuple[Lying, ...]]) -> float:
        done, last = self.reach(player, t, seconds=seconds), self._scenes[-1]
        self._from(t + seconds / 2, last._replace(bags={**last.bags, **bags}))
        return max(done, last.since)

    def _from(self, t: float, scene: _Scene) -> None:
        self._scenes.append(scene._replace(since=max(t, scene.since)))

    def _heap(
        self, kinds: Iterable[str], lying: tuple[Lying, ...], rng: random.Random, together: bool
    ) -> tuple[Lying, ...]:
        for kind in kinds:
            if kind not in self._slabs:
                raise ValueError(f"{kind!r} is not a piece: use one of {', '.join(self._slabs)}.")
            lying = (*lying, drop(kind, self._slabs[kind], lying, rng, together))
        return lying

    def _check(self, player: str) -> None:
        if player not in self._children:
            raise ValueError(f"{player!r} has no sheet: use one of {', '.join(self._children)}.")

    def _scene(self, t: float) -> _Scene:
        return next((scene for scene in reversed(self._scenes) if scene.since <= t), self._scenes[0])

    def _solids(self, scene: _Scene) -> list[Solid]:
        solids = [Solid(self._paper, sheet, Layer.FLAT) for sheet in scene.sheets.values()]
        for player, sheet in scene.sheets.items():
            for piece in scene.bags[player]:
                x, y, top = _top_of(sheet, piece).tolist()
                pose = Pose(x, y, top / 2, sheet.turn + piece.turn, -90 if piece.flipped else 90)
                solids.append(Solid(piece.slab, pose, Layer.UPRIGHT))
        return [*solids, *(thing for thing in scene.strays if isinstance(thing, Solid))]

    def _arm(self, visit: _Visit, sheet: Pose, t: float) -> Arm:
        outwards = math.copysign(1, sheet.y)
        at = (sheet.x, sheet.y + outwards * (_ARM_TRAVEL_MM * visit.away(t) - 30), 4.0)
        return Arm(self._children[visit.player], at, 90 + 90 * outwards, 0.6, (0, 0, 0))


def _top_of(sheet: Pose, piece: Lying) -> Array:
    middle = on_table(sheet, np.array([(piece.at.real, piece.at.imag)]))[0]
    return np.array([middle[0], middle[1], piece.slab.thickness])


def _kinds(bag: Iterable[Lying]) -> tuple[str, ...]:
    return tuple(sorted(piece.kind for piece in bag))


def _whole(pixels: Array) -> object:
    return pixels.round().astype(int).tolist()
