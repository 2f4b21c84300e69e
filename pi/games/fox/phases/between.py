"""Before a game, between its rounds, and after it."""

import random

from engine import fox
from pi.games.fox import calls
from pi.games.fox.context import Context, Next, Phase
from pi.games.fox.phases import search, theft, undo


def go_on(context: Context) -> Next:
    """The phase that the game's events call for. Bags that wait only for their score get it."""
    game = context.game
    if game.phase is fox.Phase.SEARCH:
        return search.Mission(context)
    if game.phase is fox.Phase.THEFT:
        return theft.Theft(context)
    if game.phase is fox.Phase.SCORE:
        return _score(context)
    return Over(context, game.winner) if game.winner else Between(context)


def resume(context: Context) -> Next:
    if context.game.rounds and context.game.phase is not fox.Phase.SCORE:
        context.announce(calls.standings(context.words, context.game))
    return search.AskSearched(context) if context.game.phase is fox.Phase.SEARCH else go_on(context)


def deal(context: Context, cards: tuple[str, ...] | None = None) -> Next:
    """With no real `cards`, the referee draws. A round that is dealt again gets the same mission."""
    game = context.game
    context.apply(fox.Dealt(cards) if cards else game.deal(random.Random(f"{context.seed} {game.round}")))
    context.hush()
    return search.Mission(context)


def _score(context: Context) -> Next:
    context.apply(fox.Scored())
    for player, earned in context.game.rounds[-1].scores.items():
        context.announce(calls.score(context.words, player, earned))
    if len(context.game.rounds) > 1:
        context.announce(calls.standings(context.words, context.game))
    return go_on(context)


class Between(Phase):
    """The next mission waits for a press, because until then the last round's bags can be corrected."""

    name = "ready"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        game = context.game
        # Sheets that cannot be found are best mended before the first search.
        self.needs_sheets = not game.rounds
        context.say("fox-tidy" if game.rounds else f"fox-new-game-{game.setup.goal}")
        if context.real_cards:
            context.say(
                "fox-draw-two" if game.deck.kept else "fox-shuffle" if game.deck.shuffled else "fox-draw"
            )
        self._how = "fox-tap-cards" if context.real_cards else "fox-next"
        context.say(self._how)

    @property
    def busy_with_button(self) -> bool:
        return not self.context.game.rounds

    def press(self) -> Next:
        return deal(self.context)

    def hold(self) -> Next | None:
        return undo.offer_undo(self)

    def step(self) -> None:
        self.remind(self._how)


class Over(Phase):
    name = "over"

    def __init__(self, context: Context, winner: str) -> None:
        super().__init__(context)
        context.announce(calls.victory(context.words, context.game, winner))
        context.say("play-again")

    @property
    def busy_with_button(self) -> bool:
        return False

    def press(self) -> None:
        self.context.done = True

    def hold(self) -> Next | None:
        return undo.offer_undo(self)
