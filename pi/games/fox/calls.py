"""What the referee of Master Fox says."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from engine.fox import SUPPLY, Bag, Count, Game, Reason, Score, Stole
from pi.audio.phrases import Line, Phrases
from pi.referee.calls import Urgency
from pi.words.talk import Audience

# Any other call is news.
URGENCIES = {
    **dict.fromkeys(("fox-earns", "fox-winner", "fox-false-stop", "fox-stole"), Urgency.RULING),
    **dict.fromkeys(("fox-empty-bags", "fox-tap-bags", "fox-look-again", "fox-leftovers"), Urgency.REQUEST),
    **dict.fromkeys(("fox-next", "fox-tap-cards", "fox-shake", "fox-when-ready"), Urgency.CUE),
}
# What one good round can bring.
EGGS_IN_REACH = 3


class FoxPhrases(Phrases):
    """Players go by name. A name that no voice can say becomes "player one", "player two"...

    Where this game has its own wording of a common call, that is used.
    """

    def __init__(self, language: str, players: Sequence[str], audience: Audience | None = None) -> None:
        self._seats = {player: f"fox-player-{number}" for number, player in enumerate(players, 1)}
        super().__init__(language, {seat: player for player, seat in self._seats.items()}, audience, "fox-")

    def names(self, players: Iterable[str]) -> Line:
        return super().names(self._seats[player] for player in players)

    def to(self, player: str, key: str, **parts: Line) -> Line:
        return self.line(key, who=self.names([player]), **parts)

    def eggs(self, count: int) -> Line:
        return self.counted("fox-eggs", count)

    def pieces(self, pieces: Iterable[str]) -> Line:
        """As in "two hens and a pig"."""
        return self.listed(self.kinds(pieces))

    def kinds(self, pieces: Iterable[str]) -> list[Line]:
        """There are words for as many of a kind as the box holds."""
        groups = []
        for kind, count in Counter(pieces).items():
            for start in range(0, count, SUPPLY[kind]):
                groups.append(self.line(f"fox-{kind}-{min(count - start, SUPPLY[kind])}"))
        return groups


def mission(words: FoxPhrases, game: Game) -> Line:
    return words.line("fox-mission", pieces=words.pieces(game.mission))


def briefing(words: FoxPhrases, game: Game) -> Iterator[Line]:
    if game.new_tricks:
        yield words.terse(f"fox-add-{game.new_tricks[0]}")
    yield mission(words, game)
    if words.audience.wants_short("fox-shake"):
        yield words.short("fox-shake", who=words.names([game.shaker]))
    else:
        yield words.to(game.shaker, "fox-shake")
        yield words.line("fox-when-ready")


def bags(words: FoxPhrases, game: Game, named: Mapping[str, Bag]) -> Iterator[Line]:
    """Bags that are alike are named once, and a whole mission is not spelled out."""
    if words.chatty:
        for player, bag in named.items():
            pieces = {"pieces": words.pieces(bag)} if bag else {}
            yield words.to(player, "fox-has" if bag else "fox-has-none", **pieces)
        return
    for bag in dict.fromkeys(tuple(sorted(bag)) for bag in named.values()):
        who = words.names(player for player in named if tuple(sorted(named[player])) == bag)
        if not bag:
            yield words.short("fox-has-none", who=who)
            continue
        whole = bool(game.mission) and set(game.mission) <= set(bag)
        rest = (Counter(bag) - Counter(game.mission if whole else ())).elements()
        held = [words.line("fox-all-three")] * whole + words.kinds(rest)
        yield words.short("fox-has", who=who, pieces=Line.joined(held, ", "))


def theft(words: FoxPhrases, stole: Stole) -> Line:
    thief, victim = words.names([stole.thief]), words.names([stole.victim])
    return words.terse("fox-stole", who=thief, pieces=words.pieces([stole.piece]), victim=victim)


def scores(words: FoxPhrases, earned: Mapping[str, Score]) -> Iterator[Line]:
    """The eggs, best first. Then the reason for one of them, if the table has not heard of its kind."""
    if words.chatty:
        yield from (Line.joined(_sum(words, *each)).keyed("fox-earns") for each in earned.items())
        return
    chime = [words.short("earned")] if any(score.eggs for score in earned.values()) else []
    for eggs in sorted({score.eggs for score in earned.values()}, reverse=True):
        who = words.names(player for player, score in earned.items() if score.eggs == eggs)
        line = words.short("fox-earns" if eggs else "fox-earns-none", who=who, eggs=words.eggs(eggs))
        yield Line.joined([*chime, line]).keyed("fox-earns")
        chime = []
    for player, score in earned.items():
        for count in score.counts:
            key = f"fox-count-{count.reason}"
            if count.reason not in (Reason.WANTED, Reason.FOX) and words.audience.needs(key):
                yield Line.joined([words.names([player]), _reason(words, count)], ": ").keyed(key)
                return


def _sum(words: FoxPhrases, player: str, earned: Score) -> Iterator[Line]:
    """The name, what helped, what did not, and the eggs."""
    found = next((count for count in earned.counts if count.reason is Reason.WANTED), None)
    yield words.to(player, f"fox-found-{len(found.pieces) if found else 0}")
    yield from (_reason(words, count) for count in earned.counts if count is not found)
    yield words.line("fox-earns" if earned.eggs else "fox-earns-none", eggs=words.eggs(earned.eggs))


def _reason(words: FoxPhrases, count: Count) -> Line:
    if count.reason not in (Reason.DUPLICATE, Reason.UNWANTED):
        return words.line(f"fox-count-{count.reason}")
    wrong = words.line(f"fox-{count.reason}", pieces=words.pieces(count.pieces))
    return Line.joined([wrong, words.line(f"fox-minus-{len(count.pieces)}")])


def standings(words: FoxPhrases, game: Game) -> Iterator[Line]:
    for player, eggs in game.eggs.items():
        yield words.to(player, "fox-holds", eggs=words.eggs(eggs))


def lead(words: FoxPhrases, game: Game) -> Iterator[Line]:
    if words.chatty:
        yield from standings(words, game)
    best = max(game.eggs.values())
    if game.winner or not best:
        return
    leaders = [player for player, eggs in game.eggs.items() if eggs == best]
    key = "lead" if len(leaders) == 1 else "lead-shared"
    yield words.terse(key, who=words.names(leaders), points=words.eggs(best))
    if (to_go := game.setup.goal - best) <= EGGS_IN_REACH:
        yield words.line("aside-to-go", points=words.eggs(to_go))


def victory(words: FoxPhrases, game: Game, winner: str) -> Iterator[Line]:
    yield words.to(winner, "fox-winner")
    if list(game.eggs.values()).count(game.eggs[winner]) > 1:
        yield words.line("fox-tie")
