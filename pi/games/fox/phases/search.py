"""The mission, and the search with masks down."""

from pi.games.fox import calls
from pi.games.fox.context import Context, Next, Phase
from pi.games.fox.phases import bags, undo
from pi.referee.phase import RESUME_SECONDS, Confirm

# Nobody finds three pieces so soon, so a press before then is a slip.
SHORTEST_SEARCH_SECONDS = 3.0
LONG_SEARCH_SECONDS = (60.0, 120.0)


def offer_search_again(phase: Next) -> Next:
    return Confirm(phase, "fox-ask-again", lambda: search_again(phase.context))


def search_again(context: Context) -> Next:
    context.hush()
    context.say("fox-again")
    return Mission(context)


class Mission(Phase):
    name = "mission"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        context.tapped.clear()
        context.announce(calls.briefing(context.words, context.game))
        context.say("fox-when-ready")

    def press(self) -> Next | None:
        context = self.context
        context.hush()
        # They would be missing from the box, and counted in the next bag.
        if any((context.sheets() or {}).values()) and self.once("leftovers"):
            context.say("fox-leftovers")
            return None
        return Search(context)

    def hold(self) -> Next | None:
        return undo.offer_undo(self)

    def step(self) -> None:
        self.remind("fox-when-ready")


class Search(Phase):
    name = "search"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        words, game = context.words, context.game
        context.announce(
            [words.line("fox-masks-down"), calls.mission(words, game), words.to(game.shaker, "fox-count")]
        )

    def press(self) -> Next | None:
        return bags.call_stop(self.context) if self.waited >= SHORTEST_SEARCH_SECONDS else None

    def hold(self) -> Next:
        return offer_search_again(self)

    def step(self) -> None:
        self.remind("fox-after-stop", LONG_SEARCH_SECONDS)


class AskSearched(Phase):
    """The journal has the mission but no bags, so the power went either before the search or after it."""

    name = "mission"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        context.announce([calls.mission(context.words, context.game)])
        self.ask(context.line("fox-ask-searched"))

    def press(self) -> Next:
        return bags.call_stop(self.context)

    def hold(self) -> Next:
        self.context.hush()
        return Mission(self.context)

    def step(self) -> Next | None:
        return self.hold() if self.unanswered(2 * RESUME_SECONDS) else None
