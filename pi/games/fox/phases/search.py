"""The mission, and the search with masks down."""

from pi.games.fox import calls
from pi.games.fox.context import Next, Phase, Sitting
from pi.games.fox.phases import bags, undo
from pi.referee.phase import RESUME_SECONDS, Confirm

# Nobody finds three pieces so soon, so a press before then is a slip.
SHORTEST_SEARCH_SECONDS = 3.0
LONG_SEARCH_SECONDS = (60.0, 120.0)


def offer_again(phase: Next) -> Next:
    return Confirm(phase, "fox-ask-again", lambda: again(phase.sitting))


def again(sitting: Sitting) -> Next:
    sitting.hush()
    sitting.say("fox-again")
    return Mission(sitting)


class Mission(Phase):
    name = "mission"

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        sitting.tapped.clear()
        sitting.announce(calls.briefing(sitting.words, sitting.game))
        sitting.say("fox-when-ready")

    def press(self) -> Next | None:
        sitting = self.sitting
        sitting.hush()
        # They would be missing from the box, and counted in the next bag.
        if any((sitting.sheets() or {}).values()) and self.once("leftovers"):
            sitting.say("fox-leftovers")
            return None
        return Search(sitting)

    def hold(self) -> Next | None:
        return undo.offer(self)

    def step(self) -> None:
        self.remind("fox-when-ready")


class Search(Phase):
    name = "search"

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        words, game = sitting.words, sitting.game
        sitting.announce(
            [words.line("fox-masks-down"), calls.mission(words, game), words.to(game.shaker, "fox-count")]
        )

    def press(self) -> Next | None:
        return bags.stop(self.sitting) if self.waited >= SHORTEST_SEARCH_SECONDS else None

    def hold(self) -> Next:
        return offer_again(self)

    def step(self) -> None:
        self.remind("fox-after-stop", LONG_SEARCH_SECONDS)


class AskSearched(Phase):
    """The journal has the mission but no bags, so the power went either before the search or after it."""

    name = "mission"

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        sitting.announce([calls.mission(sitting.words, sitting.game)])
        self.ask(sitting.line("fox-ask-searched"))

    def press(self) -> Next:
        return bags.stop(self.sitting)

    def hold(self) -> Next:
        self.sitting.hush()
        return Mission(self.sitting)

    def step(self) -> Next | None:
        return self.hold() if self.unanswered(2 * RESUME_SECONDS) else None
