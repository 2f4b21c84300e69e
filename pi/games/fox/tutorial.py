"""The rules that have come to matter, most pressing first."""

from collections.abc import Iterator

from engine.fox import TRICKS, Game
from pi.audio.phrases import Line
from pi.games.fox.calls import FoxPhrases

_SEARCHING = ("rule-fox-blind", "rule-fox-bag", "rule-fox-eggs", "rule-fox-wrong", "rule-fox-stop")
BASICS = ("rule-fox-win", *_SEARCHING)


def before_mission(words: FoxPhrases, game: Game) -> Iterator[Line]:
    yield words.line("rule-fox-win", eggs=words.eggs(game.setup.goal))
    if game.rounds:
        yield from map(words.line, ("rule-fox-eggs", "rule-fox-wrong"))


def before_search(words: FoxPhrases, game: Game) -> Iterator[Line]:
    yield from map(words.line, _SEARCHING)
    tricks = [trick for trick in TRICKS if trick in game.kinds_in_play]
    yield from (words.line(f"rule-fox-{trick}") for trick in tricks)
    if tricks:
        yield words.line("rule-fox-one-trick")
