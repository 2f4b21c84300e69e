"""Draws batches from the rendered tables, and varies their light once more on the way."""

from pathlib import Path

import cv2
import numpy as np

from pi.vision.arrays import Array
from pi.vision.heist.networks import LEVELS, POSITIONS
from tools.reader.examples import BURNT_BIT, STANDING
from tools.reader.scenes import CROOKED, STRAIGHT

COVER_SIDE = 96
# The label of a pixel that is left out.
IGNORED = 3
# A window stays in bytes, which is quicker, until this table turns each plane into what the network takes.
_PLANES = np.dstack([*[LEVELS] * 9, np.arange(256) >= BURNT_BIT, *[np.linspace(-1, 1, 256)] * 2]).astype(
    np.float32
)
_POSITIONS = list(np.round(127.5 * (POSITIONS + 1)).astype(np.uint8))


class Batches:
    def __init__(self, files: list[Path], keys: tuple[str, ...], seed: int) -> None:
        self._tables = []
        for file in files:
            with np.load(file) as table:
                self._tables.append({key: table[key] for key in (*keys, "moved_house")})
        self._dice = np.random.default_rng(seed)

    def _table(self) -> tuple[dict[str, Array], bool]:
        """A table, and whether to compare with its set-up photo, as is done before a day has started."""
        table = self._tables[self._dice.integers(len(self._tables))]
        return table, bool(table["moved_house"]) and self._chance(0.1)

    def _chance(self, share: float) -> bool:
        return bool(self._dice.random() < share)

    def _camera(self) -> Array:
        """A colour matrix for everything alike."""
        dice = self._dice
        vividness = np.eye(3) + dice.normal(0, 0.13) * (np.eye(3) - 1 / 3)
        matrix = vividness * np.exp(dice.normal(0, 0.08, (3, 1)) + dice.normal(0, 0.15))
        return matrix[dice.permutation(3)] if self._chance(0.08) else matrix

    def _error(self) -> Array:
        """What the colour chart may leave uncorrected."""
        return np.eye(3) + self._dice.normal(0, 0.035 if self._chance(0.3) else 0.008, (3, 3))

    def _relit(self, image: Array, camera: Array, chance: float) -> Array:
        dice, size = self._dice, image.shape[1::-1]
        image = cv2.transform(np.ascontiguousarray(image), camera @ self._error())
        if self._chance(chance):  # A camera's curves, which no matrix undoes.
            curves = 255 * np.linspace(0, 1, 256)[:, None] ** np.exp(
                dice.normal(0, 0.15) + dice.normal(0, 0.07, 3)
            )
            vividness = np.eye(3) + dice.normal(0, 0.25) * (np.eye(3) - 1 / 3)
            image = cv2.transform(cv2.LUT(image, curves.astype(np.uint8)[None]), vividness)
        if self._chance(chance):  # Sheen, on the pieces too.
            veil = dice.uniform(0, 1, (2, 2, 1)) * dice.uniform(0, 110) * dice.uniform(0.75, 1, 3)
            image = cv2.add(image, cv2.resize(veil.astype(np.uint8), size))
        if self._chance(chance):  # A tinted shadow or sunbeam, of any shape.
            field = cv2.resize(
                dice.normal(0, 1, (3, 3)).astype(np.float32), size, interpolation=cv2.INTER_CUBIC
            )
            inside = cv2.convertScaleAbs(np.maximum(field, 0), alpha=dice.choice((200, 800, 4000)))
            gains = np.exp(dice.uniform(-1.3, 0.6) * dice.uniform(0.7, 1.3, 3))
            table = 100 * (1 + np.linspace(0, 1, 256)[:, None] * (gains - 1))
            light = cv2.LUT(cv2.merge([inside] * 3), table.astype(np.uint8)[None])
            image = cv2.multiply(image, light, scale=0.01)
        if self._chance(chance / 2):
            image = cv2.GaussianBlur(image, (0, 0), dice.uniform(0.5, 1))
        elif self._chance(chance / 2):
            image = cv2.addWeighted(image, 1.8, cv2.blur(image, (3, 3)), -0.8, 0)
        return image

    def _planes(self, now: Array, day: Array, bare: Array, camera: Array) -> list[Array]:
        images = [
            self._relit(*each) for each in ((now, camera, 0.14), (day, camera, 0.06), (bare, camera, 0.06))
        ]
        if self._chance(0.15):
            moved = self._dice.integers(1, 3)
            images[moved] = np.roll(images[moved], self._dice.choice((-1, 1)), self._dice.integers(2))
        return [plane for image in images for plane in cv2.split(image)]


