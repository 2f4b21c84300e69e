"""The rules of Master Fox: pure and immutable, with no clock, no I/O and no dependencies.

>>> game = Game.start(Setup(players=("Ada", "Ben")))
>>> game = game.after(Dealt(("hen", "pig", "cow")))
>>> game = game.after(Emptied({"Ada": ("hen", "pig", "cow"), "Ben": ("hen", "hen", "pig")}))
>>> [(count.reason.value, count.pieces) for count in game.score("Ben").counts]
[('wanted', ('hen', 'pig')), ('duplicate', ('hen',))]
>>> game.after(Scored()).eggs
{'Ada': 3, 'Ben': 1}
"""

from engine.fox.events import Adjusted, Corrected, Dealt, Emptied, Event, Scored, Spared, Stole, Tapped
from engine.fox.game import Game, History, Phase, Round
from engine.fox.pieces import BAG_LIMIT, KINDS, LOOT, SUPPLY, TRICKS, Bag
from engine.fox.scoring import Count, Reason, Score, score
from engine.fox.setup import GOALS, Setup
from engine.undo import Undone

__all__ = [
    "BAG_LIMIT",
    "GOALS",
    "KINDS",
    "LOOT",
    "SUPPLY",
    "TRICKS",
    "Adjusted",
    "Bag",
    "Corrected",
    "Count",
    "Dealt",
    "Emptied",
    "Event",
    "Game",
    "History",
    "Phase",
    "Reason",
    "Round",
    "Score",
    "Scored",
    "Setup",
    "Spared",
    "Stole",
    "Tapped",
    "Undone",
    "score",
]
