"""The announcements. They are made from the public view alone, so they cannot give a raccoon away."""

from collections.abc import Callable, Iterator, Sequence

from engine import ROBOT, Board, PublicView
from engine.heist.game import TOKENS_TO_END_SHIFT
from engine.heist.routes import Shift
from pi.audio.phrases import Line, Phrases
from pi.referee.calls import Urgency
from pi.words.talk import Talk

# By a key, or by its first word and a dash. Any other call is news.
URGENCIES = {
    **dict.fromkeys(("foul-", "gnaw", "caught", "nobody", "no-pick", "gardener", "i-win"), Urgency.RULING),
    **dict.fromkeys(("hands-off", "stand-up", "take-off", "reopen", "blind-freeze"), Urgency.REQUEST),
    **dict.fromkeys(("high-five", "i-pick", "i-picked", "not-that-one"), Urgency.REQUEST),
    **dict.fromkeys(("pick", "earned", "how-to-start", "clear-board"), Urgency.CUE),
    "sent-off": Urgency.RULE,
}

# After this many times in words, a chime for each token says it.
EARNED_IN_WORDS = 3
CATCHES_IN_A_ROW, MISSES_IN_A_ROW = 2, 4
# What one good shift can bring.
POINTS_IN_REACH = 6


def new_shift(words: Phrases, view: PublicView) -> Iterator[Line]:
    yield words.line("gardener", who=words.names([view.gardener]))
    if borrowers := [player for player, piece in view.pieces.items() if piece != player]:
        yield (words.line if view.shift == 1 else words.terse)("borrow", who=words.names(borrowers))


def fouls(words: Phrases, view: PublicView, *players: str) -> Iterator[Line]:
    """Each kind is called once. Only a lone foul is explained, since the table is waiting for the rest."""
    say = words.line if len(players) == 1 else words.short
    for foul in dict.fromkeys(view.fouls[player] for player in players):
        yield say(f"foul-{foul}", who=_who(words, view, [p for p in players if view.fouls[p] == foul]))
    if players and _must_explain_leaving(words):
        yield words.line("sent-off")


def freeze(words: Phrases, view: PublicView) -> Iterator[Line]:
    yield from fouls(words, view, *view.fouls)
    yield from signs(words, view)


def signs(words: Phrases, view: PublicView) -> Iterator[Line]:
    both = view.gnawing == view.high_five
    if view.on_path:
        yield words.line("on-path", who=words.names(view.on_path))
    if view.gnawing:
        # The gardener will not wait long.
        crowded = bool(view.fouls or view.on_path or view.high_five) and not words.chatty
        say = words.brief if crowded else words.line
        yield say("high-five-gnaw" if both else "gnaw", who=_who(words, view, view.gnawing)).keyed("gnaw")
    if view.high_five and not both:
        yield words.line("high-five", who=_who(words, view, view.high_five))


def cue_to_pick(words: Phrases, view: PublicView) -> Line:
    """After other calls, a tick says that they are over."""
    has_called = view.fouls or view.on_path or view.high_five or view.gnawing
    return (words.brief if has_called and words.audience.wants_short("pick") else words.line)("pick")


def round_over(words: Phrases, view: PublicView) -> Iterator[Line]:
    result = view.rounds[-1]
    if result.caught:
        yield words.line("caught", who=_who(words, view, result.caught))
    else:
        yield words.line("nobody" if result.pick else "no-pick")
    if result.ended_shift:
        yield from _shift_over(words, view)
    else:
        yield from _earned(words, view)
        if result.fouls and _must_explain_leaving(words) and not words.chatty:
            yield words.line("rule-foul")
        yield from _stakes(words, view)


def narrow_escape(words: Phrases, shift: Shift) -> Iterator[Line]:
    """Of a finished shift: the last raccoon to have left a spot just before it was picked."""
    for step in reversed(shift.rounds):
        for player, move in step.moves.items():
            if step.pick and move.origin == step.pick and not move.foul and player not in step.caught:
                yield words.line("aside-escape", who=words.names([player]))
                return


