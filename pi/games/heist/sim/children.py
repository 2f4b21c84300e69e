"""Simulated players, with the timing and the slips of children."""

from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, replace
from random import Random

from engine import PATH, PIECES, ROBOT, Game, MovedLate, Picked, Place, Round
from pi.devices.window import MockWindow
from pi.games.heist.referee import HeistReferee
from pi.games.heist.sim.hands import How
from pi.games.heist.sim.table import HeistTable
from pi.host.host import Host
from pi.referee.inputs import HOLD_SECONDS
from pi.referee.phase import AskResume

# A script yields the time at which it wants to go on.
Script = Generator[float, None, None]

PATIENCE_SECONDS = 25.0
LOOK_AGAIN_SECONDS = 0.1
WAYS_TO_LIFT: tuple[How, ...] = ("away", "held", "flat")


@dataclass(frozen=True)
class Habits:
    """Chances for each move or round. `jitter` is how many seconds early to late the window opens."""

    foul: float = 0.07
    late_move: float = 0.08
    knock: float = 0.2
    slide: float = 0.25
    fall: float = 0.08
    linger: float = 0.15
    button: float = 0.3
    quick_lift: float = 0.2
    jitter: tuple[float, float] = (-0.4, 1.0)


@dataclass(frozen=True)
class PlayedRound:
    """What really happened in a round, and what the referee made of it, if it saw the pick."""

    true: Round
    ruled: Round | None
    lifted_twice: bool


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
            self._press()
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
        standing = {p: place for p in heard.raccoons if (place := table.places[heard.piece(p)])}
        game = replace(heard, places=standing, doubts={})
        yield from self._until(self._quiet)
        yield self._now + self._dice.uniform(0.5, 1.5)
        yield from self._chant(game)
        game = game.after(game.judge({p: table.places[game.piece(p)] for p in game.raccoons}))
        yield max(self._now, table.busy_until) + self._dice.uniform(1.2, 2.0)
        yield from self._answer(game)
        yield from self._until(self._quiet)
        if game.places and self._chance(self._habits.late_move):
            player = self._dice.choice(sorted(game.places))
            elsewhere = [spot for spot in table.board.spots if spot != game.places[player]]
            yield table.move(game.piece(player), self._dice.choice(elsewhere), self._now) + 1.8
            game = game.after(MovedLate(player))
        if game.fouls and self._chance(0.5):
            yield max(table.move(game.piece(player), None, self._now) for player in game.fouls)
        spot = self._choose_pick(game)
        game = game.after(Picked(spot))
        yield from self._pick(spot)
        yield from self._tidy(game.places)
        yield self._now + 1
        lifted_twice = self._phase == "pick" and not self._referee.phase.question
        if lifted_twice:
            # The referee has said nothing, so they show it again.
            yield self._table.lift(spot, self._now) + 1.5
            yield from self._tidy(game.places)
        yield from self._answer(game)
        ruled = self._referee.game.rounds[len(heard.rounds) :]
        self.rounds.append(PlayedRound(game.rounds[-1], ruled[0] if ruled else None, lifted_twice))
        yield from self._get_to_ready()
        still_in = {*self._referee.game.places, *self._referee.game.doubts}
        yield from self._tidy({p: place for p, place in game.places.items() if p in still_in})

    def _answer(self, game: Game) -> Script:
        """Answer yes-or-no questions truthfully. They do nothing about a piece that is hard to read."""
        words, said = self._referee.context.words, game.rounds[-1] if game.rounds else None
        truths = {}
        for player in game.setup.players:
            who = words.names([player])
            on_board = player in game.raccoons and self._table.places[game.piece(player)] is not None
            truths[words.line("ask-absent", who=who)] = on_board
            truths[words.line("ask-found", who=who)] = said is not None and player in said.caught
        if said and said.pick:
            truths[words.line("ask-pick", spot=self._referee.context.spot_name(said.pick))] = True
        yield from self._until(lambda: self._phase != "freeze" or self._referee.phase.question is not None)
        while (question := self._referee.phase.question) in truths and question:
            self._window.push(True)
            yield self._now + (0.1 if truths[question] else HOLD_SECONDS + 0.2)
            self._window.push(False)
            yield self._now + 1

    def _chant(self, game: Game) -> Script:
        dice, habits, table, start = self._dice, self._habits, self._table, self._now
        seconds = self._referee.context.chant_seconds
        by_button = (
            bool(self._referee.phase.question) or game.gardener == ROBOT or self._chance(habits.button)
        )
        if by_button:
            self._press()
        else:
            self._window.shut(True)
        knocks = []
        for player in game.raccoons:
            place = self._choose_move(game, player)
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
        yield start + seconds + (0 if by_button else dice.uniform(*habits.jitter))
        self._window.shut(False)

    def _choose_move(self, game: Game, player: str) -> Place:
        legal = game.legal_moves(player)
        if not legal or self._chance(self._habits.foul):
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
        while self._phase not in ("ready", "over") and self._referee is self._host.referee:
            self._press()
            yield self._now + 1

    def _until(self, done: Callable[[], bool]) -> Script:
        deadline = self._now + PATIENCE_SECONDS
        while not done() and self._now < deadline:
            yield self._now + LOOK_AGAIN_SECONDS

    def _press(self) -> None:
        self._window.push(True)
        self._window.push(False)

    def _chance(self, share: float) -> bool:
        return self._dice.random() < share
