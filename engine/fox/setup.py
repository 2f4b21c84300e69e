"""What the family settles before the first mission."""

from dataclasses import dataclass

from engine.errors import InvalidError
from engine.names import is_name

GOALS = (10, 15)
FEWEST_PLAYERS, MOST_PLAYERS = 2, 4


@dataclass(frozen=True)
class Setup:
    """`players` are names, from the oldest to the youngest. The game ends at `goal` eggs."""

    players: tuple[str, ...]
    goal: int = GOALS[0]

    def __post_init__(self) -> None:
        if not FEWEST_PLAYERS <= len(self.players) <= MOST_PLAYERS:
            raise InvalidError(f"the game needs {FEWEST_PLAYERS} to {MOST_PLAYERS} players")
        if not all(map(is_name, self.players)):
            raise InvalidError("every player needs a name, on one line")
        if len({player.strip().casefold() for player in self.players}) < len(self.players):
            raise InvalidError("two players have the same name")
        if self.goal not in GOALS:
            raise InvalidError(f"the game is played to {GOALS[0]} or {GOALS[1]} eggs")
