"""The questions that a pick may raise."""

from engine import Placed
from pi.games.heist import hindsight
from pi.games.heist.context import Phase, Sitting
from pi.games.heist.phases import pick
from pi.games.heist.votes import FRAMES_TO_ACCUSE
from pi.vision.heist.reading import UNSURE

# One of two lifted spots must stay up alone for this long to be the answer.
ALONE_SECONDS = 1.5


class WhichPick(Phase):
    """Several spots went up at once, or one was barely seen: ask about each in turn."""

    name = "pick"

    def __init__(self, sitting: Sitting, spots: list[str]) -> None:
        super().__init__(sitting)
        self._spots = spots
        self._together_at = sitting.now
        self.ask(sitting.words.line("ask-pick", spot=sitting.spot_name(spots[0])))

    def press(self) -> Phase:
        self.sitting.hush()
        return Found(self.sitting, self._spots[0]).settled()

    def hold(self) -> Phase:
        sitting = self.sitting
        sitting.hush()
        sitting.lifts.dismiss(self._spots[0])
        if self._spots[1:]:
            return WhichPick(sitting, self._spots[1:])
        sitting.announce([sitting.call_for_pick()])
        return pick.Pick(sitting, unsettled=True)

    def close(self) -> Phase:
        phase = self.press()
        return phase.close() or phase

    def step(self) -> Phase | None:
        sitting, latest = self.sitting, self.sitting.watch.latest
        if sitting.lifts.first and not set(sitting.lifts.first) & set(self._spots):
            return pick.Pick(sitting, unsettled=True)
        still_up = [spot for spot in self._spots if latest and spot in latest.reading.lifted]
        if len(self._spots) == 1 or len(still_up) != 1 or not sitting.watch.is_clear():
            self._together_at = sitting.now
        elif sitting.now - self._together_at >= ALONE_SECONDS:
            return Found(sitting, still_up[0]).settled()
        return self.press() if self.unanswered() else None


class Found(Phase):
    """The pick is known. Who is asked does not depend on it, since asking only the likely ones would tell."""

    name = "pick"

    def __init__(self, sitting: Sitting, spot: str) -> None:
        super().__init__(sitting)
        self._spot = spot
        # While something lies in the garden, naming those in doubt would tell who is under it.
        unasked = set(sitting.game.doubts) if sitting.watch.covered else sitting.not_asked
        self._waiting = [player for player in sitting.game.doubts if player not in unasked]
        self._place(unasked)
        watch, piece = sitting.watch, sitting.game.piece
        self._glimpsed = {player for player in self._waiting if watch.last_place(piece(player)) is not None}

    def _place(self, unasked: set[str]) -> None:
        """They are where they have been seen since. One with several guesses is not caught on the first."""
        sitting, game = self.sitting, self.sitting.game
        for player in sorted(unasked & game.doubts.keys()):
            place, guesses = (
                sitting.watch.last_place(game.piece(player)),
                sitting.watch.guesses(game.piece(player)),
            )
            others = [g for g in guesses if g != self._spot and g in hindsight.fair_moves(game, player)]
            if place not in (None, UNSURE):
                sitting.rule(Placed(player, place))
            elif others and game.places.get(player) == self._spot:
                sitting.rule(Placed(player, others[0], game.origins(player)))

    def settled(self) -> Phase:
        """Ask the next raccoon, or score the round if none is left."""
        sitting = self.sitting
        if self.question:
            sitting.hush()
        if self._waiting:
            self.ask(sitting.line("ask-found", self._waiting[0]))
            return self
        pick.score(sitting, self._spot)
        return pick.after_round(sitting)

    def press(self) -> Phase:
        self.sitting.rule(Placed(self._waiting.pop(0), self._spot))
        return self.settled()

    def hold(self) -> Phase:
        game, player = self.sitting.game, self._waiting.pop(0)
        guess = game.places.get(player)
        elsewhere = game.origins(player) - {self._spot}
        self.sitting.rule(Placed(player, None if guess == self._spot else guess, elsewhere))
        return self.settled()

    def close(self) -> Phase:
        self._waiting.clear()
        phase = self.settled()
        return phase.close() or phase

    def step(self) -> Phase | None:
        sitting, player = self.sitting, self._waiting[0]
        place = sitting.watch.place(sitting.game.piece(player), self.since, FRAMES_TO_ACCUSE)
        taken_off = place is None and player in self._glimpsed
        # The caught are taken off, but at the end of a shift, so is everyone.
        others_gone = set(sitting.game.places.values()) - {self._spot, sitting.game.places.get(player)}
        cleared = sitting.game.on_path or (others_gone and not any(sitting.standing(sitting.game).values()))
        if taken_off and self._spot in sitting.game.origins(player) and not cleared:
            return self.press()
        if place not in (None, UNSURE):
            sitting.rule(Placed(player, place))
        elif not self.unanswered():
            return None
        self._waiting.pop(0)
        return self.settled()
