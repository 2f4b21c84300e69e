"""Everything around the game that shapes the picture: the camera, the light and what befalls them."""

from dataclasses import dataclass, replace
from random import Random

DAYLIGHT = (1.0, 1.0, 1.0)
_TINTS = (DAYLIGHT, (0.9, 0.97, 1.06), (1.06, 0.96, 0.8), (1.1, 0.92, 0.66), (0.96, 1.02, 0.92))


@dataclass(frozen=True)
class CameraPose:
    """A camera's pose, in degrees. It stands as high as it must to see the board and the path.

    `side` is 0 behind the raccoons, 90 on their right and -90 on their left. `elevation` is 90 overhead.
    `field` is the angle across the picture, `barrel` the lens's distortion, and `fill` the share of the
    picture's width or height that the game takes up.
    """

    side: float = 0
    elevation: float = 58
    roll: float = 0
    field: float = 34
    barrel: float = 0
    fill: float = 0.94

    @classmethod
    def random(cls, rng: Random) -> "CameraPose":
        wide = rng.random() < 0.25
        return cls(
            side=rng.choice((0, 0, 0, 90, -90)) + rng.uniform(-15, 15),
            elevation=rng.uniform(68 if wide else 58, 88),
            roll=rng.choice((0, 0, 90, 180, 270)) + rng.uniform(-8, 8),
            field=rng.uniform(85, 100) if wide else rng.uniform(55, 70),
            barrel=rng.uniform(0.03, 0.08) if wide else rng.uniform(0, 0.03),
            fill=rng.uniform(0.78, 0.89),
        )

    @classmethod
    def propped(cls, rng: Random, lowest: float = 32) -> "CameraPose":
        """Leant on a box or a shelf, somewhere on the raccoons' side."""
        camera = cls.random(rng)
        return replace(
            camera, side=rng.uniform(-50, 50), elevation=rng.uniform(lowest, 62), roll=rng.uniform(-8, 8)
        )


@dataclass(frozen=True)
class Onlooker:
    """Someone's shadow: an oval of `size` mm that leaves these shares of red, green and blue."""

    at: tuple[float, float]
    size: tuple[float, float]
    turn: float
    softness: float
    leaves: tuple[float, float, float]

    @classmethod
    def random(cls, rng: Random) -> "Onlooker":
        left, warmth = rng.uniform(0.22, 0.8), rng.uniform(-0.2, 0.3)
        return cls(
            at=(rng.uniform(-280, 280), rng.uniform(-280, 320)),
            size=(rng.uniform(25, 200), rng.uniform(100, 500)),
            turn=rng.uniform(0, 180),
            softness=rng.choice((2, 6, 20, 50, 100)),
            leaves=(left * (1 + warmth * (1 - left)), left, left * (1 - 2 * warmth * (1 - left))),
        )


@dataclass(frozen=True)
class Light:
    """The main light, after the camera's automatic exposure.

    `colour` has gains for red, green and blue. `side` and `elevation` are as for `CameraPose`. `shadow` is
    the share of light that a shadow takes away and `softness` the width of its edge in mm. `glare` is the
    strength of a reflection on the board, and `bars` that of a window frame's hard, creeping shadow.
    The reflection is `glare_radius` mm wide, and lies at `glare_at` or else where the table has it.
    `bounce` is the red, green and blue that upright faces get of the room's scattered light.
    """

    colour: tuple[float, float, float] = (1.02, 1.0, 0.96)
    strength: float = 1.0
    side: float = -50
    elevation: float = 58
    shadow: float = 0.25
    softness: float = 3.0
    glare: float = 0
    bars: float = 0
    glare_at: tuple[float, float] | None = None
    glare_radius: float = 75
    bounce: tuple[float, float, float] = (0.87, 0.87, 0.87)
    onlookers: tuple[Onlooker, ...] = ()

    @classmethod
    def random(cls, rng: Random) -> "Light":
        sun = rng.random() < 0.2
        return cls(
            colour=DAYLIGHT if sun else rng.choice(_TINTS),
            strength=rng.uniform(0.62, 1.08),
            side=rng.uniform(-180, 180),
            elevation=rng.uniform(35, 55) if sun else rng.uniform(45, 80),
            shadow=rng.uniform(0.3, 0.42) if sun else rng.uniform(0.12, 0.35),
            softness=0.8 if sun else rng.uniform(2, 7),
            glare=rng.uniform(0.25, 0.6) if not sun and rng.random() < 0.25 else 0,
            bars=rng.uniform(0.25, 0.42) if sun else 0,
        )

    @classmethod
    def harsh(cls, rng: Random) -> "Light":
        """With deeper shadows, reflections anywhere, and people leaning in."""
        light, sides = cls.random(rng), rng.uniform(0.5, 0.95)
        return replace(
            light,
            elevation=rng.uniform(30, 82),
            shadow=rng.uniform(0.1, 0.62),
            softness=light.softness * rng.choice((1, 1, 2.5)),
            glare=rng.choice((0, 0, 0, 0.15, 0.3, 0.6, 1)) * rng.uniform(0.7, 1.1),
            bars=light.bars * rng.uniform(1, 1.5),
            glare_at=(rng.uniform(-220, 220), rng.uniform(-220, 220)),
            glare_radius=rng.uniform(55, 170),
            bounce=(sides * rng.uniform(0.85, 1.05), sides, sides * rng.uniform(0.72, 1.05)),
            onlookers=tuple(Onlooker.random(rng) for _ in range(rng.choice((0, 0, 0, 1, 2)))),
        )


