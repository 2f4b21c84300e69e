"""Lifts hard shadows, such as a window frame's, off a sheet and off the pieces on it.

A shadow's edge runs from one side of the sheet to another, and goes on over the table, dimming all that it
meets by the same share. No piece does that, and nothing that is laid over the sheet.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from pi.vision.arrays import Array, Picture, disc, halve, quantile
from pi.vision.fox.arcs import Arc, on_paper
from pi.vision.fox.sheet import MARGIN, MM, PAPER, Sheet

# Steps of light are natural logarithms.
FAINTEST_STEP = 0.08
SEEN_SHARE = 0.4  # Of an edge's length on the paper. Pieces and their own shadows may hide the rest.
TABLE_LEEWAY = 0.4  # The share by which the step on the table may differ from that on the paper.
SHORTEST = 18 * MM
BEYOND = np.linspace(5 * MM, 40 * MM, 12)  # Where an edge is sought on the table.
PENUMBRA = round(18 * MM)  # The widest, to either side of an edge.
LEVEL = 0.2  # Of the slope in its middle: there a penumbra ends,
SHOULDER = 3  # but for these pixels.
STRAY = 5  # Pixels by which an edge may be off a guess.
NOISE_FLOOR = 12  # Grey levels added before hues are compared: a dark channel's logarithm is mostly noise.
ALIKE = 0.35  # The share by which a step may differ along its edge.
STATIONS = 40
MOST_TRIES = 8
MOST_REFITS = 5

_LOG_UNIT = 80  # Bytes to a step of 1.
_LOGS = (_LOG_UNIT * np.log1p(np.arange(256) / NOISE_FLOOR)).round().astype(np.uint8)
_INSET = MARGIN // 2 + 2
_INNER = np.s_[1:-1, 1:-1]
_ACROSS = np.arange(-PENUMBRA, PENUMBRA + 1)
_SEARCH = np.arange(-STRAY - 2, STRAY + 3)
_ALONG = np.linspace(-1, 1, STATIONS)
_TERMS = np.vander(_ALONG, 3, increasing=True)


@dataclass(frozen=True, eq=False)
class _Edge:
    """`profile` is the logarithm of the light, for each channel, at the offsets `across` the arc."""

    arc: Arc
    across: Array
    profile: Array


def lifted(canvas: Array, sheet: Sheet, picture: Picture) -> Array:
    """The sheet's canvas, with every shadow brought up to the light beside it."""
    edges = [edge for edge in _edges(canvas) if _goes_on(edge, sheet, picture)]
    return cv2.multiply(canvas, _gains(edges), dtype=cv2.CV_8U) if edges else canvas


def _edges(canvas: Array) -> list[_Edge]:
    """Steps in brightness that run right across the paper."""
    marks, edges = _marks(canvas), list[_Edge]()
    for _ in range(MOST_TRIES):
        # With no mark left near the rim, the rest are the pieces' own shadows.
        guess = _longest_line(marks) if cv2.countNonZero(marks) > cv2.countNonZero(marks[_INNER]) else None
        if guess is None:
            break
        _wipe(marks, guess)
        arc = _traced(canvas, guess)
        if arc and not any(arc.follows(edge.arc, *edge.across[[0, -1]]) for edge in edges):
            _wipe(marks, arc)
            edges.append(_measured(canvas, arc))
    return edges


def _marks(canvas: Array) -> Array:
    """At half size, the paper's pixels at which brightness changes and hue hardly does."""
    small = cv2.blur(halve(canvas), (3, 3))[_INSET:-_INSET, _INSET:-_INSET]
    blue, green, red = cv2.split(cv2.LUT(small, _LOGS))
    hue = cv2.addWeighted(red, 1, blue, -1, 128)
    hue_steps, steps = (cv2.morphologyEx(part, cv2.MORPH_GRADIENT, disc(1)) for part in (hue, green))
    level = 2.5 * _LOG_UNIT * FAINTEST_STEP
    return np.asarray(cv2.Canny(green, level, level, L2gradient=True) * (hue_steps < steps))


def _longest_line(marks: Array) -> Arc | None:
    lines = cv2.HoughLines(marks, 1.5, np.pi / 60, round(SHORTEST / 2))
    if lines is None:
        return None
    distance, angle = lines[0, 0].tolist()
    normal = complex(np.exp(1j * angle))
    y, x = np.nonzero(marks)
    apart = np.abs(x * normal.real + y * normal.imag - distance)
    along = quantile((y * normal.real - x * normal.imag)[apart < 1.5])
    return Arc(2 * (complex(distance, along) * normal + _INSET * (1 + 1j)) + 0.5 + 0.5j, complex(1j * normal))


def _wipe(marks: Array, arc: Arc) -> None:
    at = arc.points(np.linspace(*arc.span, 12), np.zeros(1)) / 2 - _INSET * (1 + 1j)
    cv2.polylines(marks, [np.hstack([at.real, at.imag]).round().astype(np.int32)], False, (0,), STRAY)


