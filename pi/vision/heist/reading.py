"""What the camera made of one picture."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pi.vision.reading import Trouble

PATH = "path"


@dataclass(frozen=True)
class HeistReading:
    """One view of the board.

    `raccoons` maps a piece's colour to a spot, `PATH`, `None` (off the board) or `UNSURE`. While the view is
    not `clear` it holds only the pieces that are plainly seen anyway. `guesses` gives, for an unsure piece,
    the places where it may be, likeliest first. `covered` are the places that a thing at rest hides in a view
    that is otherwise clear. They are among the guesses of every piece that is not seen elsewhere.
    """

    clear: bool
    raccoons: Mapping[str, str | None] = field(default_factory=dict)
    lifted: tuple[str, ...] = ()
    crooked: tuple[str, ...] = ()
    guesses: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    trouble: Trouble | None = None
    covered: tuple[str, ...] = ()

    def as_json(self) -> dict[str, object]:
        """The form that `see` prints and a recording's `reading` holds."""
        shown: dict[str, object] = {"clear": self.clear}
        if self.clear or self.raccoons:
            shown["raccoons"] = dict(self.raccoons)
        shown["lifted"] = list(self.lifted)
        if self.clear:
            shown["crooked"] = list(self.crooked)
        if self.guesses:
            shown["guesses"] = {piece: list(places) for piece, places in self.guesses.items()}
        if self.trouble:
            shown["trouble"] = self.trouble.value
        if self.covered:
            shown["covered"] = list(self.covered)
        return shown
