"""Putting a round right from what the table did after it: the caught are taken off, and the rest stay."""

from collections.abc import Mapping
from functools import reduce

from engine import Foul, Game, Pardoned, Picked, Place, Placed, Undone
from pi.games.heist import calls
from pi.games.heist.context import Context
from pi.games.heist.votes import Trail
from pi.vision.reading import UNSURE

Mend = Placed | Pardoned


def missed_pick(context: Context) -> str | None:
    """The pick that nobody saw lifted, if the table shows whom it caught."""
    game, standing = context.game, context.standing(context.game)
    if context.options.robot:
        return None
    if any(standing[game.piece(player)] is not None for player in game.places):
        return _emptied_spot(game, standing)
    # A bare board follows a catch, but also the end of a shift.
    if ends_shift(game, None):
        return None
    ending = [spot for spot in set(game.places.values()) if ends_shift(game, spot)]
    return ending[0] if len(ending) == 1 else _emptied_spot(game, standing)


def review(context: Context, *, last_look: bool = False) -> bool:
    """Score the last round again if the table now shows that it went otherwise, and say whether it did."""
    judged, trail = context.round_to_review, context.trail
    if judged is None or trail is None:
        return False
    ruled, standing = context.game.rounds[-1], context.standing(judged)
    if ruled.ended_shift or is_cleared(judged, standing):
        # Everyone is taken off, so that tells nothing of any one of them.
        standing = {piece: place or UNSURE for piece, place in standing.items()}
    pick = _true_pick(context, judged, trail, standing)
    mends = [
        mend
        for player in judged.raccoons
        # A call made as the cover comes off would tell who was under it.
        if last_look or player not in trail.under_cover
        if (mend := _mend(context, judged, player, pick, standing[judged.piece(player)], last_look=last_look))
    ]
    unchanged = not mends and pick == ruled.pick
    if unchanged or reduce(Game.after, [*mends, Picked(pick)], judged).rounds[-1] == ruled:
        return False
    context.apply(Undone(), *mends, Picked(pick))
    context.lost_count = True
    context.hush()
    context.announce([context.line("looked-again"), *calls.round_over(context.words, context.view)])
    return True


def is_cleared(judged: Game, standing: Mapping[str, Place]) -> bool:
    """Whether raccoons may have gone from more spots than one pick can empty, and none is left."""
    spots = len(set(judged.places.values())) + len(judged.doubts.keys() - judged.places.keys())
    return spots > 1 and set(standing.values()) <= {None, UNSURE}


def fair_moves(judged: Game, player: str) -> tuple[str, ...]:
    """Where a raccoon could stand without a foul, once the moves are judged."""
    if judged.fouls.get(player) == Foul.MOVED_LATE:
        return (judged.fled[player],) if player in judged.fled else ()
    return judged.setup.board.moves(judged.came_from.get(player))


def ends_shift(judged: Game, spot: str | None) -> bool:
    return judged.after(Picked(spot)).rounds[-1].ended_shift


def _emptied_spot(judged: Game, standing: Mapping[str, Place]) -> str | None:
    """The one spot whose raccoons have all been taken off."""
    fates = [(place, standing[judged.piece(player)]) for player, place in judged.places.items()]
    emptied = {place for place, now in fates if now is None} - {place for place, now in fates if now == place}
    return emptied.pop() if len(emptied) == 1 and emptied <= {*judged.setup.board.spots} else None


def _true_pick(context: Context, judged: Game, trail: Trail, standing: Mapping[str, Place]) -> str | None:
    """Of two spots that seemed lifted, the table may have meant the later one."""
    ruled, emptied = context.game.rounds[-1].pick, _emptied_spot(judged, standing)
    return emptied if emptied in trail.lifted and not context.options.robot else ruled


def _mend(
    context: Context, judged: Game, player: str, pick: str | None, now: Place, *, last_look: bool
) -> Mend | None:
    """`now` is where the raccoon's piece stands after the pick."""
    assert context.trail is not None
    seen = context.trail.places[judged.piece(player)]
    if player in judged.doubts:
        return _settle(judged, player, pick, now, seen)
    if context.services.continuous:
        # Hands have been over the board since, and the players have heard the ruling.
        return None
    fair = [place for place in seen if place in fair_moves(judged, player)]
    stands = now not in (None, UNSURE)
    if player in judged.fouls:
        if fair and fair[-1] != judged.tried[player][1]:
            return Pardoned(player, fair[-1])
        # Whoever made the stills could not hear the call, and takes off only those who did foul.
        anywhere = frozenset([None, *judged.setup.board.spots])
        return Pardoned(player, None if now == pick else now, anywhere) if stands and last_look else None
    if now is None and pick in fair:
        return Placed(player, pick)
    # The views at the pick and after it outvote the one at the freeze.
    return (
        Placed(player, now)
        if now in fair and now == context.trail.at_pick.get(judged.piece(player))
        else None
    )


def _settle(judged: Game, player: str, pick: str | None, now: Place, seen: list[str]) -> Placed | None:
    if now not in (None, UNSURE):
        return Placed(player, now)
    best = seen[0] if seen else judged.places.get(player)
    if now is None:
        return Placed(player, pick if pick in judged.origins(player) and best in (None, pick) else None)
    return Placed(player, best, judged.doubts[player]) if seen else None
