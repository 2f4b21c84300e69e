"""Before a game and after it."""

from engine import PIECES
from pi.games.heist import calls
from pi.games.heist.context import Phase, Sitting
from pi.games.heist.phases import between, chant, pick, questions, undo

# The opening words take about this long.
CHECK_SECONDS = (7.0, 30.0)
ANYWAY_SECONDS = (15.0, 45.0)


def go_on(sitting: Sitting) -> Phase:
    """Take up a game where its events leave it."""
    words, view = sitting.words, sitting.view
    sitting.announce(calls.new_shift(words, view))
    if not view.awaiting_pick:
        sitting.say("how-to-start")
        return between.Between(sitting, unsettled=True)
    # A spot that is out now may have been the pick.
    lifted, sitting.lifts.down = sorted(sitting.lifts.down), set()
    if not lifted or sitting.terms.robot:
        return pick.again(sitting)
    sitting.lifts.expect(sitting.now)
    sitting.announce(calls.freeze(words, view))
    return questions.WhichPick(sitting, lifted)


class Check(Phase):
    """A new game: wait until the board is bare of raccoons and every spot stands."""

    name = "starting"

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        sitting.say("new-game")
        if sitting.terms.ten_spots:
            sitting.say("leave-out")

    def press(self) -> Phase:
        self.sitting.hush()
        return self._ready()

    def close(self) -> Phase:
        return chant.Chant(self.sitting, by_window=True)

    def step(self) -> Phase | None:
        sitting = self.sitting
        if sitting.blind:
            return self._ready()
        self.prompt("check-anyway", ANYWAY_SECONDS)
        if not sitting.watch.is_clear(self.since):
            return None
        if sitting.lifts.down:
            self.prompt("check-spots", CHECK_SECONDS)
        elif sitting.watch.covered:
            return None
        elif any(sitting.watch.place(piece) for piece in PIECES):
            self.prompt("check-raccoons", CHECK_SECONDS)
        else:
            sitting.say("board-ready")
            return self._ready()
        return None

    def _ready(self) -> Phase:
        sitting = self.sitting
        sitting.announce(calls.new_shift(sitting.words, sitting.view))
        if any(sitting.game.scores.values()):
            sitting.announce([sitting.line("head-start"), *calls.scores(sitting.words, sitting.view)])
        sitting.teach("lesson-start")
        sitting.say("how-to-start")
        return between.Between(sitting)


class Over(Phase):
    name = "over"

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        sitting.say("play-again")

    def press(self) -> None:
        self.sitting.done = True

    def hold(self) -> Phase | None:
        return undo.offer(self)
