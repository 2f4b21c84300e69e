"""Stone paths that the table adds in play, on their way to the taught board."""

from collections.abc import Callable

from engine import Board, Game

# Takes two spots, and whether stones join them.
SavePath = Callable[[str, str, bool], None]


class AddedPaths:
    """A raccoon hides at the end of a new path, so the path is saved only once its shift is over."""

    def __init__(self, taught: Board, save_path: SavePath) -> None:
        self._save_path = save_path
        self._saved = taught.links

    def follow(self, before: Game, game: Game) -> None:
        undone = before.setup.board.links - game.setup.board.links
        self._saved -= undone
        for a, b in map(sorted, undone):
            self._save_path(a, b, False)
        if game.between_shifts:
            self.save(game)

    def save(self, game: Game) -> None:
        for a, b in sorted(map(sorted, game.setup.board.links - self._saved)):
            self._save_path(a, b, True)
        self._saved = game.setup.board.links
