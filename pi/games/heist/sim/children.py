"""Simulated players, with the timing and the slips of children."""

from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, replace
from random import Random

from engine import PATH, PIECES, ROBOT, Froze, Game, MovedLate, Picked, Place, Round
from pi.devices.window import MockWindow
from pi.games.heist.referee import HeistReferee
from pi.games.heist.sim.habits import Habits, Mishap
from pi.games.heist.sim.hands import How
from pi.games.heist.sim.table import HeistTable
from pi.host.host import Host
from pi.referee.inputs import DOUBLE_PRESS_SECONDS, HOLD_SECONDS, Gesture
from pi.referee.phase import AskResume

# A script yields the time at which it wants to go on.
Script = Generator[float, None, None]

PATIENCE_SECONDS = 25.0
LOOK_AGAIN_SECONDS = 0.1
WAYS_TO_LIFT: tuple[How, ...] = ("away", "held", "flat")


@dataclass(frozen=True)
class PlayedRound:
    """What really happened in a round, and what the referee made of it, if it saw the pick."""

    true: Round
    ruled: Round | None
    lifted_twice: bool
    mishap: Mishap | None


class Children:
    """Call `step` as time passes. They take the referee's word for tokens and for who is out.

    `polite` children let it finish speaking.
    """

    def __init__(
        self,
        table: HeistTable,
        window: MockWindow,
        host: Host,
        *,
        seed: int,
        habits: Habits | None = None,
        polite: bool = False,
    ) -> None:
        self.rounds: list[PlayedRound] = []
        self.finished = False
        self._table, self._window, self._host, self._polite = table, window, host, polite
        self._habits = habits or Habits()
        self._dice = Random(f"children {seed}")
        self._now = self._wake_at = 0.0
        self._mishap: Mishap | None = None
        self._given_up = False
        self._pressed_at = -DOUBLE_PRESS_SECONDS
        self._script = self._play()

    def step(self, now: float) -> None:
        self._now = now
        while not self.finished and now >= self._wake_at:
            try:
                self._wake_at = next(self._script)
            except StopIteration:
                self.finished = True

    @property
    def _phase(self) -> str:
        return self._referee.phase.shown_as

    def _quiet(self) -> bool:
        return not self._polite or self._host.now >= self._host.call_log.quiet_at

    def _play(self) -> Script:
        self._window.shut(False)
        referee = self._host.referee
        if referee is None or referee.over or isinstance(referee.phase, AskResume):
            yield from self._press()
            yield self._now + 1
        if isinstance(seated := self._host.referee, HeistReferee):
            self._referee = seated
            yield from self._join_in()
            while not seated.over and seated is self._host.referee:
                yield from self._round()

    def _join_in(self) -> Script:
        """Bring the table to the start of a round, from wherever someone left it."""
        yield from self._until(lambda: self._phase not in ("chant", "freeze"))
        yield from self._tidy(self._referee.game.places)
        yield from self._until(lambda: self._phase != "starting")
        if self._phase == "pick":
            yield from self._pick(self._choose_pick(self._referee.game))
        yield from self._get_to_ready()
        yield from self._tidy(self._referee.game.places)

    def _round(self) -> Script:
        heard, table = self._referee.game, self._table
        if heard.awaiting_pick:
            # The referee missed the last pick, and they did not wait for it.
            heard = heard.after(Picked(self.rounds[-1].true.pick))
        if heard.winners:
            # Only the referee does not know yet, and the button is the way to tell it.
            yield from self._press()
            yield self._now + 1
            return
        standing = {p: place for p in heard.raccoons if (place := table.places[heard.piece(p)])}
        game = replace(heard, places=standing, doubts={})
        self._choose_mishap(game)
        yield from self._until(self._quiet)
        yield self._now + self._dice.uniform(0.5, 1.5)
        # A switch that has missed an opening cannot report the next closing.
        silent = self._given_up or self._mishap == Mishap.MISSED_ROUND or self._window.closed
        if not silent:
            yield from self._false_start(game)
        unchanted = silent or self._mishap == Mishap.MISSED_OPENING
        moves = {p: self._choose_move(game, p, fairly=unchanted) for p in game.raccoons}
        yield from self._sneak_unheard(game, moves) if silent else self._chant(game, moves)
        yield max(self._now, table.busy_until) + self._dice.uniform(1.2, 2.0)
        if all(place == game.places.get(player) for player, place in moves.items()):
            # Nobody has stirred, so that was no round.
            return
        game = game.after(Froze({p: at for p, at in moves.items() if at}) if unchanted else game.judge(moves))
        yield from self._answer(game)
        yield from self._until(self._quiet)
        if not unchanted:
            game = yield from self._fidget(game)
        if game.fouls and self._chance(0.5):
            yield max(table.move(game.piece(player), None, self._now) for player in game.fouls)
        spot = self._choose_pick(game)
        game = game.after(Picked(spot))
        yield from self._pick(spot)
        if self._mishap == Mishap.TWO_LIFTED:
            yield table.lift(self._dice.choice(table.board.spots), self._now) + 1
        elif self._mishap == Mishap.IMPATIENT_PRESS and self._is_talking():
            self._tap()
        yield from self._tidy(game.places)
        yield self._now + 1
        yield from self._answer(game)
        lifted_twice = (
            len(self._referee.game.rounds) == len(heard.rounds) and not self._referee.phase.question
        )
        if lifted_twice:
            # The referee has said nothing, so they show it again.
            yield self._table.lift(spot, self._now) + 1.5
            yield from self._tidy(game.places)
        yield from self._answer(game)
        ruled = self._referee.game.rounds[len(heard.rounds) :]
        self.rounds.append(
            PlayedRound(game.rounds[-1], ruled[0] if ruled else None, lifted_twice, self._mishap)
        )
        yield from self._get_to_ready()
        still_in = {*self._referee.game.places, *self._referee.game.doubts}
        yield from self._tidy({p: place for p, place in game.places.items() if p in still_in})

    def _choose_mishap(self, game: Game) -> None:
        habits = self._habits
        # The Pi as gardener has no window, and picks only after a chant.
        if game.gardener != ROBOT:
            self._given_up |= self._chance(habits.give_up)
            happens = self._chance(habits.mishap) and not (self._given_up or self._referee.phase.question)
            self._mishap = self._dice.choice(habits.mishaps) if happens else None

    def _false_start(self, game: Game) -> Script:
        """A chant that does not count."""
        table, seconds = self._table, self._referee.context.chant_seconds
        if self._mishap == Mishap.NOT_READY:
            yield from self._press()
            yield self._now + seconds + 2
        elif self._mishap == Mishap.OPENED_EARLY:
            self._window.shut(True)
            for player in game.raccoons:
                table.move(game.piece(player), self._choose_move(game, player, fairly=True), self._now + 0.2)
            yield self._now + self._dice.uniform(0.8, seconds - 0.8)
            self._window.shut(False)
            yield max(self._now, table.busy_until) + 2
            yield from self._tidy(game.places)
            yield self._now + 1.5

    def _fidget(self, game: Game) -> Generator[float, None, Game]:
        """Between the freeze and the pick. Gives the game as it then stands."""
        dice, table = self._dice, self._table
        if self._mishap == Mishap.DOUBLE_PRESS:
            yield from self._press()
            yield self._now + dice.uniform(0.2, 0.8)
            self._tap()
        elif game.places and (self._mishap == Mishap.PUT_BACK or self._chance(self._habits.late_move)):
            player = dice.choice(sorted(game.places))
            piece, place = game.piece(player), game.places[player]
            elsewhere = dice.choice([spot for spot in table.board.spots if spot != place])
            if self._mishap != Mishap.PUT_BACK:
                yield table.move(piece, elsewhere, self._now) + 1.8
                return game.after(MovedLate(player))
            yield table.move(piece, elsewhere, self._now, seconds=0.8) + dice.uniform(0.2, 0.9)
            yield table.move(piece, place, self._now, seconds=1.0) + 1
        return game

    def _answer(self, game: Game) -> Script:
        """Answer yes-or-no questions truthfully. They do nothing about a piece that is hard to read."""
        words, said = self._referee.context.words, game.rounds[-1] if game.rounds else None
        truths = {}
        for player in game.setup.players:
            who = words.names([player])
            on_board = player in game.raccoons and self._table.places[game.piece(player)] is not None
            truths[words.line("ask-absent", who=who)] = on_board
            truths[words.line("ask-found", who=who)] = said is not None and player in said.caught
        for spot in self._table.board.spots:
            picked = said is not None and said.pick == spot and not game.awaiting_pick
            truths[words.line("ask-pick", spot=self._referee.context.spot_name(spot))] = picked
        yield from self._until(lambda: self._phase != "freeze" or self._referee.phase.question is not None)
        while (question := self._referee.phase.question) in truths and question and not self._given_up:
            yield from self._until(lambda: not self._is_talking())
            if self._referee.phase.question == question:
                self._window.push(True)
                yield self._now + (0.1 if truths[question] else HOLD_SECONDS + 0.2)
                self._window.push(False)
                self._pressed_at = self._now
                yield self._now + DOUBLE_PRESS_SECONDS

    def _chant(self, game: Game, moves: Mapping[str, Place]) -> Script:
        dice, mishap, window = self._dice, self._mishap, self._window
        seconds = self._referee.context.chant_seconds
        by_window = mishap in (Mishap.MISSED_OPENING, Mishap.FLAP, Mishap.FLICK) or not (
            self._referee.phase.question or game.gardener == ROBOT or self._chance(self._habits.button)
        )
        if by_window:
            window.shut(True)
        else:
            yield from self._press()
        start = self._now
        self._sneak(game, moves, seconds)
        if mishap in (Mishap.FLAP, Mishap.FLICK):
            yield start + (
                dice.uniform(0.05, 0.3) if mishap == Mishap.FLAP else dice.uniform(0.6, seconds - 0.7)
            )
            window.shut(False)
            yield self._now + 0.1
            window.shut(True)
        elif mishap == Mishap.DOUBLE_PRESS and not by_window:
            yield start + dice.uniform(0.2, 0.8)
            self._tap()
        yield start + seconds + (dice.uniform(*self._habits.jitter) if by_window else 0)
        window.shut(mishap == Mishap.MISSED_OPENING)

    def _sneak_unheard(self, game: Game, moves: Mapping[str, Place]) -> Script:
        """The children chant for themselves."""
        seconds = self._referee.context.chant_seconds
        self._sneak(game, moves, seconds)
        yield self._now + seconds
        self._window.shut(False)

    def _sneak(self, game: Game, moves: Mapping[str, Place], seconds: float) -> None:
        dice, habits, table, start = self._dice, self._habits, self._table, self._now
        if self._mishap == Mishap.MOVE_TAKEN_BACK:
            player = dice.choice(game.raccoons)
            if moves[player] != game.places.get(player):
                table.move(game.piece(player), dice.choice(table.board.spots), start, seconds=0.8)
        knocks = []
        for player, place in moves.items():
            if place == game.places.get(player):
                continue
            at = start + dice.uniform(0.05, 0.45) * seconds
            table.move(
                game.piece(player),
                place,
                at,
                seconds=dice.uniform(1.2, 2.0),
                slide=self._chance(habits.slide),
                fallen=self._chance(habits.fall),
                linger=dice.uniform(0.5, 2.0) * self._chance(habits.linger),
            )
            if place in table.board.spots and self._chance(habits.knock):
                knocks.append((at + 0.8, str(place)))
        for at, spot in knocks:
            table.knock(spot, at)

    def _choose_move(self, game: Game, player: str, *, fairly: bool) -> Place:
        legal = game.legal_moves(player)
        if not legal or (not fairly and self._chance(self._habits.foul)):
            jumps = [spot for spot in self._table.board.spots if spot not in legal]
            return self._dice.choice([game.places.get(player), self._dice.choice(jumps)])
        row = game.places.get(player, "A")[0]
        keenness = [8 if place == PATH else 4 if place[0] > row else 1 for place in legal]
        return self._dice.choices(legal, keenness)[0]

    def _choose_pick(self, game: Game) -> str:
        if named := self._referee.context.robot_pick:
            return named
        # These gardeners are lucky, so that catches are tested often.
        occupied = sorted({*game.places.values(), *game.fled.values()} - {PATH})
        return self._dice.choice(occupied if occupied and self._chance(0.3) else self._table.board.spots)

    def _pick(self, spot: str) -> Script:
        dice = self._dice
        if self._chance(self._habits.quick_lift):
            yield self._table.lift(spot, self._now, how="held", seconds=0.3, stay=0.5)
        else:
            up = self._table.lift(
                spot, self._now, how=dice.choice(WAYS_TO_LIFT), seconds=dice.uniform(0.4, 2)
            )
            yield up + dice.uniform(1.0, 2.0)

    def _tidy(self, places: Mapping[str, str]) -> Script:
        """Stand lifted spots up, and leave only these players' pieces on the board."""
        table, game = self._table, self._referee.game
        wanted = {game.piece(player): place for player, place in places.items() if player in game.raccoons}
        for spot, state in table.spots.items():
            if state == "lifted" or (state == "crooked" and game.round == 1 and not game.awaiting_pick):
                table.stand(spot, self._now)
        for piece in PIECES:
            if table.places[piece] != wanted.get(piece):
                table.move(piece, wanted.get(piece), self._now)
        yield max(self._now, table.busy_until)

    def _get_to_ready(self) -> Script:
        """The button is the way out of every wait."""
        if self._given_up:
            yield from self._until(lambda: self._referee.phase.question is None)
            return
        while self._phase not in ("ready", "over") and self._referee is self._host.referee:
            yield from self._press()
            yield self._now + 1

    def _until(self, done: Callable[[], bool]) -> Script:
        deadline = self._now + PATIENCE_SECONDS
        while not done() and self._now < deadline:
            yield self._now + LOOK_AGAIN_SECONDS

    def _press(self) -> Script:
        """A press that counts. Children who will not wait cut the speech short with one before it."""
        yield from self._until(self._quiet)
        yield self._pressed_at + DOUBLE_PRESS_SECONDS + LOOK_AGAIN_SECONDS
        while self._is_talking():
            self._tap()
            yield self._now + DOUBLE_PRESS_SECONDS + LOOK_AGAIN_SECONDS
        self._tap()

    def _is_talking(self) -> bool:
        referee = self._host.referee
        return referee is not None and referee.interpret(Gesture.PRESS, self._now) == Gesture.SKIP

    def _tap(self) -> None:
        self._pressed_at = self._now
        self._window.push(True)
        self._window.push(False)

    def _chance(self, share: float) -> bool:
        return self._dice.random() < share