class Windows(Batches):
    def __init__(self, files: list[Path], seed: int) -> None:
        super().__init__(files, ("windows", "references", "states", "present", "paints"), seed)

    def example(self) -> tuple[Array, ...]:
        """Planes, paints, which are taught, the pieces' pixels, their presence, and the spot's state."""
        dice, (table, early) = self._dice, self._table()
        frame, place = (dice.integers(count) for count in table["states"].shape)
        window, (bare, day, ready) = table["windows"][frame, place], table["references"][place]
        state, camera = table["states"][frame, place], self._camera()
        if early and state in (STRAIGHT, CROOKED):
            state = STANDING
        now, marks = cv2.cvtColor(window, cv2.COLOR_BGRA2BGR), cv2.extractChannel(window, 3)
        if self._chance(0.06):  # Gloss washes the pieces out.
            gloss = min(dice.uniform(0.1, 1.1), 1) * self._softened(marks % BURNT_BIT > 0)
            now = _painted(now, np.full(3, dice.uniform(110, 220)), gloss)
        if self._chance(0.15):
            now = self._shaded(now, marks % BURNT_BIT > 0)
        images = [now, ready if early else day, bare]
        if self._chance(0.15):
            images = self._with_decoy(images, table["paints"][dice.integers(4)], marks % BURNT_BIT > 0)
        planes = self._planes(*images, camera)
        if self._chance(0.5):
            *planes, marks = (cv2.flip(plane, 1) for plane in (*planes, marks))
        paints = table["paints"] @ (camera @ self._error()).T * np.exp(dice.normal(0, 0.12, (4, 1)))
        return (
            cv2.LUT(cv2.merge([*planes, marks, *_POSITIONS]), _PLANES),
            LEVELS[paints.clip(0, 255).astype(int)],
            dice.random(4) > 0.04,
            marks & BURNT_BIT - 1,
            table["present"][frame, place],
            state,
        )

    def _shaded(self, image: Array, pieces: Array) -> Array:
        """Patches that lose their direct light. What bounces in from around deepens their own colour."""
        dice = self._dice
        field = dice.normal(0, 1, dice.integers(3, 9, 2)).astype(np.float32)
        field = cv2.resize(field, pieces.shape[::-1], interpolation=cv2.INTER_CUBIC)
        shares = self._softened((field > dice.uniform(0, 1)) & ~pieces)
        curve = dice.uniform(130, 255) * np.linspace(0, 1, 256) ** dice.uniform(1.1, 1.9)
        return cv2.blendLinear(cv2.LUT(image, curve.astype(np.uint8)), image, shares, 1 - shares)

    def _with_decoy(self, images: list[Array], paint: Array, pieces: Array) -> list[Array]:
        """Print of a raccoon's own size and colour, where raccoons stand, and under any that are there."""
        dice, decoy = self._dice, np.zeros(pieces.shape, np.uint8)
        outline = (
            (dice.uniform(8, 56), dice.uniform(48, 68)),
            dice.uniform(7, 20, 2).tolist(),
            dice.uniform(0, 90),
        )
        cv2.fillConvexPoly(decoy, cv2.boxPoints(outline).astype(np.int32), (1,))
        if (decoy & pieces).sum() > pieces.sum() / 5:
            return images
        shares = self._softened(decoy.view(bool) & ~pieces)
        inks = paint * np.exp(dice.normal(0, 0.1, (3, 1)) + dice.normal(0, 0.07, (3, 3)))
        return [_painted(image, ink.clip(0, 255), shares) for image, ink in zip(images, inks, strict=True)]

    def _softened(self, mask: Array) -> Array:
        """As a lens would, or else a sharp edge would give away what was added."""
        return cv2.GaussianBlur(mask.astype(np.float32), (0, 0), self._dice.uniform(0.5, 1.2))


class Canvases(Batches):
    def __init__(self, files: list[Path], seed: int) -> None:
        super().__init__(files, ("whole", "whole_references", "littered"), seed)

    def example(self) -> tuple[Array, ...]:
        """Planes of a part of the canvas, and what covers each pixel."""
        dice, (table, early) = self._dice, self._table()
        whole = table["whole"][dice.integers(len(table["whole"]))]
        room = np.subtract(whole.shape[:2], COVER_SIDE)
        top, left = np.clip(dice.integers(-20, room + 20), 0, room)
        part = np.s_[top : top + COVER_SIDE, left : left + COVER_SIDE]
        bare, day, ready = (each[part] for each in table["whole_references"])
        now, kinds = whole[part][..., :3].copy(), whole[part][..., 3].copy()
        if self._chance(0.3):
            self._pattern(now, kinds)
        kinds[table["littered"][part] & (kinds > 0)] = IGNORED
        planes = self._planes(now, ready if early else day, bare, self._camera())
        if self._chance(0.5):
            *planes, kinds = (cv2.flip(plane, 1) for plane in (*planes, kinds))
        return cv2.LUT(cv2.merge(planes), LEVELS), kinds

    def _pattern(self, now: Array, kinds: Array) -> None:
        """Stripes, checks and creases on the arms."""
        dice = self._dice
        swatch = dice.uniform(
            1 - dice.uniform(0.1, 0.8), 1.25, (*dice.integers(1, 30, 2), dice.choice((1, 3)))
        )
        blend = dice.choice((cv2.INTER_NEAREST, cv2.INTER_LINEAR))
        pattern = np.atleast_3d(cv2.resize(swatch.astype(np.float32), kinds.shape, interpolation=blend))
        now[kinds == 1] = (now[kinds == 1] * pattern[kinds == 1]).clip(0, 255)


def _painted(image: Array, ink: Array, shares: Array) -> Array:
    return cv2.blendLinear(np.full(image.shape, ink, np.uint8), image, shares, 1 - shares)
