"""What everyone knows about a round."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.heist.board import Foul

TRASH_CAN_POINTS = 3


@dataclass(frozen=True)
class Clues:
    """What the gardener had to go on before a pick."""

    fouls: Mapping[str, Foul] = field(default_factory=dict)
    gnawing: tuple[str, ...] = ()
    high_five: tuple[str, ...] = ()
    crooked: tuple[str, ...] = ()


@dataclass(frozen=True)
class Round:
    """A finished round; all of it is public. `tokens` are everyone's, before a shift's end returns them.

    Rounds with the same outcome are equal, whatever their `clues`.
    """

    gardener: str
    fouls: tuple[str, ...]
    pick: str | None
    caught: tuple[str, ...]
    trash_can: tuple[str, ...]
    earned: Mapping[str, int]
    tokens: Mapping[str, int]
    ended_shift: bool
    clues: Clues = field(default_factory=Clues, compare=False)

    def points(self, team: tuple[str, ...]) -> int:
        """What a player or a team scores if the shift ends here. A team has the trash can only once."""
        has_can = any(player in self.trash_can for player in team)
        return sum(self.tokens[player] for player in team) + TRASH_CAN_POINTS * has_can
