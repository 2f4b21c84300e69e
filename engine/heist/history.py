"""A game with its past, so that rulings can be taken back."""

from collections.abc import Iterable
from itertools import pairwise

from engine.heist.events import Event, Linked, Placed, Ruling
from engine.heist.game import Game
from engine.heist.setup import Setup
from engine.undo import Undoable


class History(Undoable[Game, Ruling]):
    """Undo reaches back through the shift, or just across its end."""

    @classmethod
    def of(cls, setup: Setup, events: Iterable[Event] = ()) -> "History":
        return cls(Game.start(setup))._after_all(events)

    def _ruled(self, ruling: Ruling) -> "History":
        game = self.game.after(ruling)
        if isinstance(ruling, Linked):
            return History(game, tuple(old.after(ruling) for old in self.earlier))
        if isinstance(ruling, Placed):
            # It was never announced, so an undo of it alone would seem to do nothing.
            return History(game, self.earlier)
        # The shift before can be reached only until the new one has a ruling. A hand-over, which no
        # pick led to, comes together with that ruling, and so stays within reach.
        shift = self.game.shift
        reachable = tuple(
            old
            for old, following in pairwise((*self.earlier, self.game))
            if old.shift == shift or (following.shift == shift and not old.awaiting_pick)
        )
        return History(game, (*reachable, self.game))