@dataclass(frozen=True)
class Knock:
    """At time `t` the board slides (mm) and turns (degrees), or else the camera does."""

    t: float
    camera: bool = False
    x: float = 0
    y: float = 0
    turn: float = 0

    @classmethod
    def random(cls, rng: Random) -> "Knock":
        x, y, turn = rng.uniform(-10, 10), rng.uniform(-10, 4), rng.uniform(-2, 2)
        return cls(rng.uniform(10, 180), rng.random() < 0.5, x, y, turn)


@dataclass(frozen=True)
class Room:
    """`Room()` is calm and pleasant, and seen from the raccoons' side.

    `changes` lists times at which another light takes over. `noise` is the sensor's standard deviation in
    grey levels. `drift` (of exposure and white balance) and `flicker` (rolling bands from mains lamps) are
    shares of the brightness. `exposure` is in seconds, and sets how much moving hands blur.
    `wander` is how far the camera's colour matrix and contrast stray, `blur` its softness in pixels, and
    `quality` that of its JPEG compression, if it has any.
    """

    size: tuple[int, int] = (960, 720)
    camera: CameraPose = CameraPose()
    light: Light = Light()
    changes: tuple[tuple[float, Light], ...] = ()
    noise: float = 1.5
    drift: float = 0
    flicker: float = 0
    exposure: float = 1 / 100
    knocks: tuple[Knock, ...] = ()
    wander: float = 0
    blur: float = 0
    quality: int | None = None

    def __post_init__(self) -> None:
        if min(self.size) < 120:
            raise ValueError(f"A picture of {self.size} is too small: use at least 120 pixels each way.")

    @classmethod
    def random(cls, seed: int, size: tuple[int, int] = (960, 720)) -> "Room":
        """A living room that a reasonable builder would accept. Its mishaps fall in the first 3 minutes."""
        rng = Random(f"room {seed}")
        return cls(
            size=size,
            camera=CameraPose.random(rng),
            light=Light.random(rng),
            changes=((rng.uniform(15, 150), Light.random(rng)),) if rng.random() < 0.4 else (),
            noise=rng.uniform(1.5, 6),
            drift=rng.choice((0.01, 0.03, 0.07)),
            flicker=rng.choice((0, 0, 0.02, 0.04)),
            exposure=rng.choice((1 / 100, 1 / 50, 1 / 33)),
            knocks=tuple(Knock.random(rng) for _ in range(rng.choice((0, 0, 1, 2)))),
        )

    @classmethod
    def harsh(cls, seed: int, size: tuple[int, int] = (960, 720)) -> "Room":
        """A room that nobody arranged for a camera, and a cheap camera in it."""
        room, rng = cls.random(seed, size), Random(f"harsh room {seed}")
        return replace(
            room,
            camera=CameraPose.propped(rng)
            if rng.random() < 0.3
            else replace(room.camera, field=rng.uniform(40, 90)),
            light=Light.harsh(rng),
            changes=tuple((t, Light.harsh(rng)) for t, _ in room.changes),
            noise=rng.choice((1, 1.5, 2, 3, 6)),
            exposure=rng.choice((1 / 100, 1 / 33, 1 / 15)),
            wander=rng.choice((0, 0, 0.3, 0.6, 1)),
            blur=rng.choice((0, 0, 0, 0.7, 1.2)) * size[0] / 640,
            quality=rng.choice((None, 90, 80, 60, 35)),
        )

    def light_at(self, t: float) -> Light:
        past = [change for change in self.changes if change[0] <= t]
        return max(past, key=lambda change: change[0])[1] if past else self.light

    def another_day(self, rng: Random) -> "Room":
        """The same room and lens, with the stand put up a little differently and another light."""
        camera = replace(
            self.camera,
            side=self.camera.side + rng.uniform(-15, 15),
            elevation=min(88, self.camera.elevation + rng.uniform(-3, 10)),
            roll=self.camera.roll + rng.uniform(-10, 10),
            fill=rng.uniform(0.8, 0.93),
        )
        return replace(self, camera=camera, light=Light.random(rng))
