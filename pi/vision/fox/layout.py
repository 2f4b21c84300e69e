"""Which sheet is whose, after one is pushed or the camera is knocked.

Sheets look alike, so only their arrangement tells them apart. While any of them lies where it did, the camera
has not moved. Otherwise the whole arrangement is sought, and it counts only if it fits in just one way.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import combinations

import numpy as np

from pi.vision.arrays import Array, Picture, quantile
from pi.vision.fox.balance import balance_between
from pi.vision.fox.calibration import Corners
from pi.vision.fox.image import SheetImage
from pi.vision.fox.light import OTHER_HUE
from pi.vision.fox.quads import find_quads
from pi.vision.fox.sheet import MM, Sheet
from pi.vision.fox.tracker import SheetTracker, likeness
from pi.vision.reading import CalibrationError

STAYED = 5 * MM  # No neighbour lands this exactly in a sheet's place.
OTHER_SIZE = 0.45  # These two are logarithms: of areas,
OTHER_PAPER = 0.25  # and of one colour channel against another.

Sheets = dict[str, Sheet]


class Layout:
    """Sheets that are not among the `needed` ones may be taken away, but help while they are there."""

    def __init__(self, sheets: Mapping[str, Corners], bare: Picture) -> None:
        self.trackers = {name: SheetTracker(corners, bare) for name, corners in sheets.items()}
        if any(a.sheet.overlaps(b.sheet) for a, b in combinations(self.trackers.values(), 2)):
            raise CalibrationError("fox-calibration-overlap")
        self._needed = self._expected = set(sheets)

    def need(self, names: Iterable[str]) -> None:
        self._needed = self._expected = set(names)

    def follow(self, picture: Picture) -> set[str]:
        """The names of the sheets that are found."""
        found = {name: sheet for name, tracker in self.trackers.items() if (sheet := tracker.nearby(picture))}
        still = {name for name, tracker in self.trackers.items() if tracker.lies_still}
        if still or any(self._stayed(name, sheet) for name, sheet in found.items()):
            if found and self._needed - found.keys() - still:
                found |= self._pushed(found, still, picture)
        else:
            found = self._knocked(found, picture)
        found = self._of_paper(found, picture)
        if found:
            self._expected = self._needed | found.keys()
        for name, sheet in found.items():
            self.trackers[name].settle(sheet, picture)
        return set(found)

    def views(self, names: Iterable[str], found: Collection[str], picture: Picture) -> list[SheetImage]:
        """These sheets from above, in colours that are balanced by the `found` ones."""
        taught = np.array([self.trackers[name].surroundings for name in found])
        seen = np.array([self.trackers[name].sheet.surroundings(picture) for name in found])
        balance = balance_between(taught, seen)
        return [
            SheetImage(self.trackers[name].sheet, self.trackers[name].paper, picture, balance)
            for name in names
        ]

    def _stayed(self, name: str, sheet: Sheet) -> bool:
        last = self.trackers[name].sheet
        return (
            sheet is last
            or np.abs(last.to_canvas(sheet.corners) - last.to_canvas(last.corners)).max() < STAYED
        )

    def _pushed(self, found: Sheets, still: set[str], picture: Picture) -> Sheets:
        """Missing sheets that still cover part of their place. No other could, while they lay there."""
        light = quantile(np.array([self._tint(name, sheet, picture) for name, sheet in found.items()]))
        claims: dict[str, list[Sheet]] = {name: [] for name in self._expected - found.keys() - still}
        for other in _others([*found.values(), *(self.trackers[name].sheet for name in still)], picture):
            owners = [
                name
                for name in claims
                if other.overlaps(self.trackers[name].sheet) or other.overlaps(self.trackers[name].home)
            ]
            if len(owners) > 1:
                owners = [name for name in owners if self.trackers[name].sheet.holds(other)]
            if len(owners) == 1:
                tracker = self.trackers[owners[0]]
                sheet = other.turned_like(tracker.sheet)
                alike = np.ptp(self._tint(owners[0], sheet, picture) - light) < OTHER_PAPER
                if alike and _same_size(sheet, tracker.sheet) and (whole := tracker.near(sheet, picture)):
                    claims[owners[0]].append(whole)
        return {name: sheets[0] for name, sheets in claims.items() if len(sheets) == 1}

    def _of_paper(self, found: Sheets, picture: Picture) -> Sheets:
        """Without any whose colour has changed unlike the others', such as a book on a sheet."""
        if all(sheet is self.trackers[name].sheet for name, sheet in found.items()):
            return found
        tints = {name: self._tint(name, sheet, picture) for name, sheet in found.items()}
        unmoved = [tints[name] for name, sheet in found.items() if sheet is self.trackers[name].sheet]
        light = quantile(np.array(unmoved or list(tints.values())))
        return {name: sheet for name, sheet in found.items() if np.ptp(tints[name] - light) < OTHER_HUE}

    def _tint(self, name: str, sheet: Sheet, picture: Picture) -> Array:
        return quantile(self.trackers[name].tints(sheet, picture))

    def _knocked(self, nearby: Sheets, picture: Picture) -> Sheets:
        found = nearby
        if len(nearby) < len(self.trackers):
            found = self._matched([*nearby.values(), *_others(nearby.values(), picture)])
        if not found:
            return {}
        before = np.concatenate([self.trackers[name].sheet.corners for name in found])
        after = np.concatenate([sheet.corners for sheet in found.values()])
        move = np.eye(3)
        move[:2] = np.linalg.lstsq(np.c_[before, np.ones(len(before))], after, rcond=None)[0].T
        whole = {}
        for name, tracker in self.trackers.items():
            tracker.home, guess = tracker.home.moved(move), found.get(name) or tracker.sheet.moved(move)
            if sheet := guess if guess is nearby.get(name) else tracker.near(guess, picture):
                whole[name] = sheet
            else:
                tracker.lose(guess)
        return whole

    def _matched(self, seen: list[Sheet]) -> Sheets:
        """The owners of the sheets seen, or nobody if another way to match them is as good."""
        ways = list(self._ways(seen))
        ranks = [(len(way), len(way.keys() & self._expected)) for way in ways]
        pairs = {
            pair for way, rank in zip(ways, ranks, strict=True) if rank == max(ranks) for pair in way.items()
        }
        best = dict(pairs)
        if not len(pairs) == len(best) == len(set(best.values())):
            return {}
        return {name: sheet.turned_like(self.trackers[name].sheet) for name, sheet in best.items()}

    def _ways(self, seen: list[Sheet]) -> Iterator[Sheets]:
        """Taking any sheet for anyone's says how the picture has moved, and so where the others are."""
        trackers = self.trackers.items()
        for former in ({name: p.sheet for name, p in trackers}, {name: p.home for name, p in trackers}):
            for anchor in former.values():
                for sheet in seen:
                    move = likeness(anchor.corners, sheet.turned_like(anchor).corners)
                    guesses = {name: each.moved(move) for name, each in former.items()}
                    yield {
                        name: other
                        for name, guess in guesses.items()
                        for other in seen
                        if guess.holds(other) and _same_size(guess, other)
                    }


def _others(known: Iterable[Sheet], picture: Picture) -> list[Sheet]:
    """Roughly where else in the picture there may be a sheet."""
    taken = list(known)
    return [sheet for sheet in map(Sheet, find_quads(picture)) if not any(map(sheet.overlaps, taken))]


def _same_size(a: Sheet, b: Sheet) -> bool:
    return bool(abs(np.log(a.area / b.area)) < OTHER_SIZE)