def _traced(canvas: Array, arc: Arc) -> Arc | None:
    """The guess, bent onto the edge step by step, as more of that comes into sight."""
    best, most = None, SEEN_SHARE
    for _ in range(MOST_REFITS):
        first, last = arc.span
        if last - first < SHORTEST:
            break
        arc, half = arc.from_middle(), (last - first) / 2
        offsets, like = _steps_along(canvas, arc, half)
        if like.mean() < SEEN_SHARE / 2:
            break
        # A short edge has little room to bend.
        heed, stiffness = 1.0 * like, np.diag([0.01, 0.01, (20 / half) ** 4])
        for _ in range(3):
            shift = np.linalg.solve((_TERMS.T * heed) @ _TERMS + stiffness, (_TERMS.T * heed) @ offsets)
            misses = np.abs(_TERMS @ shift - offsets)
            heed = like / (1 + misses**2) ** 2
        arc = arc.moved(*shift / half ** np.arange(3))
        seen = float(np.mean(like & (misses < 2)))
        if seen >= most and np.ptp(arc.span) > SHORTEST:
            best, most = arc, seen
        if seen < SEEN_SHARE / 2 or np.abs(shift).sum() < STRAY / 2:
            break
    return best


def _steps_along(canvas: Array, arc: Arc, half: float) -> tuple[Array, Array]:
    """How far the steepest step is from the arc at each station, and whether it is like the others."""
    at = arc.points(half * _ALONG, _SEARCH)
    colours, valid = _sampled(canvas, at), on_paper(at)
    grey, hue = (
        np.log(colours @ np.ones(3, np.float32)),
        np.log((colours[..., 0] + NOISE_FLOOR) / (colours[..., 2] + NOISE_FLOOR)),
    )
    rises = (grey[:, 4:] - grey[:, :-4]) * (valid[:, 4:] & valid[:, :-4])
    rises *= np.abs(hue[:, 4:] - hue[:, :-4]) < np.abs(rises)
    # The pieces' own edges are steeper, but only a shadow's is the same all along.
    rises = np.maximum([rises, -rises], 0)
    peaks = rises.max(axis=2)
    alike = np.abs(peaks[:, None] - peaks[..., None]) < ALIKE * peaks[..., None]
    votes = alike.sum(axis=2) * (peaks > FAINTEST_STEP / 2)
    way, station = divmod(int(votes.argmax()), STATIONS)
    weights = rises[way] ** 3 + 1e-9
    return weights @ _SEARCH[2:-2] / weights.sum(axis=1), alike[way, station] & votes.any()


def _measured(canvas: Array, arc: Arc) -> _Edge:
    """The light across an edge for as far as it slopes, from those stretches that show nothing else."""
    at = arc.points(np.linspace(*arc.span, STATIONS), _ACROSS)
    valid = on_paper(at[:, 1:]) & on_paper(at[:, :-1])
    slopes = np.diff(np.log(_sampled(canvas, at)), axis=1) * valid[..., None]
    usual = quantile(slopes)
    steep = np.convolve(usual.sum(axis=1), np.ones(3), "same")
    level = np.flatnonzero(steep * steep[PENUMBRA] < LEVEL * steep[PENUMBRA] ** 2)
    first = max(level[level < PENUMBRA].max(initial=0) - SHOULDER, 0)
    last = level[level > PENUMBRA].min(initial=2 * PENUMBRA) + SHOULDER
    slopes, usual, valid = slopes[:, first:last], usual[first:last], valid[:, first:last]
    odd = (np.abs(slopes - usual).sum(axis=2) * valid).sum(axis=1)
    odd = (odd + 0.01) / (valid.mean(axis=1) + 0.01) ** 2
    plain = odd <= quantile(odd, SEEN_SHARE)
    slope = slopes[plain].sum(axis=0) / np.maximum(valid[plain].sum(axis=0), 1)[:, None]
    return _Edge(arc, _ACROSS[first : last + 1], np.cumsum(np.vstack([np.zeros(3), slope]), axis=0))


def _goes_on(edge: _Edge, sheet: Sheet, picture: Picture) -> bool:
    """Whether the table is dimmed likewise, beyond either end."""
    step = edge.profile[-1]
    if np.abs(step).min() < FAINTEST_STEP or np.ptp(np.sign(step)):
        return False
    (first, last), across = edge.arc.span, np.arange(edge.across[0] - 3, edge.across[-1] + 5, 2)
    at = edge.arc.points(np.concatenate([first - BEYOND, last + BEYOND]), across)
    x, y = sheet.to_picture(np.stack([at.real, at.imag], axis=-1)).T
    logs = np.log(_sampled(picture, (x + 1j * y).reshape(at.shape)))
    # In one stride, a sharp edge may be a little out of line. In many, a cloth's pattern drops out.
    strides = (logs[:, -1:] - logs[:, :1], np.diff(logs, axis=1))
    seen = np.array(
        [quantile(part).sum(axis=0) for steps in strides for part in (steps, *np.split(steps, 2))]
    )
    return bool(np.linalg.norm(seen - step, axis=1).min() < TABLE_LEEWAY * np.linalg.norm(step))


def _gains(edges: Sequence[_Edge]) -> Array:
    parts = []
    for edge in edges:
        across, depths = edge.arc.offsets() - float(edge.across[0]), -edge.profile[None].astype(np.float32)
        parts.append(cv2.remap(depths, across, 0 * across, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE))
    total = sum(parts[1:], parts[0])
    lit = total[PAPER][::13, ::13].min(axis=(0, 1))
    # Where two bars cross, it is no darker than under one.
    deepest = np.max([np.abs(edge.profile[-1]) for edge in edges], axis=0)
    return cv2.exp(cv2.min(cv2.subtract(total, np.array([*lit, 0], float)), np.array([*deepest, 0], float)))


def _sampled(image: Array, at: Array) -> Array:
    """Never black, so that it has a logarithm."""
    x, y = at.real.astype(np.float32), at.imag.astype(np.float32)
    return cv2.remap(image, x, y, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE) + np.float32(0.5)
