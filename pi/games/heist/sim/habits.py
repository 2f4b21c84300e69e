"""How the simulated children slip up."""

from dataclasses import dataclass
from enum import Enum, auto


class Mishap(Enum):
    """Ways of not following the referee. None of them is a foul."""

    DOUBLE_PRESS = auto()
    IMPATIENT_PRESS = auto()
    NOT_READY = auto()
    MISSED_ROUND = auto()
    MISSED_OPENING = auto()
    FLAP = auto()
    FLICK = auto()
    OPENED_EARLY = auto()
    MOVE_TAKEN_BACK = auto()
    PUT_BACK = auto()
    TWO_LIFTED = auto()


@dataclass(frozen=True)
class Habits:
    """Chances for each move or round. `jitter` is how many seconds early to late the window opens.

    `mishap` is the chance of one of the `mishaps`, and `give_up` that of doing without the button and the
    window for the rest of the game.
    """

    foul: float = 0.07
    late_move: float = 0.08
    knock: float = 0.2
    slide: float = 0.25
    fall: float = 0.08
    linger: float = 0.15
    button: float = 0.3
    quick_lift: float = 0.2
    jitter: tuple[float, float] = (-0.4, 1.0)
    mishap: float = 0.35
    mishaps: tuple[Mishap, ...] = tuple(Mishap)
    give_up: float = 0.015


ATTENTIVE = Habits(mishap=0, give_up=0)
