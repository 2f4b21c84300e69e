"""Waiting for the gardener's pick, asking about it if need be, and scoring it."""

import math

from engine import MovedLate, Pardoned, Picked, Placed
from pi.audio.phrases import Line
from pi.games.heist import calls, hindsight
from pi.games.heist.context import Context, Phase
from pi.games.heist.phases import between, unchanted
from pi.games.heist.phases.between import after_round
from pi.games.heist.votes import FRAMES_TO_ACCUSE
from pi.referee.phase import PROMPT_SECONDS
from pi.referee.state import Meaning
from pi.vision.reading import UNSURE

TUTORIAL_BEFORE_ROUND = {2: "tutorial-move", 3: "tutorial-tokens", 4: "tutorial-path"}

# One of two lifted spots must stay up alone for this long to be the answer.
ALONE_SECONDS = 1.5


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

    @property
    def meaning(self) -> Meaning:
        context = self.context
        undo = "undo" if context.history.can_undo else None
        if context.blind:
            return Meaning("empty-round" if self.question else "skip-result", undo)
        if not self.question:
            return Meaning("picked", undo)
        return Meaning("lifted" if context.robot_pick else "no-pick", undo)

    def press(self) -> Phase | None:
        if self.question:
            self.context.hush()
            return self._no_pick()
        if spot := self._missed_pick():
            return self._take_as_picked(spot)
        self._ask_for_pick()
        return None

    def hold(self) -> Phase | None:
        return between.offer_undo(self)

    def close(self) -> Phase | None:
        context = self.context
        if context.lifts.begun:
            phase = self._picked() or AskFound(context, context.lifts.glimpsed(math.inf)[0]).settled()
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
            return AskWhichPick(context, glimpsed)
        if self.unanswered() and not (context.blind or self._reopened):
            return self._no_pick()
        if not context.lifts.begun and context.shut_at is None:
            self._watch_raccoons()
            between.leftovers(self)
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
            return AskWhichPick(self.context, spots)
        return AskFound(self.context, spots[0]).settled() if spots else None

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
            return AskFound(context, context.robot_pick).settled()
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


class AskWhichPick(Phase):
    """Several spots went up at once, or one was barely seen: ask about each in turn."""

    name = "pick"

    def __init__(self, context: Context, spots: list[str]) -> None:
        super().__init__(context)
        self._spots = spots
        self._together_at = context.now
        self.ask(context.words.line("ask-pick", spot=context.spot_name(spots[0])))

    @property
    def meaning(self) -> Meaning:
        return Meaning("that-spot", "no")

    def press(self) -> Phase:
        self.context.hush()
        return AskFound(self.context, self._spots[0]).settled()

    def hold(self) -> Phase:
        context = self.context
        context.hush()
        context.lifts.dismiss(self._spots[0])
        if self._spots[1:]:
            return AskWhichPick(context, self._spots[1:])
        context.announce([context.call_for_pick()])
        return Pick(context, unsettled=True)

    def close(self) -> Phase:
        phase = self.press()
        return phase.close() or phase

    def step(self) -> Phase | None:
        context, latest = self.context, self.context.votes.latest
        if context.lifts.first and not set(context.lifts.first) & set(self._spots):
            return Pick(context, unsettled=True)
        still_up = [spot for spot in self._spots if latest and spot in latest.reading.lifted]
        if len(self._spots) == 1 or len(still_up) != 1 or not context.votes.is_clear():
            self._together_at = context.now
        elif context.now - self._together_at >= ALONE_SECONDS:
            return AskFound(context, still_up[0]).settled()
        return self.press() if self.unanswered() else None


class AskFound(Phase):
    """The pick is known. Who is asked does not depend on it, since asking only the likely ones would tell."""

    name = "pick"

    def __init__(self, context: Context, spot: str) -> None:
        super().__init__(context)
        self._spot = spot
        # While something lies in the garden, naming those in doubt would tell who is under it.
        unasked = set(context.game.doubts) if context.votes.covered else context.not_asked
        self._waiting = [player for player in context.game.doubts if player not in unasked]
        self._place(unasked)
        votes, piece = context.votes, context.game.piece
        self._glimpsed = {player for player in self._waiting if votes.last_place(piece(player)) is not None}

    def _place(self, unasked: set[str]) -> None:
        """They are where they have been seen since. One with several guesses is not caught on the first."""
        context, game = self.context, self.context.game
        for player in sorted(unasked & game.doubts.keys()):
            place, guesses = (
                context.votes.last_place(game.piece(player)),
                context.votes.guesses(game.piece(player)),
            )
            others = [g for g in guesses if g != self._spot and g in hindsight.fair_moves(game, player)]
            if place not in (None, UNSURE):
                context.apply(Placed(player, place))
            elif others and game.places.get(player) == self._spot:
                context.apply(Placed(player, others[0], game.origins(player)))

    def settled(self) -> Phase:
        """Ask the next raccoon, or score the round if none is left."""
        context = self.context
        if self.question:
            context.hush()
        if self._waiting:
            self.ask(context.line("ask-found", self._waiting[0]))
            return self
        score(context, self._spot)
        return after_round(context)

    @property
    def meaning(self) -> Meaning:
        return Meaning("found", "no")

    def press(self) -> Phase:
        self.context.apply(Placed(self._waiting.pop(0), self._spot))
        return self.settled()

    def hold(self) -> Phase:
        game, player = self.context.game, self._waiting.pop(0)
        guess = game.places.get(player)
        elsewhere = game.origins(player) - {self._spot}
        self.context.apply(Placed(player, None if guess == self._spot else guess, elsewhere))
        return self.settled()

    def close(self) -> Phase:
        self._waiting.clear()
        phase = self.settled()
        return phase.close() or phase

    def step(self) -> Phase | None:
        context, player = self.context, self._waiting[0]
        place = context.votes.place(context.game.piece(player), self.since, FRAMES_TO_ACCUSE)
        taken_off = place is None and player in self._glimpsed
        # The caught are taken off, but at the end of a shift, so is everyone.
        others_gone = set(context.game.places.values()) - {self._spot, context.game.places.get(player)}
        cleared = context.game.on_path or (others_gone and not any(context.standing(context.game).values()))
        if taken_off and self._spot in context.game.origins(player) and not cleared:
            return self.press()
        if place not in (None, UNSURE):
            context.apply(Placed(player, place))
        elif not self.unanswered():
            return None
        self._waiting.pop(0)
        return self.settled()
