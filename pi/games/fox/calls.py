"""What the referee of Master Fox says."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from engine.fox import SUPPLY, Bag, Game, Reason, Score, Stole
from pi.audio.phrases import Line, Phrases


class FoxPhrases(Phrases):
    """Players go by name. A name that no voice can say becomes "player one", "player two"..."""

    def __init__(self, language: str, players: Sequence[str]) -> None:
        self._seats = {player: f"fox-player-{number}" for number, player in enumerate(players, 1)}
        super().__init__(language, {seat: player for player, seat in self._seats.items()})

    def line(self, key: str, **parts: Line) -> Line:
        """Where this game has its own wording of a common call, that is used."""
        return super().line(f"fox-{key}" if f"fox-{key}" in self._wordings else key, **parts)

    def names(self, players: Iterable[str]) -> Line:
        return super().names(self._seats[player] for player in players)

    def to(self, player: str, key: str, **parts: Line) -> Line:
        return self.line(key, who=self.names([player]), **parts)

    def eggs(self, count: int) -> Line:
        return self.counted("fox-eggs", count)

    def pieces(self, pieces: Iterable[str]) -> Line:
        """As in "two hens and a pig". There are words for as many of a kind as the box holds."""
        groups = []
        for kind, count in Counter(pieces).items():
            for start in range(0, count, SUPPLY[kind]):
                groups.append(self.line(f"fox-{kind}-{min(count - start, SUPPLY[kind])}"))
        *others, last = groups
        return Line.joined([Line.joined(others, ", "), self.line("and"), last]) if others else last


def mission(words: FoxPhrases, game: Game) -> Line:
    return words.line("fox-mission", pieces=words.pieces(game.mission))


def briefing(words: FoxPhrases, game: Game) -> Iterator[Line]:
    if game.new_tricks:
        yield words.line(f"fox-add-{game.new_tricks[0]}")
    yield mission(words, game)
    if game.round == 1:
        yield words.line("fox-how-to-search")
    yield words.to(game.shaker, "fox-shake")


def bags(words: FoxPhrases, named: Mapping[str, Bag]) -> Iterator[Line]:
    for player, bag in named.items():
        yield (
            words.to(player, "fox-has", pieces=words.pieces(bag)) if bag else words.to(player, "fox-has-none")
        )


def theft(words: FoxPhrases, stole: Stole) -> Line:
    return words.to(
        stole.thief, "fox-stole", pieces=words.pieces([stole.piece]), victim=words.names([stole.victim])
    )


def score(words: FoxPhrases, player: str, earned: Score) -> Iterator[Line]:
    """The name, what helped, what did not, and the eggs."""
    found = next((count for count in earned.counts if count.reason is Reason.WANTED), None)
    yield words.to(player, f"fox-found-{len(found.pieces) if found else 0}")
    for count in earned.counts:
        if count.reason in (Reason.DUPLICATE, Reason.UNWANTED):
            yield words.line(f"fox-{count.reason}", pieces=words.pieces(count.pieces))
            yield words.line(f"fox-minus-{len(count.pieces)}")
        elif count.reason is not Reason.WANTED:
            yield words.line(f"fox-count-{count.reason}")
    yield (
        words.line("fox-earns", eggs=words.eggs(earned.eggs)) if earned.eggs else words.line("fox-earns-none")
    )


def standings(words: FoxPhrases, game: Game) -> Iterator[Line]:
    for player, eggs in game.eggs.items():
        yield words.to(player, "fox-holds", eggs=words.eggs(eggs))


def victory(words: FoxPhrases, game: Game, winner: str) -> Iterator[Line]:
    if list(game.eggs.values()).count(game.eggs[winner]) > 1:
        yield words.line("fox-tie")
    yield words.to(winner, "fox-winner")
