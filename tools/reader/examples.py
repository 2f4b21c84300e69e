"""Renders a virtual table, and passes its pictures through the reader's own alignment and colour chart."""

import random
from dataclasses import replace

import numpy as np

from pi.drawing.colours import PAINTS
from pi.games.heist.art.editions import Edition
from pi.games.heist.art.garden import Garden
from pi.games.heist.sim.backdrop import Backdrop, Placing
from pi.games.heist.sim.calibration import frame
from pi.games.heist.sim.props import Props
from pi.games.heist.sim.renderer import Renderer
from pi.games.heist.sim.table import on_board
from pi.sim.exposure import Sensor
from pi.sim.lens import Lens
from pi.sim.room import Knock, Light, Room
from pi.sim.solids import Pose
from pi.vision.arrays import Array, Picture, Point, halve, pixel
from pi.vision.heist.board import AlignedFrame, Aligner
from pi.vision.heist.calibration import HeistCalibration
from pi.vision.heist.canvas import Canvas
from pi.vision.heist.layout import HOLE_RADIUS, Layout
from pi.vision.heist.networks import paint_of
from pi.vision.heist.reading import PATH
from pi.vision.reading import CalibrationError, Trouble
from tools.reader.scenes import ARM, THING, Arranger, Scene, ornaments_for

SETTINGS, SCENES_PER_SETTING = 4, 3
# States of a spot beside those of a scene: its hole is hidden; it stands, straight or not; there is none.
HIDDEN, STANDING, NO_SPOT = 3, 4, 5
# In a window's labels: 1 to 4 are the place's own pieces, and this bit marks a burnt pixel.
BURNT_BIT = 128
# A piece of which fewer pixels show can be neither found nor denied.
FEWEST_PIXELS = 10
_SIZES = ((640, 480), (640, 480), (800, 600), (800, 600), (854, 480))


class Shoot:
    """One set-up of a table in one room."""

    def __init__(self, props: Props, backdrop: Backdrop, room: Room, rng: random.Random) -> None:
        self.props, self.room, self._backdrop, self._rng = props, room, backdrop, rng
        self.lens: Lens = frame(props, room)
        self._first_lens, self._placing = self.lens, Placing(Pose(0, 0), props.path)
        self._renderer, self._sensor = Renderer(backdrop, room), Sensor(room, rng.getrandbits(32))
        self._t = 0.0

    def disturb(self) -> None:
        """Another light, a knock to the camera or the board, or none of these."""
        rng, light, new = self._rng, self.room.light, Light.harsh(self._rng)
        glared = replace(light, glare=rng.uniform(0.2, 1.1), glare_at=new.glare_at)
        light = rng.choice((light, replace(light, onlookers=new.onlookers), glared, new))
        self._renderer = Renderer(self._backdrop, replace(self.room, light=light))
        far = rng.choice((0, 0, 0, 0, 10, 40))
        knock = Knock(0, True, rng.uniform(-far, far), rng.uniform(-far, far), rng.uniform(-far, far) / 8)
        self.lens = self._first_lens.knocked(knock)
        far = rng.choice((0, 2, 4, 14))
        board = Pose(rng.uniform(-far, far), rng.uniform(-far, far / 3), turn=rng.uniform(-far, far) / 6)
        self._placing, self._t = self._placing._replace(board=board), rng.uniform(0, 300)

    def take(self, scene: Scene, brightness: float = 1) -> tuple[Picture, Array]:
        """The picture, and the label of each of its pixels."""
        things = {on_board(thing, self._placing.board): label for thing, label in scene.things.items()}
        drawn = self._renderer.draw([*self.props.scenery, *things], self.lens, self._placing, self._t)
        return self._sensor.expose(drawn, self._t, brightness), self._renderer.label(things)

    def tap(self, x: float, y: float, slip: float) -> Point:
        across, down = self.lens.project((x + self._rng.gauss(0, slip), y + self._rng.gauss(0, slip), 0))
        return float(across), float(down)


def examples(seed: int) -> dict[str, Array] | None:
    """All that is fitted to from one table, or None if the reader would refuse its set-up."""
    rng = random.Random(f"examples {seed}")
    garden = rng.choices((Edition.grow(seed), Garden.grow(seed), Garden.grow(0)), (86, 10, 4))[0]
    room, backdrop = Room.harsh(seed, rng.choice(_SIZES)), Backdrop(garden)
    if rng.random() < 0.7:
        room = replace(room, light=replace(room.light, onlookers=(), glare=room.light.glare / 2))
    spots = [spot for spot in garden.holes if rng.random() < 0.97]
    benches = frozenset(rng.sample(spots, rng.choice((0, 0, 2))))
    teaching = Shoot(Props(garden, benches), backdrop, room, rng)
    today = teaching
    if rng.random() < 0.3:
        today = Shoot(Props(garden, benches, day=1), backdrop, room.another_day(rng), rng)
    try:
        return _Table(teaching, today, spots, rng).examples()
    except CalibrationError:
        return None


