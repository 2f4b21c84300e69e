"""A game of Master Fox as it is told afterwards."""

from collections.abc import Iterator, Sequence

from engine.fox import Event, Game, History, Round, Setup, Spared, Stole
from pi.referee.game import Summary
from pi.referee.inputs import Json


def summarise(setup: Setup, events: Sequence[Event]) -> Summary:
    game = History.of(setup, events).game
    rounds, winners = [round_json(result) for result in game.rounds], [game.winner] if game.winner else []
    return Summary(
        scores=game.eggs,
        winners=winners,
        over=bool(winners),
        outcome={"rounds": rounds, "scores": dict(game.eggs), "winners": winners},
        report=list(_report(game)),
        detail=lambda: {"goal": setup.goal, "rounds": rounds},
    )


def round_json(result: Round) -> Json:
    """`bags` are as they were before the `thefts`, and `eggs` are everyone's after the round."""
    return {
        "mission": list(result.mission),
        "bags": {player: list(bag) for player, bag in result.emptied.items()},
        "false_stop": result.false_stop,
        "thefts": thefts_json(result.thefts),
        "counts": {
            player: [
                {"reason": count.reason.value, "pieces": list(count.pieces), "points": count.points}
                for count in score.counts
            ]
            for player, score in result.scores.items()
        },
        "earned": {player: score.eggs for player, score in result.scores.items()},
        "eggs": dict(result.eggs),
    }


def thefts_json(thefts: Sequence[Stole | Spared]) -> list[Json]:
    return [
        {"thief": theft.thief, "victim": theft.victim, "piece": theft.piece}
        for theft in thefts
        if isinstance(theft, Stole)
    ]


def _report(game: Game) -> Iterator[str]:
    if not game.rounds:
        yield "No round was scored: rounds begin and end with the button. For pictures alone, use `see`."
    for number, result in enumerate(game.rounds, 1):
        yield f"Round {number}: {', '.join(result.mission)}{'; a false STOP' if result.false_stop else ''}"
        for theft in thefts_json(result.thefts):
            yield "  {thief} steals the {piece} from {victim}.".format_map(theft)
        for player, bag in result.emptied.items():
            yield f"  {player} found {' '.join(bag) or 'nothing'}: +{result.scores[player].eggs}"
    yield "Eggs: " + ", ".join(f"{player} {eggs}" for player, eggs in game.eggs.items())
    yield f"Won by {game.winner}." if game.winner else "The game is not over."
