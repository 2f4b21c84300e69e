"""Sets up the camera, and takes the photos and taps from which the referee learns the table."""

import cmath
import math
import random
from collections.abc import Sequence

import numpy as np

from engine import Board
from pi.drawing.colours import PAINTS
from pi.drawing.shapes import Point
from pi.games.heist.art.figures import PATH_MM
from pi.games.heist.sim.backdrop import Backdrop, Placing
from pi.games.heist.sim.props import Props
from pi.games.heist.sim.renderer import Renderer
from pi.sim.exposure import Sensor
from pi.sim.lens import Lens
from pi.sim.room import Room
from pi.sim.solids import Pose
from pi.vision.heist.calibration import HeistCalibration
from pi.vision.heist.reading import PATH

_TAP_ERROR_PX = 3.0


def frame(props: Props, room: Room) -> Lens:
    """The room's camera, aimed to take in the board and the path."""
    corners = [(x, y, 0) for x, y in props.garden.corners]
    path = [(props.path.x + side * PATH_MM[0] / 2, props.path.y + 40, 45) for side in (-1, 1)]
    return Lens.framing(np.array(corners + path), room.camera, room.size)


def teach(
    board: Board, props: Props, backdrop: Backdrop, room: Room, standing: Sequence[str]
) -> HeistCalibration:
    """A calibration for `board`, photographed with the `standing` spots in their holes."""
    garden = props.garden
    rng = random.Random(f"lesson {garden.seed}")
    lens, renderer, sensor = frame(props, room), Renderer(backdrop, room), Sensor(room, rng.getrandbits(32))

    bare = [*props.scenery, *props.markers(dict.fromkeys(PAINTS, 0))]
    standees = [solid for spot in standing for solid in props.hiding_spot(spot, props.upright(spot))]
    ready = [*bare, *props.furniture(), *standees]
    back_row = sorted((s for s in board.spots if s.startswith("A")), key=lambda s: s in props.benches)
    behind = dict(zip(PAINTS, sorted(back_row[: len(PAINTS)]), strict=True))
    pieces = [props.raccoon(piece, props.room_at(spot, (), rng, False)) for piece, spot in behind.items()]
    photos = [
        sensor.expose(renderer.draw(things, lens, Placing(Pose(0, 0), props.path), 0), 0)
        for things in (bare, ready, [*ready, *pieces])
    ]

    def tap(point: Point) -> Point:
        slip = cmath.rect(rng.uniform(0, _TAP_ERROR_PX), rng.uniform(0, math.tau))
        x, y = lens.project((*point, 0))
        return float(x + slip.real), float(y + slip.imag)

    return HeistCalibration(
        bare=photos[0],
        ready=photos[1],
        raccoons=photos[2],
        behind=behind,
        corners=tuple(tap(corner) for corner in garden.corners),
        path=tap(props.middle_of(PATH)[:2]),
        holes={spot: tap(garden.holes[spot]) for spot in board.spots},
        yellow=board.yellow,
        benches=board.benches,
    )
