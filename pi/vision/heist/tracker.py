"""Finds an unmarked board by its own art, and follows it when the camera or the board is knocked."""

from dataclasses import dataclass

import cv2
import numpy as np

from pi.vision.arrays import Array, Picture, as_mask, halve, project, quantile
from pi.vision.heist.canvas import BOARD, Canvas
from pi.vision.reading import CalibrationError

LANDMARK_CELLS = 9
LANDMARK_WINDOW_PX = 15
FEWEST_LANDMARKS = 14
# A landmark is recognised when it differs from its photo by less than this share of its own contrast.
RECOGNISED = 0.8
# Most landmarks within this of their place: the board has not moved.
STILL_PX = 0.55
# The same for a single step, which falls short of the whole move.
PLAINLY_STILL_PX = 0.3
# A fit to a move this large is refined by another look.
ROUGH_PX = 2.5
AGREEMENT_PX = 3.0
MESH_PX = 8
# The picture is halved while the board keeps this many pixels a side.
SMALLEST_SOURCE_PX = 0.8 * BOARD
SEARCH_FEATURES = 2000
SEARCH_PIXELS = 640 * 480
# In logarithms a change of light adds a constant. The offset keeps noise in near-black small.
_LOG = np.round(64 * np.log1p(np.arange(256) / 6)).astype(np.uint8)


def texture_of(image: Array) -> Array:
    """Local contrast about 128, the same in sun and in shade."""
    level = cv2.LUT(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), _LOG)
    return cv2.addWeighted(level, 5, cv2.blur(level, (11, 11)), -5, 128)


@dataclass(frozen=True, eq=False)
class Projection:
    """Canvas to picture: a small smooth `bend`, which takes up what a wide lens adds, then a homography."""

    canvas: Canvas
    homography: Array
    bend: Array | None = None

    def to_picture(self, points: Array) -> Array:
        if self.bend is not None:
            points = points + _bend_terms(self.canvas, points) @ self.bend
        return project(self.homography, points)

    def scaled(self, factor: float) -> "Projection":
        return Projection(self.canvas, _scaling(factor) @ self.homography, self.bend)


@dataclass(frozen=True, eq=False)
class Sighting:
    """A picture on the canvas. It is `located` if enough landmarks were recognised to trust that."""

    image: Array
    texture: Array
    located: bool


