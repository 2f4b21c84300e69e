"""What the camera shows from a round's pick until the next chant."""

from collections import defaultdict
from collections.abc import Collection

from pi.vision.heist.reading import UNSURE, HeistReading


class Trail:
    """`places` has, by piece, wherever it stood, and `at_pick` where it stood while a spot was up.

    For those and for the `lifted` spots, two frames in a row have to agree.
    The raccoons `under_cover` were unseen at the freeze while something lay in the garden.
    """

    def __init__(self, under_cover: Collection[str]) -> None:
        self.under_cover = frozenset(under_cover)
        self.places = defaultdict[str, list[str]](list)
        self.at_pick: dict[str, str] = {}
        self.lifted: set[str] = set()
        self._last = HeistReading(clear=False)

    def note(self, reading: HeistReading) -> None:
        for piece, place in reading.raccoons.items() & self._last.raccoons.items():
            if place is None or place == UNSURE:
                continue
            if place not in self.places[piece]:
                self.places[piece].append(place)
            if reading.lifted:
                self.at_pick.setdefault(piece, place)
        self.lifted |= {*reading.lifted} & {*self._last.lifted}
        self._last = reading
