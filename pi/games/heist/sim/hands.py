"""What the children's hands do, and how pieces and hiding spots move with them."""

import math
import random
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from pi.drawing.colours import PAINTS
from pi.games.heist.art.figures import RACCOON_MM
from pi.games.heist.sim.props import FLAT, Props, toppled
from pi.sim.arms import Arm, Child
from pi.sim.solids import Pose
from pi.vision.arrays import Array

State = TypeVar("State")

SpotState = Literal["straight", "crooked", "lifted"]
How = Literal["away", "held", "flat"]

REACH_SECONDS = 0.4
_LOWER_SECONDS = 0.3
_MEMORY_SECONDS = 10.0  # How far behind the latest picture the past can still be asked about.
_OUT_OF_SIGHT_MM = 380.0  # From the board's edge to a hand that is withdrawn.
_ON_PATH_MM = 70.0
_STANDEE_GRIP_MM = 50.0
_CARRY_MM = 55.0
_HELD_ASIDE_MM = 65.0
_OPEN, _PINCHING = 1.0, 0.0


class Track(Generic[State]):
    """Poses at rising times, with eased movement between them. Each starts a state that lasts to the next."""

    def __init__(self, pose: Pose, state: State) -> None:
        self._keys = [(float("-inf"), pose, state)]

    @property
    def end(self) -> float:
        return self._keys[-1][0]

    @property
    def pose(self) -> Pose:
        """The pose in which it will come to rest."""
        return self._keys[-1][1]

    @property
    def state(self) -> State:
        """The state in which it will come to rest."""
        return self._keys[-1][2]

    def go(self, t: float, pose: Pose, state: State) -> None:
        """Move from the last pose so as to arrive at `t`."""
        self._keys.append((t, pose, state))

    def wait(self, t: float, state: State) -> None:
        self.go(t, self.pose, state)

    def state_at(self, t: float) -> State:
        return self._keys[self._index(t)][2]

    def pose_at(self, t: float) -> Pose:
        index = self._index(t)
        start, pose, _ = self._keys[index]
        if index + 1 == len(self._keys) or self._keys[index + 1][1] == pose:
            return pose
        end, goal, _ = self._keys[index + 1]
        share = (t - start) / (end - start)
        eased = share * share * (3 - 2 * share)
        return Pose(*(a + (b - a) * eased for a, b in zip(pose, goal, strict=True)))

    def forget(self, before: float) -> None:
        del self._keys[: self._index(before)]

    def _index(self, t: float) -> int:
        return max(0, bisect_right(self._keys, t, key=lambda key: key[0]) - 1)


@dataclass
class Hand:
    """One visit of a hand. In its track, `turn` is the arm's heading and `lean` the fingers' spread."""

    child: Child
    heading: float
    track: Track[bool]  # Whether it is in sight.

    def go(self, t: float, to: Pose, above: float, spread: float = _PINCHING) -> None:
        self.track.go(t, Pose(to.x, to.y, to.z + above, self.heading, spread), True)


