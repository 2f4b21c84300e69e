"""Waiting for the gardener's pick, and scoring it."""

import math

from engine import MovedLate, Pardoned, Picked, Placed
from pi.audio.phrases import Line
from pi.games.heist import calls, hindsight
from pi.games.heist.context import Phase, Sitting
from pi.games.heist.phases import between, questions, reminders, start, unchanted, undo
from pi.games.heist.votes import FRAMES_TO_ACCUSE
from pi.referee.phase import PROMPT_SECONDS
from pi.vision.heist.reading import UNSURE

LESSON_BEFORE_ROUND = {2: "lesson-move", 3: "lesson-tokens", 4: "lesson-path"}


class Pick(Phase):
    """`unsettled` says that raccoons had reason to touch their pieces, so that no move counts as late."""

    name = "pick"

    def __init__(self, sitting: Sitting, *, unsettled: bool = False) -> None:
        super().__init__(sitting)
        self._unsettled = unsettled
        self._down = set(sitting.lifts.down)
        # Opening the window again answers that there will be a pick, however long it takes.
        self._reopened = False

    @property
    def busy_with_button(self) -> bool:
        return self.question is not None

    def after_pause(self) -> Phase:
        return again(self.sitting)

    def press(self) -> Phase | None:
        if self.question:
            self.sitting.hush()
            return self._no_pick()
        if spot := self._missed_pick():
            return self._take_as_picked(spot)
        self._ask_for_pick()
        return None

    def hold(self) -> Phase | None:
        return undo.offer(self)

    def close(self) -> Phase | None:
        sitting = self.sitting
        if sitting.lifts.begun:
            phase = self._picked() or questions.Found(sitting, sitting.lifts.glimpsed(math.inf)[0]).settled()
            return phase.close() or phase
        if spot := self._missed_pick():
            phase = self._take_as_picked(spot)
            return phase.close() or phase
        sitting.lifts.stop(sitting.now)
        self._ask_for_pick()
        # In a recording of stills nobody hears the question, and every closing starts a round.
        return None if sitting.stage.continuous else self._no_pick()

    def open(self) -> Phase | None:
        sitting, spot = self.sitting, self.sitting.robot_pick
        self._reopened = True
        return unchanted.after_opening(
            self, sitting.game.after(Picked(spot)), wind_up=lambda: score(sitting, spot)
        )

    def step(self) -> Phase | None:
        sitting = self.sitting
        shut_for_next_round = self.question is not None and sitting.shut_at is not None
        if phase := self._picked():
            return (shut_for_next_round and phase.close()) or phase
        if glimpsed := sitting.lifts.glimpsed(sitting.now):
            return questions.WhichPick(sitting, glimpsed)
        if self.unanswered() and not (sitting.blind or self._reopened):
            return self._no_pick()
        if not sitting.lifts.begun and sitting.shut_at is None:
            self._watch_raccoons()
            reminders.leftovers(self)
            self._urge()
        return None

    def _urge(self) -> None:
        sitting = self.sitting
        wrong_spot, self._down = bool(sitting.lifts.down - self._down), set(sitting.lifts.down)
        if sitting.blind or not sitting.robot_pick:
            self.prompt("blind-tap" if sitting.blind else "lift")
        elif wrong_spot:
            sitting.hush()
            sitting.announce([sitting.line("not-that-one"), sitting.call_for_pick()])
        elif self.due("lift", PROMPT_SECONDS):
            sitting.announce([sitting.call_for_pick()])

    def _picked(self) -> Phase | None:
        spots = self.sitting.lifts.first
        if len(spots) > 1:
            self.sitting.say("two-lifted")
            return questions.WhichPick(self.sitting, spots)
        return questions.Found(self.sitting, spots[0]).settled() if spots else None

    def _missed_pick(self) -> str | None:
        return None if self.sitting.untouched_since(self.since) else hindsight.missed_pick(self.sitting)

    def _take_as_picked(self, spot: str) -> Phase:
        self.sitting.hush()
        score(self.sitting, spot)
        self.sitting.lost_count = True
        return after_round(self.sitting)

    def _ask_for_pick(self) -> None:
        # Whoever expected a chant may have set off already.
        self._unsettled, self._reopened = True, False
        self.sitting.hush()
        if self.sitting.robot_pick and not self.sitting.blind:
            self.ask(Line.joined([self.sitting.call_for_pick(), self.sitting.line("ask-lifted")]))
        else:
            self.ask(self.sitting.line("ask-blind-result" if self.sitting.blind else "ask-no-pick"))

    def _no_pick(self) -> Phase:
        sitting = self.sitting
        if sitting.robot_pick and not sitting.blind:
            return questions.Found(sitting, sitting.robot_pick).settled()
        score(sitting, None)
        heard = sitting.stage.continuous and sitting.game.rounds[-1].ended_shift
        if heard or sitting.shut_at is None or sitting.game.winners:
            return after_round(sitting)
        game, watch = sitting.game, sitting.watch
        if sitting.stage.continuous:
            # The window has been shut for a while, so some may have set off.
            sitting.excused.update(
                p for p in game.raccoons if watch.place(game.piece(p)) != game.places.get(p)
            )
        return between.next_round(sitting, by_window=True)

    def _watch_raccoons(self) -> None:
        sitting, game = self.sitting, self.sitting.game
        for player in game.raccoons:
            place = sitting.watch.place(game.piece(player), self.since, FRAMES_TO_ACCUSE)
            if place in (None, UNSURE):
                continue
            if player in game.fouls:
                self._reconsider(player, place)
            elif player in game.doubts:
                # Who gnaws is public, and must not change as a cover comes off.
                if not (sitting.trail and player in sitting.trail.under_cover):
                    sitting.rule(Placed(player, place))
            elif place == game.places.get(player, place) or self._unsettled:
                continue
            elif self._slipped(player, place):
                sitting.rule(Placed(player, place))
                sitting.excused.add(player)
            elif player in sitting.excused or sitting.untouched_since(self.since):
                # No hand came, so the piece did not move: one of the two readings is wrong.
                sitting.excused.add(player)
            else:
                sitting.rule(MovedLate(player, place))
                sitting.announce([*calls.fouls(sitting.words, sitting.view, player), sitting.call_for_pick()])

    def _slipped(self, player: str, place: str) -> bool:
        """Whether the raccoon was at `place` all along, and only its reading had moved."""
        sitting, game = self.sitting, self.sitting.game
        slipped = sitting.watch.slipped_from(game.piece(player), place, sitting.froze_at)
        return sitting.stage.continuous and slipped and place in hindsight.fair_moves(game, player)

    def _reconsider(self, player: str, place: str) -> None:
        """Take back the camera's own call if, with no hand near, it now sees a fair move."""
        sitting, game = self.sitting, self.sitting.game
        misread = sitting.untouched_since(self.since) or not sitting.stage.continuous
        if sitting.trail and misread and place in hindsight.fair_moves(game, player):
            sitting.rule(Pardoned(player, place))
            sitting.excused.add(player)
            sitting.hush()
            sitting.say("overruled", player)
            sitting.announce([*calls.signs(sitting.words, sitting.view), sitting.call_for_pick()])


def again(sitting: Sitting) -> Phase:
    """Back to waiting for a pick, after people had their say."""
    sitting.lifts.expect(sitting.now)
    sitting.announce([*calls.signs(sitting.words, sitting.view), sitting.call_for_pick()])
    return Pick(sitting, unsettled=True)


def score(sitting: Sitting, spot: str | None) -> None:
    unseen = spot is None or bool(sitting.game.doubts)
    sitting.lost_count = unseen or (sitting.lost_count and sitting.game.round > 1)
    sitting.rule(Picked(spot))
    announce_score(sitting)


def announce_score(sitting: Sitting) -> None:
    last = sitting.game.rounds[-1]
    # Whoever starts again from outside has no doubtful place to start from.
    sitting.excused.difference_update(sitting.game.setup.players if last.ended_shift else last.caught)
    sitting.announce(calls.round_over(sitting.words, sitting.view))
    if lesson := LESSON_BEFORE_ROUND.get(sitting.game.round):
        sitting.teach(lesson)


def after_round(sitting: Sitting) -> Phase:
    return start.Over(sitting) if sitting.game.winners else between.Between(sitting)
