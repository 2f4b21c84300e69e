"""Where each raccoon may be, worked out from the public view alone.

Each raccoon has its own Bayesian filter over the spots, which starts afresh with each shift.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from engine.heist.board import PATH, Board, Foul, Place
from engine.heist.public import PublicView
from engine.heist.rounds import Clues, Round
from engine.heist.setup import Variant

Chances = dict[str, float]
_Steps = dict[tuple[Place, str], float]

# What the robot takes a child to be like: how much it prefers a move to a plain step sideways.
FORWARD, BACKWARD, FOOD = 2.5, 0.6, 1.3
# The chance that a spot is knocked in a round: by a raccoon that arrives, by one that leaves, by nobody.
KNOCK_ARRIVING, KNOCK_LEAVING, KNOCK_STRAY = 0.2, 0.05, 0.01
# Nothing is ruled out for good, since the camera can miss a raccoon and people can overrule it.
SURPRISE = 1e-4


@dataclass(frozen=True)
class Belief:
    """`chances` has each raccoon that can be caught now. `starters` came from off the board."""

    chances: Mapping[str, Chances]
    starters: frozenset[str]
    clues: Clues

    def expected(self, spot: str) -> float:
        """How many raccoons a pick of `spot` would catch, on average."""
        return sum(chances[spot] for chances in self.chances.values())

    def anyone(self, spot: str) -> float:
        """The chance that a pick of `spot` catches somebody."""
        nobody = 1.0
        for chances in self.chances.values():
            nobody *= 1 - chances[spot]
        return 1 - nobody


def believe(view: PublicView, *, listening: bool = True) -> Belief:
    """The belief before this round's pick. Unless `listening`, it misses gnawing and high-fives.

    Its `clues` are those that it noticed: of the crooked spots, only the newly crooked.
    """
    board = view.setup.board
    before: Mapping[str, Chances] = {}
    for clues, pick, caught in _rounds_so_far(view):
        noticed = clues if listening else replace(clues, gnawing=(), high_five=())
        if not board.yellow:
            # With no spot known to be yellow, gnawing says nothing of where.
            noticed = replace(noticed, gnawing=())
        hiding = [p for p in view.pieces if clues.fouls.get(p, Foul.MOVED_LATE) == Foul.MOVED_LATE]
        steps = {p: _steps(board, before.get(p)) for p in hiding}
        if listening:
            steps = {p: _heard_gnawing(board, steps[p], p, noticed) for p in hiding}
        if caught is None:
            steps = {p: steps[p] for p in hiding if p not in view.on_path}
        else:
            steps = {p: _after_pick(steps[p], pick, p in caught) for p in hiding}
        chances = _seen_knocks(board, steps, clues.crooked)
        if listening and Variant.HIGH_FIVE in view.setup.variants:
            chances = _heard_high_fives(chances, clues)
        belief = Belief(chances, frozenset(chances.keys() - before.keys()), noticed)
        before = {p: chances[p] for p in chances if p not in (*clues.fouls, *(caught or ()))}
    return belief


def _rounds_so_far(view: PublicView) -> Iterator[tuple[Clues, str | None, tuple[str, ...] | None]]:
    """This shift's clues, picks and catches. The last round is the one in play, with no catch yet."""
    start = len(view.rounds) - (view.round - 1)
    old = _left_crooked(view.rounds[start - 1]) if start else set()
    for past in view.rounds[start:]:
        yield _news(past.clues, old), past.pick, past.caught
        old = _left_crooked(past)
    yield _news(Clues(view.fouls, view.gnawing, view.high_five, view.crooked), old), None, None


def _left_crooked(past: Round) -> set[str]:
    """A spot stays crooked, and so tells nothing new, until it is lifted or straightened."""
    return {spot for spot in past.clues.crooked if spot != past.pick}


def _news(clues: Clues, old: Collection[str]) -> Clues:
    return replace(clues, crooked=tuple(spot for spot in clues.crooked if spot not in old))


