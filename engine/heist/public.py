"""What the gardener may know."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.heist.board import Foul
from engine.heist.game import Game
from engine.heist.rounds import Round
from engine.heist.setup import Setup


@dataclass(frozen=True)
class PublicView:
    """A game without its secrets: two games that differ only in hiding places have equal views."""

    setup: Setup
    shift: int
    round: int
    gardener: str
    pieces: Mapping[str, str]
    scores: Mapping[str, int]
    tokens: Mapping[str, int]
    awaiting_pick: bool
    fouls: Mapping[str, Foul]
    gnawing: tuple[str, ...]
    high_five: tuple[str, ...]
    on_path: tuple[str, ...]
    crooked: tuple[str, ...]
    rounds: tuple[Round, ...]
    winners: tuple[str, ...]


def public_view(game: Game) -> PublicView:
    frozen, signs = game.awaiting_pick, game.signs or game

    def still_in(players: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(player for player in players if player not in game.fouls)

    return PublicView(
        setup=game.setup,
        shift=game.shift,
        round=game.round,
        gardener=game.gardener,
        pieces={player: game.piece(player) for player in game.raccoons},
        scores=dict(game.scores),
        tokens=dict(game.tokens),
        awaiting_pick=frozen,
        fouls={player: game.fouls[player] for player in game.raccoons if player in game.fouls},
        gnawing=still_in(signs.gnawing) if frozen else (),
        high_five=still_in(signs.high_five) if frozen else (),
        on_path=still_in(signs.on_path),
        crooked=game.crooked,
        rounds=game.rounds,
        winners=game.winners,
    )
