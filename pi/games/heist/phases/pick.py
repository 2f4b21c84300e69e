"""Waiting for the gardener's pick, and scoring it."""

import math

from engine import MovedLate, Pardoned, Picked, Placed
from pi.audio.phrases import Line
from pi.games.heist import calls, hindsight
from pi.games.heist.context import Context, Phase
from pi.games.heist.phases import between, questions, reminders, start, unchanted, undo
from pi.games.heist.votes import FRAMES_TO_ACCUSE
from pi.referee.phase import PROMPT_SECONDS
from pi.vision.heist.reading import UNSURE

TUTORIAL_BEFORE_ROUND = {2: "lesson-move", 3: "lesson-tokens", 4: "lesson-path"}


class Pick(Phase):
    """`unsettled` says that raccoons had reason to touch their pieces, so that no move counts as late."""

    name = "pick"

    def __init__(self, context: Context, *, unsettled: bool = False) -> None:
        super().__init__(context)
        self._unsettled = unsettled
        self._down = set(context.lifts.down)
        # Opening the window again answers that there will be a pick, however long it takes.
        self._reopened = False

    @property
    def busy_with_button(self) -> bool:
        return self.question is not None

    def after_pause(self) -> Phase:
        return again(self.context)

    def press(self) -> Phase | None:
        if self.question:
            self.context.hush()
            return self._no_pick()
        if spot := self._missed_pick():
            return self._take_as_picked(spot)
        self._ask_for_pick()
        return None

    def hold(self) -> Phase | None:
        return undo.offer_undo(self)

    def close(self) -> Phase | None:
        context = self.context
        if context.lifts.begun:
            phase = (
                self._picked() or questions.AskFound(context, context.lifts.glimpsed(math.inf)[0]).settled()
            )
            return phase.close() or phase
        if spot := self._missed_pick():
            phase = self._take_as_picked(spot)
            return phase.close() or phase
        context.lifts.stop(context.now)
        self._ask_for_pick()
        # In a recording of stills nobody hears the question, and every closing starts a round.
        return None if context.services.continuous else self._no_pick()

    def open(self) -> Phase | None:
        context, spot = self.context, self.context.robot_pick
        self._reopened = True
        return unchanted.after_opening(
            self, context.game.after(Picked(spot)), wind_up=lambda: score(context, spot)
        )

    def step(self) -> Phase | None:
        context = self.context
        shut_for_next_round = self.question is not None and context.shut_at is not None
        if phase := self._picked():
            return (shut_for_next_round and phase.close()) or phase
        if glimpsed := context.lifts.glimpsed(context.now):
            return questions.AskWhichPick(context, glimpsed)
        if self.unanswered() and not (context.blind or self._reopened):
            return self._no_pick()
        if not context.lifts.begun and context.shut_at is None:
            self._watch_raccoons()
            reminders.leftovers(self)
            self._urge()
        return None

    def _urge(self) -> None:
        context = self.context
        wrong_spot, self._down = bool(context.lifts.down - self._down), set(context.lifts.down)
        if context.blind or not context.robot_pick:
            self.prompt("blind-tap" if context.blind else "lift")
        elif wrong_spot:
            context.hush()
            context.announce([context.line("not-that-one"), context.call_for_pick()])
        elif self.due("lift", PROMPT_SECONDS):
            context.announce([context.call_for_pick()])

    def _picked(self) -> Phase | None:
        spots = self.context.lifts.first
        if len(spots) > 1:
            self.context.say("two-lifted")
            return questions.AskWhichPick(self.context, spots)
        return questions.AskFound(self.context, spots[0]).settled() if spots else None

    def _missed_pick(self) -> str | None:
        return None if self.context.untouched_since(self.since) else hindsight.missed_pick(self.context)

    def _take_as_picked(self, spot: str) -> Phase:
        self.context.hush()
        score(self.context, spot)
        self.context.lost_count = True
        return after_round(self.context)

    def _ask_for_pick(self) -> None:
        # Whoever expected a chant may have set off already.
        self._unsettled, self._reopened = True, False
        self.context.hush()
        if self.context.robot_pick and not self.context.blind:
            self.ask(Line.joined([self.context.call_for_pick(), self.context.line("ask-lifted")]))
        else:
            self.ask(self.context.line("ask-blind-result" if self.context.blind else "ask-no-pick"))

    def _no_pick(self) -> Phase:
        context = self.context
        if context.robot_pick and not context.blind:
            return questions.AskFound(context, context.robot_pick).settled()
        score(context, None)
        heard = context.services.continuous and context.game.rounds[-1].ended_shift
        if heard or context.shut_at is None or context.game.winners:
            return after_round(context)
        game, votes = context.game, context.votes
        if context.services.continuous:
            # The window has been shut for a while, so some may have set off.
            context.excused.update(
                p for p in game.raccoons if votes.place(game.piece(p)) != game.places.get(p)
            )
        return between.next_round(context, by_window=True)

    def _watch_raccoons(self) -> None:
        context, game = self.context, self.context.game
        for player in game.raccoons:
            place = context.votes.place(game.piece(player), self.since, FRAMES_TO_ACCUSE)
            if place in (None, UNSURE):
                continue
            if player in game.fouls:
                self._reconsider(player, place)
            elif player in game.doubts:
                # Who gnaws is public, and must not change as a cover comes off.
                if not (context.trail and player in context.trail.under_cover):
                    context.apply(Placed(player, place))
            elif place == game.places.get(player, place) or self._unsettled:
                continue
            elif self._slipped(player, place):
                context.apply(Placed(player, place))
                context.excused.add(player)
            elif player in context.excused or context.untouched_since(self.since):
                # No hand came, so the piece did not move: one of the two readings is wrong.
                context.excused.add(player)
            else:
                context.apply(MovedLate(player, place))
                context.announce([*calls.fouls(context.words, context.view, player), context.call_for_pick()])

    def _slipped(self, player: str, place: str) -> bool:
        """Whether the raccoon was at `place` all along, and only its reading had moved."""
        context, game = self.context, self.context.game
        slipped = context.votes.slipped_from(game.piece(player), place, context.froze_at)
        return context.services.continuous and slipped and place in hindsight.fair_moves(game, player)

    def _reconsider(self, player: str, place: str) -> None:
        """Take back the camera's own call if, with no hand near, it now sees a fair move."""
        context, game = self.context, self.context.game
        misread = context.untouched_since(self.since) or not context.services.continuous
        if context.trail and misread and place in hindsight.fair_moves(game, player):
            context.apply(Pardoned(player, place))
            context.excused.add(player)
            context.hush()
            context.say("overruled", player)
            context.announce([*calls.signs(context.words, context.view), context.call_for_pick()])


def again(context: Context) -> Phase:
    """Back to waiting for a pick, after people had their say."""
    context.lifts.expect(context.now)
    context.announce([*calls.signs(context.words, context.view), context.call_for_pick()])
    return Pick(context, unsettled=True)


def score(context: Context, spot: str | None) -> None:
    unseen = spot is None or bool(context.game.doubts)
    context.lost_count = unseen or (context.lost_count and context.game.round > 1)
    context.apply(Picked(spot))
    announce_score(context)


def announce_score(context: Context) -> None:
    last = context.game.rounds[-1]
    # Whoever starts again from outside has no doubtful place to start from.
    context.excused.difference_update(context.game.setup.players if last.ended_shift else last.caught)
    context.announce(calls.round_over(context.words, context.view))
    if tutorial := TUTORIAL_BEFORE_ROUND.get(context.game.round):
        context.say_tutorial(tutorial)


def after_round(context: Context) -> Phase:
    return start.Over(context) if context.game.winners else between.Between(context)
