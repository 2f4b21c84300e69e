"""Notices an arm in a set-up photo. Whatever its colour, it hides a stretch of the board's edge."""

import cv2
import numpy as np

from pi.games.heist.teaching.colour import (
    PLAIN_CHANGE,
    change_of,
    colours_of,
    edges_of,
    length,
    likeness,
    unshaded,
)
from pi.games.heist.teaching.top_view import SIDE, TopView
from pi.vision.arrays import Array, Picture, disc, shrunk

# Lengths are in top view pixels.
_MARGIN, _WRIST = 48, 25
# Where the edge may lie, outwards from the line between two corners: the board slides, and a lens bows it.
_EDGE = np.arange(-8, 17)
# An edge is hidden where it is this faint, compared with the rest of its side.
_HIDDEN = 0.4
_THUMBNAIL_PX = 320
# The areas of a hand and of a forearm. A larger change is the light's.
_HAND, _FOREARM = 3_000, 30_000


def reaches_in(picture: Picture, corners: Array, before: Picture | None = None) -> bool:
    """`before` is the photo that came last, if there is one."""
    top_view = TopView(corners, _MARGIN)
    colours = colours_of(top_view.draw(picture))
    edges, beyond = edges_of(colours, 41).real, top_view.beyond_the_edge()
    outside = top_view.seen(picture) & (beyond > _EDGE[-1] / 2)
    entering = None
    if before is not None:
        change = change_of(shrunk(before, _THUMBNAIL_PX)[0], shrunk(picture, _THUMBNAIL_PX)[0], 1)
        entering, solid = (top_view.draw(_entering(size(change), picture)) for size in (length, unshaded))
        # A cuff can pass for the board's edge, and a thin wrist hides too little of it.
        if _HAND < solid[beyond < 0].sum() < _FOREARM:
            return True
    for turns in range(4):
        for gap in _gaps(np.rot90(edges, -turns) * (-1) ** (turns + 1)):
            across = np.zeros_like(outside)
            np.rot90(across, -turns)[-_MARGIN - _WRIST // 2 : -_MARGIN + _WRIST, gap + _MARGIN] = True
            if entering is not None:
                # Hiding spots hide the edge too, but they do not come from beyond the picture.
                found = entering[across].mean() > 0.6
            else:
                found = _is_one_thing(colours, across, outside, beyond)
            if found:
                return True
    return False


def _gaps(level_edges: Array) -> list[Array]:
    """Stretches of the bottom side, each as wide as a wrist, that show no edge."""
    band = level_edges[_MARGIN + SIDE + _EDGE, _MARGIN:-_MARGIN]
    clear = cv2.blur(band, (_WRIST, 1)).max(axis=0)
    hidden = np.flatnonzero(clear < _HIDDEN * np.quantile(clear, 0.7))
    runs = np.split(hidden, np.flatnonzero(np.diff(hidden) > 1) + 1)
    return [run for run in runs if len(run) > _WRIST // 2]


def _is_one_thing(colours: Array, across: Array, outside: Array, beyond: Array) -> bool:
    """Whether what lies `across` the edge is alike on both sides, and is not the table."""
    out, within = across & outside, across & (beyond < 0)
    if not out.any():
        return False
    table = outside & (cv2.dilate(across.astype(np.uint8), np.ones((4 * _WRIST,) * 2, np.uint8)) == 0)
    strange = likeness(colours, out, table)
    step = np.median(colours[out], axis=0) - np.median(colours[within], axis=0)
    return bool(length(step) < PLAIN_CHANGE and strange[out].mean() > 0.8)


def _entering(change: Array, after: Picture) -> Array:
    """1 on whatever changed all the way in from the picture's rim."""
    changed = cv2.morphologyEx((change > PLAIN_CHANGE / 2).astype(np.uint8), cv2.MORPH_OPEN, disc(3))
    _, parts = cv2.connectedComponents(np.pad(changed, 1, constant_values=1))
    from_outside = (parts == parts[0, 0])[1:-1, 1:-1]
    return np.asarray(cv2.resize(from_outside.astype(np.uint8), after.shape[1::-1]))