class Rectifier:
    """Resamples pictures of one size from one pose."""

    def __init__(self, pose: Projection, shape: tuple[int, ...]) -> None:
        self.pose, self.shape = pose, shape
        side = np.sqrt(cv2.contourArea(pose.to_picture(pose.canvas.corners).astype(np.float32)))
        self._halvings = int(np.log2(max(side / SMALLEST_SOURCE_PX, 1)))
        width, height = pose.canvas.size
        # Projecting a coarse mesh and stretching it is far cheaper than projecting every pixel.
        xs, ys = (np.arange(-MESH_PX, n + MESH_PX, MESH_PX) + (MESH_PX - 1) / 2 for n in (width, height))
        mesh = pose.scaled(0.5**self._halvings).to_picture(np.dstack(np.meshgrid(xs, ys)).reshape(-1, 2))
        coarse = mesh.reshape(len(ys), len(xs), 2).astype(np.float32)
        places = cv2.resize(coarse, None, fx=MESH_PX, fy=MESH_PX)[MESH_PX:-MESH_PX, MESH_PX:-MESH_PX]
        last = np.array([shape[1] >> self._halvings, shape[0] >> self._halvings], float) - 1
        self.in_frame = as_mask(cv2.inRange(places, np.zeros(2), last))
        # OpenCV resamples quickest from whole numbers, and when it never has to look beyond the edge.
        inside = cv2.min(cv2.max(places, np.zeros(2)), last - 0.1)
        self._maps = cv2.convertMaps(inside, np.empty(0), cv2.CV_16SC2)

    def __call__(self, picture: Picture, halved: Picture | None = None) -> Array:
        if halved is not None and self._halvings:
            source = halve(halved, self._halvings - 1)
        else:
            source = halve(picture, self._halvings)
        return cv2.remap(source, self._maps[0], self._maps[1], cv2.INTER_LINEAR)

    def nearest(self, labels: Array) -> Array:
        """The same for a picture of labels, which must not be blended."""
        step = 1 << self._halvings
        source = labels[step // 2 :: step, step // 2 :: step]
        # OpenCV rounds its fixed-point maps the wrong way.
        return cv2.remap(source, *cv2.convertMaps(*self._maps, cv2.CV_32FC1), cv2.INTER_NEAREST)


class Tracker:
    """Keeps the pose of the board in `bare`, a photo whose corners made `canvas`."""

    def __init__(self, canvas: Canvas, bare: Picture) -> None:
        self.canvas = canvas
        self.rectifier = Rectifier(Projection(canvas, np.linalg.inv(canvas.from_photo)), bare.shape)
        image = self.rectifier(bare)
        self._texture = texture_of(image)
        self.bare = Sighting(image, self._texture, located=True)
        usable = cv2.erode(canvas.board_mask() & self.rectifier.in_frame, np.ones((17, 17), np.uint8))
        self._landmarks = _landmarks(canvas, self._texture, usable)
        if len(self._landmarks) < 2 * FEWEST_LANDMARKS:
            raise CalibrationError("teach-fault-unclear")
        window = (LANDMARK_WINDOW_PX, LANDMARK_WINDOW_PX)
        contrast = cv2.blur(cv2.absdiff(self._texture, np.full_like(self._texture, 128)), window)
        self._contrast = contrast[self._landmarks[:, 1].astype(int), self._landmarks[:, 0].astype(int)]
        self._windows = _Windows(self._texture, self._landmarks, self._contrast)
        self._features = _features(image, usable)

    def follow(self, picture: Picture, halved: Picture | None = None) -> Sighting:
        """The picture on the canvas. A board that is not found is assumed to lie where it last did."""
        if picture.shape != self.rectifier.shape:
            factor = picture.shape[1] / self.rectifier.shape[1]
            self.rectifier = Rectifier(self.rectifier.pose.scaled(factor), picture.shape)
        sighting, rectifier = self._settle(picture, halved, self.rectifier)
        if not sighting.located and (pose := self._search(picture)):
            found, rectifier = self._settle(picture, halved, Rectifier(pose, picture.shape))
            sighting = found if found.located else sighting
        if sighting.located:
            self.rectifier = rectifier
        return sighting

    def _settle(
        self, picture: Picture, halved: Picture | None, rectifier: Rectifier
    ) -> tuple[Sighting, Rectifier]:
        image = rectifier(picture, halved)
        first = Sighting(image, texture_of(image), located=False)
        texture = first.texture
        if self._windows.in_place(texture):
            return Sighting(image, texture, located=True), rectifier
        for _ in range(4):
            known, seen = self._recognise(texture)
            if len(known) < FEWEST_LANDMARKS:
                break
            moves = np.linalg.norm(seen - known, axis=1)
            if quantile(moves, 0.75) < STILL_PX:
                return Sighting(image, texture, located=True), rectifier
            pose = self._fit(known, rectifier.pose.to_picture(seen))
            if pose is None:
                break
            rectifier = Rectifier(pose, picture.shape)
            image = rectifier(picture, halved)
            texture = texture_of(image)
            if quantile(moves, 0.75) < ROUGH_PX or len(known) > 0.7 * len(self._landmarks):
                return Sighting(image, texture, located=True), rectifier
        return first, rectifier

    def _recognise(self, texture: Array) -> tuple[Array, Array]:
        """The landmarks that were recognised, and where on the canvas."""
        seen, found, error = cv2.calcOpticalFlowPyrLK(
            self._texture,
            texture,
            self._landmarks,
            self._landmarks.copy(),
            winSize=(LANDMARK_WINDOW_PX, LANDMARK_WINDOW_PX),
            maxLevel=1,
            criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.1),
        )
        good = (found.ravel() == 1) & (error.ravel() < RECOGNISED * self._contrast)
        return self._landmarks[good], seen[good]

    def _fit(self, known: Array, in_picture: Array) -> Projection | None:
        inverse, agreeing = cv2.findHomography(in_picture, known, cv2.RANSAC, AGREEMENT_PX)
        if inverse is None or agreeing.sum() < FEWEST_LANDMARKS or not self._plausible(inverse):
            return None
        kept = agreeing.ravel() == 1
        terms = _bend_terms(self.canvas, known[kept])
        left = project(inverse, in_picture[kept]) - known[kept]
        # The ridge keeps the bend near zero wherever hands hide the landmarks.
        bend = np.linalg.solve(terms.T @ terms + 0.3 * np.eye(terms.shape[1]), terms.T @ left)
        return Projection(self.canvas, np.linalg.inv(inverse), bend)

    def _search(self, picture: Picture) -> Projection | None:
        """A rough pose from features matched over the whole picture."""
        factor = np.sqrt(SEARCH_PIXELS / (picture.shape[0] * picture.shape[1]))
        places, looks = _features(
            cv2.resize(picture, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)
        )
        known, known_looks = self._features
        if min(len(places), len(known)) < FEWEST_LANDMARKS:
            return None
        pairs = cv2.BFMatcher(cv2.NORM_HAMMING).knnMatch(known_looks, looks, k=2)
        matches = [best for best, second in pairs if best.distance < 0.85 * second.distance]
        if len(matches) < FEWEST_LANDMARKS:
            return None
        ours, theirs = known[[m.queryIdx for m in matches]], places[[m.trainIdx for m in matches]] / factor
        inverse, _ = cv2.findHomography(theirs, ours, cv2.USAC_DEFAULT, 4.0, maxIters=5000)
        if inverse is None or not self._plausible(inverse):
            return None
        return Projection(self.canvas, np.linalg.inv(inverse))

    def _plausible(self, inverse: Array) -> bool:
        """Whether a camera could see the board so: all of it in front of the lens, and not as a speck."""
        if not np.isfinite(inverse).all() or abs(np.linalg.det(inverse)) < 1e-9:
            return False
        outline = project(np.linalg.inv(inverse), self.canvas.corners).astype(np.float32)
        return bool(cv2.isContourConvex(outline)) and 60**2 < cv2.contourArea(outline) < 8000**2


