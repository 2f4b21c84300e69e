"""What the camera made of one picture of the sheets."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pi.vision.reading import UNSURE, Trouble


@dataclass(frozen=True)
class FoxReading:
    """`bags` has each player's pieces in alphabetical order, or `None` where that is unsure.

    While the view is not `clear` there are no bags: a hand is over a sheet, unless `trouble` says otherwise.
    `hindrances` say why a bag is unsure, where spreading its pieces out would not help.
    """

    clear: bool
    bags: Mapping[str, tuple[str, ...] | None] = field(default_factory=dict)
    trouble: Trouble | None = None
    hindrances: Mapping[str, Trouble] = field(default_factory=dict)

    def as_json(self) -> dict[str, object]:
        """The form that `see` prints and a recording's `reading` holds."""
        shown: dict[str, object] = {"clear": self.clear}
        if self.clear:
            shown["bags"] = {who: UNSURE if bag is None else list(bag) for who, bag in self.bags.items()}
        if self.trouble:
            shown["trouble"] = self.trouble.value
        return shown
