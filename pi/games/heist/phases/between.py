"""Between rounds: waiting for the next chant, and guiding strayed pieces back."""

from engine import PATH, PIECES, Placed
from pi.games.heist import hindsight
from pi.games.heist.context import Phase, Sitting
from pi.games.heist.phases import chant, freeze, pick, reminders, start, unchanted, undo
from pi.games.heist.votes import FRAMES_TO_ACCUSE
from pi.vision.heist.reading import UNSURE

# A child who sets off a moment before the window shuts is not called back.
STRAY_SECONDS = 1.0
REPAIR_SECONDS = 30.0


def next_round(sitting: Sitting, *, by_window: bool) -> Phase:
    """Chant, after a last look at the round before."""
    hindsight.review(sitting, last_look=True)
    return start.Over(sitting) if sitting.game.winners else chant.Chant(sitting, by_window=by_window)


class Between(Phase):
    """`unsettled` says that raccoons may be anywhere, as after a chant that did not count."""

    name = "ready"

    def __init__(self, sitting: Sitting, *, unsettled: bool = False) -> None:
        super().__init__(sitting)
        sitting.lifts.dismiss()
        sitting.lifts.stop(sitting.now)
        self._unsettled = unsettled
        self._strays: list[str] = []
        self._strays_when_shut: list[str] = []
        self._strayed_at = sitting.now
        self._in_place_at = dict.fromkeys(sitting.game.raccoons, sitting.now)
        self._called: str | None = None
        self._given_up: set[str] = set()
        self._seen_outside: set[str] = set()
        if unsettled:
            sitting.excused.update(sitting.game.raccoons)

    def after_pause(self) -> Phase:
        self.sitting.say("how-to-start")
        return Between(self.sitting, unsettled=True)

    def press(self) -> Phase:
        if self.question:
            self.sitting.excused.update(self._strays)
        return next_round(self.sitting, by_window=False)

    def hold(self) -> Phase | None:
        return undo.offer(self)

    def close(self) -> Phase | None:
        self.sitting.lifts.stop(self.sitting.now)
        self._strays_when_shut = self._strays
        if self._unsettled and self._strays and not self.question:
            self._call_back()
        # In a recording of stills nobody hears a question, and every closing starts a round.
        repairing = self.question and self.sitting.stage.continuous
        return None if repairing else next_round(self.sitting, by_window=True)

    def open(self) -> Phase | None:
        return unchanted.after_opening(self, self.sitting.game, suspects=self._strays_when_shut)

    def step(self) -> Phase | None:
        sitting = self.sitting
        if sitting.lifts.first:
            # What looked like a repair behind the window is followed by a pick, so it was a round.
            sitting.excused.update(sitting.game.raccoons)
            return freeze.Freeze(sitting, sitting.now)
        if sitting.watch.is_clear(self.since, FRAMES_TO_ACCUSE):
            tidied = sitting.shut_at is None and sitting.lifts.down <= sitting.asked_to_stand
            if tidied and hindsight.review(sitting):
                return pick.after_round(sitting)
            self._keep_ready_picture()
            self._settle_doubts()
            self._find_strays()
            self._repair()
        if self.unanswered(REPAIR_SECONDS):
            sitting.excused.update(self._strays)
            self._given_up.update(self._strays)
            self.question, self._strays = None, []
            sitting.say("carry-on")
        if not self.question:
            reminders.leftovers(self)
            reminders.spots_down(self)
            self.prompt("reopen" if sitting.window_closed else "how-to-start")
        return None

    def _keep_ready_picture(self) -> None:
        # The last one is kept, since spots are straightened until the first chant.
        sitting, watch = self.sitting, self.sitting.watch
        if not sitting.begun and watch.latest and not sitting.lifts.down:
            bare = not any(watch.place(piece) for piece in PIECES)
            sitting.ready_picture = watch.latest.picture if bare else sitting.ready_picture

    def _settle_doubts(self) -> None:
        sitting = self.sitting
        for player in list(sitting.game.doubts):
            place = sitting.watch.place(sitting.game.piece(player), self.since, FRAMES_TO_ACCUSE)
            # It must not have been touched, or this may be its next move.
            if place not in (None, UNSURE, PATH) and sitting.watch.hand_seen_at < self.since:
                sitting.rule(Placed(player, place))

    def _find_strays(self) -> None:
        sitting, game = self.sitting, self.sitting.game
        strays = []
        lost = self._lost()
        for player in game.raccoons:
            place = sitting.watch.place(game.piece(player), self.since, FRAMES_TO_ACCUSE)
            if place == game.places.get(player):
                sitting.excused.discard(player)
                self._in_place_at[player] = sitting.now
                if place is None:
                    self._seen_outside.add(player)
            elif player in game.doubts or player in self._given_up or player in lost:
                continue
            elif player not in game.places and not self._unsettled:
                # It has come in, perhaps in a round that the window's switch missed.
                if player in self._seen_outside and place in game.legal_moves(player):
                    sitting.excused.add(player)
            elif place == UNSURE:
                strays += [player] if player in self._strays else []
            elif self._untouched(player):
                sitting.excused.add(player)
            else:
                strays.append(player)
        if not self._strays:
            self._strayed_at = sitting.now
        self._strays = strays

    def _lost(self) -> set[str]:
        """Those not to be called back: the referee may have their places wrong, or the board was cleared."""
        sitting, judged = self.sitting, self.sitting.round_to_review
        if judged is None or self._unsettled:
            return set()
        standing = sitting.standing(sitting.game)
        bare = sitting.lost_count and not any(standing.values())
        if bare or hindsight.is_cleared(judged, standing) or sitting.game.rounds[-1].pick is None:
            return set(judged.raccoons)
        return set(judged.doubts)

    def _untouched(self, player: str) -> bool:
        """Whether a piece that seems to have moved cannot have, so that one of two readings is wrong."""
        sitting = self.sitting
        if self._unsettled:
            return False
        return player in sitting.excused or sitting.untouched_since(self._in_place_at[player])

    def _repair(self) -> None:
        sitting = self.sitting
        if self.question and not self._strays:
            self.question = None
            sitting.hush()
            sitting.say("thanks")
            sitting.say("reopen" if sitting.window_closed else "how-to-start")
        elif self.question and self._called not in self._strays:
            sitting.hush()
            self._call_back()
        elif self._strays and not self.question and sitting.now - self._strayed_at >= STRAY_SECONDS:
            self._call_back()

    def _call_back(self) -> None:
        # One at a time, so that hands do not hide each other's work.
        self._called = self._strays[0]
        hiding = self._called in self.sitting.game.places
        self.ask(self.sitting.line("ask-go-back" if hiding else "take-off", self._called))
