"""A game of Master Fox at one moment, and its history. Nothing in it is secret."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from engine.dice import Dice
from engine.errors import InvalidError, OutOfTurnError, RulesError
from engine.fox.deck import Deck
from engine.fox.events import (
    Adjusted,
    Corrected,
    Dealt,
    Emptied,
    Event,
    Ruling,
    Scored,
    Spared,
    Stole,
    Tapped,
)
from engine.fox.pieces import (
    BAG_LIMIT,
    FIRST_ROUND,
    HAMMER,
    KINDS,
    LOOT_TO_STOP,
    SNAKE,
    SUPPLY,
    Bag,
    bag_of,
    in_play,
    loot_in,
    working_trick,
)
from engine.fox.scoring import Score, score
from engine.fox.setup import Setup
from engine.undo import Undoable


class Phase(StrEnum):
    """What the game waits for."""

    DEAL = "deal"  # `Dealt`
    SEARCH = "search"  # `Emptied`
    THEFT = "theft"  # `Stole` or `Spared`, from `Game.thief`
    SCORE = "score"  # `Scored`
    OVER = "over"


@dataclass(frozen=True)
class Round:
    """A finished round. `emptied` has the bags before the `thefts`, and `eggs` everyone's after it."""

    mission: tuple[str, ...]
    emptied: Mapping[str, Bag]
    false_stop: bool
    thefts: tuple[Stole | Spared, ...]
    scores: Mapping[str, Score]
    eggs: Mapping[str, int]


