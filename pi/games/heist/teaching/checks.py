"""What is wrong with a picture, before it becomes a set-up photo. Findings are keys of the catalogue."""

import cv2
import numpy as np

from pi.games.heist.teaching.arms import reaches_in
from pi.games.heist.teaching.colour import PLAIN_CHANGE, change_of, logs, unshaded
from pi.games.heist.teaching.outline import elevation, find_outline
from pi.games.heist.teaching.slide import slide, steadied
from pi.games.heist.teaching.top_view import SIDE, TopView, sample
from pi.vision.arrays import Array, Picture, shrunk

# In degrees above the table. From lower down, the hiding spots cover what stands behind them.
LOWEST_CAMERA_DEGREES = 45
# Grey levels. Even dark art has something brighter than the first.
_DARK, _BLEACHED, _GLARE_RISE, _PRINTED_STEP = 60, 250, 70, 14
# Shares of the picture.
_SMALL_AREA, _RIM = 0.14, 0.002
# A share of the board.
_BLEACHED_AREA = 0.1
# Fine contrast over coarse contrast.
_BLURRED = 0.5
# Lengths are in top view pixels.
_BORDER_PX, _FARTHEST_SLIDE_PX, _GLARE_PX = 12, 10, 180


def advice(picture: Picture) -> list[str]:
    """Whatever should be mended about framing, light and focus, the worst first."""
    corners = find_outline(picture)
    if corners is None:
        return ["teach-advice-dark" if _is_dark(picture) else "teach-advice-no-board"]
    board, cut_off = TopView(corners).draw(picture), _cut_off(corners, picture)
    # What is left of a board that is cut off says nothing about the camera's angle.
    low = not cut_off and elevation(corners) < LOWEST_CAMERA_DEGREES
    area = cv2.contourArea(corners.astype(np.float32)) / picture[..., 0].size
    small = not (cut_off or low) and area < _SMALL_AREA
    findings = {
        "teach-advice-dark": _is_dark(picture),
        "teach-advice-cut-off": cut_off,
        "teach-advice-steep": low,
        "teach-advice-small": small,
        # A board with few pixels looks soft on the top view, however sharp the lens.
        "teach-advice-blurred": not (low or small) and _sharpness(board) < _BLURRED,
        "teach-advice-bright": (board[..., 1] > _BLEACHED).mean() > _BLEACHED_AREA,
        "teach-advice-glare": _glare(board) > _GLARE_RISE,
    }
    return [key for key, found in findings.items() if found]


def objection(picture: Picture, earlier: list[Picture]) -> str | None:
    """Why `picture` should not follow the `earlier` photos, of which the first shows the bare board."""
    bare = earlier[0] if earlier else picture
    if picture.shape != bare.shape:
        return "teach-photo-moved"
    if _is_dark(picture):
        return "teach-advice-dark"
    corners = find_outline(bare)
    if corners is None:
        return None if earlier else "teach-advice-no-board"
    if not earlier:
        if _cut_off(corners, bare):
            return "teach-advice-cut-off"
        if not reaches_in(bare, corners):
            return None
        # A reflection can hide the board's edge as an arm does.
        return (
            "teach-advice-glare" if _glare(TopView(corners).draw(bare)) > _GLARE_RISE else "teach-photo-hand"
        )
    top_view = TopView(corners)
    last, now = top_view.draw(earlier[-1]), top_view.draw(picture)
    slid = slide(top_view.draw(bare), now)
    if slid is None or slid.distance > _FARTHEST_SLIDE_PX:
        return "teach-photo-moved"
    if reaches_in(picture, corners, earlier[-1]):
        return "teach-photo-hand"
    news = cv2.blur(unshaded(change_of(last, steadied(last, now))), (9, 9))
    inner = slice(_BORDER_PX, -_BORDER_PX)
    return "teach-photo-same" if news[inner, inner].max() < PLAIN_CHANGE else None


def _is_dark(picture: Picture) -> bool:
    return bool(np.quantile(picture[::4, ::4].max(axis=2), 0.99) < _DARK)


def _cut_off(corners: Array, picture: Picture) -> bool:
    size = np.array(picture.shape[1::-1])
    return bool((corners < _RIM * size).any() or (corners > (1 - _RIM) * size - 1).any())


def _sharpness(board: Picture) -> float:
    level = logs(cv2.cvtColor(board, cv2.COLOR_BGR2GRAY), 0.5)
    fine, middling, coarse = (cv2.GaussianBlur(level, (0, 0), blur) for blur in (1, 2, 4))
    return float(
        np.quantile(np.abs(fine - middling), 0.97) / (np.quantile(np.abs(middling - coarse), 0.97) + 1e-6)
    )


def _glare(board: Picture) -> float:
    """By how many grey levels the whitest place fades away. Pale print does not fade: it ends in a step."""
    white = cv2.medianBlur(shrunk(board, SIDE // 4)[0].min(axis=2), 11).astype(np.float32)
    peak = cv2.minMaxLoc(cv2.blur(white, (9, 9)))[3]
    rays = np.exp(2j * np.pi * np.arange(16) / 16)[:, None] * np.arange(_GLARE_PX // 4)
    falls = -np.diff(sample(white, np.dstack([rays.real, rays.imag]) + peak), axis=1)
    steps = cv2.dilate(np.abs(falls), np.ones((1, 3), np.uint8)) > _PRINTED_STEP
    return float(np.median(np.where(steps, 0, falls).sum(axis=1)))