class Hands:
    """Plans movements ahead of time, in the board's own coordinates."""

    def __init__(self, props: Props, spots: Iterable[str], eye: Array, rng: random.Random) -> None:
        self._props, self._eye, self._rng = props, eye, rng
        self._children = {piece: Child.random(rng) for piece in PAINTS}
        self._hands: list[Hand] = []
        self._holding: dict[str, Hand] = {}
        self.pieces: dict[str, Track[str | None]] = {p: Track(props.beside(p), None) for p in PAINTS}
        self.spots: dict[str, Track[SpotState]] = {}
        self.set_out(spots)
        self.busy_until = 0.0

    def set_out(self, spots: Iterable[str]) -> None:
        self.spots = {s: self.spots.get(s) or Track(self._straight(s), "straight") for s in spots}

    def move(
        self,
        piece: str,
        place: str | None,
        t: float,
        seconds: float,
        slide: bool,
        fallen: bool,
        linger: float,
    ) -> float:
        track = self.pieces[piece]
        start = max(t, track.end)
        source, goal = track.pose, self._landing(piece, place, fallen)
        grab, drop = start + 0.3 * seconds, start + 0.72 * seconds
        hand = self._enter(start, goal if place else source, self._children[piece])
        grip = RACCOON_MM[1] - 4
        hand.go(grab, source, grip)
        track.wait(grab, None)
        via = self._detour(source, goal) if slide else _between(source, goal)._replace(z=_CARRY_MM)
        for when, pose, state in (((grab + drop) / 2, via, None), (drop, goal, place)):
            track.go(when, pose, state)
            hand.go(when, pose, grip)
        if linger:
            hand.go(drop + linger, goal, grip + 15, _OPEN / 2)
        return self._leave(hand, start + seconds + linger)

    def lift(self, spot: str, t: float, how: How, seconds: float, stay: float | None) -> float:
        track = self.spots[spot]
        start = max(t, track.end)
        if track.state == "lifted":
            return self._busy(start)
        home, grab = track.pose, start + REACH_SECONDS
        hand = self._enter(start, home)
        hand.go(grab, home, _STANDEE_GRIP_MM)
        track.wait(grab, track.state)
        # Out of the hole first, and only then aside.
        freed, rise = grab + seconds / 4, 3 * seconds / 4
        track.go(freed, home._replace(z=8), "lifted")
        hand.go(freed, track.pose, _STANDEE_GRIP_MM)
        if stay is None:
            return self._take(spot, hand, how, freed + rise)
        rise, lower = min(rise, 0.6 * stay), min(_LOWER_SECONDS, 0.3 * stay)
        # Within a short stay there is no time to let go and come back.
        lets_go = how != "held" and rise + 2 * REACH_SECONDS + lower <= stay
        self._take(spot, hand, how if lets_go else "held", freed + rise)
        return self.stand(spot, freed + stay - lower - (REACH_SECONDS if lets_go else 0), lower)

    def _take(self, spot: str, hand: Hand, how: How, up: float) -> float:
        """Go on with a spot that has just left its hole."""
        track, rng = self.spots[spot], self._rng
        home = track.pose
        if how == "flat":
            goal = Pose(home.x, home.y + rng.uniform(6, 20), 6, rng.uniform(-20, 20), FLAT + 4)
            track.go(up, goal, "lifted")
            hand.go(up, goal._replace(y=goal.y + 35), 5)
            return self._leave(hand, up + REACH_SECONDS)
        # Aside as the camera sees it: a pick that hid its own hole throughout could be read by nobody.
        aside = self._towards_shoulder(home, hand.heading + rng.uniform(-40, 40), _HELD_ASIDE_MM)
        height = rng.uniform(60, 95)
        x, y = aside[:2] + (self._eye[:2] - aside[:2]) * (height + _STANDEE_GRIP_MM / 2) / self._eye[2]
        track.go(up, Pose(float(x), float(y), height, home.turn, rng.uniform(-20, 20)), "lifted")
        hand.go(up, track.pose, _STANDEE_GRIP_MM)
        if how == "held":
            self._holding[spot] = hand
            return self._busy(up)
        track.go(up + REACH_SECONDS, self._withdrawn(track.pose, hand.heading), "lifted")
        return self._leave(hand, up + REACH_SECONDS)

    def stand(self, spot: str, t: float, lower: float = _LOWER_SECONDS) -> float:
        track, home = self.spots[spot], self._straight(spot)
        start = max(t, track.end)
        if track.state == "straight":
            return self._busy(start)
        track.wait(start, track.state)
        if hand := self._holding.pop(spot, None):
            hand.track.wait(start, True)
        else:
            hand = self._enter(start, home)
            if self.is_away(track.pose):
                above = home._replace(z=_CARRY_MM)
                track.go(start, self._withdrawn(above, hand.heading), "lifted")
                track.go(start + REACH_SECONDS, above, "lifted")
            start += REACH_SECONDS
            track.wait(start, track.state)
            hand.go(start, track.pose, _STANDEE_GRIP_MM)
        down = start + lower
        track.go(down, home, "straight")
        hand.go(down, home, _STANDEE_GRIP_MM)
        return self._leave(hand, down + REACH_SECONDS)

    def knock(self, spot: str, t: float) -> float:
        track, rng = self.spots[spot], self._rng
        start = max(t, track.end)
        if track.state != "lifted":
            way, home = rng.choice((-1, 1)), self._props.upright(spot)
            turned, leaning = (
                home._replace(turn=way * rng.uniform(21, 45)),
                home._replace(lean=way * rng.uniform(14, 24)),
            )
            track.wait(start, track.state)
            track.go(start, turned if rng.random() < 0.6 else leaning, "crooked")
        return self._busy(start)

    def hover(self, t: float, seconds: float) -> float:
        rng, reach = self._rng, min(REACH_SECONDS, seconds / 4)
        over = self._props.upright(rng.choice(list(self.spots)))
        hand = self._enter(t, over)
        steps = math.ceil(seconds)
        for step in range(steps + 1):
            wavering = Pose(over.x + rng.uniform(-8, 8), over.y + rng.uniform(-8, 8))
            hand.go(t + reach + (seconds - 2 * reach) * step / steps, wavering, 45, rng.uniform(0.7, _OPEN))
        return self._leave(hand, t + seconds)

    def arms(self, t: float, exposure: float) -> Iterator[Arm]:
        for hand in self._hands:
            if hand.track.state_at(t):
                now, then = hand.track.pose_at(t), hand.track.pose_at(t - exposure)
                travel = (now.x - then.x, now.y - then.y, now.z - then.z)
                yield Arm(hand.child, now[:3], now.turn, now.lean, travel)

    def over_board(self, t: float) -> list[Pose]:
        poses = (hand.track.pose_at(t) for hand in self._hands if hand.track.state_at(t))
        return [pose for pose in poses if self._beyond_edge(pose) < _ON_PATH_MM]

    def forget(self, now: float) -> None:
        before = now - _MEMORY_SECONDS
        self._hands = [hand for hand in self._hands if hand.track.state or hand.track.end > before]
        for tracks in (self.pieces, self.spots):
            for track in tracks.values():
                track.forget(before)

    def is_away(self, pose: Pose) -> bool:
        """Whether something has been carried out of sight."""
        return self._beyond_edge(pose) > _OUT_OF_SIGHT_MM - 1

    def _straight(self, spot: str) -> Pose:
        return self._props.upright(spot)._replace(turn=self._rng.uniform(-2.5, 2.5))

    def _landing(self, piece: str, place: str | None, fallen: bool) -> Pose:
        if place is None:
            return toppled(self._props.beside(piece)) if fallen else self._props.beside(piece)
        others = [track.pose for other, track in self.pieces.items() if other != piece]
        return self._props.room_at(place, others, self._rng, fallen)

    def _detour(self, source: Pose, goal: Pose) -> Pose:
        """Behind the other spot that is least out of the way."""

        def legs(pose: Pose) -> tuple[float, float]:
            return math.dist(source[:2], pose[:2]), math.dist(pose[:2], goal[:2])

        stops = (self._props.middle_of(spot) for spot in self.spots)
        return min((stop for stop in stops if min(legs(stop)) > 50), key=lambda stop: sum(legs(stop)))

    def _enter(self, t: float, target: Pose, child: Child | None = None) -> Hand:
        """A hand that sets out at `t`, from whichever of the raccoons' three sides is handy."""
        width, depth = self._props.garden.size
        reaches = {0: target.y + depth / 2, 90: width / 2 - target.x, -90: width / 2 + target.x}
        side = min(reaches, key=lambda side: reaches[side] + self._rng.uniform(0, 200))
        heading = side + self._rng.uniform(-22, 22)
        outside = self._withdrawn(target, heading)._replace(
            z=_CARRY_MM + _STANDEE_GRIP_MM, turn=heading, lean=_OPEN
        )
        hand = Hand(child or self._rng.choice(list(self._children.values())), heading, Track(outside, False))
        hand.track.wait(t, True)
        self._hands.append(hand)
        return hand

    def _leave(self, hand: Hand, t: float) -> float:
        last = hand.track.pose
        outside = self._withdrawn(last, hand.heading)
        hand.track.go(t, outside._replace(z=max(last.z, _CARRY_MM), lean=_OPEN / 2), False)
        return self._busy(t)

    def _busy(self, until: float) -> float:
        self.busy_until = max(self.busy_until, until)
        return until

    def _withdrawn(self, pose: Pose, heading: float) -> Pose:
        while self._beyond_edge(pose) < _OUT_OF_SIGHT_MM:
            pose = self._towards_shoulder(pose, heading, 20)
        return pose

    def _beyond_edge(self, pose: Pose) -> float:
        width, depth = self._props.garden.size
        return max(abs(pose.x) - width / 2, abs(pose.y) - depth / 2)

    @staticmethod
    def _towards_shoulder(pose: Pose, heading: float, mm: float) -> Pose:
        angle = math.radians(heading)
        return pose._replace(x=pose.x + mm * math.sin(angle), y=pose.y - mm * math.cos(angle))


def _between(a: Pose, b: Pose) -> Pose:
    return Pose(*((p + q) / 2 for p, q in zip(a, b, strict=True)))
