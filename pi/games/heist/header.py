"""How a game of Garden Heist was set up: the part that a recording and the journal have in common."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from engine import ROBOT, InvalidError, Mode, Setup, Variant
from engine.heist.robot.levels import Level
from pi.games.heist.formats import FileModel, HeistTaps


class HeistHeader(FileModel):
    """`setup` is the board as taught; with `ten_spots`, the last spot of each row is left out of play."""

    game: Literal["garden-heist"]
    players: list[str]
    variants: list[Variant] = []
    finish_line: int
    chant_seconds: Annotated[float, Field(gt=0)]
    ten_spots: bool = False
    setup: HeistTaps
    board: str | None = None
    names: dict[str, str] = {}
    young: list[str] = []
    surprise: bool = False
    lesson: bool = False
    seed: int = 0
    mode: Mode = Mode.TURNS
    robot: Level | None = None
    form: Annotated[int, Field(ge=-99, le=99)] = 0
    spot_names: dict[str, str] = {}

    @model_validator(mode="after")
    def _check(self) -> Self:
        self.rules()
        if (self.robot is None) != (self.mode == Mode.TURNS):
            raise ValueError("robot: the modes team and race need its level, and turns has none")
        return self

    def rules(self) -> Setup:
        board = self.setup.board.for_two() if self.ten_spots else self.setup.board
        return Setup(board, tuple(self.players), self.finish_line, frozenset(self.variants), self.mode)

    def as_json(self) -> dict[str, object]:
        return self.model_dump(mode="json", exclude_none=True)

    def changed(
        self,
        players: list[str] | None = None,
        finish_line: int | None = None,
        high_five: bool | None = None,
        chant_seconds: float | None = None,
    ) -> "HeistHeader":
        """The same board, for another game. `None` leaves a setting as it is."""
        variants = set(self.variants)
        if high_five is not None:
            variants = variants | {Variant.HIGH_FIVE} if high_five else variants - {Variant.HIGH_FIVE}
        # Naming the players means a game among people.
        seats = {} if players is None else {"mode": Mode.TURNS, "robot": None}
        players = self.players if players is None else players
        # A board taught by two players has only their ten spots to begin with.
        taught_whole = self.ten_spots or len(self.players) > 2 or self.robot is not None
        if len(players) > 2 and not taught_whole:
            raise InvalidError(
                "this board was taught with the spots for two players; teach it with all of them"
            )
        header = self.model_copy(
            update={
                "players": players,
                "finish_line": self.finish_line if finish_line is None else finish_line,
                "variants": sorted(variants),
                "chant_seconds": chant_seconds or self.chant_seconds,
                "ten_spots": taught_whole and len(players) == 2 and ROBOT not in players,
                **seats,
            }
        )
        header.rules()
        return header
