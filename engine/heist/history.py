"""A game of Garden Heist, with the earlier states that undo can reach."""

from collections.abc import Iterable

from engine.heist.events import Event, Linked, Overruled, Placed, Repicked, Ruling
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
        states = (*self.earlier, self.game)
        if isinstance(ruling, Overruled | Repicked):
            return History(game, states)
        # The shift before can be reached only until the new one has a ruling. A hand-over, which no
        # pick led to, comes together with that ruling, and so stays within reach.
        first = next(index for index, old in enumerate(states) if old.shift >= self.game.shift)
        handed_over = first > 0 and not states[first - 1].awaiting_pick
        return History(game, states[first - handed_over :])
