"""From the three set-up photos to a proposal of everything that a parent would otherwise tap."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from pi.games.heist.teaching import additions, frames, spots, stones
from pi.games.heist.teaching.colour import PLAIN_CHANGE, change_of, unshaded
from pi.games.heist.teaching.holes import Holes, find_holes
from pi.games.heist.teaching.outline import find_outline
from pi.games.heist.teaching.slide import steadied
from pi.games.heist.teaching.stones import Link
from pi.games.heist.teaching.top_view import SIDE, TopView, point
from pi.vision.arrays import Array, Picture, Point, shrunk

# Without an outline, the corners start this far in from the photo's own, for the parent to drag.
_GUESS_INSET = 0.2
_PATH_GUESS = (SIDE / 2, -SIDE / 10)
_EDGE_PX, _THUMBNAIL_PX = 2, 320


@dataclass(frozen=True)
class Proposal:
    """Positions are pixels of the photos. With no `holes`, nothing was found and the rest is a guess.

    `empty` holes have no hiding spot in them. `doubtful` pairs may have been judged wrongly, either way.
    """

    corners: tuple[Point, ...]
    path: Point
    holes: Mapping[str, Point] = field(default_factory=dict)
    yellow: frozenset[str] = frozenset()
    benches: frozenset[str] = frozenset()
    empty: frozenset[str] = frozenset()
    links: frozenset[Link] = frozenset()
    doubtful: frozenset[Link] = frozenset()
    behind: Mapping[str, str] = field(default_factory=dict)


class Photos(NamedTuple):
    bare: Picture
    ready: Picture
    raccoons: Picture

    def drawn(self, top_view: TopView) -> "Photos":
        bare = top_view.draw(self.bare)
        return Photos(
            bare, steadied(bare, top_view.draw(self.ready)), steadied(bare, top_view.draw(self.raccoons))
        )


def propose(photos: Photos, outline: Array | None = None) -> Proposal:
    """An `outline` is four corners, anticlockwise in the photo, for when a person has had to show them."""
    corners = find_outline(photos.bare, _added(photos)) if outline is None else outline
    if corners is None:
        low, high = _GUESS_INSET, 1 - _GUESS_INSET
        guess = np.array([(low, high), (high, high), (high, low), (low, low)]) * photos.bare.shape[1::-1]
        return _corners_only(guess, photos.bare)
    top_view = TopView(corners)
    bare, ready, _ = photos.drawn(top_view)
    holes = find_holes(bare, ready)
    if holes is None:
        return _corners_only(corners, photos.bare)
    yellow, filled = frames.yellow(bare, ready, holes), frames.filled(bare, ready, holes)
    in_photo = top_view.to_photo(holes.centres)

    corners = np.roll(corners, -spots.turns_to_upright(holes.centres), axis=0)
    upright = TopView(corners)
    centres = upright.from_photo(in_photo)
    names = spots.names_of(centres)
    path = additions.find_path(photos.bare, corners, centres[spots.rows_of(centres)[-1]])
    found = Proposal(
        corners=tuple(_in_view(corner, photos.bare) for corner in corners),
        path=_in_view(upright.to_photo([point(path)])[0], photos.bare),
        holes={name: point(in_photo[index]) for index, name in names.items()},
        yellow=frozenset(name for index, name in names.items() if yellow[index]),
        empty=frozenset(name for index, name in names.items() if not filled[index]),
    )
    return surveyed(found, photos)


def surveyed(proposal: Proposal, photos: Photos) -> Proposal:
    """With the stone paths, benches and raccoons that go with its corners and holes."""
    top_view = TopView(proposal.corners)
    bare, ready, raccoons = photos.drawn(top_view)
    holes = dict(zip(proposal.holes, top_view.from_photo(list(proposal.holes.values())), strict=True))
    paving = stones.paving(bare, holes)
    return replace(
        proposal,
        benches=additions.find_benches(bare, ready, holes),
        links=frozenset(link for link, share in paving.items() if share > stones.PAVED),
        doubtful=frozenset(link for link, share in paving.items() if stones.in_doubt(share)),
        behind=additions.find_raccoons(ready, raccoons, holes),
    )


def with_additions(known: Proposal, photos: Photos) -> Proposal:
    """A board whose layout is known, with what the photos show on it."""
    top_view = TopView(known.corners)
    bare, ready, _ = photos.drawn(top_view)
    holes = Holes.at(top_view.from_photo(list(known.holes.values())))
    empty = frozenset(compress(known.holes, ~frames.filled(bare, ready, holes)))
    return replace(surveyed(known, photos), links=known.links, doubtful=frozenset(), empty=empty)


def _added(photos: Photos) -> Array:
    """Where the hiding spots appeared, on a small copy of the photos."""
    bare, ready = (shrunk(photo, _THUMBNAIL_PX)[0] for photo in photos[:2])
    return (unshaded(change_of(bare, ready)) > 1.5 * PLAIN_CHANGE).astype(np.uint8)


def _corners_only(corners: Array, photo: Picture) -> Proposal:
    path = TopView(corners).to_photo([_PATH_GUESS])[0]
    return Proposal(tuple(_in_view(corner, photo) for corner in corners), _in_view(path, photo))


def _in_view(at: Array, photo: Picture) -> Point:
    return point(np.clip(at, _EDGE_PX, np.array(photo.shape[1::-1]) - _EDGE_PX))
