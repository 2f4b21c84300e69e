"""A snake's turn."""

from engine.fox import Spared, Stole
from pi.games.fox import calls
from pi.games.fox.context import Next, Phase, Sitting
from pi.games.fox.phases import between, undo
from pi.games.fox.votes import Sheets
from pi.referee.phase import Confirm

# After a press, the hand that moved a piece has this long to leave.
HAND_SECONDS = 4.0
# A piece on its way from one sheet to another is no mistake.
MISTAKE_SECONDS = 3.0


def settle(sitting: Sitting, choice: Stole | Spared) -> Next:
    sitting.rule(choice)
    sitting.hush()
    if isinstance(choice, Stole):
        sitting.announce([calls.theft(sitting.words, choice)])
    else:
        sitting.say("fox-spared", choice.thief)
    return between.go_on(sitting)


class Theft(Phase):
    """A theft that was `taken_back` still lies on the table, and counts only if it is made anew."""

    name = "theft"
    needs_sheets = True

    def __init__(self, sitting: Sitting, taken_back: Stole | None = None) -> None:
        super().__init__(sitting)
        assert sitting.game.thief is not None
        self._spared = Spared(sitting.game.thief)
        self._taken_back = taken_back
        # Where a bag was tapped in, the camera may never have agreed with it.
        self._before = sitting.sheets()
        self._pressed_at: float | None = None
        self.ask(sitting.line("fox-ask-theft-tap" if sitting.blind else "fox-ask-theft", self._spared.thief))

    def press(self) -> None:
        """A child may press to say "done" as well as "nothing", so the camera looks first."""
        if self._pressed_at is None:
            self._pressed_at = self.sitting.now

    def hold(self) -> Next | None:
        self._pressed_at = None
        return undo.offer(self)

    def step(self) -> Next | None:
        sitting = self.sitting
        if sheets := sitting.sheets(self.since):
            seen = self._theft_in(sheets)
            if seen and seen != self._taken_back:
                return settle(sitting, seen)
            self._taken_back = seen
        if self._pressed_at is not None:
            return self._decline(self._pressed_at)
        sheets = sitting.sheets(self.since, MISTAKE_SECONDS)
        if sheets and not self._untouched(sheets) and self.once(tuple(sheets.values())):
            unsure = [player for player, bag in sheets.items() if bag is None]
            sitting.say(*(sitting.remedy(unsure) if unsure else ["fox-bad-theft"]))
        self.remind("fox-theft-reminder")
        return None

    def _decline(self, pressed_at: float) -> Next | None:
        sitting, sheets = self.sitting, self.sitting.sheets(pressed_at)
        if sitting.blind or (sheets and self._untouched(sheets)):
            return settle(sitting, self._spared)
        if sheets is None and sitting.now - pressed_at < HAND_SECONDS:
            return None
        self._pressed_at = None
        return Confirm(self, "fox-ask-no-theft", lambda: settle(sitting, self._spared))

    def _untouched(self, sheets: Sheets) -> bool:
        return sheets in (self._before, self.sitting.game.bags)

    def _theft_in(self, sheets: Sheets) -> Stole | None:
        """Only the two sheets concerned must show it: another may be unreadable."""
        game = self.sitting.game
        for theft in game.legal_thefts:
            bags = game.after(theft).bags
            if all(sheets[player] == bags[player] for player in (theft.thief, theft.victim)):
                return theft
        return None