def scores(words: Phrases, view: PublicView) -> Iterator[Line]:
    for points in sorted(set(view.scores.values()), reverse=True):
        yield words.line("score", who=_holders(words, view, points), points=words.counted("points", points))


def standings(words: Phrases, view: PublicView) -> Iterator[Line]:
    yield from _winners(words, view) if view.winners else new_shift(words, view)
    yield from scores(words, view)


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


def _who(words: Phrases, view: PublicView, raccoons: Sequence[str]) -> Line:
    everyone = len(raccoons) == len(view.setup.players) - 1 > 2
    if everyone:
        return words.line("all-raccoons")
    return words.names(raccoons) if words.chatty else Line.joined((words.names([r]) for r in raccoons), ", ")


def _must_explain_leaving(words: Phrases) -> bool:
    return words.audience.needs("sent-off") and words.audience.needs("rule-foul")


def _holders(words: Phrases, view: PublicView, points: int) -> Line:
    teams = dict.fromkeys(
        view.setup.team_of(player) for player, score in view.scores.items() if score == points
    )
    return words.listed([words.line("raccoons") if len(team) > 1 else words.names(team) for team in teams])


def _earned(words: Phrases, view: PublicView) -> Iterator[Line]:
    result, times = view.rounds[-1], sum(bool(past.earned) for past in view.rounds)
    if words.audience.talk == Talk.BRIEF or (times > EARNED_IN_WORDS and not words.chatty):
        yield Line.joined([words.short("earned")] * max(result.earned.values(), default=0))
        return
    groups = {n: [p for p, earned in result.earned.items() if earned == n] for n in result.earned.values()}
    yield Line.joined(
        words.full("earned", who=words.names(players), tokens=words.counted("tokens", count))
        for count, players in sorted(groups.items())
    )


def _stakes(words: Phrases, view: PublicView) -> Iterator[Line]:
    result, shift = view.rounds[-1], view.rounds[len(view.rounds) - view.round + 1 :]
    nearly = [player for player in result.earned if view.tokens[player] == TOKENS_TO_END_SHIFT - 1]
    run = next(
        (n for n, past in enumerate(reversed(shift)) if bool(past.caught) != bool(result.caught)), None
    )
    run = len(shift) if run is None else run
    if nearly:
        yield words.line("aside-last-token", who=words.names(nearly))
    elif result.caught and run == CATCHES_IN_A_ROW:
        yield words.line("aside-catches")
    elif result.pick and not result.caught and not result.fouls and run == MISSES_IN_A_ROW:
        yield words.line("aside-misses")
    elif view.round == 2 and view.shift > 1:
        yield _race(words, view)


def _race(words: Phrases, view: PublicView) -> Line:
    """How the game stands, for which a change of gardener leaves no room."""
    to_go = view.setup.finish_line + 1 - max(view.scores.values())
    if to_go > POINTS_IN_REACH:
        return _lead(words, view, words.full).keyed("aside-lead")
    return words.line("aside-to-go", points=words.counted("points", to_go))


def _lead(words: Phrases, view: PublicView, say: Callable[..., Line]) -> Line:
    best = max(view.scores.values())
    key = "lead" if list(view.scores.values()).count(best) == 1 else "lead-shared"
    return say(key, who=_holders(words, view, best), points=words.counted("points", best))


def _shift_over(words: Phrases, view: PublicView) -> Iterator[Line]:
    if view.winners:
        yield from _winners(words, view)
        yield Line.joined([words.line("scores"), *scores(words, view)])
        return
    if words.chatty:
        yield words.line("shift-over")
    gardener, *borrow = new_shift(words, view)
    yield from (gardener, _lead(words, view, words.short), *borrow)
    if words.audience.needs("clear-board"):
        yield words.line("clear-board")
    if words.chatty:
        yield Line.joined([words.line("scores"), *scores(words, view)]).keyed("aside-scores")


def _winners(words: Phrases, view: PublicView) -> Iterator[Line]:
    if view.winners == (ROBOT,):
        yield words.line("i-win")
    elif view.winners:
        yield words.line("winners" if len(view.winners) > 1 else "winner", who=words.names(view.winners))