class _Table:
    def __init__(self, teaching: Shoot, today: Shoot, spots: list[str], rng: random.Random) -> None:
        self._today, self._rng = today, rng
        props, garden = teaching.props, teaching.props.garden
        ornaments = list(ornaments_for(props, rng)) if rng.random() < 0.2 else []
        arranger = Arranger(props, spots, ornaments, rng)
        bare, _ = teaching.take(Scene(dict.fromkeys(ornaments, 0)))
        # Corners a little off make the pieces larger or smaller, as another edition's would be.
        scale = rng.uniform(0.88, 1.1)
        corners = tuple(teaching.tap(scale * x, scale * y, 2) for x, y in garden.corners)
        holes = {spot: teaching.tap(*garden.holes[spot], rng.choice((1, 2, 3))) for spot in spots}
        path = teaching.tap(*props.middle_of(PATH)[:2], 6)
        canvas = Canvas(corners, path)
        self._board = board = Aligner(canvas, bare)
        self._layout = Layout(
            HeistCalibration(bare, bare, bare, {}, corners, path, holes, frozenset()), canvas
        )
        self._ready = self._insist(teaching, arranger.set_up())[0]
        board.adopt(self._ready, self._layout.needed())

        scene = arranger.with_pieces(dict(zip(PAINTS, rng.sample(spots[:9], len(PAINTS)), strict=True)))
        taught, labels = self._insist(teaching, scene)
        masks = [labels == label for label in scene.pieces.values()]
        if min(mask.sum() for mask in masks) < 2 * FEWEST_PIXELS:
            raise CalibrationError("teach-fault-unclear")
        self._paints = np.array([paint_of(taught.image[mask]) for mask in masks])

        self._arranger = arranger if today is teaching else Arranger(today.props, spots, ornaments, rng)
        scene = self._arranger.set_up()
        self._arranger.litter(scene, 0.1)
        day, self._littered = self._insist(today, scene)
        self._layout.find_path(board.bare, day)
        board.adopt(day, self._layout.needed())
        self._moved_house = today is not teaching

    def examples(self) -> dict[str, Array] | None:
        rng, layout, rows = self._rng, self._layout, []
        for _ in range(SETTINGS):
            self._today.disturb()
            for _ in range(SCENES_PER_SETTING):
                scene = self._arranger.in_play()
                brightness = rng.choices((1, rng.uniform(0.35, 1), rng.uniform(1, 2.3)), (78, 10, 12))[0]
                if seen := self._look(self._today, scene, brightness):
                    rows.append(self._example(scene, *seen))
        if not rows:
            return None
        references = [self._board.bare.image, self._board.today.image, self._ready.image]
        return {
            **{key: np.array([row[key] for row in rows]) for key in rows[0]},
            "references": np.array(
                [[each[window] for each in references] for window in layout.windows.values()]
            ),
            "whole_references": np.array([halve(each) for each in references]),
            "littered": self._littered[1::2, 1::2] > 0,
            "paints": self._paints,
            "moved_house": np.array(self._moved_house),
        }

    def _example(self, scene: Scene, seen: AlignedFrame, labels: Array) -> dict[str, Array]:
        windows, states, present = [], [], []
        for place, window in self._layout.windows.items():
            own = np.zeros(256, np.uint8)
            for number, piece in enumerate(PAINTS, 1):
                own[scene.pieces.get((place, piece), 255)] = number
            marks = own[labels[window]]
            areas = np.bincount(marks.ravel(), minlength=5)[1:]
            found = [scene.pieces.get((place, piece)) for piece in PAINTS]
            there = np.array([0.5 if label in scene.strays else label is not None for label in found], float)
            present.append(np.where((there > 0) & (areas < FEWEST_PIXELS), -1, there))
            windows.append(np.dstack([seen.image[window], marks | (seen.burnt[window] & BURNT_BIT)]))
            states.append(NO_SPOT if place == PATH else self._state(place, scene, labels))
        cover = np.select([labels == ARM, labels == THING], [1, 2]).astype(np.uint8)
        return {
            "windows": np.array(windows),
            "states": np.array(states, np.int8),
            "present": np.array(present, np.float32),
            "whole": np.dstack([halve(seen.image), cover[1::2, 1::2]]),
        }

    def _state(self, spot: str, scene: Scene, labels: Array) -> int:
        (x, y), side = pixel(self._layout.holes[spot]), HOLE_RADIUS
        hole = np.s_[y - side : y + side + 1, x - side : x + side + 1]
        return HIDDEN if (labels[hole] >= ARM).mean() > 0.75 else scene.states[spot]

    def _look(self, shoot: Shoot, scene: Scene, brightness: float = 1) -> tuple[AlignedFrame, Array] | None:
        picture, labels = shoot.take(scene, brightness)
        seen = self._board.look(picture)
        if isinstance(seen, Trouble):
            return None
        return seen, self._board.tracker.rectifier.nearest(labels)

    def _insist(self, shoot: Shoot, scene: Scene) -> tuple[AlignedFrame, Array]:
        if seen := self._look(shoot, scene):
            return seen
        raise CalibrationError("teach-fault-unclear")
