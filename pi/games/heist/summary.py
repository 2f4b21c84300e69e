"""A game of Garden Heist as it may be told afterwards."""

from collections.abc import Iterator, Sequence

from engine import ROBOT, Event, Game, History, Round
from engine.heist.routes import shifts
from pi.games.heist.options import Options
from pi.games.heist.state import board_json, links_json, round_json, shift_json
from pi.referee.game import Summary

ROBOT_NAME = "Pi"


def summarise(options: Options, events: Sequence[Event]) -> Summary:
    setup = options.setup
    game = History.of(setup, events).game
    names = {
        player: options.names.get(player, ROBOT_NAME if player == ROBOT else player.capitalize())
        for player in setup.players
    }
    rounds = [round_json(result) for result in game.rounds]
    return Summary(
        scores={names[player]: score for player, score in game.scores.items()},
        winners=[names[player] for player in game.winners],
        over=bool(game.winners),
        outcome={"rounds": rounds, "scores": dict(game.scores), "winners": list(game.winners)},
        report=list(_report(game)),
        detail=lambda: {
            "colours": {name: player for player, name in names.items()},
            "board": {**board_json(setup.board), "links": links_json(setup.board)},
            "spot_names": dict(options.spot_names),
            "rounds": rounds,
            "shifts": [shift_json(shift, options) for shift in shifts(setup, events)],
        },
        unnamed={name: player for player, name in names.items() if player not in options.names},
    )


def _report(game: Game) -> Iterator[str]:
    new_shift = True
    for number, result in enumerate(game.rounds, 1):
        if new_shift:
            yield f"{result.gardener.capitalize()} is the gardener."
        yield f"  Round {number}: {_describe(result)}"
        new_shift = result.ended_shift
    yield "Scores: " + ", ".join(f"{player} {score}" for player, score in game.scores.items())
    yield f"Won by {' and '.join(game.winners)}." if game.winners else "The game is not over."


def _describe(result: Round) -> str:
    tokens = [f"{player} +{earned}" for player, earned in result.earned.items()]
    named = {"fouls": result.fouls, "caught": result.caught, "trash can": result.trash_can, "tokens": tokens}
    facts = (f"{label}: {', '.join(names)}" for label, names in named.items() if names)
    return "; ".join([f"picked {result.pick}" if result.pick else "no pick", *facts])
