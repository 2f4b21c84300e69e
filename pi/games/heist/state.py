"""Garden Heist as JSON, for pages."""

from collections.abc import Mapping
from dataclasses import asdict

from engine import Board, PublicView, Round
from engine.heist.lines import starting_scores
from engine.heist.routes import Shift
from pi.games.heist.options import Options
from pi.games.heist.robot import hunch_json


def round_json(result: Round) -> dict[str, object]:
    return {
        "gardener": result.gardener,
        "fouls": list(result.fouls),
        "pick": result.pick,
        "caught": list(result.caught),
        "trash_can": list(result.trash_can),
        "tokens": dict(result.tokens),
    }


def shift_json(shift: Shift, options: Options) -> dict[str, object]:
    """A finished shift, whose routes are no longer secret."""
    rounds = [
        {
            "moves": {player: asdict(move) for player, move in step.moves.items()},
            "pick": step.pick,
            "caught": list(step.caught),
            "crooked": list(step.view.crooked),
            "hunch": hunch_json(step, options.robot, options.form),
        }
        for step in shift.rounds
    ]
    return {"number": shift.number, "gardener": shift.gardener, "rounds": rounds}


def board_json(board: Board) -> dict[str, object]:
    """Without the stone paths: one that is added in play would tell where a raccoon went."""
    return {"rows": [list(row) for row in board.rows], "yellow": sorted(board.yellow)}


def links_json(board: Board) -> list[list[str]]:
    return sorted(sorted(link) for link in board.links)


def public_json(view: PublicView, names: Mapping[str, str]) -> dict[str, object]:
    return {
        "players": [
            {
                "colour": player,
                "name": names.get(player),
                "piece": view.pieces.get(player),
                "score": view.scores[player],
                "tokens": view.tokens[player],
            }
            for player in view.setup.players
        ],
        "gardener": view.gardener,
        "finish_line": view.setup.finish_line,
        "head_starts": starting_scores(view.setup),
        "mode": view.setup.mode,
        "variants": sorted(view.setup.variants),
        "board": board_json(view.setup.board),
        "shift": view.shift,
        "round": view.round,
        "fouls": dict(view.fouls),
        "gnawing": list(view.gnawing),
        "high_five": list(view.high_five),
        "on_path": list(view.on_path),
        "crooked": list(view.crooked),
        "last_round": round_json(view.rounds[-1]) if view.rounds else None,
        "winners": list(view.winners),
    }
