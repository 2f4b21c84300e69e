"""The rules of Garden Heist: pure and immutable, with no clock, no I/O and no dependencies.

>>> board = Board.of(["A1", "A2", "B1"], links=[("A1", "B1"), ("A2", "B1")], yellow=["A2"])
>>> game = Game.start(Setup(board, players=("blue", "pink"), finish_line=10))
>>> game = game.after(game.judge({"pink": "A2"}))
>>> public_view(game).gnawing
('pink',)
>>> game.after(Picked("A1")).tokens
{'blue': 0, 'pink': 1}
"""

from engine.dice import Dice
from engine.errors import InvalidError, OutOfTurnError, RulesError
from engine.heist.board import PATH, Board, Foul, Place
from engine.heist.events import (
    Adjusted,
    Event,
    Fouled,
    Froze,
    HandedOver,
    Linked,
    MovedLate,
    Overruled,
    Pardoned,
    Picked,
    Placed,
    Repicked,
    Signs,
    Tapped,
)
from engine.heist.game import Game
from engine.heist.history import History
from engine.heist.public import PublicView, public_view
from engine.heist.rounds import Clues, Round
from engine.heist.setup import PIECES, ROBOT, Mode, Setup, Variant
from engine.undo import Undone

__all__ = [
    "PATH",
    "PIECES",
    "ROBOT",
    "Adjusted",
    "Board",
    "Clues",
    "Dice",
    "Event",
    "Foul",
    "Fouled",
    "Froze",
    "Game",
    "HandedOver",
    "History",
    "InvalidError",
    "Linked",
    "Mode",
    "MovedLate",
    "OutOfTurnError",
    "Overruled",
    "Pardoned",
    "Picked",
    "Place",
    "Placed",
    "PublicView",
    "Repicked",
    "Round",
    "RulesError",
    "Setup",
    "Signs",
    "Tapped",
    "Undone",
    "Variant",
    "public_view",
]
