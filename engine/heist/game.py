"""A game of Garden Heist at one moment, secrets included."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from engine.errors import InvalidError, OutOfTurnError
from engine.heist.board import PATH, Foul, Place
from engine.heist.events import (
    Adjusted,
    Fouled,
    Froze,
    HandedOver,
    Linked,
    MovedLate,
    Overruled,
    Pardoned,
    Picked,
    Placed,
    Repicked,
    Ruling,
    Signs,
    Tapped,
)
from engine.heist.rounds import Clues, Round
from engine.heist.setup import GREY, ROBOT, Mode, Setup, Variant, starting_scores

TOKENS_TO_END_SHIFT = 5

_Value = TypeVar("_Value")


@dataclass(frozen=True)
class _LastRound:
    """What it takes to score a round again. `since` has the later rulings, each after its shift's number."""

    judged: "Game"
    ending: Picked | Tapped
    since: tuple[tuple[int, Adjusted | Placed], ...] = ()


@dataclass(frozen=True)
class Game:
    """Immutable: `after` gives the next state. Everything goes by player, not by piece.

    The fields from `places` on are secret. Show the table `public_view(game)` and nothing else.
    Until the pick, `came_from` has the places before the chant, and `tried` each fouled move's two ends.
    """

    setup: Setup
    scores: Mapping[str, int]
    tokens: Mapping[str, int]
    shift: int = 1
    round: int = 1
    awaiting_pick: bool = False
    fouls: Mapping[str, Foul] = field(default_factory=dict)
    crooked: tuple[str, ...] = ()
    rounds: tuple[Round, ...] = ()
    places: Mapping[str, str] = field(default_factory=dict)
    doubts: Mapping[str, frozenset[Place]] = field(default_factory=dict)
    fled: Mapping[str, str] = field(default_factory=dict)
    came_from: Mapping[str, str] = field(default_factory=dict)
    tried: Mapping[str, tuple[Place, Place]] = field(default_factory=dict)
    signs: Signs | None = None
    _last: _LastRound | None = field(default=None, repr=False, compare=False)

    @classmethod
    def start(cls, setup: Setup) -> "Game":
        return cls(setup, starting_scores(setup), dict.fromkeys(setup.players, 0))

    @property
    def gardener(self) -> str:
        if self.setup.mode != Mode.TURNS:
            return ROBOT
        return self.setup.players[(self.shift - 1) % len(self.setup.players)]

    @property
    def raccoons(self) -> tuple[str, ...]:
        return tuple(player for player in self.setup.players if player != self.gardener)

    @property
    def between_shifts(self) -> bool:
        return self.round == 1 and not self.awaiting_pick

    @property
    def judged(self) -> "Game | None":
        """The round that is open to correction, before its pick: this one, or else the last. It is secret."""
        if self.awaiting_pick:
            return self
        return replace(self._last.judged, setup=self.setup) if self._last else None

    @property
    def winners(self) -> tuple[str, ...]:
        """Empty until the game is over, which it is only between shifts."""
        best = max(self.scores.values())
        if best <= self.setup.finish_line or not self.between_shifts:
            return ()
        leaders = tuple(player for player in self.setup.players if self.scores[player] == best)
        # The robot loses a tie.
        return tuple(player for player in leaders if player != ROBOT) or leaders

    @property
    def gnawing(self) -> tuple[str, ...]:
        return self._behind(self.setup.board.yellow)

    @property
    def high_five(self) -> tuple[str, ...]:
        if Variant.HIGH_FIVE not in self.setup.variants:
            return ()
        crowds = Counter(self.places.values())
        return self._behind(spot for spot in self.setup.board.spots if crowds[spot] > 1)

    @property
    def on_path(self) -> tuple[str, ...]:
        return self._behind([PATH])

    def piece(self, player: str) -> str:
        """The colour of the piece that a raccoon moves: grey borrows the gardener's."""
        self._check_raccoon(player)
        return self.gardener if player == GREY else player

    def origins(self, player: str) -> frozenset[Place]:
        """Everywhere that a raccoon may be now: one place, unless it is in doubt."""
        self._check_raccoon(player)
        doubts = self.doubts.get(player, frozenset())
        if player in self.places:
            return doubts | {self.places[player]}
        return doubts or frozenset([None])

    def legal_moves(self, player: str) -> tuple[str, ...]:
        """Where a raccoon may go at the next chant. One in doubt has the benefit of it."""
        board = self.setup.board
        legal = {target for origin in self.origins(player) for target in board.moves(origin)}
        return tuple(place for place in (*board.spots, PATH) if place in legal)

    def judge(self, places: Mapping[str, Place], crooked: Iterable[str] = ()) -> Froze:
        """Rule on where the raccoons stand as the window opens. One that is left out is not judged."""
        standing: dict[str, str] = {}
        fouls: dict[str, Foul] = {}
        for player, place in places.items():
            if place is not None and place in self.legal_moves(player):
                standing[player] = place
            else:
                self._check_raccoon(player)
                fouls[player] = self.setup.board.foul(self.places.get(player), place) or Foul.JUMPED
        unseen = (player for player in self.raccoons if player not in places)
        doubts = {player: frozenset([None, *self.legal_moves(player)]) for player in unseen}
        tried = {player: (self.places.get(player), places[player]) for player in fouls}
        return Froze(standing, fouls, doubts, tuple(sorted(crooked)), tried)

    def after(self, ruling: Ruling) -> "Game":
        match ruling:
            case Adjusted():
                return self._adjusted(ruling)._noted(ruling, self.shift)
            case Linked(a, b):
                return replace(self, setup=replace(self.setup, board=self.setup.board.linked(a, b)))
            case Overruled():
                return self._overruled(ruling)
            case Repicked(spot):
                return self._repicked(spot)
        if self.winners:
            raise OutOfTurnError("the game is over")
        return self._played(ruling)

    def _played(self, ruling: Ruling) -> "Game":
        match ruling:
            case Froze():
                return self._froze(ruling)
            case MovedLate(player, to):
                return self._moved_late(player, to)
            case Placed(player, place, doubts):
                return self._placed(player, place, doubts)._noted(ruling, self.shift)
            case Signs(gnawing, high_five, on_path):
                # Refuse what no round could end with.
                self._tapped(Tapped(None, (), gnawing, high_five, on_path))
                return replace(self, signs=ruling)
            case Picked(spot):
                return replace(self._ended(self._picked(spot)), _last=_LastRound(self, ruling))
            case Tapped():
                return replace(self._tapped(ruling), _last=_LastRound(self, ruling))
            case Fouled(player, foul):
                return self._fouled(player, foul)
            case Pardoned(player, place, doubts):
                return self._pardoned(player)._placed(player, place, doubts)
            case HandedOver(gardener):
                return self._handed_over(gardener)
        raise InvalidError(f"{ruling!r} is not a ruling")

    def _froze(self, ruling: Froze) -> "Game":
        if self.awaiting_pick:
            raise OutOfTurnError("the gardener has not picked yet")
        for player in (*ruling.places, *ruling.fouls, *ruling.doubts):
            self._check_raccoon(player)
        if ruling.fouls.keys() & {*ruling.places, *ruling.doubts}:
            raise InvalidError("a raccoon that fouled is off the board")
        for places in (
            ruling.places.values(),
            ruling.crooked,
            *ruling.doubts.values(),
            *ruling.tried.values(),
        ):
            for place in places:
                self.setup.board.check(place)
        return replace(
            self,
            awaiting_pick=True,
            places=dict(ruling.places),
            fouls=dict(ruling.fouls),
            doubts=dict(ruling.doubts),
            crooked=ruling.crooked,
            came_from=self.places,
            _last=None,
            tried={player: move for player, move in ruling.tried.items() if player in ruling.fouls},
        )

    def _moved_late(self, player: str, to: Place) -> "Game":
        self._check_raccoon(player)
        self.setup.board.check(to)
        if not self.awaiting_pick or player not in self.places:
            raise OutOfTurnError(f"{player} is not waiting for a pick")
        first_read = self.places[player]
        game = self._sent_off(player, Foul.MOVED_LATE, (first_read, to))
        return replace(game, fled={**self.fled, player: first_read})

    def _fouled(self, player: str, foul: Foul) -> "Game":
        self._check_raccoon(player)
        if foul not in tuple(Foul):
            raise InvalidError(f"{foul!r} is not a foul: use one of {', '.join(Foul)}")
        if not self.awaiting_pick or player in self.fouls:
            raise OutOfTurnError(f"{player} is not waiting for a pick")
        if foul == Foul.MOVED_LATE and player in self.places:
            return self._moved_late(player, None)
        return self._sent_off(player, Foul(foul), (self.came_from.get(player), self.places.get(player)))

    def _sent_off(self, player: str, foul: Foul, move: tuple[Place, Place]) -> "Game":
        return replace(
            self,
            places=_without(self.places, player),
            doubts=_without(self.doubts, player),
            fouls={**self.fouls, player: foul},
            tried={**self.tried, player: move},
        )

    def _pardoned(self, player: str) -> "Game":
        self._check_raccoon(player)
        if player not in self.fouls:
            raise OutOfTurnError(f"{player} has no foul in this round")
        return replace(
            self,
            fouls=_without(self.fouls, player),
            fled=_without(self.fled, player),
            tried=_without(self.tried, player),
        )

    def _overruled(self, ruling: Overruled) -> "Game":
        player, game = ruling.player, self.judged or self
        game = game._pardoned(player)._placed(player, ruling.place, ruling.doubts)
        if ruling.link:
            game = game.after(Linked(*ruling.link))
        if self._last is None:
            return game
        ending = self._last.ending
        if isinstance(ending, Tapped):
            ending = game._with_seen(ending, player)
        return self._scored_again(game, ending)

    def _repicked(self, spot: str | None) -> "Game":
        judged = self.judged
        if self._last is None or judged is None:
            raise OutOfTurnError("no pick is open to correction")
        told = self._last.ending
        if isinstance(told, Picked):
            return self._scored_again(judged, Picked(spot))
        # A spot tells nothing of a raccoon that the camera did not see.
        seen = (player for player in judged._picked(spot).caught if player not in told.on_path)
        unseen = (player for player in told.caught if player not in {**judged.places, **judged.fled})
        return self._scored_again(judged, replace(told, spot=spot, caught=(*seen, *unseen)))

    def _with_seen(self, told: Tapped, player: str) -> Tapped:
        """If people told nothing of a raccoon, it has what the camera saw."""
        if player in (*told.caught, *told.gnawing, *told.high_five, *told.on_path):
            return told
        seen = self._picked(told.spot)
        return replace(
            told,
            caught=(*told.caught, *{player}.intersection(seen.caught)),
            gnawing=(*told.gnawing, *{player}.intersection(seen.gnawing)),
            on_path=(*told.on_path, *{player}.intersection(seen.on_path)),
        )

    def _scored_again(self, judged: "Game", ending: Picked | Tapped) -> "Game":
        """What people have put right since the pick still holds."""
        assert self._last is not None
        game = judged.after(replace(ending, legacy=False) if isinstance(ending, Tapped) else ending)
        newly_caught = set(game.rounds[-1].caught).difference(self.rounds[-1].caught)
        held = dict(game.rounds[-1].tokens)
        for shift, ruling in self._last.since:
            if isinstance(ruling, Placed):
                if shift != game.shift or ruling.player in newly_caught:
                    continue
                game = game._placed(ruling.player, ruling.place, ruling.doubts)
            elif shift < game.shift:
                # The round now ends the shift that these tokens were held in, so they are scored.
                change = max(ruling.token_change, -held[ruling.player])
                held[ruling.player] += change
                game = game._adjusted(Adjusted(ruling.player, ruling.score_change + change))
            else:
                game = game._adjusted(ruling)
            game = game._noted(ruling, shift)
        return game

    def _noted(self, ruling: Adjusted | Placed, shift: int) -> "Game":
        last = self._last
        return replace(self, _last=replace(last, since=(*last.since, (shift, ruling)))) if last else self

    def _adjusted(self, ruling: Adjusted) -> "Game":
        player = ruling.player
        if player not in self.setup.players:
            raise InvalidError(f"{player!r} is not in this game")
        score = max(0, self.scores[player] + ruling.score_change)
        return replace(
            self,
            scores={**self.scores, **dict.fromkeys(self.setup.team_of(player), score)},
            tokens={**self.tokens, player: max(0, self.tokens[player] + ruling.token_change)},
        )

    def _handed_over(self, gardener: str) -> "Game":
        players = self.setup.players
        self._check_raccoon(gardener)
        if self.setup.mode != Mode.TURNS:
            raise InvalidError("the robot is the gardener of every shift")
        if self.awaiting_pick:
            raise OutOfTurnError("the gardener has not picked yet")
        turns = (players.index(gardener) - players.index(self.gardener)) % len(players)
        return replace(
            Game.start(self.setup),
            scores={player: score + self.tokens[player] for player, score in self.scores.items()},
            shift=self.shift + turns,
            rounds=(*self.rounds[:-1], *(replace(last, ended_shift=True) for last in self.rounds[-1:])),
        )

    def _placed(self, player: str, place: Place, doubts: frozenset[Place]) -> "Game":
        self._check_raccoon(player)
        for named in (place, *doubts):
            self.setup.board.check(named)
        if player in self.fouls:
            raise OutOfTurnError(f"{player} is out for this round")
        if place == PATH and not self.awaiting_pick:
            raise OutOfTurnError("nobody waits on the path between rounds")
        return replace(
            self,
            places={**self.places, player: place} if place else _without(self.places, player),
            doubts={**self.doubts, player: doubts} if doubts else _without(self.doubts, player),
        )

    def _picked(self, spot: str | None) -> Tapped:
        first_seen = {**self.places, **self.fled}
        caught = tuple(p for p in self.raccoons if spot is not None and first_seen.get(p) == spot)
        return Tapped(spot, caught, self.gnawing, self.high_five, self.on_path)

    def _tapped(self, told: Tapped) -> "Game":
        for player in (*told.caught, *told.gnawing, *told.high_five, *told.on_path):
            self._check_raccoon(player)
        if set(told.on_path) & {*told.caught, *told.gnawing, *told.high_five}:
            raise InvalidError("a raccoon on the path is behind no hiding spot")
        if told.high_five and (len(set(told.high_five)) < 2 or Variant.HIGH_FIVE not in self.setup.variants):
            raise InvalidError("a high five takes two raccoons, and the High Five variant")

        def still_in(players: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(p for p in self.raccoons if p in players and p not in self.fouls)

        late = self.fled if told.legacy else [p for p, foul in self.fouls.items() if foul == Foul.MOVED_LATE]
        caught = tuple(p for p in self.raccoons if p in told.caught and (p not in self.fouls or p in late))
        gnawing, high_five, on_path = map(still_in, (told.gnawing, told.high_five, told.on_path))
        no_partner = len(set(high_five).difference(caught)) == 1
        if no_partner and not told.legacy:
            high_five = ()
        facts = Tapped(told.spot, caught, gnawing, high_five, on_path)
        return replace(self, doubts=_without(self.doubts, *caught))._ended(facts)

    def _ended(self, facts: Tapped) -> "Game":
        spot = facts.spot
        if not self.awaiting_pick:
            raise OutOfTurnError("the raccoons have not moved yet")
        if spot is not None and spot not in self.setup.board.spots:
            raise InvalidError(f"there is no hiding spot {spot!r} on this board")
        result = self._score(facts)
        rounds = (*self.rounds, result)
        if result.ended_shift:
            scores = {p: score + result.points(self.setup.team_of(p)) for p, score in self.scores.items()}
            return replace(Game.start(self.setup), scores=scores, shift=self.shift + 1, rounds=rounds)
        # A raccoon that may have been behind the pick may now be off the board.
        doubts = {
            player: frozenset(None if place == spot else place for place in self.origins(player))
            for player in self.doubts
        }
        return replace(
            self,
            round=self.round + 1,
            awaiting_pick=False,
            tokens=result.tokens,
            rounds=rounds,
            places=_without(self.places, *result.caught),
            doubts=doubts,
            fouls={},
            fled={},
            came_from={},
            tried={},
            signs=None,
        )

    def _score(self, facts: Tapped) -> Round:
        caught = facts.caught
        hiding = (
            p for p in self.raccoons if p not in (*self.fouls, *facts.on_path) and self.origins(p) != {None}
        )
        # A lone raccoon has all of the robot's attention, so every spot feeds it.
        fed = hiding if self.setup.solo else facts.gnawing
        earned = Counter(p for p in (*fed, *facts.high_five) if p not in caught)
        earned[self.gardener] = len(caught)
        tokens = {player: held + earned[player] for player, held in self.tokens.items()}
        fouls = {player: self.fouls[player] for player in self.raccoons if player in self.fouls}
        return Round(
            gardener=self.gardener,
            fouls=tuple(fouls),
            pick=facts.spot,
            caught=caught,
            trash_can=facts.on_path,
            earned={player: earned[player] for player in self.setup.players if earned[player]},
            tokens=tokens,
            ended_shift=bool(facts.on_path) or max(tokens.values()) >= TOKENS_TO_END_SHIFT,
            clues=Clues(fouls, facts.gnawing, facts.high_five, self.crooked),
        )

    def _behind(self, places: Iterable[str]) -> tuple[str, ...]:
        wanted = set(places)
        return tuple(player for player in self.raccoons if self.places.get(player) in wanted)

    def _check_raccoon(self, player: str) -> None:
        if player not in self.raccoons:
            raise InvalidError(f"{player!r} is not a raccoon in this shift")


def _without(mapping: Mapping[str, _Value], *players: str) -> dict[str, _Value]:
    return {player: value for player, value in mapping.items() if player not in players}