@lru_cache(maxsize=8)
def _habits(board: Board) -> dict[Place, dict[str, float]]:
    """From each place, the chance of each hiding spot next."""
    habits = {}
    for origin in (None, *board.spots):
        liking = {spot: _liking(board, origin, spot) for spot in board.moves(origin) if spot != PATH}
        # The path takes its share, so a raccoon that is still hiding was less likely in the front row.
        total = sum(liking.values()) + FORWARD * (PATH in board.moves(origin))
        habits[origin] = {spot: weight / total for spot, weight in liking.items()}
    return habits


def _liking(board: Board, origin: Place, spot: str) -> float:
    row = (origin or spot)[0]
    direction = FORWARD if spot[0] > row else BACKWARD if spot[0] < row else 1
    return direction * (FOOD if spot in board.yellow else 1)


def _steps(board: Board, chances: Chances | None) -> _Steps:
    """The weight of every move, by its two ends. With no `chances`, the raccoon is off the board."""
    habits = _habits(board)
    steps: _Steps = {(None, spot): SURPRISE for spot in board.spots}
    for origin, chance in chances.items() if chances else [(None, 1.0)]:
        for spot, share in habits[origin].items():
            steps[origin, spot] = chance * share
    return steps


def _heard_gnawing(board: Board, steps: _Steps, player: str, clues: Clues) -> _Steps:
    if player in clues.fouls:
        return steps  # a late move wipes the raccoon's clues
    gnawing = player in clues.gnawing
    # Gnawing is certain, but a raccoon that the camera missed is silent anywhere.
    mismatch = 0 if gnawing else SURPRISE
    return {step: w if (step[1] in board.yellow) == gnawing else w * mismatch for step, w in steps.items()}


def _after_pick(steps: _Steps, pick: str | None, caught: bool) -> _Steps:
    return {step: weight for step, weight in steps.items() if (step[1] == pick) == caught}


def _seen_knocks(board: Board, steps: Mapping[str, _Steps], crooked: tuple[str, ...]) -> dict[str, Chances]:
    """A knock counts for less with a raccoon when another raccoon explains it."""
    for spot in crooked:
        blame = {player: _blame(moves, spot) for player, moves in steps.items()}
        others = {player: KNOCK_STRAY + sum(blame.values()) - blame[player] for player in steps}
        steps = {
            player: {step: weight * (others[player] + _knock(step, spot)) for step, weight in moves.items()}
            for player, moves in steps.items()
        }
    return {player: _arrivals(board, moves) for player, moves in steps.items()}


def _knock(step: tuple[Place, str], spot: str) -> float:
    return KNOCK_ARRIVING if step[1] == spot else KNOCK_LEAVING if step[0] == spot else 0


def _blame(steps: _Steps, spot: str) -> float:
    return sum(weight * _knock(step, spot) for step, weight in steps.items()) / (sum(steps.values()) or 1)


def _arrivals(board: Board, steps: _Steps) -> Chances:
    weights: Chances = dict.fromkeys(board.spots, 0.0)
    for (_, spot), weight in steps.items():
        weights[spot] += weight
    return _shares(weights)


def _heard_high_fives(chances: Mapping[str, Chances], clues: Clues) -> dict[str, Chances]:
    standing = [player for player in chances if player not in clues.fouls]

    def fit(player: str, spot: str) -> float:
        others = [other for other in standing if other != player]
        if player in clues.high_five:
            return sum(chances[other][spot] for other in others if other in clues.high_five)
        return 1 - max((chances[other][spot] for other in others), default=0)

    heard = {p: _shares({s: c * (SURPRISE + fit(p, s)) for s, c in chances[p].items()}) for p in standing}
    return {**chances, **heard}


def _shares(weights: Chances) -> Chances:
    total = sum(weights.values())
    return {spot: weight / total if total else 1 / len(weights) for spot, weight in weights.items()}
