"""After STOP: finding out what is in each bag, and having the table agree."""

from collections.abc import Mapping

from engine.fox import Bag, Emptied
from pi.games.fox import calls
from pi.games.fox.context import Next, Phase, Sitting
from pi.games.fox.phases import between, search
from pi.games.fox.votes import STEADY_SECONDS, Sheets
from pi.referee.phase import Confirm

# An empty sheet more often belongs to a slow child than to an empty bag.
EMPTY_SHEET_SECONDS = 5.0
# Presses before then are the excitement of STOP, and must not throw the search away.
GIVE_UP_SECONDS = 10.0

Bags = Mapping[str, Bag]


def stop(sitting: Sitting) -> Next:
    sitting.hush()
    sitting.say("fox-stop")
    sitting.say("fox-tap-bags" if sitting.blind else "fox-empty-bags")
    return Look(sitting)


def _known(sitting: Sitting, since: float, seconds: float = STEADY_SECONDS) -> Sheets:
    """Each bag as it was tapped in, or else as the camera sees it."""
    seen = sitting.sheets(since, seconds) or {}
    return {player: sitting.tapped.get(player, seen.get(player)) for player in sitting.game.setup.players}


def _sure(sheets: Sheets) -> dict[str, Bag]:
    return {player: bag for player, bag in sheets.items() if bag is not None}


class Look(Phase):
    """Waits until every bag is known. `refused` bags are named again only when the table presses."""

    name = "bags"
    needs_sheets = True

    def __init__(self, sitting: Sitting, refused: Bags | None = None) -> None:
        super().__init__(sitting)
        self._refused = refused
        self._complaint: tuple[str, ...] | None = None

    @property
    def bags(self) -> Sheets:
        return _known(self.sitting, self.since)

    @property
    def busy_with_button(self) -> bool:
        return self.waited >= GIVE_UP_SECONDS

    def press(self) -> Next | None:
        sitting, bags = self.sitting, _sure(self.bags)
        if len(bags) == len(self.bags) and not sitting.game.overfull(bags):
            return Agree(sitting, bags)
        sitting.hush()
        if self.once("pressed") or self.waited < GIVE_UP_SECONDS:
            self._complaint = None
            if not self._complain():
                sitting.say("fox-tap-bags" if sitting.blind else "fox-hands-away")
            return None
        return Confirm(self, "fox-ask-give-up", lambda: search.again(sitting))

    def hold(self) -> Next:
        return search.offer_again(self)

    def step(self) -> Next | None:
        sitting = self.sitting
        if self._complain():
            self.remind("fox-or-tap")
            return None
        bags = _sure(self.bags)
        if len(bags) < len(self.bags):
            self.remind("fox-tap-bags" if sitting.blind else "fox-hands-away")
        elif bags == self._refused or not (any(bags.values()) or sitting.tapped):
            self.remind("fox-press-to-look")
        elif all(bags.values()) or bags == _known(sitting, self.since, EMPTY_SHEET_SECONDS):
            return Agree(sitting, bags)
        return None

    def _complain(self) -> bool:
        """Whether some bag needs its owner's help. Each new need is said once."""
        sitting, bags = self.sitting, self.bags
        if sitting.sheets(self.since) is None:
            return False
        unsure = [player for player, bag in bags.items() if bag is None]
        players = unsure or sitting.game.overfull(_sure(bags))
        complaint = sitting.remedy(unsure) if unsure else ("fox-too-full", *players)
        if not players:
            self.question = self._complaint = None
        elif complaint != self._complaint:
            self._complaint = complaint
            self.ask(sitting.line(*complaint))
        return bool(players)


class Agree(Phase):
    """Names the bags, or only those that differ from the ones `named` a moment ago."""

    name = "agree"
    needs_sheets = True

    def __init__(self, sitting: Sitting, bags: Bags, named: Bags | None = None) -> None:
        super().__init__(sitting)
        self.bags = bags
        sitting.hush()
        news = {player: bag for player, bag in bags.items() if named is None or named[player] != bag}
        sitting.announce(calls.bags(sitting.words, news))
        if sitting.game.surplus(bags):
            sitting.say("fox-surplus")
        self.ask(sitting.line("fox-ask-right"))

    def press(self) -> Next:
        sitting = self.sitting
        sitting.rule(Emptied(self.bags))
        sitting.hush()
        if sitting.game.false_stop:
            sitting.say("fox-false-stop")
        if sitting.game.snakes and sitting.game.protected:
            sitting.say("fox-safe", *sitting.game.protected)
        if sitting.game.snakes and not sitting.game.thief:
            sitting.say("fox-nothing-to-steal")
        return between.go_on(sitting)

    def hold(self) -> Next:
        self.sitting.hush()
        self.sitting.say("fox-tap-bags" if self.sitting.blind else "fox-look-again")
        return Look(self.sitting, refused=self.bags)

    def step(self) -> Next | None:
        sitting = self.sitting
        bags = {**self.bags, **_sure(_known(sitting, self.since))}
        if bags == self.bags:
            self.remind("fox-ask-right")
            return None
        return Look(sitting) if sitting.game.overfull(bags) else Agree(sitting, bags, named=self.bags)