@dataclass(frozen=True)
class Game:
    """Immutable: `after` gives the next state.

    `emptied` has this round's bags as they were at STOP, and `bags` as they are after the `thefts` so far.
    Before that, `tapped` has those that people have told.
    `snakes` are the players whose snake works, in the order in which they steal.
    """

    setup: Setup
    eggs: Mapping[str, int]
    deck: Deck = field(default_factory=Deck)
    mission: tuple[str, ...] = ()
    emptied: Mapping[str, Bag] = field(default_factory=dict)
    bags: Mapping[str, Bag] = field(default_factory=dict)
    thefts: tuple[Stole | Spared, ...] = ()
    rounds: tuple[Round, ...] = ()
    tapped: Mapping[str, Bag] = field(default_factory=dict)
    # Kept until the next deal, so that a bag can still be corrected once its score has been heard.
    _unscored: "Game | None" = field(default=None, repr=False)
    # Eggs that were adjusted after this round was first scored, and so come on top of its new score.
    _given: Mapping[str, int] = field(default_factory=dict, repr=False)

    @classmethod
    def start(cls, setup: Setup) -> "Game":
        return cls(setup, dict.fromkeys(setup.players, 0))

    @property
    def round(self) -> int:
        return len(self.rounds) + 1

    @property
    def phase(self) -> Phase:
        if not self.mission:
            return Phase.OVER if self.winner else Phase.DEAL
        if not self.emptied:
            return Phase.SEARCH
        return Phase.THEFT if self.thief else Phase.SCORE

    @property
    def winner(self) -> str | None:
        """Between rounds, once someone has enough eggs: whoever has most, and of those the youngest."""
        leader = max(reversed(self.setup.players), key=self.eggs.__getitem__)
        return leader if not self.mission and self.eggs[leader] >= self.setup.goal else None

    @property
    def shaker(self) -> str:
        """The oldest shakes the box."""
        return self.setup.players[0]

    @property
    def new_tricks(self) -> Bag:
        """The pieces to add to the box before this round."""
        return tuple(t for t, first in FIRST_ROUND.items() if first == self.round for _ in range(SUPPLY[t]))

    @property
    def kinds_in_play(self) -> tuple[str, ...]:
        return in_play(KINDS, self.round)

    @property
    def false_stop(self) -> bool:
        """Nobody had enough loot to call STOP. The bags score all the same."""
        return bool(self.emptied) and all(len(loot_in(bag)) < LOOT_TO_STOP for bag in self.emptied.values())

    @property
    def snakes(self) -> tuple[str, ...]:
        return tuple(sorted(self._holding(SNAKE), key=lambda player: -self.eggs[player]))

    @property
    def protected(self) -> tuple[str, ...]:
        return self._holding(HAMMER)

    @property
    def thief(self) -> str | None:
        """Whose turn it is to steal. A snake with nothing to take is passed over."""
        order = self.snakes
        done = max((order.index(theft.thief) + 1 for theft in self.thefts), default=0)
        return next((player for player in order[done:] if self._open_to(player)), None)

    @property
    def legal_thefts(self) -> tuple[Stole, ...]:
        return self._open_to(self.thief) if self.thief else ()

    def deal(self, dice: Dice) -> Dealt:
        """The next mission, for a table with no cards of its own."""
        self._expect(Phase.DEAL)
        return Dealt(self.deck.deal(dice))

    def overfull(self, bags: Mapping[str, Bag]) -> tuple[str, ...]:
        """The players who must put pieces down before these bags can be `Emptied`."""
        return tuple(player for player, bag in bags.items() if len(in_play(bag, self.round)) > BAG_LIMIT)

    def surplus(self, bags: Mapping[str, Bag]) -> tuple[str, ...]:
        """The kinds of which these bags hold more than the box has: worth a question, but not refused."""
        held = Counter(piece for bag in bags.values() for piece in bag)
        return tuple(kind for kind in KINDS if held[kind] > SUPPLY[kind])

    def score(self, player: str) -> Score:
        """What a player's bag is worth as it now stands."""
        self._expect(Phase.THEFT, Phase.SCORE)
        self._check_player(player)
        return score(self.bags[player], self.mission, self.round)

    def after(self, ruling: Ruling) -> "Game":
        match ruling:
            case Dealt(mission):
                self._expect(Phase.DEAL)
                return replace(self, deck=self.deck.after(mission), mission=tuple(mission), _unscored=None)
            case Tapped(bags):
                self._expect(Phase.SEARCH)
                return replace(self, tapped=self._checked(bags))
            case Emptied(bags):
                self._expect(Phase.SEARCH)
                return self._emptied(bags)
            case Corrected():
                return self._corrected(ruling)
            case Stole():
                return self._stole(ruling)
            case Spared(thief):
                self._check_thief(thief)
                return replace(self, thefts=(*self.thefts, ruling))
            case Scored():
                return self._scored()
            case Adjusted(player, eggs):
                return self._adjusted(player, eggs)
        raise InvalidError(f"{ruling!r} is not a ruling")

    def _checked(self, bags: Mapping[str, Bag]) -> dict[str, Bag]:
        for player in bags:
            self._check_player(player)
        bags = {player: bag_of(bags[player]) for player in self.setup.players if player in bags}
        if overfull := self.overfull(bags):
            raise InvalidError(f"the bag of {overfull[0]} holds more than {BAG_LIMIT} pieces")
        return bags

    def _emptied(self, bags: Mapping[str, Bag]) -> "Game":
        bags = self._checked(bags)
        if missing := [player for player in self.setup.players if player not in bags]:
            raise InvalidError(f"the bag of {missing[0]} is missing")
        return replace(self, emptied=bags, bags=bags, thefts=())

    def _stole(self, theft: Stole) -> "Game":
        self._check_thief(theft.thief)
        if theft not in self.legal_thefts:
            raise InvalidError(f"a snake cannot take {theft.piece!r} from {theft.victim!r}")
        left = list(self.bags[theft.victim])
        left.remove(theft.piece)
        richer = bag_of((*self.bags[theft.thief], theft.piece))
        bags = {**self.bags, theft.victim: tuple(left), theft.thief: richer}
        return replace(self, bags=bags, thefts=(*self.thefts, theft))

    def _scored(self) -> "Game":
        self._expect(Phase.SCORE)
        scores = {player: self.score(player) for player in self.setup.players}
        eggs = {player: held + scores[player].eggs for player, held in self.eggs.items()}
        result = Round(self.mission, self.emptied, self.false_stop, self.thefts, scores, eggs)
        eggs = {player: max(0, held + self._given.get(player, 0)) for player, held in eggs.items()}
        return Game(self.setup, eggs, self.deck, rounds=(*self.rounds, result), _unscored=self)

    def _corrected(self, ruling: Corrected) -> "Game":
        if self._unscored:
            game = self._unscored._corrected(ruling)
            return game._scored() if game.phase is Phase.SCORE else game
        self._expect(Phase.THEFT, Phase.SCORE)
        return self._emptied({**self.emptied, ruling.player: ruling.bag})._with_thefts(self.thefts)

    def _adjusted(self, player: str, eggs: int) -> "Game":
        self._check_player(player)
        if self.thefts:
            raise OutOfTurnError("eggs decide who steals first: score the round, then adjust them")
        if self.eggs[player] + eggs < 0:
            raise InvalidError(f"{player} has only {self.eggs[player]} eggs")
        last = self._unscored
        if last:
            last = replace(last, _given={**last._given, player: last._given.get(player, 0) + eggs})
        return replace(self, eggs={**self.eggs, player: self.eggs[player] + eggs}, _unscored=last)

    def _with_thefts(self, thefts: tuple[Stole | Spared, ...]) -> "Game":
        """The thefts that are still possible stand. A snake whose theft is not gets its turn again."""
        game = self
        for theft in thefts:
            try:
                game = game.after(theft)
            except RulesError:
                continue
        return game

    def _holding(self, trick: str) -> tuple[str, ...]:
        return tuple(who for who, bag in self.emptied.items() if working_trick(bag, self.round) == trick)

    def _open_to(self, thief: str) -> tuple[Stole, ...]:
        victims = (player for player in self.bags if player != thief and player not in self.protected)
        return tuple(
            Stole(thief, v, piece) for v in victims for piece in dict.fromkeys(loot_in(self.bags[v]))
        )

    def _expect(self, *phases: Phase) -> None:
        if self.phase not in phases:
            raise OutOfTurnError(_WAITING[self.phase])

    def _check_thief(self, player: str) -> None:
        self._expect(Phase.THEFT)
        self._check_player(player)
        if player != self.thief:
            raise OutOfTurnError(f"it is the turn of {self.thief} to steal")

    def _check_player(self, player: str) -> None:
        if player not in self.setup.players:
            raise InvalidError(f"{player!r} is not playing")


_WAITING = {
    Phase.DEAL: "the mission has not been dealt yet",
    Phase.SEARCH: "the bags have not been emptied yet",
    Phase.THEFT: "a snake has still to steal",
    Phase.SCORE: "the round has still to be scored",
    Phase.OVER: "the game is over",
}


class History(Undoable[Game, Ruling]):
    """Undo reaches back to the start."""

    @classmethod
    def of(cls, setup: Setup, events: Iterable[Event] = ()) -> "History":
        return cls(Game.start(setup))._after_all(events)

    def _ruled(self, ruling: Ruling) -> "History":
        return History(self.game.after(ruling), (*self.earlier, self.game))