class _Windows:
    """The bare photo around each landmark. One step of Lucas-Kanade on these shows that nothing has moved."""

    def __init__(self, texture: Array, landmarks: Array, contrast: Array) -> None:
        steps, row = np.arange(LANDMARK_WINDOW_PX) - LANDMARK_WINDOW_PX // 2, (1, texture.shape[1])
        self._places = (landmarks.astype(int) @ row)[:, None] + (steps + steps[:, None] * row[1]).ravel()
        self._known = texture.take(self._places).astype(np.float32)
        slopes = [cv2.Scharr(texture, cv2.CV_32F, dx, 1 - dx, scale=1 / 32) for dx in (1, 0)]
        self._to_move = np.linalg.pinv(np.dstack([slope.take(self._places) for slope in slopes]))
        self._allowed = RECOGNISED * contrast

    def in_place(self, texture: Array) -> bool:
        difference = texture.take(self._places) - self._known
        recognised = np.abs(difference).mean(axis=1) < self._allowed
        moves = np.hypot(*(self._to_move @ difference[..., None])[recognised, :, 0].T)
        return bool(recognised.mean() > 0.5 and quantile(moves, 0.75) < PLAINLY_STILL_PX)


def _landmarks(canvas: Canvas, texture: Array, usable: Array) -> Array:
    """The most corner-like point in each cell of a grid, so that they cover the board evenly."""
    strength = cv2.cornerMinEigenVal(cv2.GaussianBlur(texture, (5, 5), 0), 9) * (usable > 0)
    cell, points = BOARD // LANDMARK_CELLS, []
    for row, column in np.ndindex(LANDMARK_CELLS, LANDMARK_CELLS):
        left, top = canvas.left + column * cell, canvas.top + row * cell
        _, best, _, (x, y) = cv2.minMaxLoc(strength[top : top + cell, left : left + cell])
        if best > 1e-5:
            points.append((left + x, top + y))
    return np.array(points, np.float32).reshape(-1, 2)


def _features(image: Array, mask: Array | None = None) -> tuple[Array, Array]:
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    grey = cv2.convertScaleAbs(grey, alpha=110 / (cv2.mean(grey)[0] + 1))
    count = SEARCH_FEATURES if mask is None else SEARCH_FEATURES // 2
    detector = cv2.ORB.create(count, nlevels=5, edgeThreshold=16, fastThreshold=10)
    points, looks = detector.detectAndCompute(grey, np.full_like(grey, 255) if mask is None else mask)
    return np.array([point.pt for point in points], np.float32).reshape(-1, 2), looks


def _bend_terms(canvas: Canvas, points: Array) -> Array:
    """The terms of a cubic over the board, held constant beyond its edge."""
    x, y = np.clip((points - canvas.corners.mean(axis=0)) / (BOARD / 2), -1, 1).T
    xx, yy = x * x, y * y
    return np.stack([np.ones_like(x), x, y, xx, x * y, yy, xx * x, xx * y, x * yy, yy * y], axis=1)


def _scaling(factor: float) -> Array:
    shift = (factor - 1) / 2
    return np.array([[factor, 0, shift], [0, factor, shift], [0, 0, 1]])
