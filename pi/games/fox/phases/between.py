"""Before a game, between its rounds, and after it."""

import random

from engine import fox
from pi.games.fox import calls
from pi.games.fox.context import Next, Phase, Sitting
from pi.games.fox.phases import search, theft, undo


def go_on(sitting: Sitting) -> Next:
    """The phase that the game's events call for. Bags that wait only for their score get it."""
    game = sitting.game
    if game.phase is fox.Phase.SEARCH:
        return search.Mission(sitting)
    if game.phase is fox.Phase.THEFT:
        return theft.Theft(sitting)
    if game.phase is fox.Phase.SCORE:
        return _score(sitting)
    return Over(sitting, game.winner) if game.winner else Between(sitting)


def resume(sitting: Sitting) -> Next:
    if sitting.game.rounds and sitting.game.phase is not fox.Phase.SCORE:
        sitting.announce(calls.standings(sitting.words, sitting.game))
    return search.AskSearched(sitting) if sitting.game.phase is fox.Phase.SEARCH else go_on(sitting)


def deal(sitting: Sitting, cards: tuple[str, ...] | None = None) -> Next:
    """With no real `cards`, the referee draws. A round that is dealt again gets the same mission."""
    game = sitting.game
    sitting.rule(fox.Dealt(cards) if cards else game.deal(random.Random(f"{sitting.seed} {game.round}")))
    sitting.hush()
    return search.Mission(sitting)


def _score(sitting: Sitting) -> Next:
    sitting.rule(fox.Scored())
    for player, earned in sitting.game.rounds[-1].scores.items():
        sitting.announce(calls.score(sitting.words, player, earned))
    if len(sitting.game.rounds) > 1:
        sitting.announce(calls.standings(sitting.words, sitting.game))
    return go_on(sitting)


class Between(Phase):
    """The next mission waits for a press, because until then the last round's bags can be corrected."""

    name = "ready"

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        game = sitting.game
        # Sheets that cannot be found are best mended before the first search.
        self.needs_sheets = not game.rounds
        sitting.say("fox-tidy" if game.rounds else f"fox-new-game-{game.setup.goal}")
        if sitting.real_cards:
            sitting.say(
                "fox-draw-two" if game.deck.kept else "fox-shuffle" if game.deck.shuffled else "fox-draw"
            )
        self._how = "fox-tap-cards" if sitting.real_cards else "fox-next"
        sitting.say(self._how)

    @property
    def busy_with_button(self) -> bool:
        return not self.sitting.game.rounds

    def press(self) -> Next:
        return deal(self.sitting)

    def hold(self) -> Next | None:
        return undo.offer(self)

    def step(self) -> None:
        self.remind(self._how)


class Over(Phase):
    name = "over"

    def __init__(self, sitting: Sitting, winner: str) -> None:
        super().__init__(sitting)
        sitting.announce(calls.victory(sitting.words, sitting.game, winner))
        sitting.say("play-again")

    @property
    def busy_with_button(self) -> bool:
        return False

    def press(self) -> None:
        self.sitting.done = True

    def hold(self) -> Next | None:
        return undo.offer(self)
