"""Arranges a virtual table at random, with far more happening on it than in any game."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pi.drawing.colours import BARK, PAINTS, WOOD, any_colour, near
from pi.drawing.shapes import oval, rect
from pi.games.heist.art.editions import blob
from pi.games.heist.art.figures import CARD
from pi.games.heist.sim.props import FLAT, Props
from pi.sim.arms import Arm, Child
from pi.sim.solids import Pose, Slab, Solid
from pi.sim.sprites import Layer
from pi.vision.heist.reading import PATH

STRAIGHT, CROOKED, LIFTED = range(3)
# Labels of pixels. Those from 1 up are pieces, by place and colour.
ARM, THING = 126, 127


@dataclass
class Scene:
    """`things` have their labels. `pieces` has the label of each piece, by place and colour.

    A piece that stands between two places is in both, and its label is among the `strays`.
    """

    things: dict[Solid | Arm, int] = field(default_factory=dict)
    states: dict[str, int] = field(default_factory=dict)
    pieces: dict[tuple[str, str], int] = field(default_factory=dict)
    strays: set[int] = field(default_factory=set)


def ornaments_for(props: Props, rng: random.Random) -> Iterator[Solid]:
    """Figures that belong to the board. New light changes their look, but they are never raccoons."""
    colours = [near(rng.choice((WOOD, BARK, CARD, any_colour(rng), *PAINTS.values())), rng) for _ in range(2)]
    for _ in range(rng.randint(6, 20)):
        pose = Pose(rng.uniform(-230, 230), rng.uniform(-200, 300), turn=rng.uniform(0, 180))
        slab = Slab((oval(rng.choice(colours), 0, 14, rng.uniform(8, 16), 14),), rng.uniform(10, 26))
        yield Solid(slab, pose, Layer.UPRIGHT)


class Arranger:
    def __init__(
        self, props: Props, spots: Sequence[str], ornaments: list[Solid], rng: random.Random
    ) -> None:
        self._props, self._spots, self._ornaments, self._rng = props, spots, ornaments, rng
        self._straight = {spot: self._nearly_straight(spot) for spot in spots}
        self._paints = [*props.garden.paints().values(), WOOD, CARD]

    def set_up(self) -> Scene:
        scene = self._empty()
        for spot, pose in self._straight.items():
            scene.things |= dict.fromkeys(self._props.hiding_spot(spot, pose), 0)
        return scene

    def with_pieces(self, behind: dict[str, str]) -> Scene:
        scene = self.set_up()
        for piece, spot in behind.items():
            self._add_piece(scene, piece, spot, self._props.room_at(spot, (), self._rng, False))
        return scene

    def in_play(self) -> Scene:
        rng, scene = self._rng, self._empty()
        for spot in self._spots:
            scene.states[spot] = state = rng.choices((STRAIGHT, CROOKED, LIFTED), (52, 26, 22))[0]
            if pose := self._pose(spot, state):
                scene.things |= dict.fromkeys(self._props.hiding_spot(spot, pose), 0)
        for place in (*self._spots, PATH):
            poses: list[Pose] = []
            for piece in rng.sample(list(PAINTS), rng.choices(range(5), (48, 32, 12, 5, 3))[0]):
                poses.append(self._piece_pose(place, poses))
                self._add_piece(scene, piece, place, poses[-1])
        for _ in range(2):
            self._add_stray(scene)
        scene.things |= dict.fromkeys(self._odds_and_ends(), 0)
        self.litter(scene, 0.35)
        if rng.random() < 0.5:
            for _ in range(rng.choice((1, 1, 2, 3))):
                self._reach(scene)
        return scene

    def litter(self, scene: Scene, chance: float) -> None:
        rng = self._rng
        while rng.random() < chance:
            scene.things[self._props.clutter(rng.uniform(-300, 300), rng.uniform(-280, 320), rng)] = THING
        if rng.random() < chance / 2:
            at = (rng.uniform(-200, 200), rng.uniform(-270, -190), rng.uniform(-40, -10))
            heading = rng.choice((-1, 1)) * rng.uniform(50, 95)
            scene.things[Arm(Child.anyone(rng, self._paints), at, heading, rng.random(), (0, 0, 0))] = ARM

    def _empty(self) -> Scene:
        markers = self._props.markers({piece: self._rng.randint(0, 14) for piece in PAINTS})
        return Scene(dict.fromkeys((*self._props.furniture(), *self._ornaments, *markers), 0))

    def _nearly_straight(self, spot: str) -> Pose:
        return self._props.upright(spot)._replace(turn=self._rng.uniform(-3, 3), lean=self._rng.gauss(0, 1))

    def _pose(self, spot: str, state: int) -> Pose | None:
        rng, home = self._rng, self._props.upright(spot)
        way = rng.choice((-1, 1))
        if state == STRAIGHT:
            return self._straight[spot] if rng.random() < 0.6 else self._nearly_straight(spot)
        if state == CROOKED:
            turned = home._replace(turn=way * rng.triangular(18, 50, 20), lean=rng.gauss(0, 2))
            leaning = home._replace(lean=way * rng.triangular(12, 28, 13), turn=rng.gauss(0, 3))
            return rng.choice((turned, leaning, leaning._replace(z=rng.uniform(0.1, 4))))
        if (how := rng.random()) < 0.42:
            return None
        if how < 0.5:  # Raised, and on its way.
            x, y = (side + rng.uniform(-45, 45) for side in home[:2])
            return Pose(x, y, rng.uniform(30, 90), rng.uniform(-30, 30), rng.uniform(-25, 25))
        turn = rng.gauss(0, 12) if how < 0.92 else rng.uniform(-120, 120)
        away, angle = rng.uniform(2, 22), math.radians(turn)
        x, y = home.x - away * math.sin(angle), home.y + away * math.cos(angle)
        return Pose(x + rng.gauss(0, 2), y, rng.uniform(4, 15), turn, FLAT + rng.uniform(2, 14))

    def _piece_pose(self, place: str, others: list[Pose]) -> Pose:
        rng = self._rng
        pose = self._props.room_at(place, others, rng, rng.random() < 0.12)
        if place in self._props.benches:
            return pose
        if others:
            return pose._replace(turn=pose.turn + rng.gauss(0, 10))
        slack = 10 if place == PATH else 5
        x, y = pose.x + rng.gauss(0, slack), pose.y + min(rng.gauss(-1, slack), slack)
        return pose._replace(x=x, y=y, turn=pose.turn + rng.gauss(0, 25))

    def _add_piece(self, scene: Scene, piece: str, place: str, pose: Pose) -> None:
        scene.pieces[place, piece] = scene.things[self._props.raccoon(piece, pose)] = len(scene.pieces) + 1

    def _add_stray(self, scene: Scene) -> None:
        rng, piece = self._rng, self._rng.choice(list(PAINTS))
        middles = {spot: self._props.middle_of(spot)[:2] for spot in self._spots}
        first = rng.choice(self._spots)
        nearest = sorted(middles, key=lambda spot: math.dist(middles[spot], middles[first]))
        second = rng.choice(nearest[1:3])
        if not any(place in (first, second) for place, _ in scene.pieces):
            x, y = (
                (a + b) / 2 + rng.gauss(0, 3) for a, b in zip(middles[first], middles[second], strict=True)
            )
            self._add_piece(scene, piece, first, Pose(x, y, turn=rng.gauss(0, 30)))
            scene.pieces[second, piece] = scene.pieces[first, piece]
            scene.strays.add(scene.pieces[first, piece])

    def _odds_and_ends(self) -> Iterator[Solid]:
        """Tokens, dice and crumbs, in the dull colours that no raccoon has."""
        rng = self._rng
        for _ in range(rng.choice((0, 0, 1, 3, 6))):
            colour, side = any_colour(rng, 0.28), rng.uniform(12, 30)
            outline = rng.choice(
                (rect(colour, 0, 0, side, side, 2), blob(colour, rng, 0, 0, side / 2, side / 2))
            )
            pose = Pose(rng.uniform(-240, 240), rng.uniform(-220, 300), 2, rng.uniform(0, 90), FLAT)
            yield Solid(Slab((outline,), rng.uniform(2, 8)), pose, Layer.LOW)

    def _reach(self, scene: Scene) -> None:
        rng = self._rng
        x, y, _ = self._props.middle_of(rng.choice((*self._spots, PATH)))[:3]
        at = (x + rng.gauss(0, 45), y + rng.gauss(20, 45), rng.triangular(-20, 110, 10))
        speed = rng.choice((0, 0, 0, 12, 35))
        travel = (rng.gauss(0, speed), rng.gauss(0, speed), 0)
        heading = rng.choice((0, 0, math.copysign(90, x), math.copysign(90, x), rng.uniform(-180, 180)))
        arm = Arm(Child.anyone(rng, self._paints), at, heading + rng.uniform(-35, 35), rng.random(), travel)
        scene.things[arm] = ARM
