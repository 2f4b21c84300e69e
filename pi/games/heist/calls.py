"""The announcements. They are made from the public view alone, so they cannot give a raccoon away."""

from collections.abc import Iterator

from engine import ROBOT, Board, PublicView
from pi.audio.phrases import Line, Phrases


def new_shift(words: Phrases, view: PublicView) -> Iterator[Line]:
    yield words.line("gardener", who=words.names([view.gardener]))
    if borrowers := [player for player, piece in view.pieces.items() if piece != player]:
        yield words.line("borrow", who=words.names(borrowers))


def fouls(words: Phrases, view: PublicView, *players: str) -> Iterator[Line]:
    for player in players:
        yield words.line(f"foul-{view.fouls[player]}", who=words.names([player]))
    if players:
        yield words.line("sent-off")


def freeze(words: Phrases, view: PublicView) -> Iterator[Line]:
    yield from fouls(words, view, *view.fouls)
    yield from signs(words, view)


def signs(words: Phrases, view: PublicView) -> Iterator[Line]:
    for key, players in (("on-path", view.on_path), ("high-five", view.high_five), ("gnaw", view.gnawing)):
        if players:
            yield words.line(key, who=words.names(players))


def round_over(words: Phrases, view: PublicView) -> Iterator[Line]:
    result = view.rounds[-1]
    if result.caught:
        yield words.line("caught", who=words.names(result.caught))
    else:
        yield words.line("nobody" if result.pick else "no-pick")
    for count in sorted(set(result.earned.values())):
        players = (player for player, earned in result.earned.items() if earned == count)
        yield words.line("earned", who=words.names(players), tokens=words.counted("tokens", count))
    if result.ended_shift:
        yield from _shift_over(words, view)


def scores(words: Phrases, view: PublicView) -> Iterator[Line]:
    for team in dict.fromkeys(map(view.setup.team_of, view.setup.players)):
        who = words.line("raccoons") if len(team) > 1 else words.names(team)
        yield words.line("score", who=who, points=words.counted("points", view.scores[team[0]]))


def standings(words: Phrases, view: PublicView) -> Iterator[Line]:
    yield from scores(words, view)
    yield from _winners(words, view) if view.winners else new_shift(words, view)


def adjusted(words: Phrases, view: PublicView, player: str, *, tokens: bool) -> Iterator[Line]:
    who = words.names([player])
    if tokens:
        yield words.line("holds", who=who, tokens=words.counted("tokens", view.tokens[player]))
    else:
        yield words.line("score", who=who, points=words.counted("points", view.scores[player]))
    yield from _winners(words, view)


def spot_name(words: Phrases, board: Board, spot: str) -> Line:
    """A spot by colour, row and place. Only for picks, which everyone knows."""
    index = next(index for index, row in enumerate(board.rows) if spot in row)
    key = {0: "back-row", len(board.rows) - 1: "front-row"}.get(index)
    row = words.line(key) if key else words.counted("row", index + 1)
    colour = words.line("yellow-spot" if spot in board.yellow else "green-spot")
    place = Line.joined([words.counted("number", board.rows[index].index(spot) + 1), words.line("from-left")])
    # An untaught board's colours are not known.
    return Line.joined([colour, row, place] if board.yellow else [row, place], ", ")


def _shift_over(words: Phrases, view: PublicView) -> Iterator[Line]:
    yield words.line("shift-over")
    yield from scores(words, view)
    yield from _winners(words, view)
    if not view.winners:
        yield words.line("clear-board")
        yield from new_shift(words, view)


def _winners(words: Phrases, view: PublicView) -> Iterator[Line]:
    if view.winners == (ROBOT,):
        yield words.line("i-win")
    elif view.winners:
        yield words.line("winners" if len(view.winners) > 1 else "winner", who=words.names(view.winners))
